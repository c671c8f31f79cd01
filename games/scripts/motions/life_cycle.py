"""A motion from the answers that it gets to what follows from them."""

from collections import Counter
from datetime import datetime

from django.db.models import QuerySet

from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Game
from games.engine.record import facts
from games.engine.summaries import Facts, summary
from games.engine.text import markup
from games.engine.text.words import capitalised, counted
from games.engine.time.deadlines import Priority, deadline
from games.engine.time.dues import DueKind
from games.engine.time.running_times import TimeColumn, tie_to_deadline
from games.language.errors import Fault
from games.language.run.budget import Budget
from games.ledger.quotes import QuoteReader
from games.members.events import MemberLeft
from games.scripts import runs
from games.scripts.agenda import TASK_KINDS, Agenda, Task
from games.scripts.models import CarriesBy, Motion, MotionStatus
from games.scripts.vouched_tables import MOTION_COLUMNS, digest_of_waiting
from games.scripts.waiting import later, rest
from games.scripts.world.commit import store_repetitions
from games.scripts.world.draft import Cause, Draft
from games.scripts.world.posts import ScriptPosts
from games.scripts.world.reader import GameReader

ANSWERING = DueKind("motion", template="scripts/due.html")
QUESTIONS_SUMMARISED = 50
markup.link_numbers("motion", "[0-9]{1,9}", "motion")


def open_in(game: Game) -> QuerySet[Motion]:
    return game.motions.filter(status=MotionStatus.OPEN)


@summary
def open_motions(game: Game) -> Facts:
    """The questions of the newest, by number, so that each can be answered from a list of dues."""
    questions = dict(open_in(game).order_by("-number").values_list("number", "question")[:QUESTIONS_SUMMARISED])
    quotes = QuoteReader(game)
    quotes.preload_words(questions.values())
    return {str(number): quotes.shown_word(question) for number, question in questions.items()}


def how_it_carries(motion: Motion) -> str:
    match motion.carries_by:
        case CarriesBy.SUPPORT:
            return f"It carries once {counted(motion.needed, 'member')} {_have(motion.needed)} said yes."
        case CarriesBy.OBJECTIONS:
            return f"It carries at its close, unless {counted(motion.needed, 'member')} {_have(motion.needed)} said no."
        case CarriesBy.MAJORITY:
            return "It carries at its close, if more have said yes than no."
    return "It carries once everyone asked has said yes, and fails at the first no."


def _have(count: int) -> str:
    return "has" if count == 1 else "have"


def carries(motion: Motion, *, is_over: bool) -> bool | None:
    """None while it is still undecided."""
    said = Counter(motion.answers.values())
    if not motion.among:
        return False
    match motion.carries_by:
        case CarriesBy.SUPPORT if said["yes"] >= motion.needed:
            return True
        case CarriesBy.OBJECTIONS if said["no"] >= motion.needed:
            return False
        case CarriesBy.OBJECTIONS if is_over:
            return True
        case CarriesBy.MAJORITY if is_over:
            return said["yes"] > said["no"]
        case CarriesBy.ALL if said["no"] or said["yes"] == len(motion.among):
            return not said["no"]
    return False if is_over else None


def vouch_for(turn: Turn, *motions: Motion) -> None:
    """Has a post's hash cover them as they are stored."""
    numbers = [motion.number for motion in motions]
    for motion in turn.game.motions.filter(number__in=numbers).select_related("asker"):
        row = vars(motion) | {"asker": motion.asker.name if motion.asker else None}
        turn.vouch(facts.MOTION, motion.number, digest_of_waiting(row, MOTION_COLUMNS, is_sealed=motion.is_sealed))


def end(turn: Turn, motion: Motion, status: MotionStatus) -> None:
    motion.status = status
    motion.closes_at = turn.now
    motion.decided_post = turn.post.number
    motion.save(update_fields=["status", "closes_at", "decided_post"])
    vouch_for(turn, motion)
    motion_closes.cancel(turn, motion.number)
    ANSWERING.clear(turn, motion.number)
    open_motions.outdate(turn)


def decide(turn: Turn, reader: GameReader, motion: Motion, budget: Budget, *, is_over: bool = False) -> None:
    """If its answers or its close have decided it, runs what follows."""
    agreed = carries(motion, is_over=is_over)
    if agreed is None:
        return
    name = capitalised(str(motion))
    posts = turn.store(ScriptPosts)
    cause = Cause(str(motion), motion.rule or None)
    if not turn.posts:
        posts.begin(f"{name} has closed.")
    post = turn.post
    place = len(post.notes)
    why_not = _follow_through(turn, reader, motion, motion.function, budget) if agreed else ""
    has_carried = agreed and not why_not
    outcome = "carries" if has_carried else "fails"
    post.notes.insert(place, f"{name} {outcome}." if motion.among else f"{name} fails, since there is nobody to ask.")
    end(turn, motion, MotionStatus.CARRIED if has_carried else MotionStatus.FAILED)
    if why_not:
        posts.say(cause, f"{name} cannot be carried out. {why_not}")
    if motion.otherwise and not has_carried:
        _follow_through(turn, reader, motion, motion.otherwise, budget, can_refuse=False)


def _follow_through(
    turn: Turn, reader: GameReader, motion: Motion, function: str, budget: Budget, *, can_refuse: bool = True
) -> str:
    """Gives why it could not be done, or else nothing."""
    [given] = later.read_values(reader, [motion.values])
    if gone := later.what_is_gone(reader, function, given, Budget()):
        return gone
    draft = Draft(reader, later.cause_of(turn.settings, function, motion), budget, can_refuse=can_refuse)
    outcome = runs.run(turn, draft, runs.calling(function, list(given or ())))
    refusal = outcome.refusal
    if refusal and isinstance(outcome.stop, Fault):
        runs.report_fault(turn, draft.cause, refusal)
    if refusal is None or not draft.can_refuse:
        return ""
    # The reason may be made of a player's words.
    draft.words.note_repeated(refusal.detail, turn.store(ScriptPosts).for_words(draft.cause))
    store_repetitions(turn, draft)
    return refusal.detail


def decide_when_it_is_over(turn: Turn, motion: Motion) -> None:
    """For one that the action in hand may have decided by the way."""
    turn.store(Agenda).add(Task("motion", motion.function, str(motion.number)))


def _look_again(agenda: Agenda, reader: GameReader, task: Task) -> None:
    if motion := open_in(agenda.turn.game).filter(number=int(task.subject)).first():
        decide(agenda.turn, reader, motion, agenda.budget)


TASK_KINDS["motion"] = _look_again


@deadline(Priority.VOTES)
def motion_closes(turn: Turn, number: str) -> None:
    motion = open_in(turn.game).filter(number=int(number)).first()
    if motion and not rest.is_resting(turn):
        decide(turn, GameReader.of(turn), motion, turn.store(Agenda).new_budget(), is_over=True)


tie_to_deadline(motion_closes, TimeColumn("closes_at", running=open_in), due=ANSWERING)


def closing(motion: Motion) -> tuple[int, datetime, str, int]:
    """Its deadline, as `set_each` takes it."""
    return motion.number, motion.closes_at, f"{capitalised(str(motion))} closes", motion.number


@on(rest.ScriptsWoke, order=2)
def close_those_that_fell_due(turn: Turn, _: rest.ScriptsWoke) -> None:
    motion_closes.set_each(turn, map(closing, open_in(turn.game).filter(closes_at__lte=turn.now)))


@on(MemberLeft, order=1)
def drop_a_leaver(turn: Turn, left: MemberLeft) -> None:
    if not open_motions.of(turn.game):
        return
    name = left.member.name
    motions = [motion for motion in open_in(turn.game) if name in motion.among]
    for motion in motions:
        motion.among.remove(name)
        motion.answers.pop(name, None)
        if carries(motion, is_over=False) is not None:
            decide_when_it_is_over(turn, motion)
    Motion.objects.bulk_update(motions, ["among", "answers"], batch_size=200)
    vouch_for(turn, *motions)
    ANSWERING.rows(turn).filter(member=left.member).delete()
