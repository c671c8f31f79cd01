from django.urls import path

from games.rounds import api as routes
from games.rounds import views

pages = [
    path("round/", views.latest_round, name="latest-round"),
    path("round/write/", views.to_the_composer, name="write-fantasy-rule"),
    path("rounds/", views.all_rounds, name="rounds"),
    path("rounds/<number:number>/", views.one_round, name="round"),
    path("fantasy-rules/<str:number>/", views.fantasy_rule, name="fantasy-rule"),
    path("fantasy-rules/<str:number>/judge/", views.to_the_panel, name="judge"),
]
api = [
    path("rounds/", routes.Rounds.as_view(), name="rounds"),
    path("rounds/<number:number>/", routes.OneRound.as_view(), name="round"),
    path("fantasy-rules/<str:number>/", routes.OneFantasyRule.as_view(), name="fantasy-rule"),
]
