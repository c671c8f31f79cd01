"""The clerk's part in filling offices: terms, vacancies, and the two stages of an election."""

from datetime import timedelta

from django.db.models import Q

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Game, Member
from games.engine.text.markup import literal
from games.engine.text.words import capitalised, listed, spelt, stamp
from games.engine.time.deadlines import Priority, deadline
from games.engine.time.running_times import TimeColumn, tie_to_deadline
from games.inventions.models import RUNNING, Candidate, Election, Stage, Tenure, with_votes
from games.inventions.offices.definitions import OFFICES, offices_in_force
from games.inventions.offices.holders import the_offices
from games.inventions.polls.life_cycle import LifeCycle
from games.inventions.polls.vouching import vouch_for
from games.members.events import MemberLeft, Won
from games.proposals.settings import PERIOD


@deadline(Priority.VOTES)
def election_moves_on(turn: Turn, number: str) -> None:
    election = with_votes(turn.game.elections.all()).get(number=number)
    if not election.voters:
        _lapse(turn, election)
    elif election.status == Stage.STANDING:
        _open_the_vote(turn, election)
    else:
        _count(turn, election)


ELECTIONS = LifeCycle(Election, election_moves_on, open_statuses=RUNNING, answerer_lookup="candidates__votes__member")


def running_election(game: Game, office: str) -> Election | None:
    return ELECTIONS.open_in(game).filter(office=office).first()


def open_election(turn: Turn, office: str) -> Election | None:
    """Opens none for an office that is appointed, or while no rule says how long a vote lasts."""
    the_offices.outdate(turn)
    if not turn.settings[OFFICES[office]].is_elected:
        return None
    title = turn.settings[OFFICES[office]].title
    period = turn.settings.get(PERIOD)
    if period is None:
        turn.note(f"No {title} can be elected while no rule gives a time to vote.")
        return None
    closes_at = turn.in_(period)
    seconds = int(period.total_seconds())
    election = ELECTIONS.create(turn, office=office, title=title, period_seconds=seconds, closes_at=closes_at)
    ELECTIONS.set_deadline(turn, election, f"Standing for {title} ends")
    turn.note(f"{capitalised(str(election))} opens: members may stand for {title} until {stamp(closes_at)}.")
    return election


def end_election(turn: Turn, election: Election, status: Stage) -> None:
    ELECTIONS.end(turn, election, status)
    the_offices.outdate(turn)


def _lapse(turn: Turn, election: Election) -> None:
    name = capitalised(str(election))
    turn.announce(f"{name} has no candidate, so the office of {election.title} stays vacant until someone stands.")
    end_election(turn, election, Stage.LAPSED)


def _open_the_vote(turn: Turn, election: Election) -> None:
    election.status = Stage.VOTING
    election.closes_at = turn.in_(timedelta(seconds=election.period_seconds))
    election.save(update_fields=["status", "closes_at"])
    ELECTIONS.set_deadline(turn, election, f"The vote for {election.title} closes")
    ELECTIONS.ask_everyone(turn, election, f"Elect the {election.title}")
    name = capitalised(str(election))
    candidates = listed(election.voters, "or")
    turn.announce(f"{name}: vote for {candidates} as {election.title}, until {stamp(election.closes_at)}.")
    vouch_for(turn, election)
    the_offices.outdate(turn)


def _count(turn: Turn, election: Election) -> None:
    # The post comes first, to carry the tally and any draw. Its text waits until the winner is known.
    announcement = turn.announce("")
    votes = {candidate: len(voters) for candidate, voters in election.voters.items()}
    figures = [f"{candidate} has {spelt(count, 'vote')}" for candidate, count in votes.items()]
    turn.note(f"{listed(figures)}.")
    most = max(votes.values())
    leaders = [candidate for candidate, count in votes.items() if count == most]
    winner = leaders[0] if len(leaders) == 1 else turn.draw("the tie goes to", leaders)
    announcement.text = literal(f"{winner} is elected {election.title}, in {election}.")
    announcement.badge = "elected"
    election.winner = winner
    election.save(update_fields=["winner"])
    end_election(turn, election, Stage.DECIDED)
    install(turn, election.office, winner)
    turn.emit(Won([winner], f"the election for {election.title}", ("election", election.number)))


def install(turn: Turn, name: str, member: Member) -> None:
    """Puts a member in a vacant office, for a whole term."""
    office = turn.settings[OFFICES[name]]
    ends = turn.in_(office.term) if office.term else None
    Tenure.objects.create(
        game=turn.game, office=name, member=member, post=turn.post.number, began_at=turn.now, ends_at=ends
    )
    if ends:
        term_ends.set(turn, name, ends, f"{member}'s term as {office.title} ends")
        turn.note(f"The term ends at {stamp(ends)}.")
    the_offices.outdate(turn)


def vacate(turn: Turn, office: str) -> None:
    turn.game.tenures.filter(office=office, held=True).update(held=False, ends_at=turn.now)
    term_ends.cancel(turn, office)
    the_offices.outdate(turn)


@deadline(Priority.VOTES)
def term_ends(turn: Turn, office: str) -> None:
    holder = turn.game.tenures.get(office=office, held=True).member
    turn.announce(f"{holder}'s term as {turn.settings[OFFICES[office]].title} has ended.")
    vacate(turn, office)
    open_election(turn, office)


TERM_END = TimeColumn(
    "ends_at",
    running=lambda game: game.tenures.filter(held=True),
    of_subject=lambda office: Q(office=office),
)
tie_to_deadline(term_ends, TERM_END)


def drop_candidate(turn: Turn, candidate: Candidate) -> None:
    """Those who voted for them have a vote to cast again, unless nobody is left to vote for."""
    election = candidate.election
    ELECTIONS.drop_answers(turn, election, candidate=candidate)
    candidate.delete()
    vouch_for(turn, election)
    if not Candidate.objects.filter(election=election).exists():
        ELECTIONS.due.clear(turn, election.number)
    the_offices.outdate(turn)


@on(MemberLeft, order=1)
def drop_a_leavers_candidacies_and_offices(turn: Turn, event: MemberLeft) -> None:
    if not turn.settings.all_of(OFFICES):
        return
    for election in ELECTIONS.open_in(turn.game):
        for candidate in election.candidates.filter(member=event.member):
            drop_candidate(turn, candidate)
            turn.note(f"{event.member} no longer stands in {election}.")
    for tenure in turn.game.tenures.filter(held=True, member=event.member).order_by("office"):
        turn.note(f"{event.member} is no longer {turn.settings[OFFICES[tenure.office]].title}.")
        vacate(turn, tenure.office)
        open_election(turn, tenure.office)


@on(SettingsChanged)
def abolish_or_fill_offices(turn: Turn, change: SettingsChanged) -> None:
    """A holder keeps the term that they were elected for."""
    before = offices_in_force(change.before)
    after = offices_in_force(change.after)
    for name, office in before.items():
        if name not in after:
            turn.note(f"The office of {office.title} is abolished.")
            vacate(turn, name)
            if election := running_election(turn.game, name):
                end_election(turn, election, Stage.CANCELLED)
    can_vote_again = PERIOD in change.after and PERIOD not in change.before
    for name, office in after.items():
        if name not in before:
            open_election(turn, name)
        elif before[name].is_elected and not office.is_elected:
            _call_off_the_election(turn, name)
        elif (can_vote_again or not before[name].is_elected) and _needs_an_election(turn.game, name):
            open_election(turn, name)


def _call_off_the_election(turn: Turn, office: str) -> None:
    if election := running_election(turn.game, office):
        turn.note(f"The {election.title} is no longer elected, so {election} is cancelled.")
        end_election(turn, election, Stage.CANCELLED)


def _needs_an_election(game: Game, office: str) -> bool:
    is_held = game.tenures.filter(office=office, held=True).exists()
    return not is_held and running_election(game, office) is None
