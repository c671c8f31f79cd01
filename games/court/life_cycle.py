"""A case from the choice of its judge to its close."""

import re
from datetime import timedelta
from fractions import Fraction

from games.court import judge_choice
from games.court.events import CaseAdvanced
from games.court.models import Case, Opinion, Ruling, Stage
from games.court.settings import (
    APPEAL_PERIOD,
    APPEAL_WINDOW,
    COURT,
    JUDGE,
    JUDGING_OFFICE,
    PANEL_SIZE,
    PERIOD,
    SALARY,
    JudgeChoice,
)
from games.court.summaries import the_court
from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Member
from games.engine.text.words import capitalised, listed, stamp
from games.engine.time.deadlines import Priority, deadline
from games.engine.time.dues import DueKind
from games.engine.time.running_times import TimeColumn, tie_to_deadline
from games.ledger import amounts
from games.ledger.declarations.trackers import is_members_number
from games.ledger.life_cycle import resets
from games.ledger.store import Store, store_of
from games.members.events import KeepersChanged, MemberJoined, MemberLeft
from games.members.office_holders import holder_of
from games.proposals.models import ScheduleState
from games.proposals.voting.scores import arithmetic, score_tracker
from games.rulebook import history
from games.rulebook.models import Rule
from games.scripts.formulas import in_game
from games.scripts.world.player_words import member_ref

RULING = DueKind("ruling", needs=COURT)


def _keepers(case: Case) -> list[Member]:
    return list(case.game.members.filter(keeper=True, banned=False).order_by("pk"))


def _judging_officer(turn: Turn, case: Case) -> Member | None:
    """Where the case's terms name an office, a note says why its holder is or is not the judge."""
    if JUDGING_OFFICE not in case.terms:
        return None
    holder = holder_of(turn.game, case.terms[JUDGING_OFFICE])
    # A leaver's office falls vacant only after their cases have been handed on.
    if holder is None or not holder.member.is_member:
        turn.note("Nobody holds the judging office.")
    elif holder.member.name in case.parties:
        turn.note(f"The {holder.title}, {holder.member}, is a party to it, and so does not judge it.")
    elif holder.member.name not in case.late_judges:
        turn.note(f"It goes to the {holder.title}.")
        return holder.member
    return None


def _next_judge(turn: Turn, case: Case) -> Member | None:
    if officer := _judging_officer(turn, case):
        return officer
    if case.is_for_keepers:
        return min(_keepers(case), key=lambda keeper: keeper.name in case.parties, default=None)
    members = {member.name: member for member in turn.game.members.current()}
    state = ScheduleState.of(turn.game)
    if case.terms[JUDGE] is JudgeChoice.BEFORE_THE_MOVER and state.mover:
        # A mover who has left still marks the place.
        places = {name: (member.joined_post or 0, member.pk) for name, member in members.items() if member.is_available}
        places[state.mover.name] = state.mover_joined, state.mover.pk
        if name := judge_choice.player_before(
            sorted(places, key=places.__getitem__), state.mover.name, case.late_judges
        ):
            return members[name]
    pool = [
        members[name]
        for name in judge_choice.judges_to_draw(list(members), case.plaintiff.name, case.defendants, case.late_judges)
    ]
    return turn.draw(f"the judge of {case}", _present(pool)) if pool else None


def _present(pool: list[Member]) -> list[Member]:
    return [member for member in pool if member.is_available] or pool


def find_a_judge(turn: Turn, case: Case) -> None:
    give_to(turn, case, _next_judge(turn, case))


def give_to(turn: Turn, case: Case, judge: Member | None) -> None:
    case.judge = judge
    begin(turn, case, Stage.OPEN)
    if judge is None:
        turn.note(f"There is nobody to judge {case}, so it waits until there is.")
    else:
        turn.note(f"{judge} is to rule on it{f' by {stamp(case.until)}' if case.until else ''}.")


def _period(case: Case) -> timedelta | None:
    if case.status == Stage.OPEN:
        return case.terms.get(PERIOD) if case.judge else None
    return (
        None
        if case.status == Stage.CLOSED
        else case.terms[APPEAL_WINDOW if case.status == Stage.RULED else APPEAL_PERIOD]
    )


def begin(turn: Turn, case: Case, stage: Stage) -> None:
    """Saves the case, with that stage's clock started."""
    case.status = stage
    case.until = turn.in_(period) if (period := _period(case)) else None
    case.save()
    if case.until:
        time = {Stage.OPEN: "to rule on", Stage.RULED: "to appeal", Stage.APPEALED: "to hear the appeal of"}[stage]
        case_moves_on.set(turn, case.number, case.until, f"The time {time} {case} ends", sequence=case.number)
    else:
        case_moves_on.cancel(turn, case.number)
    ask_for_rulings(turn, case)
    the_court.outdate(turn)


def ask_for_rulings(turn: Turn, case: Case) -> None:
    label = f"Rule on {'the appeal of ' if case.status == Stage.APPEALED else ''}{case}"
    RULING.set(turn, case.number, label, ("rule-on-case", case.number), case.until, of=case.yet_to_rule)


def fill_the_panel(turn: Turn, case: Case) -> None:
    seated = [seat.judge for seat in case.panel]
    pool = [
        member
        for member in turn.game.members.current()
        if member.name not in case.parties and member not in (case.judge, *seated)
    ]
    pool = _present(pool)
    if seats := min(case.terms[PANEL_SIZE] - len(seated), len(pool)):
        drawn = turn.draw_several(f"the appeal panel of {case}", pool, seats)
        Opinion.objects.bulk_create(Opinion(case=case, judge=member, on_appeal=True) for member in drawn)


def count_the_panel(turn: Turn, case: Case) -> None:
    panel = case.panel
    if ruling := judge_choice.majority([seat.ruling for seat in panel]):
        finds = "upholds" if ruling == case.ruling else "reverses"
        turn.announce(f"The appeal panel {finds} the first ruling on {case}.")
        close(turn, case, ruling)
    elif not panel:
        turn.note("There is nobody to hear the appeal, so the first ruling stands.")
        close(turn, case, case.ruling)
    else:
        ask_for_rulings(turn, case)


def close(turn: Turn, case: Case, ruling: str, *, on_appeal: bool = True) -> None:
    """The opinions that agree with the ruling clarify their rules: the panel's only if they carried it."""
    closed_before = case.closed_post
    agreeing = case.opinions.filter(ruling=ruling, on_appeal__in={False, on_appeal})
    case.ruling, case.closed_post = ruling, turn.post.number
    turn.note(f"{capitalised(str(case))} is closed: {ruling.upper()}.")
    if closed_before is None:
        clarify(turn, case, turn.game.rules.filter(pk__in=agreeing.values("clarifies")).standing())
    turn.mark(case.post, badge=ruling)
    _pay_the_judge(turn, case, closed_before)
    begin(turn, case, Stage.CLOSED)
    turn.emit(CaseAdvanced(case))


def clarify(turn: Turn, case: Case, rules: list[Rule]) -> None:
    event = f"Clarified by Judgment {case.number}"
    if rules := [rule for rule in rules if not rule.history.filter(event=event, post__gte=case.post).exists()]:
        turn.note(f"It clarifies {listed(rules)}.")
    for rule in rules:
        history.record(turn, rule, event)


def _pay_the_judge(turn: Turn, case: Case, closed_before: int | None) -> None:
    """What an earlier ruling on the case paid is taken back first. A former member gains and loses nothing."""
    judge = case.judge
    if judge is None or not judge.is_member:
        return
    store = store_of(turn)
    if case.salary and closed_before and is_members_number(turn.settings, case.salary[0]):
        paid_in, paid = case.salary
        rule, reason = turn.settings.rule(SALARY), f"The ruling on {case} was corrected"
        turn.note(store.take_back(judge, paid_in, Fraction(paid), closed_before, rule, reason))
    case.salary = None
    if SALARY in turn.settings and case.ruling != Ruling.DISMISSED:
        _pay_the_salary(store, case, judge, corrected=closed_before is not None)
    store.report_changes()


def _pay_the_salary(store: Store, case: Case, judge: Member, *, corrected: bool) -> None:
    turn, first = store.turn, case.first_opinion
    tracker = score_tracker(turn.settings)
    formula = in_game(turn.game, turn.settings, SALARY, me=member_ref(judge))
    if tracker is None:
        return
    if first is None:
        turn.note(f"{judge} did not rule on it, and so is not paid.")
        return
    if corrected and (cause := resets.wiped_since(turn.game, judge, tracker, _first_closed_in(case))):
        turn.note(f"{judge} is not paid afresh, since {cause}.")
        return
    values = {
        "appealed": Fraction(case.appeal_post is not None),
        "reversed": Fraction(first.ruling != case.ruling),
        "members": Fraction(turn.game.members.current().count()),
    }
    due = amounts.rounded(formula.value(values), store.trackers[tracker].places)
    working = arithmetic(formula, values, due)
    reason = f"Judged {case}" + (f": {working}" if formula.names else "")
    amount = store.add(judge, tracker, due, turn.settings.rule(SALARY), reason, stop=True)
    if amount:
        case.salary = [tracker, amounts.figures(amount)]
    if due:
        turn.note(f"{working} {amounts.unit(due, store.called(tracker))} to {judge}, for judging it.")
    if amount != due:
        turn.note(f"{store.why_stopped(judge, tracker)}.")


def _first_closed_in(case: Case) -> int:
    """Each correction moves `closed_post` on, so the first close is found by the note that `close` wrote."""
    closing = re.compile(rf".*\b{case.number}\)? is closed: [A-Z]+\.")
    later = case.game.posts.filter(number__gt=case.post, notes__icontains=" is closed: ").order_by("number")
    for number, notes in later.values_list("number", "notes").iterator():
        if any(closing.fullmatch(note) for note in notes):
            return number
    return case.post


@deadline(Priority.VERDICTS, needs=COURT, recurs=True)
def case_moves_on(turn: Turn, number: str) -> None:
    case = turn.game.cases.get(number=int(number))
    if case.status == Stage.OPEN:
        late = str(case.judge)
        turn.announce(f"{late} did not rule on {case} in time.")
        case.late_judges = [*(name for name in case.late_judges if name != late), late]
        find_a_judge(turn, case)
        return
    if case.status == Stage.RULED:
        turn.announce(f"Nobody appealed {case}, so its ruling stands.")
    else:
        turn.announce(f"The appeal panel of {case} reached no majority in time, so the first ruling stands.")
    close(turn, case, case.ruling, on_appeal=False)


STAGE_END = TimeColumn("until", running=lambda game: game.cases.exclude(until=None))
tie_to_deadline(case_moves_on, STAGE_END, due=RULING)


def _pending(turn: Turn) -> list[Case]:
    return list(turn.game.cases.exclude(status=Stage.CLOSED).order_by("number"))


@on(MemberJoined, needs=COURT)
def seat_a_judge_where_there_was_none(turn: Turn, _: MemberJoined) -> None:
    if any(case["judge"] is None for case in the_court.of(turn.game).get("pending", ())):
        for case in turn.game.cases.filter(status=Stage.OPEN, judge=None).order_by("number"):
            find_a_judge(turn, case)


@on(MemberLeft, needs=COURT)
def replace_a_leaver(turn: Turn, left: MemberLeft) -> None:
    for case in _pending(turn):
        if case.status == Stage.OPEN and case.judge == left.member:
            _keep_or_find_a_judge(turn, case)
        elif case.status == Stage.APPEALED:
            _replace_former_justices(turn, case)


@on(KeepersChanged, needs=COURT)
def follow_the_keepers(turn: Turn, changed: KeepersChanged) -> None:
    for case in _pending(turn):
        if case.status == Stage.OPEN and case.is_for_keepers and case.judge in (None, changed.member):
            _keep_or_find_a_judge(turn, case)


def _keep_or_find_a_judge(turn: Turn, case: Case) -> None:
    # A keeper need not be a member.
    if case.is_for_keepers and case.judge in _keepers(case):
        ask_for_rulings(turn, case)
    else:
        turn.note(f"{capitalised(str(case))} needs another judge.")
        find_a_judge(turn, case)


def _replace_former_justices(turn: Turn, case: Case) -> None:
    if former := [seat for seat in case.panel if not seat.judge.is_member]:
        turn.note(f"The appeal panel of {case} loses {listed(seat.judge for seat in former)}.")
        case.opinions.filter(pk__in=[seat.pk for seat in former]).delete()
        fill_the_panel(turn, case)
        count_the_panel(turn, case)


@on(SettingsChanged)
def sit_again_with_the_rules(turn: Turn, change: SettingsChanged) -> None:
    if not change.starts(COURT):
        return
    for case in _pending(turn):
        begin(turn, case, Stage(case.status))
        if case.status == Stage.OPEN and not (case.judge and case.judge.is_member):
            _keep_or_find_a_judge(turn, case)
        elif case.status == Stage.APPEALED:
            _replace_former_justices(turn, case)
