"""Anyone who can read a game can download it, less its secrets."""

from django.http import HttpRequest, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from games.archive.exports.exporter import as_file
from games.engine.actions import rate_limits
from games.engine.models import Game
from games.pages import downloads
from games.pages.navigation import Card
from games.pages.visits import Visit, game_page
from games.rest.views import GameView

Card("members", "archive/download.html", lambda *_: {})


def _file(game: Game) -> HttpResponse:
    rate_limits.DOWNLOADS.spend(game.pk)
    return downloads.download(game, "export.json", as_file(game, secrets=False), "application/json")


@game_page
def download(request: HttpRequest, seat: Visit) -> HttpResponse:
    return _file(seat.game)


class Export(GameView):
    """The whole game, less what is sealed or hidden."""

    tag = "games"

    @extend_schema(responses={200: OpenApiTypes.OBJECT})
    def get(self, request: Request, slug: str) -> HttpResponse:
        return _file(self.game)
