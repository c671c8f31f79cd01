"""Storing what a run has changed, through the stores that every other change goes through."""

from collections.abc import Callable, Iterable

from games.engine.actions.turn import Turn
from games.engine.record import seals
from games.engine.record.post_words import is_quote, is_sealed_quote, keep_number_in
from games.engine.text.words import capitalised
from games.language.run.values import Ref, Value
from games.language.types import KIND
from games.ledger.declarations.value_rules import ValueRules
from games.ledger.declarations.value_types import Stored, ThingValue, Word, words_in
from games.ledger.store import store_of
from games.scripts.extensions import RECORDS
from games.scripts.models import Repetition
from games.scripts.world import stored_values, summary
from games.scripts.world.draft import Draft, Unsealing
from games.scripts.world.functions import Wins
from games.scripts.world.posts import ScriptPosts
from games.state.models import ThingVersion
from games.state.secrets import reveal
from games.state.store import things_of

BATCH = 500


def keeper_of_words(turn: Turn, draft: Draft, *, sealed: bool = False) -> Callable[[str], Word]:
    """What gives the stored form of each of a run's texts. `sealed` is for those that are to be kept secret."""

    def word(text: str) -> Word:
        stored = draft.words.as_stored(text)
        if stored is not None and (sealed or not is_sealed_quote(stored)):
            return stored
        posts = turn.store(ScriptPosts)
        post = posts.for_sealed_words(draft.cause) if sealed else posts.for_words(draft.cause)
        return draft.words.keep(text, post, sealed=sealed)

    return word


def as_stored(turn: Turn, draft: Draft, rules: ValueRules, value: Value, *, sealed: bool = False) -> Stored:
    """`sealed` is for a secret thing's field."""
    if not draft.is_secret(value):
        return stored_values.to_stored(rules, value, keeper_of_words(turn, draft, sealed=sealed))
    turn.store(ScriptPosts).current(draft.cause)
    post = turn.sealed_post()
    draft.words.quotes.add(post)
    kept = keep_number_in(post, value.key)
    return ThingValue(sealed_in=(kept["post"], kept["word"]))


def commit(turn: Turn, draft: Draft, lead: str = "") -> None:
    """`lead` goes before each note. A run that has changed and said nothing makes no post."""
    posts = turn.store(ScriptPosts)
    for line in draft.changes.said:
        draft.words.note_repeated(line, posts.say(draft.cause, line))
    for line in summary.lines_of(draft):
        posts.note(draft.cause, lead + _after_a_comma(line) if lead else line)
    if draft.changes.unsealing:
        _unseal(turn, draft, draft.changes.unsealing)
    _store_trackers(turn, draft)
    if draft.has_changed_things:
        _store_things(turn, draft)
        _store_records(turn, draft)
    if not draft.changes.unsealing:
        seal_in_any_case(turn, draft)
    # A win is announced in a post of its own, so all else goes first.
    for deeds in sorted(draft.all_deeds.values(), key=lambda deeds: isinstance(deeds, Wins)):
        deeds.carry_out(turn)
    store_repetitions(turn, draft)
    if draft.changes.revealed or draft.changes.unsealing:
        # The next run with this reader must find them public.
        draft.reader.rows.forget()


def seal_in_any_case(turn: Turn, draft: Draft) -> None:
    """A post has a seal even with nothing under it, or its having one would tell how far a sealed run had got."""
    if draft.cause.is_sealed and turn.posts and not turn.post.unsealed:
        turn.sealed_post()


def _after_a_comma(line: str) -> str:
    """Any other line begins with a name or a title, which keeps its capital."""
    return f"t{line[1:]}" if line.startswith("The game:") else line


def store_repetitions(turn: Turn, draft: Draft) -> None:
    save_repetitions(turn, draft.words.repetitions, is_sealed=draft.cause.is_sealed)


def save_repetitions(turn: Turn, pairs: Iterable[tuple[int, int]], *, is_sealed: bool) -> None:
    rows = [Repetition(game=turn.game, source=source, post=post, is_sealed=is_sealed) for source, post in pairs]
    Repetition.objects.bulk_create([each for each in rows if each.source != each.post], ignore_conflicts=True)


def _unseal(turn: Turn, draft: Draft, unsealing: Unsealing) -> None:
    """An action that goes on to make secret things keeps its own inputs sealed, since it may make them from those."""
    turn.store(ScriptPosts).current(draft.cause)
    makes_more = draft.cause.actor is not None and any(map(draft.is_secret, draft.changes.made))
    seals.unseal(turn, unsealing.last_draw, but=turn.posts[0].number if makes_more else None)


def _store_trackers(turn: Turn, draft: Draft) -> None:
    store = store_of(turn)
    cause = draft.cause
    for holder, name, value in draft.changes.trackers:
        stored = as_stored(turn, draft, store.trackers[name], value)
        turn.store(ScriptPosts).current(cause)
        store.set(draft.reader.holder(holder), name, stored, cause.rule, capitalised(cause.title))


def _changed_fields(turn: Turn, draft: Draft) -> dict[Ref, dict[str, Stored]]:
    """For each thing that the run has touched."""
    changes = draft.changes
    fields: dict[Ref, dict[str, Stored]] = {each: {} for each in [*changes.made, *changes.destroyed, *changes.revealed]}
    for (thing, name), value in changes.after.items():
        if thing.type.startswith(KIND) and value != changes.before[thing, name]:
            own = fields.setdefault(thing, {})
            if name != "owner":
                rules = draft.kind_of(thing.type).by_name[name]
                own[name] = as_stored(turn, draft, rules, value, sealed=draft.is_secret(thing))
    return fields


def _store_things(turn: Turn, draft: Draft) -> None:
    changes = draft.changes
    store = things_of(turn)
    rule, reason = draft.cause.rule, capitalised(draft.cause.title)
    fields = _changed_fields(turn, draft)
    versions = _latest_versions(turn, [int(thing.key) for thing in fields if thing not in changes.made])
    for thing, own in fields.items():
        turn.store(ScriptPosts).current(draft.cause)
        version = versions.get(int(thing.key))
        owner = version.owner if version else None
        if (thing, "owner") in changes.after:
            owner = draft.reader.holder(changes.after[thing, "owner"])
        if version is None:
            kind = thing.type.removeprefix(KIND)
            version = store.make(kind, owner, own, rule, reason, has_room=True, revealed=not draft.is_secret(thing))
        else:
            version = store.change(version, owner, own, rule, reason)
        if thing in changes.revealed:
            version = _reveal(turn, draft, version)
        if thing in changes.destroyed:
            store.destroy(version, rule, reason)


def _reveal(turn: Turn, draft: Draft, version: ThingVersion) -> ThingVersion:
    """A name that a player typed cannot stand in a note, so the post's text gives it."""
    posts = turn.store(ScriptPosts)
    cause = draft.cause
    if version.is_secret:
        [version] = reveal(turn, [version], lambda: posts.for_words(cause), cause.rule, capitalised(cause.title))
    name = version.fields.get("name")
    if is_quote(name):
        post = posts.say(cause, f"{version.cited(turn.game)}: {version.shown['name']}")
        draft.words.repetitions.add((name["post"], post.number))
    return version


def _store_records(turn: Turn, draft: Draft) -> None:
    for type_name, record in RECORDS.items():
        changed = {at: value for at, value in draft.changes.after.items() if at[0].type == type_name}
        if record.declared and changed:
            record.declared.store(turn, draft, changed)


def _latest_versions(turn: Turn, numbers: list[int]) -> dict[int, ThingVersion]:
    versions: dict[int, ThingVersion] = {}
    for start in range(0, len(numbers), BATCH):
        batch = turn.game.thing_versions.existing().filter(number__in=numbers[start : start + BATCH])
        versions |= {version.number: version for version in batch.select_related("owner")}
    words = (word for version in versions.values() for field in version.fields.values() for word in words_in(field))
    store_of(turn).quotes.preload_words(words)
    return versions
