"""Running the built-in functions and methods."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from games.language import tree
from games.language.dice import Dice
from games.language.errors import Fault, Unmet
from games.language.run import library, methods, operators, values
from games.language.run.expressions import Evaluator, Names, as_holder
from games.language.run.values import Items, Value
from games.language.run.weighted_draws import weighted_place
from games.language.vocabulary import ANY_METHOD, FINDERS, FUNCTION_PLACES, IRREGULAR, LIST_METHODS


@dataclass(frozen=True)
class Place:
    """Where a value is kept. What it takes to find that has been worked out, once."""

    get: Callable[[], Value]
    set: Callable[[Value], None]


class Caller(Evaluator):
    # The innermost function, or nothing for statements that are in none.
    running = ""

    @abstractmethod
    def call_function(self, name: str, arguments: list[Value], keywords: Names | None = None) -> Value: ...

    def call(self, node: tree.Call, names: Names) -> Value:
        name = node.name
        vocabulary = self.findings.vocabulary
        if name in IRREGULAR:
            return self._irregular(node, names)
        if name == "require":
            return self._require(node, names)
        arguments = [self.value(each, names) for each in node.arguments]
        keywords = {keyword: self.value(each, names) for keyword, each in node.keywords}
        if name in vocabulary.classes:
            self.budget.spend_changes()
            return self.world.make(vocabulary.classes[name].name, keywords)
        if name in vocabulary.signatures:
            given = dict(zip(vocabulary.signatures[name].parameters, arguments, strict=False))
            return self._built_in(name, given | keywords)
        return self.call_function(name, arguments, keywords)

    def _built_in(self, name: str, given: Names) -> Value:
        match name:
            case "round" | "power":
                return self.bounded(library.SIMPLE[name](**given))
            case _ if name in library.SIMPLE:
                return library.SIMPLE[name](**given)
            case "range":
                return library.counting(list(given.values()), self.budget)
            case "time":
                return library.read_time(given["text"], self.world.zone)
            case "roll":
                return self._roll(values.as_text(given["dice"]))
            case "repeal_this_rule":
                given = {"function": self.running}
        return self.world.call(name, given)

    def _roll(self, written: str) -> int:
        try:
            dice = Dice.parse(written[:20])
        except ValueError as error:
            raise Fault(str(error)) from None
        return self._throw(dice)

    def _throw(self, dice: Dice) -> int:
        self.budget.spend_draws(dice.count)
        return self.world.roll(dice)

    def _require(self, node: tree.Call, names: Names) -> None:
        """Its message is worked out only if it is needed, so it can speak of what the condition has ruled out."""
        given = dict(zip(("condition", "message"), node.arguments, strict=False)) | dict(node.keywords)
        if not self.value(given["condition"], names):
            message = values.as_text(self.value(given["message"], names)) if "message" in given else ""
            raise Unmet(message, given["condition"])

    def _irregular(self, node: tree.Call, names: Names) -> Value:
        first = node.arguments[0]
        match node.name:
            case "len":
                return len(values.as_items(self.value(first, names)))
            case "sum":
                total: Value = 0
                for item in self.items(first, names):
                    total = self.arithmetic(total, "+", item)
                return total
            case "any":
                return any(self.items(first, names))
            case "all":
                return all(self.items(first, names))
            case "pick" if node.keywords:
                return self._pick_by_weight(list(self.items(first, names)), node.keywords[0][1], names)
            case "pick" | "shuffle":
                return self._draw(node.name, values.as_list(self.items(first, names)))
            case "min" | "max" | "sorted":
                return self._ordering(node, names)
        return self._for_later(node, names)

    def _draw(self, name: str, options: Items) -> Value:
        if not options:
            return None if name == "pick" else options
        self.budget.spend_draws()
        if name == "pick":
            return self.world.draw(options, 1)[0]
        self.budget.spend(len(options))
        return values.as_list(self.world.draw(options, len(options)))

    def _pick_by_weight(self, options: list[Value], written: tree.Expression, names: Names) -> Value:
        weights = [values.as_number(each) for each in self.items(written, names)]
        if len(weights) != len(options):
            raise Fault("pick needs one weight for each item of its list.")
        place = weighted_place(weights, self._throw)
        return None if place is None else options[place]

    def _ordering(self, node: tree.Call, names: Names) -> Value:
        options = dict(node.keywords)
        key = self._key(options.pop("key", None), names)
        given = {name: self.value(each, names) for name, each in options.items()}
        if len(node.arguments) == 1:
            items = list(self.items(node.arguments[0], names))
        else:
            items = [self.value(each, names) for each in node.arguments]
        found = library.ordered(node.name, items, key, self.budget, reverse=bool(given.get("reverse")))
        if node.name == "sorted":
            return values.as_list(found)
        if not found and "default" not in given:
            raise Fault(f"{node.name} was given an empty list. Add default= to say what it should give then.")
        return found[0] if found else given["default"]

    def _key(self, key: tree.Expression | None, names: Names) -> Callable[[Value], Value]:
        if isinstance(key, tree.Name):
            return lambda item: self.call_function(key.name, [item])
        if not isinstance(key, tree.Key):
            return lambda item: item
        own = self.copy_of(names)

        def by_its_body(item: Value) -> Value:
            own[key.name] = item
            return self.value(key.body, own)

        return by_its_body

    def _for_later(self, node: tree.Call, names: Names) -> None:
        """`after`, `cancel` and `ask`. The world is given the name of each function that they name."""

        def value_or_name(part: tree.Expression, *, is_function: bool) -> Value:
            return part.name if is_function and isinstance(part, tree.Name) else self.value(part, names)

        at = FUNCTION_PLACES[node.name]
        parts = [value_or_name(each, is_function=place == at) for place, each in enumerate(node.arguments)]
        given = {name: value_or_name(each, is_function=name == "otherwise") for name, each in node.keywords}
        given |= {"function": parts[at], "values": values.as_list(parts[at + 1 :])}
        if node.name != "cancel":
            given["when" if node.name == "after" else "question"] = parts[0]
        self.budget.spend(values.weight(given["values"]))
        self.world.call(node.name, given)

    # Methods

    def call_method(self, node: tree.MethodCall, names: Names) -> Value:
        if node.name in LIST_METHODS:
            return self._change_list(node, names)
        if node.name in FINDERS and isinstance(node.of, tree.Name):
            return self._find(node, self.findings.vocabulary.classes[node.of.name].name, names)
        whole = self.value(node.of, names)
        written = [*zip(ANY_METHOD[node.name].parameters, node.arguments, strict=False), *node.keywords]
        given = {name: self.value(each, names) for name, each in written}
        return methods.call_method(whole, node.name, given, self.budget, self.world.zone)

    def _find(self, node: tree.MethodCall, type_name: str, names: Names) -> Value:
        equal = {name: self.value(each, names) for name, each in node.keywords}
        self.budget.spend(sum(map(values.weight, equal.values())))
        found = self.world.find(type_name, equal)
        if node.name == "first":
            return found[0] if found else None
        self.budget.spend(len(found))
        return values.as_list(found)

    def _change_list(self, node: tree.MethodCall, names: Names) -> None:
        if node.name == "remove" and isinstance(node.of, tree.Attribute):
            holder = as_holder(self.value(node.of.of, names), node.of.name)
            item = self.value(node.arguments[0], names)
            self.budget.spend_changes()
            self.world.remove(holder, node.of.name, item)
            return
        place = self.place(node.of, names)
        item = self.value(node.arguments[0], names)
        items = place.get()
        if not isinstance(items, Items):
            raise Fault(f"Only a list has .{node.name}(), and this is {values.called(items)}.")
        if node.name == "append":
            place.set(values.appended(items, item, self.budget))
        elif (rest := operators.without(items, item, self.budget)) is not None:
            place.set(rest)
        else:
            self.world.lacks("There is no such item to remove.")

    def place(self, node: tree.Expression, names: Names) -> Place:
        if isinstance(node, tree.Attribute):
            holder = as_holder(self.value(node.of, names), node.name)

            def write(value: Value) -> None:
                self.budget.spend_changes()
                self.world.write(holder, node.name, value)

            return Place(lambda: self.world.read(holder, node.name), write)
        if isinstance(node, tree.Index):
            whole = self.place(node.of, names)
            index = self.value(node.index, names)
            return Place(
                lambda: operators.item_at(whole.get(), index, self.budget),
                lambda value: whole.set(values.with_item(whole.get(), index, value, self.budget)),
            )
        assert isinstance(node, tree.Name)  # noqa: S101
        return Place(lambda: self.value(node, names), lambda value: names.update({node.name: value}))
