from django.urls import path

from games.members import api as routes
from games.members import views

site_pages = [path("invitations/<slug:token>/", views.invitation, name="invitation")]
site_api = [path("invitations/<slug:token>/", routes.Acceptance.as_view(), name="invitation")]
pages = [path("members/", views.members, name="members")]
api = [
    path("members/", routes.Members.as_view(), name="members"),
    path("applicants/", routes.Applicants.as_view(), name="applicants"),
    path("bots/", routes.Bots.as_view(), name="bots"),
    path("keepers/", routes.Keepers.as_view(), name="keepers"),
    path("invitations/", routes.Invitations.as_view(), name="invitations"),
]
