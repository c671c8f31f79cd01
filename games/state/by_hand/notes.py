"""What the post of a change by hand says of it.

Notes can never be hidden, so they cite a player's words by their post. New words are shown in the post's own text.
"""

from collections.abc import Collection

from games.engine.actions.turn import Turn
from games.engine.models import Member
from games.engine.record.post_words import is_quote
from games.engine.text import markup
from games.engine.text.words import capitalised
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import Stored, words_in
from games.ledger.store import store_of
from games.state.kinds import kind_in_force
from games.state.models import ThingVersion


def whose(turn: Turn, member: Member | None, title: str) -> str:
    """A value, as a headline about the actor names it."""
    if member is not None and member == turn.member:
        return f"their own {title}"
    return f"{member or 'the game'}'s {title}"


def tell_of_value(turn: Turn, title: str, before: str | None, after: Stored, cited: str) -> None:
    """`before` and `cited` are the old and the new value in words that a note may hold. A new thing has no `before`."""
    quotes = store_of(turn).quotes
    typed = [quotes.as_typed(word) for word in words_in(after) if is_quote(word) and word["post"] == turn.post.number]
    if typed:
        lead = f"New in {title}" if isinstance(after, list) else capitalised(title)
        words = ", ".join(f"**{markup.literal(word)}**" for word in typed)
        turn.post.text += f"\n\n{markup.literal(lead)}: {words}"
        if before is not None:
            turn.note(f"{capitalised(title)}: was {before}.")
    elif before is None:
        turn.note(f"{capitalised(title)}: {cited}.")
    elif before == cited:
        turn.note(f"{capitalised(title)}: still {cited}.")
    else:
        turn.note(f"{capitalised(title)}: was {before}, now {cited}.")


def tell_of_fields(turn: Turn, before: ThingVersion | None, after: ThingVersion, names: Collection[str]) -> None:
    quotes = store_of(turn).quotes
    kind = kind_in_force(turn.settings, after.kind)
    for name in after.field_names(kind):
        if name not in names:
            continue
        title = title_of(name, kind.by_name[name] if kind else None)
        was = quotes.cited_value(before.stored(name)) if before else None
        tell_of_value(turn, title, was, after.stored(name), quotes.cited_value(after.stored(name)))


def tell_of_edit(turn: Turn, before: ThingVersion, after: ThingVersion) -> None:
    if before.owner_id != after.owner_id:
        turn.note(f"Owner: was {before.owner or 'nobody'}, now {after.owner or 'nobody'}.")
    changed = [name for name, value in after.fields.items() if before.fields.get(name) != value]
    tell_of_fields(turn, before, after, changed)
    if after is before:
        turn.note("It was so already.")
