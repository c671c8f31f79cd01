"""What a run has changed, in a few lines. They can stand in notes, so they hold none of a player's own words."""

from collections import Counter, defaultdict

from games.engine.text.words import capitalised, counted
from games.language.run.values import GAME, NUMBERS, Items, Ref, Value
from games.language.types import KIND
from games.ledger import amounts
from games.scripts.extensions import RECORDS
from games.scripts.world import secrets
from games.scripts.world.draft import Draft

THINGS_NAMED = 8
ITEMS_NAMED = 5
# These fields say only how a thing is drawn.
PICTURED = ("icon", "colour")


def lines_of(draft: Draft) -> list[str]:
    changes = draft.changes
    by_holder: dict[Ref, list[str]] = defaultdict(list)
    for (holder, name), after in changes.after.items():
        if after != changes.before[holder, name]:
            by_holder[holder].append(_change(draft, holder, name, changes.before[holder, name], after))
    lines = []
    for holder, phrases in by_holder.items():
        if holder.type in RECORDS:
            lines.append(f"{capitalised(draft.cited(holder))}: {', '.join(phrases)}.")
        elif not holder.type.startswith(KIND):
            lines.append(f"{'The game' if holder == GAME else holder.key}: {', '.join(phrases)}.")
    if changes.unsealing:
        lines.append("Every secret thing is revealed, and every input and draw so far is unsealed.")
    return lines + _of_things(draft, by_holder) + secrets.lines_of(draft)


def _of_things(draft: Draft, by_holder: dict[Ref, list[str]]) -> list[str]:
    made, destroyed = draft.changes.made, dict.fromkeys(draft.changes.destroyed)
    changed = [holder for holder in by_holder if holder.type.startswith(KIND)]
    revealed = draft.changes.revealed
    things = [each for each in dict.fromkeys([*revealed, *made, *changed, *destroyed]) if not draft.is_secret(each)]
    lines = []
    for thing in things[:THINGS_NAMED]:
        details = ", ".join(by_holder.get(thing, ()))
        if thing in revealed:
            lines.append(_revealing(draft, thing))
        elif thing in destroyed:
            lines.append(f"{draft.cited(thing)} is {'made and ' if thing in made else ''}destroyed.")
        elif thing in made:
            lines.append(f"{draft.cited(thing)} is made{details and ': '}{details}.")
        else:
            lines.append(f"{draft.cited(thing)}: {details}.")
    rest = Counter(_what_was_done(draft, each) for each in things[THINGS_NAMED:])
    return lines + [
        f"{counted(count, 'more thing')} {'is' if count == 1 else 'are'} {done}." for done, count in rest.items()
    ]


def _what_was_done(draft: Draft, thing: Ref) -> str:
    changes = draft.changes
    for done, things in (("revealed", changes.revealed), ("destroyed", changes.destroyed), ("made", changes.made)):
        if thing in things:
            return done
    return "changed"


def _revealing(draft: Draft, thing: Ref) -> str:
    """It says what the thing is, as far as a note may hold that."""
    row = draft.row_of(thing) or {}
    phrases = []
    for name in draft.kind_of(thing.type).by_name:
        if name not in PICTURED and row[name] is not None and (words := draft.cited_value(row[name])):
            phrases.append(words if name == "name" else f"{draft.called(thing, name)} {words}")
    line = f"{draft.cited(thing)} is revealed"
    if row["owner"]:
        line = f"{row['owner'].key}'s {line}"
    if thing in draft.changes.destroyed:
        line += " and destroyed"
    return f"{line}: {', '.join(phrases)}." if phrases else f"{line}."


def _change(draft: Draft, holder: Ref, name: str, before: Value, after: Value) -> str:
    title = draft.called(holder, name)
    is_new = holder in draft.changes.made
    if isinstance(after, Items):
        return _list_change(draft, title, before, after)
    if type(after) in NUMBERS and not isinstance(after, bool) and not is_new and holder.type not in RECORDS:
        return f"{amounts.change_of(after - before, title)} (now {amounts.figures(after)})"
    words = draft.cited_value(after)
    if words is None:
        return f"a new {title}"
    return f"{title} {'' if is_new else 'now '}{words or 'empty'}"


def _list_change(draft: Draft, title: str, before: Items, after: Items) -> str:
    added = list((Counter(after) - Counter(before)).elements())
    removed = [draft.changes.removed_as.get(item, item) for item in (Counter(before) - Counter(after)).elements()]
    phrases = []
    for items, way in ((added, "into"), (removed, "out of")):
        if len(items) > ITEMS_NAMED:
            phrases.append(f"{counted(len(items), 'item')} {way} {title}")
        else:
            phrases += [f"{draft.cited_value(item) or 'an item'} {way} {title}" for item in items]
    return ", ".join(phrases) or f"{title} in a new order"
