from django.urls import path

from games.presets import api as routes
from games.presets import views

site_pages = [
    path("games/import/", views.import_page, name="import"),
    path("", views.front_page, name="front"),
    path("games/new/", views.new_game, name="new-game"),
    path("games/practice/", views.practise, name="practise"),
]
site_api = [
    path("imports/", routes.Imports.as_view(), name="imports"),
    path("games/", routes.Games.as_view(), name="games"),
    path("presets/", routes.Presets.as_view(), name="presets"),
]
pages = [path("puppets/", views.add_puppet, name="add-puppet"), path("copies/", views.try_it, name="try-it")]
api = [path("copies/", routes.Copies.as_view(), name="copies")]
