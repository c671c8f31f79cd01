import base64
from collections import defaultdict

from games.engine.models import Game, Post
from games.engine.record.export_sections import Attachment, Rows, Section, after_import
from games.engine.text import picture_names
from games.pictures import encoding, uploads
from games.pictures.models import Picture, PictureFile


def _read(picture: Picture) -> str:
    whole = PictureFile.objects.values_list("whole", flat=True).get(name=picture.name)
    return base64.b64encode(whole).decode()


def _store(picture: Picture, text: str) -> None:
    found = encoding.as_exported(base64.b64decode(text, validate=True))
    if found.name != picture.name:
        raise ValueError
    uploads.store(found)


@after_import(Post)
def _find_their_posts(game: Game, posts: list[Post]) -> None:
    shown_in = defaultdict(set)
    for post in posts:
        for name in post.input.get(picture_names.PICTURES, ()):
            shown_in[name].add(post.number)
    for name, numbers in shown_in.items():
        picture = game.pictures.get(name=name)
        picture.posts = sorted({*picture.posts, *numbers})
        picture.save(update_fields=["posts"])


PICTURES = Rows(
    "pictures",
    Picture,
    "name",
    derived={"posts": None},
    attachments={"file": Attachment(_read, _store)},
    public=lambda picture: {} if picture.posts_on_show() else None,
    related=("game",),
)

Section("pictures", 1, [PICTURES])
