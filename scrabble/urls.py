from django.urls import path

from scrabble import api as routes
from scrabble import views

pages = [
    path("scrabble/", views.table, name="scrabble"),
    path("scrabble/check/", views.check, name="scrabble-check"),
    path("scrabble/exchange/", views.exchange, name="scrabble-exchange"),
    path("scrabble/words/", views.look_up, name="scrabble-words"),
    path("scrabble/games/<number:number>/", views.replay, name="scrabble-game"),
]
api = [
    path("scrabble/", routes.CurrentScrabble.as_view(), name="scrabble"),
    path("scrabble/games/", routes.ScrabbleGames.as_view(), name="scrabble-games"),
    path("scrabble/games/<number:number>/", routes.OneScrabbleGame.as_view(), name="scrabble-game"),
    path("scrabble/words/<path:word>/", routes.WordInGame.as_view(), name="scrabble-word"),
]
site_api = [path("words/<path:word>/", routes.WordInWordNet.as_view(), name="word")]
