"""What a reader may see of a game's things. Pages, routes, forms, search, the panel, downloads and copies all ask here.

A secret thing is seen only by its owner. Keepers see no more than anyone else.
"""

from django.db.models import Q

from games.engine.models import Member
from games.state.models import Secrecy


def seen_by(reader: Member | None) -> Q:
    """The versions of things that they may see. With None, those that anyone may."""
    public = ~Q(secrecy=Secrecy.SECRET)
    if reader is None or reader.pk is None:
        return public
    return public | Q(owner=reader)


def may_see(reader: Member | None, owner: str | None, *, is_secret: bool) -> bool:
    """The same rule, for one thing that has been read already. `owner` is a name."""
    if not is_secret:
        return True
    # A newcomer's name may be that of a member, until they first post.
    return reader is not None and reader.pk is not None and reader.name == owner
