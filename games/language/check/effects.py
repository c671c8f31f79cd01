"""What a piece of a script can do, and what can come after a draw.

Nothing may be refused once a draw has been made, or a player could try again for a better one.
"""

from games.language import tree
from games.language.check.scope import Findings
from games.language.errors import Mistake
from games.language.vocabulary import FINDERS, FUNCTION_PLACES, GAME_NAMES, LIST_METHODS, Effect

REQUIRE_FIRST = "A require cannot come after a draw, or a player could try again for a better one."
MOVE_IT = "Put every require before the first roll, pick or shuffle, and use an if after it."


def effect_of(findings: Findings, *roots: tree.Node) -> Effect:
    effect = Effect.NOTHING
    for node, _ in tree.walk(*roots):
        effect |= _own_effect(findings, node)
    return effect


def functions_called(findings: Findings, node: tree.Node) -> list[str]:
    """By this node itself, at once: as a call, or as the `key=` of one."""
    if not isinstance(node, tree.Call):
        return []
    keys = [value.name for name, value in node.keywords if name == "key" and isinstance(value, tree.Name)]
    if findings.function_called(node.name):
        return [node.name]
    return [name for name in keys if findings.function_called(name) and node.name in ("min", "max", "sorted")]


def named_for_later(node: tree.Node) -> list[str]:
    """The functions that a timer or a motion will run."""
    if not isinstance(node, tree.Call) or node.name not in ("after", "ask"):
        return []
    at = FUNCTION_PLACES[node.name]
    named = [*node.arguments[at : at + 1], dict(node.keywords).get("otherwise")]
    return [each.name for each in named if isinstance(each, tree.Name)]


def _own_effect(findings: Findings, node: tree.Node) -> Effect:
    match node:
        case tree.Call():
            effect = findings.effect_of_calling(node.name)
            for name in functions_called(findings, node):
                effect |= findings.effect_of_calling(name)
            return effect
        case tree.Assignment() if _is_stored(node.target):
            return Effect.CHANGES
        case tree.MethodCall() if node.name in LIST_METHODS and _is_stored(node.of):
            return Effect.CHANGES
        case tree.MethodCall() if node.name in FINDERS:
            return Effect.READS
        case tree.Name() if node.name in GAME_NAMES:
            return Effect.READS
    return Effect.NOTHING


def _is_stored(place: tree.Expression) -> bool:
    while isinstance(place, tree.Index):
        place = place.of
    return isinstance(place, tree.Attribute)


class DrawTracer:
    """Follows a block in the order in which it runs. Each method is told whether a draw may have been made so far."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.after_a_draw: set[tree.Node] = set()
        # For each loop that is open: whether a draw may have been made when it goes round again, and when it is broken.
        self._loops: list[dict[type, bool]] = []

    def block(self, statements: tree.Block, *, drawn: bool = False) -> bool:
        """Gives whether a draw may have been made by its end. One that never reaches its end gives False."""
        for statement in statements:
            drawn = self._statement(statement, drawn=drawn)
            if drawn:
                self.after_a_draw.add(statement)
            if isinstance(statement, tree.Break | tree.Continue):
                self._loops[-1][type(statement)] |= drawn
            if isinstance(statement, tree.Break | tree.Continue | tree.Return):
                return False
        return drawn

    def _statement(self, node: tree.Statement, *, drawn: bool) -> bool:
        if isinstance(node, tree.For):
            return self._loop(node, drawn=drawn)
        if not isinstance(node, tree.If):
            return self._expression(node, drawn=drawn)
        ends = []
        for condition, block in node.branches:
            drawn = self._expression(condition, drawn=drawn)
            ends.append(self.block(block, drawn=drawn))
        return self.block(node.otherwise, drawn=drawn) or any(ends)

    def _loop(self, node: tree.For, *, drawn: bool) -> bool:
        drawn = self._expression(node.source, drawn=drawn)
        self._loops.append({tree.Break: False, tree.Continue: False})
        at_its_end = self.block(node.body, drawn=drawn)
        jumps = self._loops.pop()
        goes_round_drawn = at_its_end or jumps[tree.Continue]
        if goes_round_drawn:
            self._repeat(*node.body)
        return drawn or goes_round_drawn or jumps[tree.Break]

    def _expression(self, node: tree.Node, *, drawn: bool) -> bool:
        parts = list(tree.children(node))
        if isinstance(node, tree.Assignment):
            parts.reverse()
        for part in parts:
            drawn = self._expression(part, drawn=drawn)
        effect = _own_effect(self.findings, node)
        if drawn:
            self._follows_a_draw(node, effect)
        if isinstance(node, tree.Comprehension | tree.Key) and Effect.DRAWS in effect_of(self.findings, node):
            self._repeat(node)
        return drawn or Effect.DRAWS in effect

    def _repeat(self, *roots: tree.Node) -> None:
        """They draw and then run again, so all of them can follow a draw."""
        for node, _ in tree.walk(*roots):
            self._follows_a_draw(node, _own_effect(self.findings, node))

    def _follows_a_draw(self, node: tree.Node, effect: Effect) -> None:
        self.after_a_draw.add(node)
        if Effect.REQUIRES in effect:
            inside = f" There is one in {node.name}." if isinstance(node, tree.Call) and node.name != "require" else ""
            raise Mistake(node.line, f"{REQUIRE_FIRST}{inside} {MOVE_IT}")
