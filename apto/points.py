"""Points: for fantasy rules that abide by their author's square, and the win."""

from typing import Annotated

from apto.models import AptoGame, Claim, Player, Stage, open_apto
from apto.settings import APTO, POINTS_FOR_RULE, POINTS_TO_WIN
from apto.sign_up import move_to_stage
from apto.summaries import apto_table, own_standing, stage_of
from games.sdk import (
    Ask,
    FantasyRulePosted,
    RoundReckoned,
    Seat,
    SettingsChanged,
    Turn,
    VerdictGiven,
    Won,
    counted,
    judge,
    on,
    post_fantasy_rule,
    table,
)


def in_play(seat: Seat) -> bool:
    return seat.runs(APTO) and stage_of(seat) == Stage.PLAYING


def on_a_rule_square(seat: Seat) -> bool:
    return in_play(seat) and own_standing(seat).get("rule") is not None


post_fantasy_rule.also_takes(
    "claims_square", Annotated[bool, Ask(label="It also abides by my aPTo! square", shown=on_a_rule_square)], False
)
judge.also_takes(
    "abides_by_square",
    Annotated[
        bool | None,
        Ask(
            label="Does it abide by its author's aPTo! square?",
            help="With no answer, the author's claim stands.",
            shown=in_play,
        ),
    ],
)


def score(turn: Turn, player: Player, points: int, why: str) -> None:
    player.points += points
    player.save()
    turn.note(
        f"{player} {'loses' if points < 0 else 'scores'} {counted(abs(points), 'point')} {why}, and has {player.points}."
    )


def points_changed(turn: Turn, apto: AptoGame) -> None:
    """Call it after any change to the game, which may have been the one that wins it."""
    apto_table.outdate(turn)
    players = sorted(apto.everyone(), key=lambda player: -player.points)
    if apto.status != Stage.PLAYING or players[0].points < turn.settings[POINTS_TO_WIN]:
        return
    # Only a change of the rules can bring two to the winning points at once.
    leaders = [player for player in players if player.points == players[0].points]
    winner = turn.draw("the winner, of those who are level", leaders) if len(leaders) > 1 else leaders[0]
    turn.announce(
        f"{winner} wins {apto}, with {counted(winner.points, 'point')}. The board is cleared.",
        table(["Player", "Points"], [(player, player.points) for player in players]),
    ).badge = "won"
    apto.winner = winner.member
    move_to_stage(turn, apto, Stage.WON)
    turn.emit(Won([winner.member], str(apto), ("apto-game", apto.number)))


def _playing(turn: Turn) -> AptoGame | None:
    apto = open_apto(turn.game)
    return apto if apto and apto.status == Stage.PLAYING else None


@on(FantasyRulePosted, needs=APTO)
def remember_the_square(turn: Turn, posted: FantasyRulePosted) -> None:
    rule, claimed = posted.fantasy_rule, bool(turn.given.get("claims_square"))
    player = (apto := _playing(turn)) and apto.players.filter(member=rule.author).first()
    square = player and player.apto.squares.exclude(fantasy_rule=None).filter(position=player.position).first()
    if player and square:
        player.claims.create(fantasy_rule=rule, square=square, roll=player.rolls, claimed=claimed)
        if claimed:
            turn.note(f"{rule.author} claims that it abides by {square}, their aPTo! square.")
    elif claimed:
        turn.note(f"{rule.author} stands on no rule's square in aPTo!, so there is nothing to claim.")


@on(VerdictGiven)
def hear_the_judges_answer(turn: Turn, given: VerdictGiven) -> None:
    answer = turn.given.get("abides_by_square")
    if answer is not None and (claim := Claim.objects.filter(fantasy_rule=given.fantasy_rule).first()):
        claim.answer = answer
        claim.save()
        turn.note(f"It {'abides' if answer else 'does not abide'} by {claim.square}, its author's aPTo! square.")


@on(RoundReckoned, needs=APTO)
def follow_the_verdicts(turn: Turn, _: object = None) -> None:
    """Goes over every round's claims, since a player can stay on a square from one round to the next."""
    apto = _playing(turn)
    if apto is None:
        return
    players = {player.pk: player for player in apto.everyone()}
    claims = list(Claim.objects.filter(player__apto=apto).select_related("fantasy_rule__round"))
    deserving = [claim for claim in claims if claim.fantasy_rule.is_valid and claim.abides]
    for claim in claims:
        if claim.scored is not None and claim not in deserving:
            score(turn, players[claim.player_id], -claim.scored, f"in aPTo! for {claim}")
            claim.scored = None
            claim.save()
    paid = {(claim.player_id, claim.square_id, claim.roll) for claim in claims if claim.scored is not None}
    for claim in deserving:
        if (stay := (claim.player_id, claim.square_id, claim.roll)) not in paid:
            paid.add(stay)
            claim.scored = turn.settings[POINTS_FOR_RULE]
            claim.save()
            score(turn, players[claim.player_id], claim.scored, f"in aPTo! for {claim}")
    points_changed(turn, apto)


@on(SettingsChanged, needs=APTO, order=1)
def follow_the_rules(turn: Turn, change: SettingsChanged) -> None:
    if change.starts(APTO) or change.before.get(POINTS_TO_WIN) != change.after.get(POINTS_TO_WIN):
        follow_the_verdicts(turn)
