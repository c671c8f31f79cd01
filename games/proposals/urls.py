from django.urls import path

from games.proposals import api as routes
from games.proposals import views
from games.proposals.editor import views as editor
from games.proposals.recipes import api as recipes_api
from games.proposals.recipes import views as recipes_views
from games.proposals.schedules import views as schedules_views

pages = [
    path("proposals/new/", editor.new_proposal, name="propose"),
    path("proposals/<number:number>/edit/", editor.edit, name="edit-proposal"),
    path("proposals/<number:number>/revisions/<number:revision>/", views.revision, name="proposal-revision"),
    path("drafts/<number:key>/discard/", editor.discard_draft, name="discard-draft"),
    path("corrections/rules/", editor.correct, name="correct-rules"),
    path("recipes/", recipes_views.recipes, name="recipes"),
    path("ballot/", schedules_views.ballot, name="ballot"),
    path("ballots/<number:number>/", schedules_views.past_ballot, name="past-ballot"),
    path("proposals/", views.proposals, name="proposals"),
    path("proposals/<number:number>/", views.one_proposal, name="proposal"),
]
api = [
    path("drafts/", routes.Drafts.as_view(), name="drafts"),
    path("drafts/<number:key>/", routes.OneDraft.as_view(), name="draft"),
    path("recipes/", recipes_api.Recipes.as_view(), name="recipes"),
    path("recipes/<slug:name>/", recipes_api.FillRecipe.as_view(), name="fill-recipe"),
    path("schedule/", routes.TheSchedule.as_view(), name="schedule"),
    path("ballots/", routes.Ballots.as_view(), name="ballots"),
    path("proposals/", routes.Proposals.as_view(), name="proposals"),
    path("proposals/<number:number>/", routes.OneProposal.as_view(), name="proposal"),
]
