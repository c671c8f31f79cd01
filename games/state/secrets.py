"""Making secret things public, and public ones secret."""

import functools
from collections.abc import Callable, Sequence
from typing import Annotated

from django.db.models import QuerySet

from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import SCRIPT, Turn
from games.engine.errors import Malformed
from games.engine.events import SettingsChanged, Unsealed, WordsRepeated
from games.engine.listeners import on
from games.engine.models import Game, Member, Post
from games.engine.record.post_words import Quote, is_sealed_quote, keep_in
from games.engine.schema.annotations import Ask, Prose
from games.engine.schema.fields import for_message
from games.engine.settings.definitions import NAME
from games.engine.summaries import Facts, summary
from games.engine.text import markup
from games.engine.text.words import counted
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import Stored, Word, words_in
from games.state.kinds import KINDS, kind_in_force
from games.state.models import Secrecy, ThingVersion
from games.state.store import things_of

THINGS_NAMED = 8


def secret_things(game: Game) -> QuerySet[ThingVersion]:
    """For the clerk's own use. Whatever a reader is shown goes through `Things`."""
    return game.thing_versions.existing().filter(secrecy=Secrecy.SECRET).select_related("owner").order_by("number")


def with_its_words_moved(thing: ThingVersion, moved: Callable[[Quote], Word]) -> dict[str, Stored]:
    """Its fields that quote a seal, with each such quote replaced by what `moved` gives for it."""
    fields: dict[str, Stored] = {}
    for name in thing.fields:
        stored = thing.stored(name)
        if any(map(is_sealed_quote, words_in(stored))):
            words = [moved(word) if is_sealed_quote(word) else word for word in words_in(stored)]
            fields[name] = words if isinstance(stored, list) else words[0]
    return fields


def reveal(
    turn: Turn,
    things: Sequence[ThingVersion],
    post_for_words: Callable[[], Post],
    rule: str | None,
    reason: str,
    secrecy: Secrecy = Secrecy.REVEALED,
) -> list[ThingVersion]:
    """Their earlier versions stay sealed. Their players' words are kept again, in a public post that can be hidden."""
    store = things_of(turn)
    quotes = store.values.quotes
    quotes.preload_words(word for each in things for field in each.fields.values() for word in words_in(field))
    repeated = set()

    def in_public(quote: Quote) -> Word:
        post = post_for_words()
        quotes.add(post)
        repeated.add((quote["post"], post.number))
        return keep_in(post, quotes.as_shown(quote))

    revealed = []
    for thing in things:
        fields = with_its_words_moved(store.latest(thing), in_public)
        revealed.append(store.set_secrecy(thing, secrecy, fields, rule, reason))
    turn.emit(WordsRepeated(frozenset(repeated)))
    return revealed


@on(Unsealed)
def unseal_the_things(turn: Turn, unsealed: Unsealed) -> None:
    things_of(turn).unseal(unsealed.but)


@on(SettingsChanged, order=2)
def follow_each_kinds_rule(turn: Turn, change: SettingsChanged) -> None:
    """The secret things of a kind that is repealed stay secret."""
    kinds_before = change.before.all_of(KINDS)
    for name, kind in change.after.all_of(KINDS).items():
        if name in kinds_before and bool(kinds_before[name].secret) == bool(kind.secret):
            continue
        if kind.secret:
            _make_secret(turn, name)
        else:
            _make_public(turn, name)
    if kinds_before.keys() != change.after.all_of(KINDS).keys():
        repealed_secret_kinds.outdate(turn)


def _make_secret(turn: Turn, name: str) -> None:
    rule = turn.settings.rule(KINDS[name])
    things = turn.game.thing_versions.existing().filter(kind=name, secrecy=Secrecy.PUBLIC)
    for thing in things.select_related("owner").order_by("number"):
        things_of(turn).set_secrecy(thing, Secrecy.SECRET, {}, rule, "Its kind is now secret")


def _make_public(turn: Turn, name: str) -> None:
    things = list(secret_things(turn.game).filter(kind=name))
    if not things:
        return
    title = title_of(name, kind_in_force(turn.settings, name))
    post = _clerks_post(turn, f"{title} is no longer a secret kind, so everyone can see each one.")
    reveal(turn, things, lambda: post, turn.settings.rule(KINDS[name]), "Its kind is no longer secret", Secrecy.PUBLIC)


def _clerks_post(turn: Turn, text: str) -> Post:
    """One that can be hidden."""
    post = turn.begin_post(None, SCRIPT)
    post.text = markup.literal(text)
    return post


@summary
def repealed_secret_kinds(game: Game) -> Facts:
    """Those that have ever had a thing, and that no rule declares now. Each may still have secret ones."""
    kinds = game.thing_versions.latest_of_each().exclude(secrecy=Secrecy.PUBLIC).order_by("kind")
    names = [name for name in kinds.values_list("kind", flat=True).distinct() if not kind_in_force(game.settings, name)]
    return {"names": names} if names else {}


def _secret_kinds(seat: Seat) -> list[tuple[str, str]]:
    names = [name for name, kind in seat.settings.all_of(KINDS).items() if kind.secret]
    names += repealed_secret_kinds.of(seat.game).get("names", [])
    return [(name, title_of(name, kind_in_force(seat.settings, name))) for name in names]


@action("Reveal secret things", by=Role.KEEPER, offered=lambda seat: bool(_secret_kinds(seat)))
def reveal_things(
    turn: Turn,
    kind: Annotated[str, Ask(options=_secret_kinds)],
    owner: Annotated[Member | None, Ask(label="Whose", help="Left out, they are all revealed.")] = None,
    *,
    reason: Prose,
) -> None:
    """Show secret things to everyone, for good. A keeper has no other way to see them, or to correct them."""
    things = secret_things(turn.game).filter(kind=kind if NAME.fullmatch(kind) else "")
    declared = kind_in_force(turn.settings, kind) if NAME.fullmatch(kind) else None
    if declared is None and kind not in dict(_secret_kinds(turn)):
        raise Malformed.at("kind", message=f"This game has no secret kind of thing {for_message(kind)}.")
    title = title_of(kind, declared)
    found = list(things.filter(owner=owner) if owner else things)
    if not found:
        who = f"{owner} has" if owner else "There is"
        raise turn.refusal(KINDS[kind], f"{who} no secret {title} to reveal.", "no_change")
    turn.post.badge = "correction"
    turn.did(f"revealed each secret {title}{f' that {owner} has' if owner else ''}")
    for thing in found[:THINGS_NAMED]:
        turn.note(f"{thing.cited(turn.game)} is revealed.")
    if len(found) > THINGS_NAMED:
        turn.note(f"That goes for {counted(len(found) - THINGS_NAMED, 'more thing')} too.")
    # A correction can never be hidden, so any words that players gave these things need a post of their own.
    post_for_words = functools.cache(lambda: _clerks_post(turn, "Everyone can now read what players wrote on them."))
    reveal(turn, found, post_for_words, turn.settings.rule(KINDS[kind]), "Revealed by a keeper")
