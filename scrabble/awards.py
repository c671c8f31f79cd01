"""The tiles that fantasy rules earn, kept in line with their verdicts."""

from games.sdk import FantasyRule, Round, RoundReckoned, SettingsChanged, Turn, counted, last_valid, on
from scrabble.life_cycle import tiles_moved
from scrabble.models import Award, Hand, ScrabbleGame, current_scrabble
from scrabble.play import tiles
from scrabble.settings import FIRST_RULE_BONUS, LAST_RULE_BONUS, SCRABBLE, TILES_PER_RULE


def draw_tiles(turn: Turn, hand: Hand, count: int) -> str:
    """As many as the bag has left."""
    bag = hand.scrabble.bag
    return (
        "".join(turn.draw_several(f"new tiles for {hand.member}", bag, min(count, len(bag)))) if count and bag else ""
    )


@on(RoundReckoned)
def follow_the_verdicts(turn: Turn, reckoned: RoundReckoned) -> None:
    _reconcile(turn, reckoned.round, reckoned.fantasy_rules)


@on(SettingsChanged, order=1)
def catch_up_on_changed_verdicts(turn: Turn, change: SettingsChanged) -> None:
    if change.starts(SCRABBLE) and (scrabble := turn.game.scrabble_games.last()):
        awarded = scrabble.awards.values("fantasy_rule__round")
        for round in turn.game.rounds.filter(pk__in=awarded).order_by("number"):
            _reconcile(turn, round, round.rules())
        tiles_moved(turn, current_scrabble(turn.game))


def _reconcile(turn: Turn, round: Round, rules: list[FantasyRule]) -> None:
    deserved = [(rule, False) for rule in rules if rule.is_valid]
    if round.is_over and (last := last_valid(rules)):
        deserved.append((last, True))
    by_key, awards = {rule.pk: rule for rule in rules}, {}
    for award in Award.objects.filter(fantasy_rule__round=round).order_by("pk"):
        award.fantasy_rule = by_key[award.fantasy_rule_id]
        awards[award.fantasy_rule, award.for_last] = award
    fallen = [award for key, award in awards.items() if award.stands and key not in deserved]
    due = [
        awards.get((rule, for_last)) or Award(fantasy_rule=rule, for_last=for_last)
        for rule, for_last in deserved
        if (rule, for_last) not in awards or not awards[rule, for_last].stands
    ]
    if not turn.runs(SCRABBLE):
        # Recorded as nothing, or enacting Scrabble later would pay for every earlier verdict.
        Award.objects.bulk_create(award for award in due if award.pk is None)
    elif fallen or due:
        scrabble = current_scrabble(turn.game)
        for award in fallen:
            _take_back(turn, scrabble, award)
        for award in due:
            _give(turn, scrabble, award)
        tiles_moved(turn, scrabble)


def _worth(turn: Turn, award: Award) -> int:
    if award.for_last:
        return turn.settings.get(LAST_RULE_BONUS) or 0
    bonus = turn.settings.get(FIRST_RULE_BONUS) if award.fantasy_rule.position == 1 else 0
    return turn.settings[TILES_PER_RULE] + (bonus or 0)


def _give(turn: Turn, scrabble: ScrabbleGame, award: Award) -> None:
    author, restored = award.fantasy_rule.author, award.pk is not None
    worth = award.size if restored else _worth(turn, award) if author.is_member else 0
    award.scrabble, award.stands = scrabble, True
    if worth:
        hand = scrabble.hand_of(author)
        withheld = min(hand.owed, worth)
        wanted = worth - withheld if author.is_member else 0
        count = min(wanted, len(scrabble.bag))
        same = tiles.in_both(award.tiles, scrabble.bag)[:count]
        remarks = [
            f"{author} {'earns again' if restored else 'earns'} {counted(worth, 'tile')} for {award}",
            withheld and f"less {withheld} owed",
            count < wanted and f"but the bag has {f'only {count}' if count else 'none'}",
            same and f"and has back {tiles.spelt_out(same)}",
        ]
        turn.note(", ".join(remark for remark in remarks if remark) + ".")
        hand.owed -= withheld
        hand.change(gains=same)
        drawn = draw_tiles(turn, hand, count - len(same))
        hand.change(gains=drawn)
        award.size, award.tiles = withheld + count, same + drawn
    award.save()


def _take_back(turn: Turn, scrabble: ScrabbleGame, award: Award) -> None:
    if not award.size:
        award.delete()
    # The tiles of an earlier game have gone back already, and nothing is owed from one game to the next.
    elif award.scrabble_id == scrabble.pk:
        hand = scrabble.hand_of(award.fantasy_rule.author)
        returned = tiles.in_both(award.tiles, hand.tiles)
        missing = award.size - len(returned)
        hand.owed += missing
        hand.change(loses=returned)
        award.tiles, award.stands = returned, False
        award.save()
        outcomes = [
            returned and f"{tiles.spelt_out(returned)} back to the bag",
            missing and f"{missing} to be withheld from later awards",
        ]
        turn.note(
            f"{hand.member} loses the {counted(award.size, 'tile')} for {award}: {', and '.join(each for each in outcomes if each)}."
        )
