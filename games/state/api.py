from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema

from games.engine.schema.annotations import Ask, serializer_of
from games.ledger.api import AS_OF, as_of_in
from games.ledger.declarations.value_rules import AnyValue, title_of
from games.ledger.declarations.value_types import value_as_json
from games.rest.pagination import AfterKey, AfterNumber, query_value
from games.rest.views import GameView, ReadMany, ReadOne
from games.state.models import ThingVersion
from games.state.reading import Things


@dataclass(frozen=True)
class Thing:
    number: int
    kind: str
    title: Annotated[str, Ask(help="What pages call it.")]
    owner: str | None
    fields: dict[str, AnyValue | None]
    destroyed: bool
    secret: Annotated[bool, Ask(help="Whether only its owner can see it.")]


@dataclass(frozen=True)
class ThingChange:
    """A change to a thing, with the thing as that left it."""

    post: int
    at: datetime
    rule: str | None
    reason: str
    owner: str | None
    fields: dict[str, AnyValue | None]
    destroyed: bool


@dataclass(frozen=True)
class KindOfThing:
    name: str
    title: str
    held: Annotated[dict[str, int], Ask(help="How many each holder has, without those who have none.")]
    unowned: int


class ThingsView(GameView):
    @cached_property
    def things(self) -> Things:
        return Things(self.game, as_of_in(self.request, self.game), self.seat.member)

    def state_of(self, version: ThingVersion) -> dict[str, Any]:
        return {
            "owner": version.owner.name if version.owner else None,
            "fields": {name: value_as_json(value) for name, value in self.things.values(version).items()},
            "destroyed": version.destroyed,
            "secret": version.is_secret,
        }

    def thing(self, version: ThingVersion) -> Thing:
        return Thing(version.number, version.kind, self.things.title(version), **self.state_of(version))


@extend_schema(
    parameters=[
        OpenApiParameter("kind", str),
        OpenApiParameter("owner", str),
        OpenApiParameter("unowned", bool, description="Only those that have no owner."),
        AS_OF,
    ]
)
class ThingList(ThingsView, ReadMany):
    """The things that there are, oldest first."""

    serializer_class = serializer_of(Thing, sparse=False)
    pagination_class = AfterNumber

    def read(self) -> Any:
        things = self.things.all()
        if kind := query_value(self.request, "kind", Annotated[str, Ask(least=0)]):
            things = things.filter(kind=kind)
        if owner := query_value(self.request, "owner", Annotated[str, Ask(least=0)]):
            things = things.filter(owner__in=self.game.members.named(owner))
        if self.request.query_params.get("unowned") == "true":
            things = things.filter(owner=None)
        return things

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset) or []
        self.things.preload(page)
        return [self.thing(version) for version in page]


@extend_schema(parameters=[AS_OF])
class OneThing(ThingsView, ReadOne):
    """Any thing, even one that is destroyed."""

    serializer_class = serializer_of(Thing, sparse=False)

    def read(self, **parts: Any) -> Thing | None:
        version = self.things.numbered(parts["number"])
        return self.thing(version) if version else None


class ThingHistory(ThingsView, ReadMany):
    """Every change to a thing, oldest first."""

    serializer_class = serializer_of(ThingChange, sparse=False)
    pagination_class = AfterKey

    def read(self) -> Any:
        thing = self.things.numbered(self.kwargs["number"])
        if thing is None:
            raise Http404
        return self.things.history(thing)

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset) or []
        return [self._change(version) for version in page]

    def _change(self, version: ThingVersion) -> ThingChange:
        # A history shows what a field referred to then, whether or not that thing is still there.
        fields = {name: value_as_json(version.value(name)) for name in sorted(version.fields)}
        owner = version.owner.name if version.owner else None
        rule = version.rule or None
        return ThingChange(version.post, version.at, rule, version.reason, owner, fields, version.destroyed)


@extend_schema(parameters=[AS_OF])
class KindList(ThingsView, ReadMany):
    """The kinds of thing that the rules declare, and who holds how many of each."""

    serializer_class = serializer_of(KindOfThing, sparse=False)

    def read(self) -> list[KindOfThing]:
        holdings = self.things.holdings()
        return [
            KindOfThing(name, title_of(name, kind), holdings[name].held, holdings[name].unowned)
            for name, kind in self.things.kinds.items()
        ]
