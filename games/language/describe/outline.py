"""A whole script as an outline, with a heading for each function that says when it runs."""

from collections.abc import Iterator, Sequence

from games.engine.text.words import capitalised, listed
from games.language import periods, tree
from games.language.check.effects import functions_called, named_for_later
from games.language.check.scope import Findings
from games.language.check.secrets import leaks_in, offers_a_secret
from games.language.describe import grammar
from games.language.describe.calls import CallPhraser
from games.language.describe.grammar import spaced
from games.language.describe.phrases import Naming
from games.language.describe.statements import Line, StatementDescriber
from games.language.errors import Unmet
from games.language.program import Program
from games.language.vocabulary import Effect

INDENT = "    "
WARNING = "Note: "
INPUTS = {
    "Whole": "a whole number from 0",
    "Number": "a number",
    "Text": "a line of text",
    "Switch": "yes or no",
    "Time": "a time",
    "Duration": "a length of time",
}


def outline_of(program: Program, declarations: Sequence[tree.Declaration]) -> list[Line]:
    unrefusable = _unrefusable(program)
    lines: list[Line] = []
    for declaration in declarations:
        describer = StatementDescriber(program.findings, _naming(declaration), unrefusable)
        if isinstance(declaration, tree.Constant):
            name = grammar.with_its_verb(describer.name(declaration.name))
            lines.append(Line(0, f"{capitalised(name)} {describer.value(declaration.value)}."))
        else:
            lines += _function(describer, declaration)
    return lines


def outline_with_callees(program: Program, name: str) -> list[Line]:
    """A function, and then every function and constant that it leads to, so that nothing of what it does is left out."""
    declarations = program.findings.declarations
    wanted = [name]
    for each in wanted:
        for node, _ in tree.walk(declarations[each]):
            named = [node.name] if isinstance(node, tree.Name) and node.name.isupper() else []
            for found in [*named, *functions_called(program.findings, node), *named_for_later(node)]:
                if found in declarations and found not in wanted:
                    wanted.append(found)
    return outline_of(program, [declarations[each] for each in wanted])


def outline_of_statements(findings: Findings, statements: tree.Block) -> list[Line]:
    """For a change that runs once, in which nothing can be refused."""
    unrefusable = {node for node, _ in tree.walk(*statements)}
    describer = StatementDescriber(findings, Naming(), unrefusable)
    describer.leaks = leaks_in(findings, statements)
    return list(describer.block(statements, 0))


def as_text(lines: Sequence[Line]) -> str:
    return "\n".join(INDENT * line.depth + (WARNING if line.is_warning else "") + line.text for line in lines)


def why_unmet(program: Program, unmet: Unmet) -> str:
    """The script's own message, or else one that the clerk words."""
    if unmet.message:
        return unmet.message
    function = program.findings.function(unmet.function)
    phraser = CallPhraser(program.findings, _naming(function) if function else Naming())
    return f"This can be done only if {phraser.condition(unmet.condition)}."


def default_in_words(program: Program, function: tree.Function, default: tree.Expression) -> str:
    return CallPhraser(program.findings, _naming(function)).value(default)


def how_often(button: tree.Button) -> str:
    if button.every:
        return periods.how_often(button.every, button.times)
    return f"{periods.times_in_words(button.times)} in each {button.per}" if button.per else ""


def _naming(declaration: tree.Declaration) -> Naming:
    """`me` is "the member", unless another name would be called that too."""
    nodes = [node for node, _ in tree.walk(declaration)]
    is_shared = any(isinstance(node, tree.Name | tree.Parameter) and node.name == "member" for node in nodes)
    words = {"before": "the old value", "after": "the new value"}
    # PRICE and price would otherwise both be "the price".
    names = {node.name for node in nodes if isinstance(node, tree.Name | tree.Parameter | tree.For | tree.Clause)}
    for name in names:
        if name.isupper() and name.lower() in names:
            words[name] = f"the constant {name}"
    return Naming(words | ({"me": "the acting member"} if is_shared else {}))


def _function(describer: StatementDescriber, function: tree.Function) -> Iterator[Line]:
    for place, occasion in enumerate(function.occasions):
        heading = _heading(describer, occasion, function)
        yield Line(0, f"Or {heading[0].lower()}{heading[1:]}" if place else heading)
    if not function.occasions:
        given = [_parameter(describer, each, with_type=False) for each in function.parameters]
        heading = f'To do "{spaced(function.name)}"'
        yield Line(0, f"{heading}, given {listed(given)}:" if given else f"{heading}:")
    inputs = function.parameters[1:] if function.button else ()
    describer.leaks = leaks_in(describer.findings, function.body, [each.name for each in inputs])
    if function.button and offers_a_secret(describer.findings, function):
        yield Line(1, "The choices that it offers could give a secret away.", is_warning=True)
    yield from describer.block(function.body or (tree.Pass(function.line),), 1)
    if function.occasions and (sealed := _what_is_sealed(describer.findings, function)):
        yield Line(1, f"Its {sealed} are sealed.")


def _what_is_sealed(findings: Findings, function: tree.Function) -> str:
    if function.name not in findings.sealed:
        return ""
    parts = []
    if function.button and len(function.parameters) > 1:
        parts.append("inputs")
    if Effect.DRAWS in findings.effects.get(function.name, Effect.NOTHING):
        parts.append("draws")
    return " and ".join(parts)


def _heading(describer: StatementDescriber, occasion: tree.Occasion, function: tree.Function) -> str:
    vocabulary = describer.vocabulary
    match occasion:
        case tree.Button():
            return _button(describer, occasion, function)
        case tree.Every():
            return f"{capitalised(occasion.recurrence.in_words())}:"
        case tree.When():
            lead, event, known = "When", occasion.event, vocabulary.events
        case tree.Before():
            lead, event, known = "Before", occasion.action, vocabulary.actions
    if event not in known:
        return f"{lead} {event}:"
    # A function can give an event's values names of its own.
    pairs = zip(known[event].parameters, function.parameters, strict=False)
    renamed = []
    for usual, own in pairs:
        if describer.name(own.name) not in (describer.name(usual), f"the {usual}"):
            renamed.append(f'calling the {usual} "{describer.name(own.name)}"')
    return f"{lead} {known[event].words}{''.join(f', {each}' for each in renamed)}:"


def _button(describer: StatementDescriber, button: tree.Button, function: tree.Function) -> str:
    who = f"The {describer.vocabulary.offices.get(button.who, button.who)}" if button.who else "A member"
    words = f'{who} may "{button.title}"'
    if often := how_often(button):
        words += f", {often}"
    if button.group:
        words += f' (counting every action of the group "{button.group}")'
    if inputs := [_parameter(describer, each, with_type=True) for each in function.parameters[1:]]:
        words += f", choosing {listed(inputs)}"
    return f"{words}. Then:"


def _parameter(describer: StatementDescriber, parameter: tree.Parameter, *, with_type: bool) -> str:
    about = []
    if with_type and parameter.type_name:
        about.append(_type_name(describer, parameter.type_name))
    if isinstance(parameter.default, tree.ListOf) and not parameter.default.items:
        about.append("there can be none")
    elif parameter.default:
        about.append(f"{describer.value(parameter.default)} if none is given")
    name = describer.name(parameter.name)
    return f"{name} ({'; '.join(about)})" if about else name


def _type_name(describer: StatementDescriber, written: tree.TypeName) -> str:
    if written.options:
        how_many = "one of" if written.name == "one_of" else "any of"
        if isinstance(written.options, tree.ListOf):
            return f"{how_many} {listed(map(describer.term, written.options.items), 'or')}"
        options = describer.value(written.options)
        if isinstance(written.options, tree.Comprehension) and options.startswith("every "):
            any_one = f"any {describer.clauses(written.options)}"
            return any_one if written.name == "one_of" else f"several, each {any_one}"
        return f"{how_many} {options}"
    if written.parts:
        return f"several, each {_type_name(describer, written.parts[-1])}"
    if written.name in describer.vocabulary.classes:
        return f"any {describer.vocabulary.noun(describer.vocabulary.classes[written.name])}"
    return INPUTS.get(written.name) or f"any {written.name.lower()}"


def _unrefusable(program: Program) -> set[tree.Node]:
    """Whatever can run after a draw, or with nobody to refuse: by an event, by the calendar or by a timer."""
    nodes = set(program.after_a_draw)
    waiting = [name for each, name in program.occasions if isinstance(each, tree.When | tree.Every)]
    for node, _ in tree.walk(*program.functions):
        if isinstance(node, tree.Call) and node.name in ("after", "ask"):
            # Carrying a motion can be refused, and its `otherwise` cannot.
            waiting += named_for_later(node)[node.name == "ask" :]
        if node in nodes:
            waiting += functions_called(program.findings, node)
    seen = set()
    while waiting:
        function = program.findings.function(waiting.pop())
        if function and function not in seen:
            seen.add(function)
            for node, _ in tree.walk(function):
                nodes.add(node)
                waiting += functions_called(program.findings, node)
    return nodes
