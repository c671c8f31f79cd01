"""The clerk's part in filling offices: terms, vacancies, and the two stages of an election."""

from datetime import timedelta

from django.db.models import Max, Q

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Game, Member
from games.engine.text.markup import link_numbers, literal
from games.engine.text.words import capitalised, listed, spelt, stamp
from games.engine.time.deadlines import Priority, deadline
from games.engine.time.dues import DueKind
from games.engine.time.running_times import TimeColumn, tie_to_deadline
from games.inventions.house_actions.definitions import OFFICES
from games.inventions.models import RUNNING, Candidate, Election, ElectionVote, Stage, Tenure, with_votes
from games.inventions.offices.holders import offices_in_force, the_offices
from games.members.events import MemberLeft, Won
from games.proposals.settings import PERIOD

ELECTING = DueKind("election")

link_numbers("election", "[0-9]{1,9}", "election")


def running_for(game: Game, office: str) -> Election | None:
    return game.elections.filter(office=office, status__in=RUNNING).first()


def open_election(turn: Turn, office: str) -> Election | None:
    """None while no rule says how long a vote lasts."""
    the_offices.outdate(turn)
    period, title = turn.settings.get(PERIOD), turn.settings[OFFICES[office]].title
    if period is None:
        turn.note(f"No {title} can be elected while no rule gives a time to vote.")
        return None
    election = Election.objects.create(
        game=turn.game,
        number=(turn.game.elections.aggregate(last=Max("number"))["last"] or 0) + 1,
        office=office,
        title=title,
        post=turn.post.number,
        period_seconds=int(period.total_seconds()),
        closes_at=turn.in_(period),
    )
    election_moves_on.set(turn, election.number, election.closes_at, f"Standing for {title} ends", election.number)
    turn.note(f"{capitalised(str(election))} opens: members may stand for {title} until {stamp(election.closes_at)}.")
    return election


def end_election(turn: Turn, election: Election, status: Stage) -> None:
    election.status, election.closes_at = status, turn.now
    election.save()
    election_moves_on.cancel(turn, election.number)
    ELECTING.clear(turn, election.number)
    the_offices.outdate(turn)


@deadline(Priority.VOTES)
def election_moves_on(turn: Turn, number: str) -> None:
    election = with_votes(turn.game.elections.all()).get(number=number)
    voters, name = election.voters, capitalised(str(election))
    if not voters:
        turn.announce(f"{name} has no candidate, so the office of {election.title} stays vacant until someone stands.")
        end_election(turn, election, Stage.LAPSED)
    elif election.status == Stage.STANDING:
        election.status, election.closes_at = Stage.VOTING, turn.in_(timedelta(seconds=election.period_seconds))
        election.save(update_fields=["status", "closes_at"])
        closes = election.closes_at
        election_moves_on.set(turn, number, closes, f"The vote for {election.title} closes", election.number)
        ELECTING.set(turn, number, f"Elect the {election.title}", ["election", election.number], closes, of=None)
        turn.announce(f"{name}: vote for {listed(voters, 'or')} as {election.title}, until {stamp(closes)}.")
        the_offices.outdate(turn)
    else:
        _count(turn, election)


STAGE_END = TimeColumn("closes_at", running=lambda game: game.elections.filter(status__in=RUNNING))
tie_to_deadline(election_moves_on, STAGE_END, due=ELECTING)


def _count(turn: Turn, election: Election) -> None:
    voters, post = election.voters, turn.announce("")
    most = max(map(len, voters.values()))
    leaders = [member for member, names in voters.items() if len(names) == most]
    figures = [f"{member} has {spelt(len(names), 'vote')}" for member, names in voters.items()]
    turn.note(f"{listed(figures)}.")
    election.winner = leaders[0] if len(leaders) == 1 else turn.draw("the tie goes to", leaders)
    post.text, post.badge = literal(f"{election.winner} is elected {election.title}, in {election}."), "elected"
    end_election(turn, election, Stage.DECIDED)
    install(turn, election.office, election.winner)
    turn.emit(Won([election.winner], f"the election for {election.title}", ("election", election.number)))


def install(turn: Turn, name: str, member: Member) -> None:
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
    for vote in candidate.votes.select_related("member"):
        ELECTING.excuse(turn, candidate.election.number, vote.member, excused=False)
    candidate.delete()
    if not Candidate.objects.filter(election=candidate.election).exists():
        ELECTING.clear(turn, candidate.election.number)
    the_offices.outdate(turn)


@on(MemberLeft, order=1)
def leave_offices_behind(turn: Turn, left: MemberLeft) -> None:
    if not turn.settings.all_of(OFFICES):
        return
    for election in turn.game.elections.filter(status__in=RUNNING):
        ElectionVote.objects.filter(candidate__election=election, member=left.member).delete()
        ELECTING.excuse(turn, election.number, left.member, excused=False)
        for candidate in election.candidates.filter(member=left.member):
            drop_candidate(turn, candidate)
            turn.note(f"{left.member} no longer stands in {election}.")
    for tenure in turn.game.tenures.filter(held=True, member=left.member).order_by("office"):
        turn.note(f"{left.member} is no longer {turn.settings[OFFICES[tenure.office]].title}.")
        vacate(turn, tenure.office)
        open_election(turn, tenure.office)


@on(SettingsChanged)
def follow_the_rules(turn: Turn, change: SettingsChanged) -> None:
    """A holder keeps the term that they were elected for."""
    before, after = offices_in_force(change.before), offices_in_force(change.after)
    for name, office in before.items():
        if name not in after:
            turn.note(f"The office of {office.title} is abolished.")
            vacate(turn, name)
            if election := running_for(turn.game, name):
                end_election(turn, election, Stage.CANCELLED)
    can_vote_again = PERIOD in change.after and PERIOD not in change.before
    for name in after:
        if name not in before or (can_vote_again and _is_forgotten(turn.game, name)):
            open_election(turn, name)


def _is_forgotten(game: Game, office: str) -> bool:
    return not (game.tenures.filter(office=office, held=True).exists() or running_for(game, office))
