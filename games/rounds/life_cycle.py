"""How rounds begin, and how they follow the members' coming and going and the rules' changing."""

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Member
from games.engine.text.words import stamp
from games.members.events import Appointed, GameStarted, MemberJoined, MemberLeft
from games.rounds.eligibility.standings import STAYING_ELIGIBLE, opening_ends_at
from games.rounds.events import RoundMissed
from games.rounds.judging.judges import replace_leaver
from games.rounds.judging.verdicts import open_judging
from games.rounds.models import Eligibility, Round
from games.rounds.round_end import draw_next_judge, reckon
from games.rounds.settings import OPENING_PERIOD, ROUNDS
from games.rounds.summaries import current_round


def begin_round(turn: Turn, number: int, judge: Member) -> Round:
    post = turn.post.number
    round = turn.game.rounds.create(
        number=number, started_at=turn.now, started_post=post, opening_period=turn.settings[OPENING_PERIOD], judge=judge
    )
    until = opening_ends_at(round)
    others = turn.game.members.current().exclude(pk=judge.pk).values_list("pk", flat=True)
    Eligibility.objects.bulk_create(
        Eligibility(round=round, member_id=member, since=turn.now, since_post=post, until=until) for member in others
    )
    turn.note(f"{judge} is Judge of {round}. Every other member is eligible until {stamp(until)}.")
    named_before = turn.game.rounds.filter(number=number - 1, next_judge=judge).exists()
    if not named_before:
        turn.emit(Appointed(judge, f"the Judge of {round}", ("round", number)))
    return round


def round_begun_since(turn: Turn, seen: int) -> str | None:
    """For the forms that act on whichever round is the latest."""
    round = turn.game.rounds.filter(started_post__gt=seen).order_by("-number").first()
    return f"Round {round.number} has begun since this form was shown to you." if round else None


@on(GameStarted, needs=ROUNDS)
def begin_the_first_round(turn: Turn, _: object = None) -> None:
    members = list(turn.game.members.current())
    if turn.game.started_at and members:
        turn.announce("Round 0 begins. Any member may post its first fantasy rule.").badge = "new round"
        reckon(turn, begin_round(turn, 0, turn.draw("the Judge", members)))


@on(MemberJoined, needs=ROUNDS)
def make_a_newcomer_eligible(turn: Turn, joined: MemberJoined) -> None:
    round = turn.game.rounds.latest_round()
    if round is None:
        begin_the_first_round(turn)
    elif joined.member == round.judge:
        STAYING_ELIGIBLE.excuse(turn, round.number, joined.member)
    elif (turn.game.paused_at or turn.now) < opening_ends_at(round):
        afresh = {
            "since": turn.now,
            "since_post": turn.post.number,
            "resigned_at": None,
            "resigned_post": None,
            "granted": None,
            "until": opening_ends_at(round),
        }
        Eligibility.objects.update_or_create(round=round, member=joined.member, defaults=afresh)
        reckon(turn, round)
    elif not round.is_over:
        turn.emit(RoundMissed(round, joined.member))


@on(MemberLeft)
def end_a_leavers_part(turn: Turn, left: MemberLeft) -> None:
    round = turn.game.rounds.latest_round()
    if round is None:
        return
    # Kept on a round that is over too, since it may reopen.
    round.eligibility.filter(member=left.member, resigned_at=None).update(
        resigned_at=turn.now, resigned_post=turn.posts[0].number
    )
    replace_leaver(turn, round, left.member)
    if round.next_judge == left.member:
        draw_next_judge(turn, round, [])
        round.save(update_fields=["next_judge"])
    current_round.outdate(turn)
    if turn.runs(ROUNDS):
        reckon(turn, round)


@on(SettingsChanged)
def take_up_the_round_again(turn: Turn, change: SettingsChanged) -> None:
    if not change.starts(ROUNDS):
        return
    round = turn.game.rounds.latest_round()
    if round is None:
        begin_the_first_round(turn)
        return
    for rule in round.rules():
        if rule.awaits_judgment:
            open_judging(turn, rule)
    reckon(turn, round)
