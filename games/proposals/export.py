from decimal import Decimal
from typing import Any

from rest_framework.exceptions import ValidationError

from games.engine.models import Game
from games.engine.record.export_sections import (
    Rows,
    Section,
    after_import,
    html_of,
    new_columns,
    setting_rows,
    stored_settings,
)
from games.proposals.changes import dry_run
from games.proposals.changes.fields import read_changes
from games.proposals.models import Ballot, Change, ClosedBallot, KeeperVote, KeeperVoteTerms, Proposal, ScheduleState
from games.proposals.procedure.dependencies import NOTHING_SEEN, builds_on_hidden_words
from games.proposals.procedure.fields import are_sound_columns
from games.proposals.settings import Schedule
from games.proposals.vote_kinds import KINDS
from games.proposals.voting.tally import Tally
from games.rulebook.text.word_search import Manner


def _effects(effects: Any) -> bool:
    rules = [rule for step in dry_run.steps_from_effects(effects or []) for rule in step.rules]
    return all(isinstance(rule.text, str) and stored_settings(rule.settings) for rule in rules)


def _manners(manners: Any) -> bool:
    if manners is None:
        return True
    return isinstance(manners, list) and all(each is None or Manner(each) for each in manners)


def _rule_made_by(maker: Any) -> bool:
    return maker is None or [type(each) for each in maker] == [int, int]


def _settings_seen(seen: Any) -> bool:
    return seen is None or stored_settings({key: value for key, value in seen.items() if value is not None})


def _final_tally(tally: Any) -> bool:
    if tally is None:
        return True
    # A number such as 1e999999 would take all the memory that there is.
    if any(len(str(each)) >= 99 or "e" in str(each).lower() for each in tally.values()):
        return False
    return bool(Tally.of(tally))


def _awards(awards: Any) -> bool:
    return all(
        isinstance(name, str) and isinstance(tracker, str) and Decimal(amount).is_finite()
        for name, tracker, amount, _ in awards
    )


def _without_hidden_words(change: Change) -> dict[str, Any] | None:
    if change.proposal.hidden:
        return None
    return NOTHING_SEEN if builds_on_hidden_words(change.proposal) else {}


PROPOSALS = Rows(
    "proposals",
    Proposal,
    "number kind author post title text hidden edit_posts active shared_with status opened_at opened_post closes_at "
    "on_ballot stored_terms sealed_posts final_tally counted_as decided_post awards field_values depends_on hold",
    key=("number",),
    shapes={
        "kind": lambda kind: kind in KINDS,
        "edit_posts": list[int],
        "shared_with": list[str],
        "stored_terms": setting_rows,
        "sealed_posts": list[int],
        "final_tally": _final_tally,
        "awards": _awards,
        "field_values": are_sound_columns,
        "depends_on": list[int],
    },
    derived={"html": html_of("text")},
    public=lambda _: {"sealed_posts": []},
)
CHANGES = Rows(
    "changes",
    Change,
    "proposal position asked rule rule_text rule_made_by manners settings_seen status problem effects settled_post",
    shapes={
        "asked": dict[str, Any],
        "rule_made_by": _rule_made_by,
        "manners": _manners,
        "settings_seen": _settings_seen,
        "effects": _effects,
    },
    public=_without_hidden_words,
    related=("proposal",),
)
BALLOTS = Rows(
    "ballots",
    Ballot,
    "proposal member choice endorses post assumed millionths",
    public=lambda ballot: None if ballot.proposal.is_secret else {},
    related=("proposal",),
)
SCHEDULE_STATE = Rows(
    "floor",
    ScheduleState,
    "schedule turn voting ends_at circuit mover mover_joined held_back last_winner",
    vouched="schedule turn voting circuit mover mover_joined held_back last_winner",
    shapes={"schedule": lambda name: not name or Schedule(name)},
)
CLOSED_BALLOTS = Rows(
    "sittings", ClosedBallot, "number name post closed_at results", shapes={"results": list[dict[str, Any]]}
)
KEEPER_VOTES = Rows("keeper_votes", KeeperVote, "proposal member to_keep", vouched="proposal member to_keep")
KEEPER_TERMS = Rows(
    "keeper_vote_terms", KeeperVoteTerms, "stored_terms", shapes={"stored_terms": setting_rows}, vouched="stored_terms"
)


@after_import(Proposal)
def _proposals_can_be_decided(game: Game, proposals: list[Proposal]) -> None:
    for proposal in proposals:
        kind = KINDS[proposal.kind]
        has_its_terms = kind.period in proposal.terms and kind.passes_when in proposal.terms
        if (proposal.is_open or proposal.stored_terms) and not has_its_terms:
            raise ValueError(f"{proposal} has no period or no threshold")
        if any(number >= proposal.number for number in proposal.depends_on):
            raise ValueError(f"{proposal} depends on one that is no earlier")
        try:
            read_changes(game, [change.asked for change in proposal.changes.all()])
        except ValidationError:
            raise ValueError(f"{proposal} has a change that cannot be read") from None


Section(
    "proposals",
    3,
    [PROPOSALS, CHANGES, BALLOTS, SCHEDULE_STATE, CLOSED_BALLOTS, KEEPER_VOTES, KEEPER_TERMS],
    upgrades={
        1: new_columns(floor={"held_back": None}, changes={"manners": None}),
        2: new_columns(
            proposals={"field_values": {}, "depends_on": [], "hold": ""},
            changes={"rule_made_by": None, "settings_seen": None},
            ballots={"endorses": None},
        ),
    },
)
