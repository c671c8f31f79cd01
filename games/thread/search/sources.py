"""What can be searched: a source for each kind of thing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, Q

from games.court.models import Case
from games.engine.models import Post
from games.engine.text.words import capitalised
from games.inventions.models import Page
from games.proposals.models import Proposal
from games.rulebook.models import Rule
from games.state.kinds import kind_in_force
from games.state.models import EXISTS_NOW, ThingVersion
from games.state.visibility import seen_by


@dataclass(frozen=True)
class SearchSource:
    """Its model has a `game`, a `number` and `html`. Every row is indexed, and `shown` picks those that may be read."""

    kind: str
    model: type[Model]
    columns: tuple[str, ...]
    shown: Q
    title: Callable[[Any], str]
    badge: Callable[[Any], str]
    related: tuple[str, ...] = ()
    # JSON columns, each a list of lines.
    lists: tuple[str, ...] = ()
    # The number of the page that a row is read on.
    number: Callable[[Any], object] = lambda row: row.number

    @property
    def table(self) -> str:
        return self.model._meta.db_table

    @property
    def index(self) -> str:
        return f"search_{self.table}"


def _titled(row: Rule | Proposal | Page) -> str:
    return f"{capitalised(str(row))}: {row.title}"


def _thing_title(thing: ThingVersion) -> str:
    return thing.title(kind_in_force(thing.game.settings, thing.kind))


def _post_title(post: Post) -> str:
    if post.edits:
        return f"Post {post.edits}: {post.author} (edited)"
    return f"Post {post.number}: {post.author or 'the clerk'} {post.headline}".rstrip()


SOURCES = {
    source.kind: source
    for source in (
        SearchSource(
            "rule", Rule, ("number", "title", "text"), Q(), _titled, lambda rule: "" if rule.in_force else "repealed"
        ),
        SearchSource(
            "proposal", Proposal, ("title", "text"), Q(hidden=False), _titled, lambda proposal: proposal.status
        ),
        SearchSource(
            "case",
            Case,
            ("statement",),
            Q(hidden=False),
            lambda case: capitalised(str(case)),
            lambda case: case.ruling or case.status,
        ),
        SearchSource("page", Page, ("title", "text"), Q(removed=False), _titled, lambda _: ""),
        SearchSource("thing", ThingVersion, ("text",), EXISTS_NOW & seen_by(None), _thing_title, lambda _: ""),
        SearchSource(
            "post",
            Post,
            ("headline", "text"),
            Q(hidden=False, sealed=False, redacted__isnull=True, edited_by=None),
            _post_title,
            lambda post: post.badge,
            related=("author",),
            lists=("notes",),
            number=lambda post: post.edits or post.number,
        ),
    )
}
