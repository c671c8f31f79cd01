from django.urls import path

from games.inventions import views
from games.inventions.house_actions import api as house_action_api
from games.inventions.house_actions import views as house_action_views
from games.inventions.offices import api as office_api
from games.inventions.offices import views as office_views
from games.inventions.polls import api as poll_api
from games.inventions.polls import views as poll_views
from games.inventions.recipes import formula_check, script_api, script_form
from games.inventions.wiki import api as wiki_api
from games.inventions.wiki import views as wiki_views

pages = [
    path("house/", views.house, name="house"),
    path("house/<slug:name>/", house_action_views.action_page, name="house-action"),
    path("check-formula/", formula_check.check_formula, name="check-formula"),
    path("check-script/", script_form.check_script, name="check-script"),
    path("elections/<number:number>/", office_views.election, name="election"),
    path("polls/<number:number>/", poll_views.poll, name="poll"),
    path("boxes/<number:number>/", poll_views.box, name="box"),
    path("past/<slug:kind>/", views.past, name="house-past"),
    path("pages/new/", wiki_views.write, name="write-page"),
    path("pages/<number:number>/", wiki_views.page, name="page"),
    path("pages/<number:number>/edit/", wiki_views.edit, name="edit-page"),
    path("pages/<number:number>/revisions/<number:revision>/", wiki_views.revision, name="page-revision"),
]
api = [
    path("house-actions/", house_action_api.HouseActions.as_view(), name="house-actions"),
    path("scripts/check/", script_api.CheckScripts.as_view(), name="check-scripts"),
    path("scripts/try/", script_api.TryFunction.as_view(), name="try-function"),
    path("offices/", office_api.Offices.as_view(), name="offices"),
    path("elections/", office_api.Elections.as_view(), name="elections"),
    path("elections/<number:number>/", office_api.OneElection.as_view(), name="election"),
    path("polls/", poll_api.Polls.as_view(), name="polls"),
    path("polls/<number:number>/", poll_api.OnePoll.as_view(), name="poll"),
    path("boxes/", poll_api.Boxes.as_view(), name="boxes"),
    path("boxes/<number:number>/", poll_api.OneBox.as_view(), name="box"),
    path("pages/", wiki_api.Pages.as_view(), name="pages"),
    path("pages/<number:number>/", wiki_api.OnePage.as_view(), name="page"),
    path("pages/<number:number>/revisions/", wiki_api.PageEdits.as_view(), name="page-revisions"),
]
