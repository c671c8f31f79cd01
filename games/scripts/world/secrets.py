"""`reveal` and `unseal`, and all that a post may tell of secret things: their kinds, how many, and who holds them."""

from collections import Counter
from collections.abc import Mapping

from games.engine.text.words import counted
from games.language.describe.grammar import plural
from games.language.errors import Fault
from games.language.run import values
from games.language.run.values import Ref, Value
from games.language.types import KIND
from games.scripts.world.draft import CALLS, Draft, Unsealing


def _reveal(draft: Draft, given: Mapping[str, Value]) -> None:
    thing = given["thing"]
    if not (isinstance(thing, Ref) and thing.type.startswith(KIND)):
        raise Fault(f"Only a thing can be revealed, and this is {values.called(thing)}.")
    # This faults if it is gone.
    draft.read(thing, "number")
    draft.budget.spend_changes()
    if draft.is_secret(thing):
        draft.has_changed_things = True
        draft.changes.revealed[thing] = None


def _unseal(draft: Draft, _: Mapping[str, Value]) -> None:
    draft.budget.spend_changes()
    draft.has_changed_things = True
    last_thing, _count = draft.things_so_far
    draft.changes.unsealing = Unsealing(last_thing, draft.reader.game.draws_made)


CALLS["reveal"] = _reveal
CALLS["unseal"] = _unseal


def lines_of(draft: Draft) -> list[str]:
    """In an order that follows from the lines alone. A change to a secret thing's fields is not told at all."""
    changes = draft.changes
    moved = [holder for holder, name in changes.after if name == "owner"]
    counts: Counter[tuple[str, str]] = Counter()
    for thing in dict.fromkeys([*changes.made, *moved, *changes.destroyed]):
        if draft.is_secret(thing) and (what := _what_became_of(draft, thing)):
            counts[draft.kind_title(thing), what] += 1
    lines = []
    for (title, what), count in sorted(counts.items()):
        lines.append(f"{counted(count, f'secret {title}', f'secret {plural(title)}')} {what}.")
    return lines


def _what_became_of(draft: Draft, thing: Ref) -> str:
    changes = draft.changes
    row = draft.row_of(thing)
    owner = _name(row and row["owner"])
    owner_before = _name(changes.before[thing, "owner"]) if (thing, "owner") in changes.before else owner
    if thing in changes.made and thing in changes.destroyed:
        return ""
    if thing in changes.made:
        return f"made for {owner}" if owner else "made, with no owner"
    if thing in changes.destroyed:
        return f"of {owner_before}'s destroyed" if owner_before else "with no owner destroyed"
    if owner == owner_before:
        return ""
    if not owner_before:
        return f"dealt to {owner}"
    return f"passed from {owner_before} to {owner or 'nobody'}"


def _name(owner: Value) -> str:
    return str(owner.key) if isinstance(owner, Ref) else ""
