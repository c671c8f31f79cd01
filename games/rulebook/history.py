"""Saving a rule with its line of history, and putting the book's settings in force."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max, OuterRef, Subquery

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.models import Game
from games.engine.settings.definitions import Settings
from games.engine.text import markup
from games.rulebook import numbers, precedence
from games.rulebook.models import Revision, Rule
from games.rulebook.vouched_tables import HISTORY


def record(turn: Turn, rule: Rule, event: str) -> None:
    """`event` says what happened and why: "Amended by Proposal 12". The caller renders a new text."""
    _tidy(rule)
    rule.save()
    _line(turn, rule, event).save()


def record_later(turn: Turn, rule: Rule, event: str) -> Revision:
    """As `record`, for a caller that gives many rules and their lines to `save_together`."""
    _tidy(rule)
    return _line(turn, rule, event)


def save_together(rules: Iterable[Rule], lines: Iterable[Revision]) -> None:
    changing = [each.name for each in Rule._meta.concrete_fields if each.name not in ("id", "game")]
    Rule.objects.bulk_create(rules, update_conflicts=True, unique_fields=["id"], update_fields=changing)
    Revision.objects.bulk_create(lines)


def record_new(turn: Turn, rules: list[Rule], events: list[str]) -> None:
    for rule in rules:
        rule.html = markup.rendered(rule.text, turn.game)
        _tidy(rule)
    Rule.objects.bulk_create(rules)
    Revision.objects.bulk_create(_line(turn, rule, event) for rule, event in zip(rules, events, strict=True))


def record_many(turn: Turn, rules: list[Rule], event: str) -> None:
    """Rules that are stored already, whose texts were made ready before the lock."""
    for rule in rules:
        rule.html = markup.rendered(rule.text, turn.game)
    save_together(rules, [record_later(turn, rule, event) for rule in rules])


def _tidy(rule: Rule) -> None:
    rule.has_settings, rule.whole_number = bool(rule.settings), numbers.whole(rule.number)


def _line(turn: Turn, rule: Rule, event: str) -> Revision:
    return new_line(turn, rule, event=event, date=turn.now.date(), **rule.wording())


def new_line(turn: Turn, rule: Rule, **columns: Any) -> Revision:
    """The caller saves it, and any others in the order in which they were made."""
    line = Revision(rule=rule, post=turn.post.number, **columns)
    turn.vouch_for_row(HISTORY.name, line.post, vars(line) | {"date": line.date and line.date.isoformat()})
    return line


def stamp(game: Game) -> tuple[object, ...]:
    """It is another once any rule has changed. A key can be used again after a backup is restored, but not a hash."""
    own_last = Revision.objects.filter(rule=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    last = game.rules.aggregate(last=Max(Subquery(own_last)))["last"]
    made_in = game.posts.filter(number__in=Revision.objects.filter(pk=last).values("post"))
    unconfirmed = game.rules.filter(unconfirmed=True).order_by("pk").values_list("pk", flat=True)
    return (last, *made_in.values_list("hash", flat=True), *unconfirmed)


def put_in_force(turn: Turn) -> None:
    """Call it once the rules have changed."""
    game, before = turn.game, turn.settings
    rows = precedence.in_force(
        game.rules.filter(in_force=True, has_settings=True).only("game", "number", "mutable", "precedence", "settings")
    )
    if rows != game.settings_in_force:
        game.settings_in_force, game.settings = rows, Settings(rows)
        turn.emit(SettingsChanged(before, game.settings))
