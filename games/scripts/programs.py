"""A game's scripts as one checked program, which is made once for each version of the settings that it reads."""

import functools
import json
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

from games.engine.actions.turn import Turn
from games.engine.events import GameImported, SettingsChanged
from games.engine.listeners import on
from games.engine.schema.fields import Script
from games.engine.settings.definitions import Settings, settings_check
from games.engine.settings.descriptions import DESCRIBERS
from games.language import tree, types
from games.language.describe import outline
from games.language.describe.grammar import spaced
from games.language.program import Program
from games.language.types import GAME, KIND, MEMBER, TEXT, TIME, TRUTH, Type, list_of, text_among
from games.language.vocabulary import Effect, Event, Field, Vocabulary, class_name
from games.ledger.declarations.trackers import TRACKERS, called
from games.ledger.declarations.value_rules import ValueRules, title_of
from games.ledger.declarations.value_types import Holds
from games.scripts.extensions import ADDITIONS, EVENTS, GAME_FIELDS, GUARDED, RECORDS
from games.scripts.settings import SCRIPTS, has_scripts
from games.state.kinds import KINDS

MEMBER_FIELDS = {"name": Field(TEXT), "joined": Field(TIME, "time of joining"), "active": Field(TRUTH)}
THING_FIELDS = {"number": Field(types.NUMBER), "kind": Field(TEXT), "owner": Field(MEMBER, is_settable=True)}
PLAIN_TYPES = {Holds.NUMBER: types.NUMBER, Holds.SWITCH: TRUTH, Holds.MEMBER: MEMBER, Holds.TIME: TIME}
STOPS_TOLD = 10
_known: WeakKeyDictionary[Settings, Program] = WeakKeyDictionary()


def program_of(settings: Settings) -> Program:
    if settings not in _known:
        added = [addition.family.prefix for addition in ADDITIONS.values()]
        added += [record.declared.family.prefix for record in RECORDS.values() if record.declared]
        prefixes = tuple(f"{prefix}." for prefix in (SCRIPTS.prefix, TRACKERS.prefix, KINDS.prefix, *added))
        _known[settings] = _program(json.dumps([row for row in settings.stored.items() if row[0].startswith(prefixes)]))
    return _known[settings]


@functools.lru_cache(maxsize=128)
def _program(written: str) -> Program:
    settings = Settings([key, value, None] for key, value in json.loads(written))
    sources = {SCRIPTS[name].key: text for name, text in settings.all_of(SCRIPTS).items()}
    return Program(sources, _vocabulary(settings))


def rule_of(settings: Settings, function: str) -> str | None:
    """The number of the rule whose script has it."""
    key = program_of(settings).script_of.get(function)
    return settings.rule(SCRIPTS[key.partition(".")[2]]) if key else None


def type_of(rules: ValueRules) -> Type:
    if rules.holds in PLAIN_TYPES:
        return PLAIN_TYPES[rules.holds]
    if rules.holds is Holds.THING:
        return Type(f"{KIND}{rules.kind}")
    text = text_among(rules.choices or ())
    return list_of(text) if rules.holds is Holds.LIST else text


def _field(name: str, rules: ValueRules) -> Field:
    # A title that is only its name with a capital would look odd in a sentence.
    title = "" if title_of(name, rules) == title_of(name, None) else title_of(name, rules)
    return Field(type_of(rules), title, is_settable=True, floor=None if rules.min is None else rules.least)


def _vocabulary(settings: Settings) -> Vocabulary:
    fields: dict[str, dict[str, Field]] = {name: dict(record.fields) for name, record in RECORDS.items()}
    for type_name, record in RECORDS.items():
        if record.declared:
            declared = settings.all_of(record.declared.family)
            fields[type_name] |= {name: _field(name, rules) for name, rules in declared.items()}
    fields[MEMBER.name] = dict(MEMBER_FIELDS)
    fields[GAME.name] = {"members": Field(list_of(MEMBER))} | {name: field for name, (field, _) in GAME_FIELDS.items()}
    events = dict(EVENTS)
    for name, tracker in settings.all_of(TRACKERS).items():
        fields[GAME.name if tracker.is_games else MEMBER.name][name] = _field(name, tracker)
        holder = {} if tracker.is_games else {"member": MEMBER}
        whose = "the game's" if tracker.is_games else "a member's"
        values = dict.fromkeys(("before", "after"), type_of(tracker))
        events[f"{name} changed"] = Event(holder | values, f"there is a change in {whose} {called(settings, name)}")
    classes = {}
    nouns = {}
    for name, kind in settings.all_of(KINDS).items():
        fields[KIND + name] = THING_FIELDS | {each.name: _field(each.name, each) for each in kind.fields or ()}
        classes[class_name(name)] = Type(KIND + name)
        nouns[KIND + name] = kind.title if kind.title and kind.title.lower() != spaced(name) else spaced(name)
    classes |= {record.class_name: Type(name) for name, record in RECORDS.items() if record.class_name}
    added: dict[str, Any] = {}
    for addition in ADDITIONS.values():
        added |= addition.parts(settings)
    secret = frozenset(KIND + name for name, kind in settings.all_of(KINDS).items() if kind.secret)
    return Vocabulary(fields, classes, nouns, events=events, actions=dict(GUARDED), secret=secret, **added)


@settings_check
def _scripts_can_work(settings: Settings) -> Iterator[tuple[str, str]]:
    if has_scripts(settings):
        for key, mistakes in program_of(settings).mistakes.items():
            yield key, str(min(mistakes, key=lambda mistake: mistake.line))


def key_of_script(text: str, settings: Settings) -> str | None:
    """Another kind of setting, such as a formula, can have the same text."""
    for key, stored in settings.stored.items():
        if key.startswith(f"{SCRIPTS.prefix}.") and stored == text:
            return key
    return None


def script_in_words(text: str, settings: Settings) -> str:
    key = key_of_script(text, settings) or f"{SCRIPTS.prefix}.alone"
    if key not in settings.stored:
        settings = Settings([*settings.rows, [key, text, None]])
    program = program_of(settings)
    if key not in program.scripts:
        return f"This script cannot be read. {program.mistakes[key][0]}"
    return outline.as_text(outline.outline_of(program, program.scripts[key])) or "This script does nothing."


DESCRIBERS[Script] = script_in_words


def title_of_function(function: tree.Function) -> str:
    return function.button.title if function.button else spaced(function.name).strip()


@on(SettingsChanged)
def say_what_stops(turn: Turn, change: SettingsChanged) -> None:
    if not has_scripts(change.after):
        return
    before, after = program_of(change.before), program_of(change.after)
    notes = []
    for function in after.functions:
        name = function.name
        called = f'"{title_of_function(function)}", in the script of rule {rule_of(change.after, name)},'
        if name in after.stopped and name not in before.stopped:
            notes.append(f"{called} stops. {after.stopped[name]}")
        elif name in before.stopped and name not in after.stopped:
            notes.append(f"{called} works again.")
    for note in notes[:STOPS_TOLD]:
        turn.note(note)
    if len(notes) > STOPS_TOLD:
        turn.note(f"That goes for {len(notes) - STOPS_TOLD:,} more functions too.")


@on(SettingsChanged)
@on(GameImported)
def fix_the_draws_beforehand(turn: Turn, _: object) -> None:
    if has_scripts(turn.settings) and any(
        Effect.DRAWS in each for each in program_of(turn.settings).findings.effects.values()
    ):
        turn.commit_to_more_draws()
