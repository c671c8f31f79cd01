"""All of a game's scripts, parsed and checked together, since they share one set of names."""

import graphlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise

from games.engine.text.words import listed
from games.language import limits, tree
from games.language.check import functions
from games.language.check.effects import DrawTracer, functions_called
from games.language.check.scope import Findings
from games.language.check.secrets import note_secrets
from games.language.check.statements import StatementChecker
from games.language.errors import Mistake
from games.language.parse.scripts import parse_script
from games.language.types import Type
from games.language.vocabulary import Vocabulary


class Program:
    """A function with a mistake is stopped, as is each that calls it, and the rest go on working.

    `sources` has each script's text by its key, in the order of the rules.
    """

    def __init__(self, sources: Mapping[str, str], vocabulary: Vocabulary) -> None:
        self.scripts: dict[str, tuple[tree.Declaration, ...]] = {}
        self.mistakes: dict[str, list[Mistake]] = defaultdict(list)
        for key, text in sources.items():
            try:
                self.scripts[key] = parse_script(text)
            except Mistake as mistake:
                self.mistakes[key].append(mistake)
        only_called = [each.name for script in self.scripts.values() for each in script if _is_only_called(each)]
        self.vocabulary = vocabulary.giving_way_to(only_called)
        self.findings = Findings(self.vocabulary)
        # These two are by the name of a function or a constant.
        self.script_of: dict[str, str] = {}
        self.stopped: dict[str, Mistake] = {}
        self.after_a_draw: set[tree.Node] = set()
        # By name: how many calls deep running it can go, and how deep in all.
        self._depths: dict[str, tuple[int, int]] = {}
        for key in self.scripts:
            self._declare(key)
        self._check_counts()
        for function in self.functions:
            try:
                functions.note_parameters(self.findings, function)
            except Mistake as mistake:
                self._stop(function.name, mistake)
        in_order = [self.findings.declarations[name] for name in self._callees_first()]
        for declaration in in_order:
            self._check(declaration)
        note_secrets(self.findings, [each for each in in_order if isinstance(each, tree.Function)])

    @property
    def functions(self) -> list[tree.Function]:
        """In the order of the rules, and then of each script."""
        return [each for each in self.findings.declarations.values() if isinstance(each, tree.Function)]

    @cached_property
    def actions(self) -> dict[str, tree.Function]:
        return {function.name: function for function in self.functions if function.button}

    @cached_property
    def occasions(self) -> list[tuple[tree.Occasion, str]]:
        """Of the functions that work, each with the function's name."""
        working = [function for function in self.functions if function.name not in self.stopped]
        return [(occasion, function.name) for function in working for occasion in function.occasions]

    @cached_property
    def triggers(self) -> dict[str, list[str]]:
        """The names of the functions that hear each event."""
        heard = defaultdict(list)
        for occasion, name in self.occasions:
            if isinstance(occasion, tree.When):
                heard[occasion.event].append(name)
        return dict(heard)

    def before(self, action: str) -> list[str]:
        return [name for each, name in self.occasions if isinstance(each, tree.Before) and each.action == action]

    def works(self, name: str) -> bool:
        return self.findings.function(name) is not None and name not in self.stopped

    @cached_property
    def texts(self) -> frozenset[str]:
        return texts_in(*self.findings.declarations.values())

    def checked(self, statements: tree.Block, names: Mapping[str, Type]) -> Findings:
        """Checks statements that are in no script but can call the scripts' functions. Raises the first Mistake."""
        findings = self.findings.for_more()
        StatementChecker(findings, names).block(statements)
        DrawTracer(findings).block(statements)
        self._depth_of(*statements)
        return findings

    def _declare(self, key: str) -> None:
        for declaration in self.scripts[key]:
            name = declaration.name
            if first := self.findings.declarations.get(name):
                # Either may be the one that is being proposed, so both are told. The earlier goes on working.
                message = (
                    f"The name {name} is declared twice. All of a game's scripts share their names, so choose another."
                )
                self.mistakes[key].append(Mistake(declaration.line, message))
                if self.script_of[name] != key:
                    self.mistakes[self.script_of[name]].append(Mistake(first.line, message))
            elif problem := self._why_not_free(declaration):
                self.mistakes[key].append(Mistake(declaration.line, f"{problem} Choose another name."))
            else:
                self.findings.declarations[name] = declaration
                self.script_of[name] = key

    def _why_not_free(self, declaration: tree.Declaration) -> str:
        if declaration.name in self.vocabulary.taken:
            return f"The game has a house action called {declaration.name} already."
        if _is_only_called(declaration) and self.vocabulary.is_built_in(declaration.name):
            return f"The language has its own {declaration.name}."
        return ""

    def _check_counts(self) -> None:
        """Proposals that pass together can overrun a limit that each kept to. Then the earliest rules' go on working."""
        counted = {
            "functions": (self.functions, limits.FUNCTIONS),
            "actions": ([*self.actions.values()], limits.ACTIONS),
        }
        for noun, (found, most) in counted.items():
            if len(found) <= most:
                continue
            message = f"A game's scripts can have {most:,} {noun} at the most, and this makes {len(found):,}."
            for function in found[most:]:
                self.stopped[function.name] = Mistake(function.line, message)
            for key in dict.fromkeys(self.script_of[function.name] for function in found):
                self.mistakes[key].append(Mistake(1, message))

    def _stop(self, name: str, mistake: Mistake) -> None:
        if name not in self.stopped:
            self.stopped[name] = mistake
            self.mistakes[self.script_of[name]].append(mistake)

    def _uses(self, *roots: tree.Node) -> Iterator[tuple[str, tree.Node, int]]:
        """Each function that they call and each constant that they read, with where, and how deep that is."""
        for node, depth in tree.walk(*roots):
            for name in functions_called(self.findings, node):
                yield name, node, depth
            if isinstance(node, tree.Name) and isinstance(self.findings.declarations.get(node.name), tree.Constant):
                yield node.name, node, depth

    def _callees_first(self) -> list[str]:
        """Whatever takes part in a circle of calls is stopped, and is then as if it called nothing."""
        declarations = self.findings.declarations
        uses = {name: {used: node for used, node, _ in self._uses(each)} for name, each in declarations.items()}
        while True:
            try:
                return list(graphlib.TopologicalSorter(uses).static_order())
            except graphlib.CycleError as error:
                circle = error.args[1]
            for used, name in pairwise(circle):
                others = [each for each in circle[1:6] if each != name]
                through = f", through {listed(others)}" if others else ""
                message = f"{name} uses itself{through}, and so might never end. Use a for, or a timer."
                self._stop(name, Mistake(uses[name][used].line, message))
                uses[name] = {}

    def _check(self, declaration: tree.Declaration) -> None:
        if declaration.name in self.stopped:
            return
        try:
            self._depths[declaration.name] = self._depth_of(declaration)
            if isinstance(declaration, tree.Constant):
                functions.check_constant(self.findings, declaration)
            else:
                self.after_a_draw |= functions.check_function(self.findings, declaration)
        except Mistake as mistake:
            self._stop(declaration.name, mistake)

    def _depth_of(self, *roots: tree.Node) -> tuple[int, int]:
        """Raises a Mistake if they use something that is stopped, or if running them could go too deep."""
        calls = 1
        in_all = max((depth for _, depth in tree.walk(*roots)), default=0)
        for name, node, depth in self._uses(*roots):
            if name in self.stopped:
                raise Mistake(node.line, f"This needs {name}, which cannot work as it stands.")
            calls = max(calls, self._depths[name][0] + 1)
            in_all = max(in_all, self._depths[name][1] + depth)
            if calls > limits.DEPTH or in_all > limits.DEPTH_IN_ALL:
                raise Mistake(
                    node.line, f"Calls can go {limits.DEPTH} deep at the most, and fewer if each is deeply nested."
                )
        return calls, in_all


def _is_only_called(declaration: tree.Declaration) -> bool:
    return isinstance(declaration, tree.Constant) or not declaration.occasions


def texts_in(*roots: tree.Node) -> frozenset[str]:
    """The texts that are written out in them."""
    literals = [node.value for node, _ in tree.walk(*roots) if isinstance(node, tree.Literal)]
    return frozenset(value for value in literals if isinstance(value, str))


def opening_requires(function: tree.Function) -> tree.Block:
    """The `require`s at the head of an action that read no input. They decide whether its button is live."""
    inputs = {parameter.name for parameter in function.parameters[1:]}
    opening = []
    for statement in function.body:
        if not (isinstance(statement, tree.Do) and statement.call.name == "require"):
            break
        if not inputs & tree.names_read(statement):
            opening.append(statement)
    return tuple(opening)
