"""Anyone who can read a game can download it, less its secrets."""

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from games.archive.exports import exporter
from games.archive.exports.downloads import AS_MADE, exporting, file_of
from games.engine.actions import rate_limits
from games.engine.errors import StillWorking
from games.engine.models import Game
from games.pages import downloads
from games.pages.navigation import Card
from games.pages.visits import Visit, game_page
from games.rest import problems
from games.rest.views import GameView

# A download within both of these is made in its request, in about a tenth of a second.
SHORT_POSTS = 1000
SHORT_CHARACTERS = 1_000_000

Card("members", "archive/download.html", lambda *_: {})


def _file(game: Game, *, in_browser: bool = False, as_made: bool = False) -> HttpResponseBase:
    # To ask again while the file is being made begins nothing, and so does not count.
    if not exporting.running(game):
        rate_limits.DOWNLOADS.spend(game.pk)
        if game.last_post <= SHORT_POSTS and (text := exporter.if_short(game, SHORT_CHARACTERS)):
            return downloads.download(game, "export.json", text, "application/json")
    file = file_of(game, in_browser=in_browser, as_made=as_made)
    disposition = content_disposition_header(as_attachment=True, filename=f"{game.slug}-export.json")
    return StreamingHttpResponse(file, content_type="application/json", headers={"Content-Disposition": disposition})


@game_page
def download(request: HttpRequest, seat: Visit) -> HttpResponseBase:
    # A program that fetches this address, or a link that saves it, would take a progress page for the file.
    as_made = AS_MADE in request.GET
    in_browser = "text/html" in request.headers.get("Accept", "") and not as_made
    try:
        return _file(seat.game, in_browser=in_browser, as_made=as_made)
    except StillWorking as error:
        if in_browser:
            raise
        return problems.handle(error)  # type: ignore[return-value]


class Export(GameView):
    """The whole game, less what is sealed or hidden."""

    tag = "games"

    @extend_schema(responses={200: OpenApiTypes.OBJECT})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        return _file(self.game)
