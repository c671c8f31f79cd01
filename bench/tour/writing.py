"""The stops that help someone to write a post."""

import io
from collections.abc import Iterator

from PIL import Image

from bench.tour.stops import Guide, Stop
from games.engine.actions import seats
from games.pictures import uploads


def pictures(guide: Guide) -> Iterator[Stop]:
    file = io.BytesIO()
    Image.radial_gradient("L").save(file, "PNG")
    user = guide.club.user("ada")
    upload = uploads.take(seats.seat_of(guide.club.game, user), user, file.getvalue())
    yield guide.ask("ada", "POST", "pictures/", file=file.getvalue())
    yield guide.api("ada", "POST", "pictures/", file=file.getvalue())
    yield from guide.plays("ada", "say", "with a picture", text=uploads.markdown_of(upload))
    yield from guide.both("bob", f"pictures/{upload.name}.webp")
    yield guide.page("bob", f"pictures/small/{upload.name}.webp")
