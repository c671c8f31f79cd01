"""A picture before it is posted, when only its sender can see it."""

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import QuerySet, Sum

from games.engine import limits
from games.engine.actions.rate_limits import Rate
from games.engine.actions.seats import Seat
from games.engine.errors import Forbidden, Malformed
from games.engine.models import Account, Game
from games.engine.text import picture_names
from games.engine.time import clock
from games.pictures import encoding
from games.pictures.models import PictureFile, Upload

UPLOADS = Rate("pictures", 120, 3600, "an hour")


def take(seat: Seat, user: "Account | None", file: bytes) -> Upload:
    """Raises a DoorError."""
    if user is None or seat.member is None:
        raise Forbidden("You are signed out. Sign in, in another tab, and then add the picture again.")
    if seat.member.banned:
        raise Forbidden("You are banned from this game.")
    if seat.game.archived:
        raise seat.refusal(None, "This game is archived, so it can only be read.", "archived")
    UPLOADS.spend(user.pk)
    try:
        picture = encoding.encoded(file)
    except encoding.BadPicture as error:
        raise Malformed.at("file", message=str(error)) from None
    with transaction.atomic():
        # The account is locked, so that two pictures sent at once cannot both take the last of its room.
        list(get_user_model().objects.select_for_update(no_key=True).filter(pk=user.pk).values("pk"))
        upload, _ = Upload.objects.update_or_create(
            user=user,
            game=seat.game,
            name=picture.name,
            defaults={"size_in_bytes": len(picture.whole), "waits_until": clock.now() + limits.UNPOSTED_PICTURE_KEPT},
        )
        _check_room(seat, user)
        store(picture)
    return upload


def _check_room(seat: Seat, user: Account) -> None:
    total = Upload.objects.filter(user=user).aggregate(total=Sum("size_in_bytes"))["total"]
    if total > limits.ACCOUNT_PICTURE_BYTES:
        detail = (
            f"An account can have {limits.ACCOUNT_PICTURE_BYTES:,} bytes of pictures, and yours has no room for this one. "
            f"Any that you have not posted stop counting after {limits.UNPOSTED_PICTURE_KEPT.days} days."
        )
        raise seat.refusal(None, detail, "too_many_pictures")


def store(picture: encoding.Encoded) -> None:
    now = clock.now()
    PictureFile.objects.update_or_create(
        name=picture.name,
        defaults={"stored_at": now},
        create_defaults={"stored_at": now, "whole": picture.whole, "small": picture.small},
    )


def waiting_in(game: Game) -> QuerySet[Upload]:
    return Upload.objects.filter(game=game, waits_until__gt=clock.now())


def markdown_of(upload: Upload) -> str:
    """The file's own name is left out, since it often tells when or where the picture was taken."""
    return f"![Picture]({picture_names.SCHEME}{upload.name})"
