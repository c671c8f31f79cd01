"""A proposal that is written in words, read against the game that it is for."""

import functools
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from django.db.models.fields.json import KT
from rest_framework.exceptions import ValidationError

from games.engine import limits, player_names
from games.engine.errors import Malformed, error_messages
from games.engine.models import Game
from games.engine.schema.annotations import Ask
from games.engine.settings.definitions import Settings
from games.engine.text.source import Unreadable
from games.ledger.declarations.trackers import TRACKERS, is_members_number
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import Holds
from games.proposals.changes.fields import read_changes
from games.proposals.models import UNFINISHED, Change, Proposal
from games.proposals.procedure.fields import authors_fields
from games.proposals.reader.awards import Scores
from games.proposals.reader.ballots import Ballot, House, ReadProposal, read_one, read_proposals
from games.proposals.settings import BRACES, MAY_ADJUST
from games.proposals.voting.opening import next_number
from games.rulebook import numbers

ReadText = Annotated[
    bool,
    Ask(
        label="Read its changes from its words",
        help="What the clerk understands in the text is added to the changes, and the rest is left to a person.",
    ),
]


def house_of(game: Game, edited: Proposal | None = None) -> House:
    titles = {rule.number: rule.title for rule in game.rules.headings()}
    claimed = functools.partial(_claimed_numbers, game, titles, edited)
    return House(titles, bool(game.settings.get(BRACES)), _scores_of(game), claimed)


def _claimed_numbers(game: Game, in_force: Iterable[str], edited: Proposal | None) -> set[str]:
    others = game.proposals.filter(UNFINISHED)
    if edited:
        others = others.exclude(pk=edited.pk)
    enactments = Change.objects.filter(proposal__in=others, asked__kind="enact")
    asked = enactments.values_list(KT("asked__number"), flat=True)
    # A new rule that asks for no number is likely to be given this one.
    following = str(max(map(numbers.whole, in_force), default=0) + 1)
    return {number or following for number in asked}


def _scores_of(game: Game) -> Scores:
    allowed = game.settings.get(MAY_ADJUST)
    titles = {}
    for name, tracker in game.settings.all_of(TRACKERS).items():
        if is_members_number(game.settings, name) and (allowed is None or name in allowed):
            titles[name] = title_of(name, tracker)

    @functools.cache
    def names() -> dict[str, str]:
        return dict(game.members.current().values_list("folded_name", "name"))

    return Scores(titles, lambda name: names().get(player_names.folded(name)), allows_scripts=allowed is None)


def read_words(game: Game, text: str, title: str, edited: Proposal | None = None) -> ReadProposal:
    """Raises Malformed."""
    try:
        return read_one(text, title, house_of(game, edited))
    except Unreadable as error:
        raise Malformed.at("text", message=str(error)) from None


def _key(name: str) -> str:
    return "".join(re.findall(r"[^\W_]+", name.casefold()))


def fields_in(settings: Settings, headers: Mapping[str, str]) -> dict[str, Any]:
    """A header fills the field that has its name or its title, if authors choose that field."""
    values = {_key(name): value for name, value in headers.items()}
    filled: dict[str, Any] = {}
    for name, field in authors_fields(settings).items():
        if value := values.get(_key(name)) or values.get(_key(title_of(name, field))):
            filled[name] = [item.strip() for item in value.split(",")] if field.holds is Holds.LIST else value
    return filled


def with_what_it_says(
    game: Game,
    text: str,
    title: str,
    changes: list[Any] | None,
    fields: Mapping[str, Any] | None,
    edited: Proposal | None = None,
) -> tuple[list[Any], dict[str, Any]]:
    """The changes and the fields that were given, and after them those that the text gives. Raises Malformed."""
    read = read_words(game, text, title, edited)
    given = changes or []
    if len(given) + len(read.changes) > limits.CHANGES:
        raise Malformed.at("text", message=f"With these words it would make more than {limits.CHANGES} changes.")
    try:
        said = read_changes(game, read.changes)
    except ValidationError as error:
        raise Malformed.at("text", message=error_messages(error.detail)[0][1]) from None
    return [*given, *said], fields_in(game.settings, read.headers) | dict(fields or {})


def read_for(game: Game, text: str) -> Ballot:
    """Proposals from elsewhere. One that has no number is given the game's next. Raises Unreadable."""
    ballot = read_proposals(text, house_of(game))
    for proposal in ballot.proposals:
        if proposal.number is None:
            proposal.number = next_number(game)
    return ballot
