from django.urls import path

from games.members import api as routes
from games.members import views

site_pages = [
    path("invitations/<slug:token>/", views.invitation, name="invitation"),
    path("join/<slug:token>/", views.ask, name="join-link"),
]
site_api = [
    path("invitations/<slug:token>/", routes.Acceptance.as_view(), name="invitation"),
    path("join/<slug:token>/", routes.JoinRequest.as_view(), name="join-request"),
]
pages = [path("members/", views.members, name="members")]
api = [
    path("members/", routes.Members.as_view(), name="members"),
    path("applicants/", routes.Applicants.as_view(), name="applicants"),
    path("watchers/", routes.Watchers.as_view(), name="watchers"),
    path("join-link/", routes.JoinLink.as_view(), name="join-link"),
    path("bots/", routes.Bots.as_view(), name="bots"),
    path("keepers/", routes.Keepers.as_view(), name="keepers"),
    path("invitations/", routes.Invitations.as_view(), name="invitations"),
]
