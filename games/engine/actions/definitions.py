"""An action is one annotated function. Its route, its schema and its form all derive from the signature."""

import copy
import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, Any, get_type_hints

from rest_framework.exceptions import ValidationError

from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import DoorError, Forbidden, Malformed
from games.engine.models import Game, Member
from games.engine.registry import Registry
from games.engine.schema.annotations import AnyField, Ask, Prose, ask_of, field_for, fields_of, serializer_of
from games.engine.schema.fields import RecordSerializer, StrictSerializer
from games.engine.schema.references import looked_up_in
from games.engine.settings.definitions import Mechanism, Setting
from games.engine.text.words import capitalised

# Handed the last post that there was when a form was shown, says what has since changed the form's meaning, if anything.
Staleness = Callable[[Turn, int], str | None]
COMMENT = "comment"
Comment = Annotated[Prose, Ask(help="Everyone sees a comment at once.")]


class Admission(Enum):
    OPEN = "open"
    APPROVAL = "approval"
    INVITATION = "invitation"


ADMISSION = Setting[Admission](
    "members.admission",
    Admission,
    "Who may join",
    "Anyone, those whom a keeper approves, or only those with an invitation.",
)


class Role(Enum):
    ANYONE = "anyone"
    MEMBER = "member"
    KEEPER = "keeper"
    # The keeper of a practice game, working its clock or dice from outside the game.
    PUPPETEER = "puppeteer"


@dataclass
class Action:
    function: Callable[..., Any]
    title: str
    by: Role = Role.MEMBER
    needs: Mechanism | None = None
    # Whether it is worth offering now. The function still makes its own refusals.
    offered: Callable[[Seat], bool] = lambda _: True
    # Talk and the keepers' work go on while play is paused.
    in_pause: bool = False
    in_archive: bool = False
    # Slow work to do first, outside the lock. It is handed the game and the checked input, and gives arguments.
    prepare: Callable[[Game, dict[str, Any]], dict[str, Any]] | None = None
    # For an action whose inputs do not name the turn, round or game that it acts on.
    stale: Staleness | None = None
    added: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    # What the list of offers has in its place: its `narrowed` forms.
    entries: "Callable[[Seat], Iterable[Action]] | None" = None
    # Its name in the API and in exports. Left empty, it is made from the function's name.
    name: str = ""
    # It may go ahead of overdue deadlines, if they cannot be settled in good time.
    when_behind: bool = False

    do_not_call_in_templates = True

    def __post_init__(self) -> None:
        self.name = self.name or self.function.__name__.rstrip("_").replace("_", "-")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    @functools.cached_property
    def description(self) -> str:
        return " ".join(inspect.cleandoc(self.function.__doc__ or "").split())

    def also_takes(self, name: str, annotation: Any, default: Any = None) -> None:
        """Adds an optional input for a higher package, whose listeners find it in `turn.given`."""
        self.added[name] = (annotation, default)

    @property
    def takes_a_comment(self) -> bool:
        return COMMENT in self.added

    def narrowed(self, title: str, description: str, fields: dict[str, AnyField]) -> "Action":
        """The same action with the same checks, shown as one use of it that a rule has defined."""
        shown = copy.copy(self)
        if self.takes_a_comment:
            fields = fields | {COMMENT: self.fields[COMMENT]}
        vars(shown).update(title=title, description=description, fields=fields)
        return shown

    @functools.cached_property
    def inputs(self) -> type[StrictSerializer]:
        declared = fields_of(self.function, skip=1)
        for name, (annotation, default) in self.added.items():
            declared[name] = field_for(annotation, name=name, default=default)
        if self.takes_a_comment:
            # It goes last, after any input that another package has added.
            declared[COMMENT] = declared.pop(COMMENT)
        return type(f"{self.name.title().replace('-', '')}InputSerializer", (StrictSerializer,), declared)

    @functools.cached_property
    def _checker(self) -> StrictSerializer:
        return self.inputs()

    @functools.cached_property
    def fields(self) -> dict[str, AnyField]:
        return dict(self._checker.fields)

    @functools.cached_property
    def results(self) -> type[RecordSerializer] | None:
        record = get_type_hints(self.function)["return"]
        if record is type(None):
            return None
        return serializer_of(record, sparse=False)

    @functools.cached_property
    def body(self) -> str | None:
        """The input that is the post's text: the first that is prose."""
        for name, each in self.fields.items():
            if ask_of(each).widget == "prose" and name not in self.added:
                return name
        return None

    def prose_in(self, data: Any) -> list[str]:
        """The Markdown in an input that is yet to be checked. What is wrong with it is for `checked` to say."""
        if not isinstance(data, Mapping):
            return []
        texts = []
        for name, each in self.fields.items():
            if name in data and ask_of(each).widget == "prose":
                with suppress(ValidationError):
                    texts.append(each.to_internal_value(data[name]))
        return texts

    def checked(self, game: Game, data: Any, by: Member | None = None) -> tuple[dict[str, Any], dict[str, Any]]:
        """The input as arguments, and as the post records it."""
        try:
            with looked_up_in(game, by):
                given = dict(self._checker.to_internal_value(data))
        except ValidationError as error:
            raise Malformed.of(error) from None
        recorded = {}
        for name, each in self._checker.fields.items():
            value = given.get(each.source)
            if value is not None and not ask_of(each).secret:
                recorded[name] = each.to_representation(value)
        return given, recorded

    def check_right(self, seat: Seat) -> None:
        if seat.member is None:
            raise Forbidden("Sign in first.")
        if seat.member.banned:
            raise Forbidden("You are banned from this game.")
        if self.by is Role.PUPPETEER and not (seat.game.practice and seat.is_keeper):
            raise Forbidden("Only the keeper of a practice game can do this.")
        if self.by is Role.KEEPER and not seat.is_keeper:
            raise Forbidden("Only a keeper of this game can do this.")

    def check_in_play(self, seat: Seat) -> None:
        if seat.game.archived and not self.in_archive:
            raise seat.refusal(None, "This game is archived, so it can only be read.", "archived")
        if seat.game.paused_at and not (self.in_pause or self.in_archive):
            raise seat.refusal(
                None, "This game is paused. Talk goes on, and play waits for a keeper to resume it.", "paused"
            )
        if self.needs and not seat.runs(self.needs):
            raise seat.refusal(None, f"No rule of this game provides for {self.needs.name}.", "not_in_force")
        if self.by is Role.MEMBER and not seat.is_member:
            raise seat.refusal(ADMISSION, "Only members play. Join the game first.", "not_a_member")

    def check_fresh(self, turn: Turn, seen: int | None) -> None:
        """Refuses a stale form. An action that is not on offer is left to its own refusal, which says more."""
        if self.stale is None or seen is None or seen >= turn.game.last_post:
            return
        change = self.stale(turn, seen)
        if change and self.offered(turn):
            raise turn.refusal(None, f"{change} Nothing was done. Send it again if you still mean it.", "stale_form")

    def is_offered(self, seat: Seat) -> bool:
        # A page asks about dozens of actions, and most fail here, which is far quicker than wording a refusal.
        if self.needs and not seat.runs(self.needs):
            return False
        if self.by in (Role.KEEPER, Role.PUPPETEER) and not seat.is_keeper:
            return False
        try:
            self.check_right(seat)
            self.check_in_play(seat)
        except DoorError:
            return False
        return self.offered(seat)


ACTIONS: Registry[str, Action] = Registry("action")


def action(
    title: str = "",
    *,
    name: str = "",
    by: Role = Role.MEMBER,
    needs: Mechanism | None = None,
    offered: Callable[[Seat], bool] = lambda _: True,
    in_pause: bool = False,
    in_archive: bool = False,
    prepare: Callable[[Game, dict[str, Any]], dict[str, Any]] | None = None,
    stale: Staleness | None = None,
    comment: bool = True,
) -> Callable[[Callable[..., Any]], Action]:
    """Registers an action. `title` is the words on its button.

    Its name is part of the API and of the export format. That is the function's name, unless `name` pins another.
    It also takes a `comment`, unless that is turned off or the function has an input of that name.
    """

    def register(function: Callable[..., Any]) -> Action:
        goes_on_in_pause = in_pause or by in (Role.KEEPER, Role.PUPPETEER)
        made = Action(function, title, by, needs, offered, goes_on_in_pause, in_archive, prepare, stale, name=name)
        made.title = title or capitalised(made.name.replace("-", " ").strip())
        if comment and by is not Role.PUPPETEER and COMMENT not in inspect.signature(function).parameters:
            # A form with a box for words already has no need of a second.
            made.also_takes(COMMENT, Annotated[Comment, Ask(shown=lambda _: made.body is None)], "")
        ACTIONS[made.name] = made
        return made

    return register
