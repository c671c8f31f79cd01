from django.urls import path

from games.inventions import api as routes
from games.inventions import views
from games.inventions.recipes import formula_check
from games.inventions.wiki import views as wiki_views

pages = [
    path("house/", views.house, name="house"),
    path("house/<slug:name>/", views.house_action, name="house-action"),
    path("check-formula/", formula_check.check_formula, name="check-formula"),
    path("elections/<number:number>/", views.election, name="election"),
    path("polls/<number:number>/", views.poll, name="poll"),
    path("boxes/<number:number>/", views.box, name="box"),
    path("past/<slug:kind>/", views.past, name="house-past"),
    path("pages/new/", wiki_views.write, name="write-page"),
    path("pages/<number:number>/", wiki_views.page, name="page"),
    path("pages/<number:number>/edit/", wiki_views.edit, name="edit-page"),
    path("pages/<number:number>/revisions/<number:revision>/", wiki_views.revision, name="page-revision"),
]
api = [
    path("house-actions/", routes.HouseActions.as_view(), name="house-actions"),
    path("offices/", routes.Offices.as_view(), name="offices"),
    path("elections/", routes.Elections.as_view(), name="elections"),
    path("elections/<number:number>/", routes.OneElection.as_view(), name="election"),
    path("polls/", routes.Polls.as_view(), name="polls"),
    path("polls/<number:number>/", routes.OnePoll.as_view(), name="poll"),
    path("boxes/", routes.Boxes.as_view(), name="boxes"),
    path("boxes/<number:number>/", routes.OneBox.as_view(), name="box"),
    path("pages/", routes.Pages.as_view(), name="pages"),
    path("pages/<number:number>/", routes.OnePage.as_view(), name="page"),
    path("pages/<number:number>/revisions/", routes.PageEdits.as_view(), name="page-revisions"),
]
