import itertools
from collections.abc import Iterable

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from games.engine.models import Game


def _headers(game: Game, filename: str, media_type: str) -> dict[str, str]:
    disposition = content_disposition_header(as_attachment=True, filename=f"{game.slug}-{filename}")
    return {"Content-Type": f"{media_type}; charset=utf-8", "Content-Disposition": str(disposition)}


def download(game: Game, filename: str, text: str, media_type: str) -> HttpResponse:
    return HttpResponse(text, headers=_headers(game, filename, media_type))


def streamed(game: Game, filename: str, pieces: Iterable[str], media_type: str) -> HttpResponseBase:
    """For a file that grows with the game. Each piece may be made on another thread, so no cursor is left open.

    A file of one piece is sent whole, with its length.
    """
    pieces = iter(pieces)
    first = list(itertools.islice(pieces, 2))
    if len(first) < 2:
        return download(game, filename, "".join(first), media_type)
    return StreamingHttpResponse(itertools.chain(first, pieces), headers=_headers(game, filename, media_type))
