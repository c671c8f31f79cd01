"""Calls as noun phrases, as conditions and as things done."""

from collections.abc import Mapping, Sequence
from string import Template

from games.engine.text.words import listed
from games.language import tree
from games.language.describe import grammar
from games.language.describe.grammar import spaced
from games.language.describe.phrases import Phraser, whole_number
from games.language.types import ANY, TRUTH, Type
from games.language.vocabulary import ANY_METHOD, FINDERS, Signature

UNITS = ("minutes", "hours", "days", "weeks")
# What follows a call's words if it is given a value that it can do without.
OPTIONAL_PARTS = {
    "places": " to $places decimal places",
    "separator": " between each $separator",
    "default": ", or $default if there is none",
}
TEXT_TESTS = {"startswith": ("begins with", "does not begin with"), "endswith": ("ends with", "does not end with")}


class CallPhraser(Phraser):
    def call(self, node: tree.Call | tree.MethodCall) -> str:
        if isinstance(node, tree.MethodCall):
            return self._method(node)
        if node.name in self.vocabulary.classes:
            made = self.vocabulary.classes[node.name]
            return f"a new {self.vocabulary.noun(made)}{self.with_fields(made, node.keywords)}"
        if node.arguments and (words := self._special(node)):
            return words
        signature = self.vocabulary.signatures.get(node.name)
        if signature and signature.words:
            return self.filled(signature, node)
        given = self._given(node.name, node.arguments, node.keywords)
        return f'the result of "{spaced(node.name)}"' + (f" (with {given})" if given else "")

    def filled(self, signature: Signature, node: tree.Call | tree.MethodCall, **more: str) -> str:
        given = dict(zip(signature.parameters, node.arguments, strict=False)) | dict(node.keywords)
        words = {name: self._argument(node.name, name, value) for name, value in given.items()}
        phrase = Template(signature.words).safe_substitute(words | more)
        for name in words.keys() & OPTIONAL_PARTS.keys() - Template(signature.words).get_identifiers():
            phrase += Template(OPTIONAL_PARTS[name]).substitute(words)
        return phrase

    def _argument(self, function: str, name: str, value: tree.Expression) -> str:
        if isinstance(value, tree.Literal) and isinstance(value.value, str) and name in ("office", "dice"):
            return self.vocabulary.offices.get(value.value) or self.term(value).strip('"')
        is_alone = function in ("say", "win", "destroy", "reveal")
        return self.value(value) if is_alone else self.term(value)

    def _special(self, node: tree.Call) -> str | None:
        first = node.arguments[0]
        match node.name:
            case "len" if self.type_of(first).name == "text":
                return f"the length of {self.value(first)}"
            case "len":
                return self._number_of(first)
            case "sum" if isinstance(first, tree.Comprehension) and whole_number(first.item) == 1:
                return f"1 for each {self.clauses(first)}"
            case "sum" if isinstance(first, tree.Comprehension) and self.type_of(first.item) == TRUTH:
                return f"the count of every {self.clauses(first)} for which {self.condition(first.item)}"
            case "sum":
                return f"the total of {self.value(first)}"
            case "any" | "all":
                return f"(1 if {self.condition(node)}, or else 0)"
            case "min" | "max" | "sorted":
                return self._ordering(node)
            case "pick":
                odds = "".join(f", with odds in proportion to {self.term(each)}" for _, each in node.keywords)
                return f"one drawn at random from {self.value(first)}{odds}"
            case "shuffle":
                return f"{self.term(first)} in a random order"
            case "range":
                return self._range(node.arguments)
            case unit if unit in UNITS and whole_number(first) == 1:
                return f"1 {grammar.singular(unit)}"
            case unit if unit in UNITS and not isinstance(first, tree.Literal):
                return f"a number of {unit} equal to {self.term(first)}"
            case "others" if self.value(first) == self.name("me"):
                return "the other members"
        return None

    def _number_of(self, whole: tree.Expression) -> str:
        if isinstance(whole, tree.Comprehension):
            return f"the count of every {self.clauses(whole)}"
        words = self.value(whole)
        is_found = isinstance(whole, tree.MethodCall) and whole.name in ("all", "words")
        is_a_plural = is_found or grammar.is_plural(words)
        if isinstance(whole, tree.Attribute) and is_a_plural:
            return f"the number of {words}"
        return f"the number of {words.removeprefix('the ')}" if is_a_plural else f"the number of items in {words}"

    def _range(self, ends: Sequence[tree.Expression]) -> str:
        start, stop = ("0", ends[0]) if len(ends) == 1 else (self.term(ends[0]), ends[1])
        last = whole_number(stop)
        if len(ends) > 2:
            return f"the numbers from {start}, in steps of {self.term(ends[2])}, stopping short of {self.term(stop)}"
        if last is None:
            return f"the numbers from {start} up to but not including {self.term(stop)}"
        return f"the numbers from {start} to {last - 1}"

    def _ordering(self, node: tree.Call) -> str:
        options = dict(node.keywords)
        among = listed(map(self.term, node.arguments))
        key = options.get("key")
        by = ""
        if isinstance(key, tree.Key):
            by = self.term(key.body)
        elif isinstance(key, tree.Name):
            by = f'the result of "{spaced(key.name)}"'
        if node.name == "sorted":
            order = f"in order of {by}" if by else "in order"
            return f"{among} {order}, {self._direction(options.get('reverse'))}"
        is_min = node.name == "min"
        if by:
            each = self.name(key.name) if isinstance(key, tree.Key) else "the one"
            each = f"the {each}" if len(each) == 1 else each
            measure = grammar.with_its_verb(by)
            words = f"{each} among {among} for which {measure} {'least' if is_min else 'greatest'} (the first, if several are)"
        elif len(node.arguments) == 2:
            words = f"the {'smaller' if is_min else 'larger'} of {among}"
        else:
            words = f"the {'smallest' if is_min else 'largest'} of {among}"
        return f"{words}, or {self.value(options['default'])} if there is none" if "default" in options else words

    def _direction(self, reverse: tree.Expression | None) -> str:
        if reverse is None or isinstance(reverse, tree.Literal):
            return "highest first" if reverse and reverse.value else "lowest first"
        return f"highest first if {self.condition(reverse)}"

    def _method(self, node: tree.MethodCall) -> str:
        if node.name in FINDERS and isinstance(node.of, tree.Name):
            found = self.vocabulary.classes.get(node.of.name) or Type(node.of.name)
            noun = self.vocabulary.noun(found)
            is_all = node.name == "all"
            which = self._matching(found, node.keywords, "are" if is_all else "is")
            return f"the {grammar.plural(noun)}{which}" if is_all else f"the first {noun}{which}"
        if node.name in ANY_METHOD:
            return self.filled(ANY_METHOD[node.name], node, whole=self.term(node.of))
        return f"{self.term(node.of)} with {self.doing(node.name, node.arguments, node.keywords)}"

    def _field_of(self, of: Type, name: str) -> tuple[str, Type]:
        field = self.vocabulary.fields_of(of).get(name)
        return (field.title or spaced(name), field.type) if field else (spaced(name), ANY)

    def _matching(self, of: Type, equal: tree.Keywords, verb: str) -> str:
        owned = ""
        clauses = []
        for name, value in equal:
            title, wanted = self._field_of(of, name)
            if isinstance(value, tree.Literal) and wanted == TRUTH:
                clauses.append(f"that {verb} {'' if value.value else 'not '}{title}")
            elif isinstance(value, tree.Literal) and value.value is None:
                clauses.append(f"with no {title}")
            elif name == "owner":
                owned = f" owned by {self.term(value)}"
            else:
                clauses.append(f"whose {title} is {self.term(value)}")
        return f"{owned} {listed(clauses)}" if clauses else owned

    def with_fields(self, of: Type, given: tree.Keywords) -> str:
        parts = []
        for name, value in given:
            title, wanted = self._field_of(of, name)
            words = self.value_as(value, wanted) if isinstance(value, tree.Literal) else self.term(value)
            parts.append(f"owned by {words}" if name == "owner" else f"with {words} as its {title}")
        return f" ({', '.join(parts)})" if parts else ""

    def doing(self, name: str, arguments: Sequence[tree.Expression], keywords: tree.Keywords = ()) -> str:
        """A script's function, with what it is given."""
        given = self._given(name, arguments, keywords)
        return f'"{spaced(name)}"' + (f", with {given}" if given else "")

    def _given(self, name: str, arguments: Sequence[tree.Expression], keywords: tree.Keywords) -> str:
        function = self.findings.function(name)
        names = [each.name for each in function.parameters] if function else []
        given: list[tuple[str, tree.Expression]] = [
            *zip([*names, *[""] * len(arguments)], arguments, strict=False),
            *keywords,
        ]
        parts = []
        for parameter, value in given:
            words = self.value(value)
            role = self.name(parameter) if parameter else words
            parts.append(words if words == role else f"{words} as {role}")
        return listed(parts) if parts else ""

    def call_as_condition(self, node: tree.Call | tree.MethodCall, *, negated: bool) -> str | None:
        if not node.arguments:
            return None
        first = node.arguments[0]
        if isinstance(node, tree.MethodCall):
            verbs = TEXT_TESTS.get(node.name)
            return f"{self.term(node.of)} {verbs[negated]} {self.term(first)}" if verbs else None
        if node.name not in ("any", "all"):
            return None
        is_any = node.name == "any"
        if not isinstance(first, tree.Comprehension):
            how_many: Mapping[tuple[bool, bool], str] = {
                (True, False): "at least one",
                (True, True): "none",
                (False, False): "every one",
                (False, True): "not every one",
            }
            return f"{how_many[is_any, negated]} of {self.term(first)} is so"
        if is_any:
            return (
                f"there is {'no' if negated else 'some'} {self.clauses(first)} for which {self.condition(first.item)}"
            )
        if negated:
            return f"there is some {self.clauses(first)} for which {self.condition(first.item, negated=True)}"
        return f"for every {self.clauses(first)}, {self.condition(first.item)}"
