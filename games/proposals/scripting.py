"""What scripts know of proposals and of the turns."""

import functools
from collections import defaultdict
from collections.abc import Callable, Collection

from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Game
from games.language.run.values import Ref, Value, as_list
from games.language.types import MEMBER, NUMBER, TEXT, Type, list_of, text_among
from games.language.vocabulary import Event, Field
from games.proposals.events import Deciding
from games.proposals.models import Ballot, Choice, Proposal, ScheduleState, Status
from games.proposals.vote_kinds import AMENDMENT
from games.scripts.agenda import tell_scripts
from games.scripts.extensions import EVENTS, GAME_FIELDS, GUARDED, RECORDS, Record, Row
from games.scripts.world.player_words import GameText, member_ref, public

PROPOSAL = Type("proposal")
VOTERS = {"yes_voters": Choice.YES, "no_voters": Choice.NO, "abstainers": Choice.ABSTAIN}
FIELDS = {
    "number": Field(NUMBER),
    "title": Field(TEXT),
    "text": Field(TEXT),
    "author": Field(MEMBER),
    "status": Field(text_among(Status.values)),
    **dict.fromkeys(VOTERS, Field(list_of(MEMBER))),
}
OUTCOMES = {
    Status.ADOPTED: "proposal adopted",
    Status.REJECTED: "proposal defeated",
    Status.NO_QUORUM: "proposal defeated",
}


def proposal_ref(proposal: Proposal) -> Ref:
    return Ref(PROPOSAL.name, proposal.number)


def _load(game: Game, numbers: Collection[int] | None) -> dict[int, Row]:
    """Their texts and their ballots are each read for all of them together, when one is first wanted."""
    # An overrule or a vote on a keeper can be named, as a formula's is, but it is not listed among the proposals.
    chosen = game.proposals.filter(kind=AMENDMENT) if numbers is None else game.proposals.filter(number__in=numbers)

    @functools.cache
    def texts() -> dict[int, str]:
        return dict(chosen.values_list("number", "text"))

    @functools.cache
    def ballots() -> dict[tuple[int, str], list[Value]]:
        terms = {each.number: each for each in chosen.only("number", "status", "stored_terms", "final_tally", "game")}
        voters = defaultdict(list)
        for number, name, choice in Ballot.objects.filter(proposal__in=chosen).values_list(
            "proposal__number", "member__name", "choice"
        ):
            led = (terms[number].final_tally or {}).get("led", Choice.FOLLOW)
            if not terms[number].is_secret:
                voters[number, led if choice == Choice.FOLLOW else choice].append(member_ref(name))
        return voters

    def voters_of(number: int, choice: str) -> Callable[[], Value]:
        return lambda: as_list(ballots().get((number, choice), ()))

    def text_of(number: int, post: int) -> Callable[[], Value]:
        return lambda: GameText(texts()[number], post=post)

    rows = {}
    columns = ("number", "title", "author__name", "status", "post", "edit_posts")
    for number, title, author, status, first_post, edit_posts in chosen.values_list(*columns):
        post = max([first_post, *edit_posts])
        rows[number] = {
            "number": number,
            "title": GameText(title, post=post),
            "text": text_of(number, post),
            "author": member_ref(author),
            "status": public(status),
            **{name: voters_of(number, choice) for name, choice in VOTERS.items()},
        }
    return rows


RECORDS[PROPOSAL.name] = Record(FIELDS, _load, class_name="Proposal")
GAME_FIELDS["mover"] = (Field(MEMBER), lambda game: member_ref(ScheduleState.of(game).mover))
EVENTS["proposal made"] = Event({"proposal": PROPOSAL}, "a proposal is made")
EVENTS["proposal adopted"] = Event({"proposal": PROPOSAL}, "a proposal is adopted")
EVENTS["proposal defeated"] = Event({"proposal": PROPOSAL}, "a proposal is defeated")
EVENTS["vote cast"] = Event({"member": MEMBER, "proposal": PROPOSAL}, "a member votes on a proposal")
EVENTS["turn ended"] = Event({}, "a turn ends")
EVENTS["circuit ended"] = Event({}, "a circuit of turns ends")
GUARDED["propose"] = Event({"me": MEMBER, "proposal": PROPOSAL}, "a member's proposal is taken")
GUARDED["vote"] = Event({"me": MEMBER, "proposal": PROPOSAL}, "a member's vote on a proposal is taken")


@on(Deciding, order=1)
def tell_of_the_outcomes(turn: Turn, deciding: Deciding) -> None:
    for proposal in deciding.proposals:
        if proposal.kind == AMENDMENT and proposal.status in OUTCOMES:
            tell_scripts(turn, OUTCOMES[Status(proposal.status)], proposal_ref(proposal))
