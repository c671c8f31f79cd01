"""The `batch` and `weekly` schedules, in which proposals are voted on together, on one ballot."""

from typing import Any

from django.db.models import Count, QuerySet

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Game, Member
from games.engine.record import facts
from games.engine.settings.definitions import Settings
from games.engine.text import markup
from games.engine.text.words import capitalised, listed, stamp
from games.engine.time.deadlines import Priority, deadline
from games.engine.time.dues import DueKind
from games.engine.time.running_times import TimeColumn, every_row, tie_to_deadline
from games.ledger import amounts
from games.ledger.trackers import TURN_PART
from games.ledger.victory import look_for_a_winner
from games.members.events import MemberLeft
from games.proposals.events import Decided, VoteMoved
from games.proposals.models import Ballot, ClosedBallot, Proposal, ScheduleState, Status
from games.proposals.settings import (
    CLOSES_EARLY_WHEN,
    DEBATE_PERIOD,
    NEWCOMERS_VOTE,
    PERIOD,
    PROPOSALS,
    RESOLUTION,
    Resolution,
    Schedule,
)
from games.proposals.summaries import schedule_summary
from games.proposals.vote_kinds import AMENDMENT, KINDS
from games.proposals.voting.life_cycle import (
    carry_out,
    closing_time,
    conclude,
    leave_to_a_keeper,
    open_vote,
    show_status,
    take_count,
    unseal,
)
from games.proposals.voting.scores import set_turn_parts
from games.proposals.voting.vote_counter import VoteCounter
from games.scripts.agenda import tell_scripts

BALLOT = DueKind("ballot", needs=PROPOSALS)
# After the votes that keep their own clocks.
LAST = limits.LARGEST_NUMBER + 1
# The end of a debate, of a ballot or of a member's turn. A game has only one of these at a time.
PERIOD_END = TimeColumn("ends_at", running=lambda game: ScheduleState.objects.filter(game=game), of_subject=every_row)
BALLOT_CLOSE = TimeColumn(
    "closes_at",
    running=lambda game: game.proposals.filter(status=Status.OPEN).exclude(on_ballot=None),
    of_subject=every_row,
)


def on_the_ballot(state: ScheduleState) -> QuerySet[Proposal]:
    return state.game.proposals.filter(status=Status.OPEN, on_ballot=state.turn).order_by("number")


def for_the_next_ballot(game: Game) -> QuerySet[Proposal]:
    return game.proposals.filter(kind=AMENDMENT, status=Status.WAITING, active=True, counted_as="").order_by("number")


def begin(turn: Turn, state: ScheduleState) -> None:
    state.turn += 1
    if state.schedule == Schedule.WEEKLY.value:
        _open_ballot(turn, state)
        return
    state.voting = False
    state.ends_at = turn.in_(turn.settings[DEBATE_PERIOD])
    state.save()
    debate_ends.set(turn, "", state.ends_at, f"The debate of {state} ends")
    turn.announce(
        f"{capitalised(str(state))} begins. Proposals that are active at {stamp(state.ends_at)} go on its ballot."
    )
    schedule_summary.outdate(turn)


def stop_clocks(turn: Turn) -> None:
    debate_ends.cancel(turn, "")
    ballot_closes.cancel(turn, "")
    BALLOT.clear(turn, "")


@deadline(Priority.VOTES + 1, needs=PROPOSALS)
def debate_ends(turn: Turn, _: str) -> None:
    _open_ballot(turn, ScheduleState.of(turn.game))


tie_to_deadline(debate_ends, PERIOD_END)


def _open_ballot(turn: Turn, state: ScheduleState) -> None:
    period = turn.settings[PERIOD]
    if state.schedule == Schedule.WEEKLY.value:
        # Two proposals, each sound alone, could make a week that comes round every second.
        period = max(period, limits.SHORTEST_INTERVAL)
    state.voting = True
    state.ends_at = turn.in_(period)
    state.save()
    waiting = list(for_the_next_ballot(turn.game))
    name = capitalised(str(state))
    closes = stamp(state.ends_at)
    if waiting:
        post = turn.announce(f"The ballot of {state} is open until {closes}, with {listed(waiting)}.")
        post.badge = "ballot"
    elif state.schedule == Schedule.WEEKLY.value:
        turn.announce(f"{name} begins, and ends at {closes}. What is proposed in it is voted on in the next.")
    else:
        turn.announce(f"{name} has nothing on its ballot, and ends at {closes}.")
    for proposal in waiting:
        open_vote(turn, proposal, (state.turn, state.ends_at))
    ask_for_ballots(turn, state)


def ask_for_ballots(turn: Turn, state: ScheduleState) -> None:
    """From all who have yet to vote on some of it."""
    proposals = on_the_ballot(state)
    BALLOT.clear(turn, "")
    if latest := proposals.order_by("opened_post").last():
        joined_before = latest.opened_post if latest.terms.get(NEWCOMERS_VOTE) is False else None
        BALLOT.set(
            turn, "", f"Vote on the ballot of {state}", ("ballot",), state.ends_at, of=None, joined_before=joined_before
        )
        voters = Ballot.objects.filter(proposal__in=proposals).values("member__name").annotate(cast=Count("pk"))
        done = voters.filter(cast=proposals.count()).order_by("member__name").values_list("member__name", flat=True)
        BALLOT.rows(turn).update(excused=list(done))
    _time_the_close(turn, state)
    schedule_summary.outdate(turn)


def _time_the_close(turn: Turn, state: ScheduleState) -> None:
    """It closes early only when every vote on it would."""
    at = state.ends_at or turn.now
    first = on_the_ballot(state).only("game", "stored_terms").first()
    if first and CLOSES_EARLY_WHEN in first.terms:
        counter = VoteCounter(turn.game, turn.now)
        proposals = on_the_ballot(state).prefetch_related("ballots", "changes")
        at = max(closing_time(turn, each, counter) for each in proposals)
        # Secret ballots move it only to the present, so this gives nothing away.
        BALLOT.rows(turn).update(until=max(at, turn.game.paused_at or turn.now))
    ballot_closes.set(turn, "", at, f"{capitalised(str(state))} ends", sequence=LAST)


def _has_more_to_vote_on(state: ScheduleState, member: Member) -> bool:
    """A newcomer may be barred from all but those that were added to the ballot after they joined."""
    unvoted = on_the_ballot(state).exclude(ballots__member=member)
    if unvoted.filter(opened_post__gte=member.joined_post or 0).exists():
        return True
    return any(each.terms.get(NEWCOMERS_VOTE) is not False for each in unvoted.only("game", "stored_terms"))


@on(VoteMoved)
def note_a_full_ballot(turn: Turn, moved: VoteMoved) -> None:
    state = ScheduleState.of(turn.game)
    if turn.member and not _has_more_to_vote_on(state, turn.member):
        BALLOT.excuse(turn, "", turn.member)
    if CLOSES_EARLY_WHEN in moved.proposal.terms:
        _time_the_close(turn, state)


@on(Decided)
def take_it_off_the_ballot(turn: Turn, decided: Decided) -> None:
    """A veto or a keeper has decided it before the rest."""
    state = ScheduleState.of(turn.game)
    if state.voting and decided.proposal.on_ballot == state.turn:
        ask_for_ballots(turn, state)


@on(MemberLeft)
def ask_a_leaver_again(turn: Turn, left: MemberLeft) -> None:
    BALLOT.excuse(turn, "", left.member, excused=False)


@deadline(Priority.VOTES, needs=PROPOSALS)
def ballot_closes(turn: Turn, _: str) -> None:
    state = ScheduleState.of(turn.game)
    proposals = list(on_the_ballot(state).select_related("author").prefetch_related("ballots", "changes"))
    post = turn.announce(f"{capitalised(str(state))} is over.")
    BALLOT.clear(turn, "")
    if proposals:
        post.badge = "results"
        results = _count(turn, state, proposals)
        ClosedBallot.objects.create(
            game=turn.game, number=state.turn, name=str(state), post=post.number, closed_at=turn.now, results=results
        )
        post.text += f"\n\n{_in_markdown(results)}"
        for proposal in proposals:
            carry_out(turn, proposal)
    if parts := set_turn_parts(turn):
        rule = turn.settings.rule(TURN_PART)
        is_set = f"rule {rule} sets" if rule else "was set each turn"
        headings = ["Member", f"The part of their score that {is_set}"]
        post.text += "\n\n" + markup.table(headings, [(part.member, part.working) for part in parts])
    tell_scripts(turn, "turn ended")
    look_for_a_winner(turn)
    # What was enacted may have changed the schedule, which has then begun by itself.
    after = ScheduleState.of(turn.game)
    if (after.schedule, after.turn) == (state.schedule, state.turn):
        begin(turn, after)


tie_to_deadline(ballot_closes, PERIOD_END, BALLOT_CLOSE, due=BALLOT)


def _in_markdown(results: list[dict[str, Any]]) -> str:
    rows = []
    working = []
    for each in results:
        name = f"Proposal {each['number']}"
        rows.append([name, each["yes"], each["no"], each["abstain"], each["outcome"]])
        working += [f"- {name}: {markup.literal(line)}." for line in each["scoring"]]
    table = markup.table(["Proposal", "Yes", "No", "Abstain", "Outcome"], rows)
    return "\n".join([table, "", *working]).rstrip()


def _terms_at_the_close(turn: Turn, proposal: Proposal) -> Settings:
    """A turn's whole ballot is counted alike, under today's settings. Who could vote was settled when it opened."""
    today = [row for row in KINDS[AMENDMENT].terms_under(turn.settings).rows if row[0] != NEWCOMERS_VOTE.key]
    return Settings([*today, *proposal.terms.only([NEWCOMERS_VOTE]).rows])


def _count(turn: Turn, state: ScheduleState, proposals: list[Proposal]) -> list[dict[str, Any]]:
    counter = VoteCounter(turn.game, turn.now)
    batch = state.schedule == Schedule.BATCH.value
    unseal(turn, *proposals)
    decided = []
    results: list[dict[str, Any]] = []
    for proposal in proposals:
        if batch:
            proposal.terms = _terms_at_the_close(turn, proposal)
            proposal.stored_terms = proposal.terms.rows
        outcome = take_count(turn, proposal, counter)
        words = outcome.label
        counted = counter.count(proposal)
        figures = {name: amounts.figures(getattr(counted, name)) for name in ("yes", "no", "abstain")}
        if proposal.terms.get(RESOLUTION) is Resolution.MANUAL:
            leave_to_a_keeper(turn, proposal, outcome)
            words = "For a keeper to declare"
        elif outcome is Status.NO_QUORUM and batch:
            hold_over(turn, proposal)
            words = "No quorum, so held over"
        else:
            decided.append((proposal, outcome))
        results.append({"number": proposal.number, **figures, "outcome": words})
    working = conclude(turn, decided, counter)
    return [each | {"scoring": working.get(each["number"], [])} for each in results]


def hold_over(turn: Turn, proposal: Proposal) -> None:
    Ballot.objects.filter(proposal=proposal).delete()
    proposal.status = Status.WAITING
    proposal.counted_as = ""
    proposal.stored_terms = []
    proposal.on_ballot = None
    proposal.opened_at = None
    proposal.opened_post = None
    proposal.closes_at = None
    proposal.final_tally = None
    proposal.save()
    turn.vouch(facts.COUNT, proposal.number, "")
    turn.vouch(facts.OUTCOME, proposal.number, "")
    show_status(turn, proposal)
