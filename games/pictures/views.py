"""Showing a picture, and taking one from a page: by script as soon as it is chosen, or else with its form."""

from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_POST, require_safe

from games.engine import limits
from games.engine.errors import DoorError, Malformed
from games.engine.models import Account, Game
from games.pages.visits import FILE_READERS, Visit, account_of, game_page
from games.pictures import posting, uploads
from games.pictures.models import PictureFile

# A text's file input has this, and then the text's own name.
FILE_INPUT = "picture-for."


def picture_response(
    request: HttpRequest, game: Game, reader: "Account | None", name: str, column: str
) -> HttpResponse:
    is_own = reader is not None and uploads.waiting_in(game).filter(user=reader, name=name).exists()
    if not (is_own or posting.is_on_show(game, name)):
        raise Http404
    tag = f'"{name}"'
    response = get_conditional_response(request, etag=tag)
    if response is None:
        file = PictureFile.objects.values_list(column, flat=True).get(name=name)
        response = HttpResponse(bytes(file), "image/webp")
    response["ETag"] = tag
    # A browser asks each time, so that a picture is gone as soon as it is hidden.
    response["Cache-Control"] = "private, no-cache"
    return response


@require_safe
@game_page
def picture(request: HttpRequest, seat: Visit, name: str, column: str) -> HttpResponse:
    return picture_response(request, seat.game, account_of(request), name, column)


def _markdown_for(request: HttpRequest, seat: Visit, file: UploadedFile) -> str:
    return uploads.markdown_of(uploads.take(seat, account_of(request), file.read(limits.PICTURE_BYTES + 1)))


@require_POST
@game_page
def upload(request: HttpRequest, seat: Visit) -> HttpResponse:
    try:
        for file in request.FILES.getlist("file"):
            return JsonResponse({"markdown": _markdown_for(request, seat, file)})
        raise Malformed.at("file", message="Choose a picture.")
    except DoorError as error:
        return JsonResponse({"problem": error.for_players}, status=error.status)


@FILE_READERS.add
def add_pictures_to_their_texts(request: HttpRequest, seat: Visit) -> None:
    """The view then finds each at the end of its text, as if it had been typed there, so a refusal loses none."""
    sent = request.POST.copy()
    for key in [key for key in request.FILES if key.startswith(FILE_INPUT)]:
        field = key.removeprefix(FILE_INPUT)
        for file in request.FILES.getlist(key):
            try:
                sent[field] = f"{sent.get(field, '').rstrip()}\n\n{_markdown_for(request, seat, file)}".lstrip("\n")
            except DoorError as error:
                seat.refused_files.append((field, f"{file.name} was not added. {error.for_players}"))
    request.POST = sent  # type: ignore[assignment]
