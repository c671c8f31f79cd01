from django.urls import path

from games.ledger import api as routes
from games.ledger.scores import downloads

pages = [
    path("scores.csv", downloads.scores_file, name="scores-file"),
    path("ledger.csv", downloads.entries_file, name="ledger-file"),
]
api = [
    path("scores/", routes.Scores.as_view(), name="scores"),
    path("game-values/", routes.GameValues.as_view(), name="game-values"),
    path("ledger/", routes.Entries.as_view(), name="ledger"),
    path("wins/", routes.Wins.as_view(), name="wins"),
]
