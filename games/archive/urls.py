from django.urls import path

from games.archive import ballot_download
from games.archive.exports import views as exports
from games.archive.move_in import views

api = [path("export/", exports.Export.as_view(), name="export")]
pages = [
    path("export/", exports.download, name="export"),
    path("bring-in/players/", views.players_page, name="import-players"),
    path("ballots/<number:number>/ballot.txt", ballot_download.ballot_file, name="ballot-file"),
    path("ballots/<number:number>/results.txt", ballot_download.ballot_file, {"results": True}, name="results-file"),
    path("bring-in/things/", views.things_page, name="import-things"),
    path("bring-in/rules/", views.rules_page, name="import-rules"),
    path("bring-in/proposals/", views.proposals_page, name="import-proposals"),
]
