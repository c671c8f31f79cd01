from django.urls import path

from games.rulebook import api as routes
from games.rulebook.pages import views

pages = [
    path("rules/", views.rulebook, name="rulebook"),
    path("rules.<slug:ending>", views.download, name="download-rules"),
    path("rules/<str:number>/", views.one_rule, name="rule"),
    path("rules/<str:number>/compare/", views.compare, name="compare"),
]
api = [
    path("rules/", routes.Rules.as_view(), name="rules"),
    path("rules/<str:number>/", routes.OneRule.as_view(), name="rule"),
    path("rules/<str:number>/revisions/", routes.Revisions.as_view(), name="revisions"),
    path("rulebook/", routes.Edition.as_view(), name="rulebook"),
]
