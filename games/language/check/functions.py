"""The check of one function or constant: its decorators, its parameters and its body."""

from collections.abc import Mapping

from games.engine.text.words import listed
from games.language import tree
from games.language.check.effects import DrawTracer, effect_of
from games.language.check.expressions import item_of
from games.language.check.scope import Findings
from games.language.check.statements import StatementChecker
from games.language.errors import Mistake, did_you_mean
from games.language.types import ANY, MEMBER, Type, list_of, table_of
from games.language.vocabulary import GAME_NAMES, INPUT_TYPES, Effect, Event, Vocabulary

ACTS = Effect.CHANGES | Effect.DRAWS
PYTHONS_TYPES = {"int": "Whole", "float": "Number", "str": "Text", "bool": "Switch"}


def check_constant(findings: Findings, constant: tree.Constant) -> None:
    findings.gives[constant.name] = StatementChecker(findings, {}).type_of(constant.value)
    if effect_of(findings, constant.value):
        raise Mistake(constant.line, "A constant cannot read the game, change it or draw. Make this a function.")


def check_function(findings: Findings, function: tree.Function) -> set[tree.Node]:
    """Gives the nodes that can run after a draw."""
    checker = StatementChecker(findings, {})
    for parameter in function.parameters:
        if other_inputs := tree.names_read(parameter) & set(checker.names) - {"me", *GAME_NAMES}:
            message = (
                f"A form is drawn before {min(other_inputs)} is given, so its lists and defaults can read only me."
            )
            raise Mistake(parameter.line, f"{message} Take any value here, and test it with require.")
        _check_parameter(findings, parameter, checker.names.get("me"))
        checker.names[parameter.name] = findings.types[parameter]
    checker.block(function.body)
    findings.gives[function.name] = checker.gives
    findings.effects[function.name] = effect = effect_of(findings, *function.body)
    tracer = DrawTracer(findings)
    tracer.block(function.body)
    for occasion in function.occasions:
        if isinstance(occasion, tree.Before) and Effect.DRAWS in effect:
            raise Mistake(occasion.line, "A @before cannot draw, since the action may still be refused. Use @when.")
        if isinstance(occasion, tree.Button):
            _check_inputs_can_be_given(findings, function)
    return tracer.after_a_draw


def _check_parameter(findings: Findings, parameter: tree.Parameter, me: Type | None) -> None:
    """Its options and its default are worked out before any input is given, so they can read only `me`."""
    checker = StatementChecker(findings, {"me": me} if me else {})
    if parameter.type_name and parameter.options:
        item = item_of(checker.type_of(parameter.options), parameter.line)
        findings.types[parameter] = item if parameter.type_name.name == "one_of" else list_of(item)
    if parameter.default:
        checker.expect(parameter.default, findings.types[parameter], f"The default for {parameter.name}")
    if ACTS & effect_of(findings, parameter):
        raise Mistake(parameter.line, "An input's list and its default cannot draw or change anything.")


def _check_inputs_can_be_given(findings: Findings, function: tree.Function) -> None:
    for parameter in function.parameters[1:]:
        given = findings.types[parameter]
        item = given.parts[0] if given.name == "list" else given
        if item in findings.vocabulary.event_types.values():
            raise Mistake(parameter.line, f"A player cannot give {item}. Only an event can, or another function.")
        if item.parts:
            raise Mistake(parameter.line, f"A player cannot give {given}. Ask for its parts as separate inputs.")


def note_parameters(findings: Findings, function: tree.Function) -> None:
    """Gives each parameter its type. This is done for all functions first, since a timer can name any of them."""
    for parameter in function.parameters:
        findings.types[parameter] = ANY
    given: dict[str, Type] = {"me": MEMBER}
    for occasion in function.occasions:
        given |= _given_by(findings.vocabulary, occasion, function)
    for parameter in function.parameters:
        if parameter.type_name:
            findings.types[parameter] = _type_named(findings.vocabulary, parameter.type_name)
        elif parameter.name in given:
            findings.types[parameter] = given[parameter.name]
        else:
            example = f"{parameter.name}: Whole or {parameter.name}: Member"
            raise Mistake(parameter.line, f"Say what {parameter.name} is, as in {example}.")


def _given_by(vocabulary: Vocabulary, occasion: tree.Occasion, function: tree.Function) -> Mapping[str, Type]:
    """The types of the values that the clerk will call the function with, by the names that it gives them."""
    names = [each.name for each in function.parameters]
    match occasion:
        case tree.Button():
            _check_button(vocabulary, occasion, function)
            return {}
        case tree.When():
            wanted = _event(occasion.line, occasion.event, vocabulary.events, "The clerk knows no event").parameters
        case tree.Before():
            wanted = _event(occasion.line, occasion.action, vocabulary.actions, "Nothing can come before").parameters
        case _:
            wanted = {}
    if len(names) != len(wanted):
        raise Mistake(function.line, f"To be run then, it must begin: def {function.name}({', '.join(wanted)}):")
    return dict(zip(names, wanted.values(), strict=True))


def _check_button(vocabulary: Vocabulary, button: tree.Button, function: tree.Function) -> None:
    if [each.name for each in function.parameters[:1]] != ["me"]:
        raise Mistake(function.line, f"An action is given the member who uses it. Begin it: def {function.name}(me):")
    if button.who is not None and button.who not in vocabulary.offices:
        hint = did_you_mean(button.who, vocabulary.offices) or " To have one, add an office of that name."
        raise Mistake(button.line, f"There is no office called {button.who[:60]!r}.{hint}")


def _event(line: int, name: str, known: Mapping[str, Event], lead: str) -> Event:
    if name not in known:
        hint = did_you_mean(name, known) or f" It can be {listed(list(known)[:20], 'or')}."
        raise Mistake(line, f'{lead} "{name[:60]}".{hint}')
    return known[name]


def _type_named(vocabulary: Vocabulary, written: tree.TypeName) -> Type:
    parts = [_type_named(vocabulary, part) for part in written.parts]
    known = INPUT_TYPES | {"Member": MEMBER} | vocabulary.event_types | dict(vocabulary.classes)
    match written.name, parts:
        case _ if written.options:
            return ANY
        case "list", [item]:
            return list_of(item)
        case "dict", [key, value]:
            return table_of(key, value)
        case "list" | "dict", _:
            raise Mistake(written.line, "Say what it holds, as in list[Member] or dict[Text, Whole].")
        case name, [] if name in known:
            return known[name]
    near = PYTHONS_TYPES.get(written.name, written.name)
    hint = did_you_mean(near, known) or f" The types are {listed(known)}."
    raise Mistake(written.line, f"There is no type called {written.name[:60]}.{hint}")
