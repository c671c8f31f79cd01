"""The type of each call, and whether it is given what it takes."""

from collections.abc import Sequence
from typing import TypeVar

from games.engine.text.words import counted, listed
from games.language import tree
from games.language.check import hints
from games.language.check.expressions import ExpressionChecker, check_order, item_of
from games.language.dice import Dice
from games.language.errors import Fault, Mistake, did_you_mean
from games.language.parse.statements import is_a_place
from games.language.run.library import read_time
from games.language.types import (
    ANY,
    DURATION,
    MEMBER,
    NONE,
    NUMBER,
    TEXT,
    TIME,
    TRUTH,
    Type,
    can_be_none,
    joined,
    list_of,
)
from games.language.vocabulary import ANY_METHOD, FINDERS, IRREGULAR, ITEM, KEY, LIST_METHODS, METHODS, Field, Signature

T = TypeVar("T")
MOTION_OPTIONS = {
    "among": list_of(MEMBER),
    "within": DURATION,
    "support": NUMBER,
    "objections": NUMBER,
    "majority": TRUTH,
}
WAYS_TO_CARRY = ("support", "objections", "majority")
DONE_TO_THINGS = {"destroy": "destroyed", "reveal": "revealed"}


class CallChecker(ExpressionChecker):
    def type_of_call(self, node: tree.Call | tree.MethodCall) -> Type:
        if isinstance(node, tree.MethodCall):
            return self._method(node)
        name = node.name
        if name in self.vocabulary.classes:
            return self._making(node)
        if name in IRREGULAR:
            return self._irregular(node)
        if name in self.vocabulary.signatures:
            return self._built_in(node)
        if function := self.findings.function(name):
            self._give(node.line, name, self.signature_of(function), node.arguments, node.keywords)
            return self.findings.gives.get(name, ANY)
        functions = [each for each in self.findings.declarations if self.findings.function(each)]
        known = [*functions, *self.vocabulary.signatures, *IRREGULAR, *self.vocabulary.classes]
        noun = "kind of thing" if name[0].isupper() else "function"
        raise Mistake(node.line, f"There is no {noun} called {name}.{hints.instead_of(name, known)}")

    def signature_of(self, function: tree.Function) -> Signature:
        parameters = {each.name: self.findings.types.get(each, ANY) for each in function.parameters}
        return Signature(parameters, optional=sum(each.default is not None for each in function.parameters))

    def _give(
        self,
        line: int,
        name: str,
        signature: Signature,
        arguments: Sequence[tree.Expression],
        keywords: tree.Keywords = (),
    ) -> None:
        for parameter, value in matched(line, name, signature, arguments, keywords).items():
            self.expect(value, signature.parameters[parameter], f"The {parameter} for {name}")

    def _built_in(self, node: tree.Call) -> Type:
        signature = self.vocabulary.signatures[node.name]
        if node.name == "range" and node.keywords:
            raise Mistake(node.line, "Give range its numbers with no names.")
        match node.name, node.arguments:
            case "roll", (tree.Literal(value=int(sides)),):
                raise Mistake(node.line, f'Write dice in quotation marks, as in roll("1d{sides}").')
            case "holder" | "appoint", _ if not self.vocabulary.offices:
                raise Mistake(node.line, "This game has no offices. To have one, add it to the proposal.")
            case "abs", (only,) if not node.keywords:
                return self._size(only)
        self._give(node.line, node.name, signature, node.arguments, node.keywords)
        for first in node.arguments[:1]:
            given = self.findings.types[first]
            if node.name in DONE_TO_THINGS and not (given.is_thing or given.is_unknown):
                hint = hints.how_to_mend(given, ANY)
                raise Mistake(node.line, f"Only a thing can be {DONE_TO_THINGS[node.name]}, and this is {given}.{hint}")
            if isinstance(first, tree.Literal) and isinstance(first.value, str):
                _check_written_out(node, first.value)
        return signature.gives

    def _size(self, value: tree.Expression) -> Type:
        """`abs`, which takes a length of time too."""
        given = self.type_of(value)
        if not (given.is_numeric or given.is_unknown or given == DURATION):
            raise Mistake(value.line, f"The number for abs must be a number, and this is {given}.")
        return NUMBER if given.is_numeric else given

    # Things

    def _making(self, node: tree.Call) -> Type:
        made = self.vocabulary.classes[node.name]
        if not made.is_thing:
            raise Mistake(node.line, f"A script cannot make {made}.")
        for name, value, field in self._fields_given(node, made):
            self.check_setting(field, name, value)
        return made

    def _fields_given(self, node: tree.Call | tree.MethodCall, of: Type) -> list[tuple[str, tree.Expression, Field]]:
        if node.arguments:
            raise Mistake(node.line, "Give each value with the name of its field, as in owner=me.")
        fields = self.vocabulary.fields_of(of)
        for name, _ in node.keywords:
            if name not in fields:
                raise Mistake(node.line, f"There is no {name} for {of}.{did_you_mean(name, fields)}")
        return [(name, value, fields[name]) for name, value in node.keywords]

    def check_setting(self, field: Field, name: str, value: tree.Expression) -> None:
        check_settable(field, name, value.line)
        self.expect(value, field.type, f"The {name}")
        if isinstance(value, tree.Literal) and value.value is None and not can_be_none(field.type):
            raise Mistake(value.line, f"The {name} must be {field.type}, and cannot be None.")

    # Methods

    def _method(self, node: tree.MethodCall) -> Type:
        if isinstance(node.of, tree.Name) and node.of.name in self.vocabulary.classes:
            return self._finding(node, self.vocabulary.classes[node.of.name])
        if node.name in FINDERS and isinstance(node.of, tree.Name) and node.of.name not in self.names:
            hint = did_you_mean(node.of.name, self.vocabulary.classes)
            raise Mistake(node.line, f"There is no kind of thing called {node.of.name}.{hint}")
        owner = self.type_of(node.of)
        if node.name in LIST_METHODS and (owner.name == "list" or owner.is_unknown):
            return self._list_change(node, owner)
        methods = ANY_METHOD if owner.is_unknown else METHODS.get(owner.name, {})
        if node.name in methods:
            return self._reading(node, owner, methods[node.name])
        if node.name in self.vocabulary.fields_of(owner):
            raise Mistake(node.line, f"Write .{node.name} with no brackets after it.")
        known = [*methods, *(LIST_METHODS if owner.name == "list" else ())]
        raise Mistake(node.line, f"There is no .{node.name}() for {owner}.{hints.instead_of(node.name, known)}")

    def _reading(self, node: tree.MethodCall, owner: Type, signature: Signature) -> Type:
        held = owner.parts or (ANY,)
        stand_ins = {KEY: held[0], ITEM: held[-1], list_of(KEY): list_of(held[0]), list_of(ITEM): list_of(held[-1])}
        given = matched(node.line, node.name, signature, node.arguments, node.keywords)
        for name, value in given.items():
            wanted = signature.parameters[name]
            self.expect(value, stand_ins.get(wanted, wanted), f"The {name} for {node.name}")
        gives = stand_ins.get(signature.gives, signature.gives)
        return joined(gives, self.findings.types[given["default"]]) if "default" in given else gives

    def _finding(self, node: tree.MethodCall, of: Type) -> Type:
        if node.name not in FINDERS:
            raise Mistake(
                node.line, "A kind has .all(), which lists its things, and .first(), which gives one or None."
            )
        for name, value, field in self._fields_given(node, of):
            self.expect(value, field.type, f"The {name}")
        return list_of(of) if node.name == "all" else of

    def _list_change(self, node: tree.MethodCall, owner: Type) -> Type:
        if not is_a_place(node.of):
            raise Mistake(node.line, f"Give this list a name first, and then {node.name}.")
        self.check_can_change(node.of)
        is_stored = isinstance(node.of, tree.Attribute) and owner.name == "list"
        signature = Signature({"item": owner.parts[0] if is_stored else ANY})
        if node.keywords:
            raise Mistake(node.line, f"Give {node.name} its item with no name.")
        self._give(node.line, node.name, signature, node.arguments)
        if node.name == "append":
            self.widen(node.of, list_of(self.findings.types[node.arguments[0]]))
        return NONE

    def check_can_change(self, place: tree.Expression) -> None:
        """For a place that is changed in part, and so must have a value already."""
        while isinstance(place, tree.Index):
            place = place.of
        if isinstance(place, tree.Attribute):
            check_settable(self.field(place), place.name, place.line)
        elif isinstance(place, tree.Name) and place.name not in self.names:
            raise Mistake(place.line, f"{place.name} cannot be changed. Copy it first, as in: mine = {place.name}.")

    def widen(self, place: tree.Expression, to: Type) -> None:
        """Notes that what is kept under a name may now be of this type too."""
        if isinstance(place, tree.Name):
            self.names[place.name] = joined(self.names.get(place.name, NONE), to)
        elif isinstance(place, tree.Index):
            whole = self.findings.types[place.of]
            key = (self.findings.types[place.index],) if whole.name == "table" else ()
            if whole.parts:
                self.widen(place.of, Type(whole.name, (*key, to if len(to.parts) < 2 else ANY)))

    # Those that no signature can describe

    def _irregular(self, node: tree.Call) -> Type:
        match node.name:
            case "min" | "max" | "sorted":
                return self._ordering(node)
            case "after" | "cancel" | "ask":
                return self._for_later(node)
        for weights in _options(node, ("weights",) if node.name == "pick" else ()).values():
            self.expect(weights, list_of(NUMBER), "The value of weights=")
        if len(node.arguments) != 1:
            raise Mistake(node.line, f"{node.name} takes one list, as in {node.name}([1, 2]).")
        item = item_of(self.type_of(node.arguments[0]), node.line)
        if node.name == "sum" and not (item.is_numeric or item.is_unknown):
            raise Mistake(node.line, f"Only numbers can be added up, and each of these is {item}.")
        return {"len": NUMBER, "sum": NUMBER, "pick": item, "shuffle": list_of(item)}.get(node.name, TRUTH)

    def _ordering(self, node: tree.Call) -> Type:
        is_sorted = node.name == "sorted"
        options = _options(node, ("key", "reverse" if is_sorted else "default"))
        given = [self.type_of(each) for each in node.arguments]
        if not given or (is_sorted and len(given) > 1):
            raise Mistake(node.line, f"{node.name} takes one list, as in {node.name}([1, 2]).")
        if len(given) == 1 and given[0].is_numeric:
            raise Mistake(node.line, f"{node.name} takes two values or more, or else a list.")
        item = item_of(given[0], node.line) if len(given) == 1 else joined(*given)
        check_order(self._key(options.pop("key"), item) if "key" in options else item, node.line)
        rest = [self.type_of(value) for value in options.values()]
        return list_of(item) if is_sorted else joined(item, *rest)

    def _key(self, key: tree.Expression, item: Type) -> Type:
        if isinstance(key, tree.Key):
            with self.names_of_its_own():
                self.names[key.name] = item
                return self.type_of(key.body)
        function = self.findings.function_called(key.name) if isinstance(key, tree.Name) else None
        if function is None or len(function.parameters) != 1:
            raise Mistake(key.line, "Say what to go by, as in key=lambda player: player.coins.")
        return self.findings.gives.get(function.name, ANY)

    def _for_later(self, node: tree.Call) -> Type:
        arguments = list(node.arguments)
        options = _options(node, (*MOTION_OPTIONS, "otherwise") if node.name == "ask" else ())
        if arguments and node.name == "ask":
            self.expect(arguments.pop(0), TEXT, "The question")
        elif arguments and node.name == "after":
            when = arguments.pop(0)
            if self.type_of(when) != TIME:
                self.expect(when, DURATION, "The wait")
        if not arguments:
            raise Mistake(node.line, f"Tell {node.name} which function you mean, as in after(days(3), ripen, crop).")
        named, *values = arguments
        for each in filter(None, (named, options.pop("otherwise", None))):
            function = self._function_named(each)
            signature = self.signature_of(function)
            if node.name == "cancel":
                # With fewer values, it drops the timers that begin with those.
                signature = Signature(signature.parameters, optional=len(signature.parameters))
            self._give(node.line, function.name, signature, values)
        for name, value in options.items():
            self.expect(value, MOTION_OPTIONS[name], f"The value of {name}=")
        if sum(way in options for way in WAYS_TO_CARRY) > 1:
            raise Mistake(node.line, f"Give only one of {listed(WAYS_TO_CARRY)}.")
        return NONE

    def _function_named(self, node: tree.Expression) -> tree.Function:
        if not isinstance(node, tree.Name):
            raise Mistake(node.line, "Name the function with no brackets, and put its values after it, with commas.")
        if function := self.findings.function(node.name):
            return function
        if self.vocabulary.is_built_in(node.name):
            raise Mistake(
                node.line, f"Only a script's own function can be run later. Write one that calls {node.name}."
            )
        hint = did_you_mean(node.name, self.findings.declarations)
        raise Mistake(node.line, f"No script has a function called {node.name}.{hint}")


def matched(
    line: int, name: str, signature: Signature, arguments: Sequence[T], keywords: Sequence[tuple[str, T]]
) -> dict[str, T]:
    """The values of a call, by the names of its parameters."""
    names = list(signature.parameters)
    takes = f"{name} takes {counted(len(names), 'value')}" + (f" ({listed(names)})" if names else "")
    if len(arguments) > len(names):
        raise Mistake(line, f"{takes}, and is given {len(arguments)}.")
    given = dict(zip(names, arguments, strict=False))
    for keyword, value in keywords:
        if keyword in given or keyword not in names:
            raise Mistake(
                line, f"{takes}. It has no use for this {keyword}=.{did_you_mean(keyword, set(names) - set(given))}"
            )
        given[keyword] = value
    for needed in names[: len(names) - signature.optional]:
        if needed not in given:
            raise Mistake(line, f"{takes}, and is not given the {needed}.")
    return given


def check_settable(field: Field, name: str, line: int) -> None:
    if not field.is_settable:
        raise Mistake(line, f"A script can read the {name}, but cannot change it.")


def _options(node: tree.Call, known: Sequence[str]) -> dict[str, tree.Expression]:
    for name, _ in node.keywords:
        if name not in known:
            raise Mistake(node.line, f"{node.name} has no use for {name}=.{did_you_mean(name, known)}")
    return dict(node.keywords)


def _check_written_out(node: tree.Call, text: str) -> None:
    try:
        if node.name == "roll":
            Dice.parse(text[:20])
        elif node.name == "time":
            read_time(text)
    except (ValueError, Fault) as error:
        raise Mistake(node.line, str(error)) from None
