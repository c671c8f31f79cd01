"""Which functions can reach a secret kind, and where one could give a secret away."""

from collections import defaultdict
from collections.abc import Iterable

from games.language import tree
from games.language.check.effects import functions_called, named_for_later
from games.language.check.scope import Findings
from games.language.types import ANY
from games.language.vocabulary import FINDERS

# Everyone can see how many of each kind each holder has.
KNOWN_TO_ALL = ("owner", "kind")
# A timer speaks too, since the clock page shows what it will do, and when.
SPEAKS = ("say", "ask", "after")
REFUSES = ("require",)


def note_secrets(findings: Findings, callees_first: Iterable[tree.Function]) -> None:
    """Fills in the findings about secrets, once every function has been checked."""
    if not findings.vocabulary.secret:
        return
    leads_to = defaultdict(list)
    waiting = []
    for function in callees_first:
        if reaches_a_secret(findings, function):
            waiting.append(function.name)
        for node, _ in tree.walk(function):
            for name in _functions_named(findings, node):
                leads_to[name].append(function.name)
        if LeakTracer(findings, SPEAKS).reads_a_secret(function):
            findings.knowing.add(function.name)
        if any(_can_tell(findings, node, SPEAKS + REFUSES) for node, _ in tree.walk(function)):
            findings.telling.add(function.name)
    # Timers can name one another in a circle, so no order of the functions would do here.
    while waiting:
        name = waiting.pop()
        if name not in findings.sealed:
            findings.sealed.add(name)
            waiting += leads_to[name]


def reaches_a_secret(findings: Findings, *roots: tree.Node) -> bool:
    """At once, or through a function that is known to be sealed."""
    if not findings.vocabulary.secret:
        return False
    nodes = [node for node, _ in tree.walk(*roots)]
    named = {name for node in nodes for name in _functions_named(findings, node)}
    return bool(named & findings.sealed) or any(_may_be_a_secret(findings, node) for node in nodes)


def _functions_named(findings: Findings, node: tree.Node) -> list[str]:
    return [*functions_called(findings, node), *named_for_later(node)]


def _may_be_a_secret(findings: Findings, node: tree.Node) -> bool:
    vocabulary = findings.vocabulary
    if isinstance(node, tree.Attribute) and findings.types.get(node.of, ANY).is_unknown:
        # The check cannot tell whose field this is, so it may be any that has the name.
        named = [fields[node.name] for fields in vocabulary.fields.values() if node.name in fields]
        return any(vocabulary.is_secret(each.type) for each in named)
    return vocabulary.is_secret(findings.types.get(node, ANY))


def _can_tell(findings: Findings, node: tree.Node, ways: tuple[str, ...]) -> bool:
    if not isinstance(node, tree.Call):
        return False
    return node.name in ways or not findings.telling.isdisjoint(functions_called(findings, node))


def _public_parts(node: tree.Statement) -> list[tree.Node]:
    """The values that a timer or a motion is given are sealed."""
    if isinstance(node, tree.Do) and isinstance(node.call, tree.Call) and node.call.name in ("after", "ask"):
        return [*node.call.arguments[:1], *(value for _, value in node.call.keywords)]
    return [node]


def leaks_in(findings: Findings, statements: tree.Block, inputs: Iterable[str] = ()) -> set[tree.Statement]:
    """The statements whose words, or whose refusal, can depend on what a secret thing is."""
    if not findings.vocabulary.secret:
        return set()
    spoken = LeakTracer(findings, SPEAKS)
    spoken.block(statements, is_steered=False)
    refused = LeakTracer(findings, REFUSES, inputs)
    refused.block(statements, is_steered=False)
    return spoken.leaks | refused.leaks


def offers_a_secret(findings: Findings, function: tree.Function) -> bool:
    """Whether an input's list can depend on one. Secret things themselves are offered only to their owners."""
    tracer = LeakTracer(findings, REFUSES)
    return any(each.options and tracer.reads_a_secret(each) for each in function.parameters)


class LeakTracer:
    """Follows a block, and notes each statement that could tell of a secret in one of some `ways`.

    It errs towards marking. A statement `is_steered` if a secret can decide whether it runs at all.
    """

    def __init__(self, findings: Findings, ways: tuple[str, ...], inputs: Iterable[str] = ()) -> None:
        self.findings = findings
        self.ways = ways
        self.leaks: set[tree.Statement] = set()
        # A refusal goes only to the member who acts, and they can see their own things and any that they chose.
        self._is_private = ways == REFUSES
        # The names of things whose fields are no secret from those who would be told.
        self._seen = set(inputs)
        # The names whose values depend on a secret.
        self._dependent: set[str] = set()
        # The names that have been given a value here. Any other is a parameter.
        self._locals: set[str] = set()

    def block(self, statements: tree.Block, *, is_steered: bool) -> bool:
        """Gives whether what follows it is steered, as it is after a `return` that a secret decides."""
        has_jumped = False
        for statement in statements:
            has_jumped |= self._statement(statement, is_steered=is_steered or has_jumped)
        return has_jumped

    def _statement(self, node: tree.Statement, *, is_steered: bool) -> bool:
        match node:
            case tree.If():
                return self._if(node, is_steered=is_steered)
            case tree.For():
                return self._loop(node, is_steered=is_steered)
            case tree.Do(call=tree.Call(name="reveal", arguments=(tree.Name(name=name),))):
                self._seen.add(name)
                return False
        depends = is_steered or any(map(self.reads_a_secret, _public_parts(node)))
        if depends and any(_can_tell(self.findings, part, self.ways) for part, _ in tree.walk(node)):
            self.leaks.add(node)
        if isinstance(node, tree.Assignment):
            self._give(node.target, node.value, depends=depends)
        elif isinstance(node, tree.Do) and isinstance(node.call, tree.MethodCall):
            self._give(node.call.of, node.call, depends=depends)
        return is_steered and isinstance(node, tree.Return | tree.Break | tree.Continue)

    def _if(self, node: tree.If, *, is_steered: bool) -> bool:
        has_jumped = False
        for condition, block in node.branches:
            is_steered = is_steered or self.reads_a_secret(condition)
            has_jumped |= self._branch(block, is_steered=is_steered)
        return self._branch(node.otherwise, is_steered=is_steered) or has_jumped

    def _loop(self, node: tree.For, *, is_steered: bool) -> bool:
        is_steered = is_steered or self.reads_a_secret(node.source)
        self._give(tree.Name(node.line, node.name), node.source, depends=is_steered)
        # A later line can make a name depend on a secret before an earlier line reads it again.
        for part, _ in tree.walk(*node.body):
            if isinstance(part, tree.Assignment) and self.reads_a_secret(part.value):
                self._give(part.target, part.value, depends=True)
        return self._branch(node.body, is_steered=is_steered)

    def _branch(self, statements: tree.Block, *, is_steered: bool) -> bool:
        """What it reveals may still be secret after it, since it may not have run."""
        seen_before = set(self._seen)
        has_jumped = self.block(statements, is_steered=is_steered)
        self._seen &= seen_before
        return has_jumped

    def _give(self, target: tree.Expression, value: tree.Expression, *, depends: bool) -> None:
        while isinstance(target, tree.Index):
            target = target.of
        if not isinstance(target, tree.Name):
            return
        self._locals.add(target.name)
        if depends:
            self._dependent.add(target.name)
        if self._finds_own_things(value):
            self._seen.add(target.name)
        else:
            self._seen.discard(target.name)

    def reads_a_secret(self, root: tree.Node) -> bool:
        nodes = [node for node, _ in tree.walk(root)]
        seen = set(self._seen)
        found = set(self._locals)
        written = set()
        for node in nodes:
            match node:
                case tree.Clause() if self._finds_own_things(node.source):
                    seen.add(node.name)
                case tree.Clause(name=name) | tree.For(name=name) | tree.Assignment(target=tree.Name(name=name)):
                    found.add(name)
                case tree.Assignment(sign=""):
                    written.add(node.target)
        read = [node for node in nodes if node not in written]
        return any(self._is_a_secret(node, seen) or self._tells_which(node, found - seen) for node in read)

    def _tells_which(self, node: tree.Node, found: set[str]) -> bool:
        """Everyone knows how many each holder has, but not who has the oldest, or the one that a value refers to."""
        match node:
            case tree.Attribute(of=tree.Name(name=name), name="owner"):
                return name in found and self._has_a_secret_type(node.of)
            case tree.Attribute(name="owner"):
                return self._has_a_secret_type(node.of)
            case tree.Comparison(operands=operands) if not any(isinstance(each, tree.Literal) for each in operands):
                return any(isinstance(each, tree.Attribute) and self._has_a_secret_type(each) for each in operands)
        return False

    def _is_a_secret(self, node: tree.Node, seen: set[str]) -> bool:
        match node:
            case tree.Name():
                return node.name in self._dependent
            case tree.Attribute(of=tree.Name(name=name)) if name in seen:
                return False
            case tree.Attribute():
                return self._has_a_secret_type(node.of) and node.name not in KNOWN_TO_ALL
            case tree.MethodCall() if node.name in FINDERS and not self._finds_own_things(node):
                return self._has_a_secret_type(node) and any(name not in KNOWN_TO_ALL for name, _ in node.keywords)
        return not self.findings.knowing.isdisjoint(functions_called(self.findings, node))

    def _has_a_secret_type(self, node: tree.Node) -> bool:
        return self.findings.vocabulary.is_secret(self.findings.types.get(node, ANY))

    def _finds_own_things(self, node: tree.Expression) -> bool:
        if not (self._is_private and isinstance(node, tree.MethodCall) and node.name in FINDERS):
            return False
        owner = dict(node.keywords).get("owner")
        return isinstance(owner, tree.Name) and owner.name == "me"
