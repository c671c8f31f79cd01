"""Storing what a run has changed, through the stores that every other change goes through."""

from collections.abc import Callable

from games.engine.actions.turn import Turn
from games.engine.text.words import capitalised
from games.language.run.values import Ref
from games.language.types import KIND
from games.ledger.store import store_of
from games.ledger.value_types import Stored, Word, words_in
from games.scripts.models import Repetition
from games.scripts.world import stored_values, summary
from games.scripts.world.draft import Draft
from games.scripts.world.functions import Wins
from games.scripts.world.posts import ScriptPosts
from games.state.models import ThingVersion
from games.state.store import things_of

BATCH = 500


def keeper_of_words(turn: Turn, draft: Draft) -> Callable[[str], Word]:
    """What gives the stored form of each of a run's texts."""

    def word(text: str) -> Word:
        stored = draft.words.as_stored(text)
        if stored is None:
            return draft.words.keep(text, turn.store(ScriptPosts).for_words(draft.cause))
        return stored

    return word


def commit(turn: Turn, draft: Draft, lead: str = "") -> None:
    """`lead` goes before each note. A run that has changed and said nothing makes no post."""
    posts = turn.store(ScriptPosts)
    for line in draft.changes.said:
        draft.words.note_repeated(line, posts.say(draft.cause, line))
    for line in summary.lines_of(draft):
        posts.note(draft.cause, lead + line)
    _store_trackers(turn, draft)
    if draft.has_changed_things:
        _store_things(turn, draft)
    # A win is announced in a post of its own, so all else goes first.
    for deeds in sorted(draft.all_deeds.values(), key=lambda deeds: isinstance(deeds, Wins)):
        deeds.carry_out(turn)
    store_repetitions(turn, draft)


def store_repetitions(turn: Turn, draft: Draft) -> None:
    repetitions = [Repetition(game=turn.game, source=source, post=post) for source, post in draft.words.repetitions]
    Repetition.objects.bulk_create([each for each in repetitions if each.source != each.post], ignore_conflicts=True)


def _store_trackers(turn: Turn, draft: Draft) -> None:
    store = store_of(turn)
    word = keeper_of_words(turn, draft)
    cause = draft.cause
    for holder, name, value in draft.changes.trackers:
        stored = stored_values.to_stored(store.trackers[name], value, word)
        turn.store(ScriptPosts).current(cause)
        store.set(draft.reader.holder(holder), name, stored, cause.rule, capitalised(cause.title))


def _store_things(turn: Turn, draft: Draft) -> None:
    changes = draft.changes
    store = things_of(turn)
    word = keeper_of_words(turn, draft)
    rule, reason = draft.cause.rule, capitalised(draft.cause.title)
    fields: dict[Ref, dict[str, Stored]] = {thing: {} for thing in [*changes.made, *changes.destroyed]}
    for (thing, name), value in changes.after.items():
        if thing.type.startswith(KIND) and value != changes.before[thing, name]:
            own = fields.setdefault(thing, {})
            if name != "owner":
                own[name] = stored_values.to_stored(draft.kind_of(thing.type).by_name[name], value, word)
    versions = _latest_versions(turn, [int(thing.key) for thing in fields if thing not in changes.made])
    destroyed = set(changes.destroyed)
    for thing, own in fields.items():
        turn.store(ScriptPosts).current(draft.cause)
        version = versions.get(int(thing.key))
        owner = version.owner if version else None
        if (thing, "owner") in changes.after:
            owner = draft.reader.holder(changes.after[thing, "owner"])
        if version is None:
            version = store.make(thing.type.removeprefix(KIND), owner, own, rule, reason, has_room=True)
        else:
            version = store.change(version, owner, own, rule, reason)
        if thing in destroyed:
            store.destroy(version, rule, reason)


def _latest_versions(turn: Turn, numbers: list[int]) -> dict[int, ThingVersion]:
    versions: dict[int, ThingVersion] = {}
    for start in range(0, len(numbers), BATCH):
        batch = turn.game.thing_versions.existing().filter(number__in=numbers[start : start + BATCH])
        versions |= {version.number: version for version in batch.select_related("owner")}
    words = (word for version in versions.values() for field in version.fields.values() for word in words_in(field))
    store_of(turn).quotes.preload_words(words)
    return versions
