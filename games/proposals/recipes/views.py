"""The gallery of recipes, as a page of its own."""

from django.http import HttpRequest, HttpResponse

from games.pages.visits import Visit, game_page, show
from games.proposals.recipes.definitions import gallery


@game_page
def recipes(request: HttpRequest, seat: Visit) -> HttpResponse:
    return show(request, seat, "proposals/recipes/gallery.html", {"gallery": gallery()}, tab="proposals")
