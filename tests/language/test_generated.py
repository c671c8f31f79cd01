"""Made-up programs. NOMICSITE_SEED chooses others, and `make soak` tries far more."""

import os
import re
from datetime import UTC
from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest

from games.inventions.recipes.script_trial import Trial
from games.language.run.budget import Budget
from games.language.run.runner import Runner
from games.scripts.programs import program_of, script_in_words
from tests.fuzz.parsers import capped
from tests.language.farm import FARM, mistakes_in, settings_with
from tests.lengths import length
from tests.table import Table

pytestmark = pytest.mark.soak

# In a form, each <letter> stands for another form of that sort: a Number, a List, a Condition, or Anything.
PLAIN = {
    "N": ["0", "1", "2", "7", "12", "-3"],
    "L": ["[1]", "[3, 1, 2]", "[2, 2, -5, 0]"],
    "C": ["True", "False"],
    "A": [
        "me",
        "None",
        '"rye"',
        '""',
        "now",
        "days(2)",
        "[]",
        "{}",
        "members",
        "game.pot",
        "me.bag",
        "x",
        "x",
        "Crop.first()",
        "0.5",
        "999999999999999",
    ],
}
AS_IN_PYTHON = {
    "N": [
        "(<N> + <N>)",
        "(<N> - <N>)",
        "(<N> * <N>)",
        "(<N> / 7)",
        "(<N> // -3)",
        "(<N> % 5)",
        "(-<N>)",
        "power(<N> % 7, 3)",
        "power(-1, abs(len(<L>)))",
        "abs(<N>)",
        "min(<N>, <N>)",
        "sum(<L>)",
        "max(<L>, default=<N>)",
        "(<N> if <C> else <N>)",
        "(<L> + [1])[-1]",
        "len(<L>)",
        "<L>.count(<N>)",
        "(<L> + [2]).index(2)",
        "{1: <N>, 2: <N>}.get(<N>, <N>)",
    ],
    "L": [
        "(<L> + <L>)",
        "[<N>, <N>]",
        "<L>[1:]",
        "<L>[:-1]",
        "<L>[::-2]",
        "sorted(<L>)",
        "sorted(<L>, key=lambda k: k % 3, reverse=True)",
        "[k * 2 for k in <L> if k > <N>]",
    ],
    "C": ["(<N> < <N> <= <N>)", "(<N> in <L>)", "(<L> == <L>)", "(not <C>)", "(<C> and <C>)", "(<C> or <C>)"],
}
ANYTHING = [
    "<N>",
    "<L>",
    "<C>",
    "(<A> + <A>)",
    "(<A> - <A>)",
    "(<A> * <A>)",
    "(<A> / <A>)",
    "(<A> // <A>)",
    "(<A> % <A>)",
    "(<A> < <A>)",
    "(<A> in <A>)",
    "[<A>, <A>]",
    "{<A>: <A>}",
    "[<A>, <A>][0]",
    "[<A>, <A>][1]",
    "(<A>)[<A>]",
    "(<A>)[<A>:<A>]",
    "(<A>).name",
    "(<A>).coins",
    "(<A>).hour",
    "(<A>).words()",
    "len(<A>)",
    "sum(<A>)",
    "sorted(<A>)",
    "max(<A>)",
    "round(<A>, <A>)",
    "range(<A>)",
    "power(<A>, <A>)",
    "sqrt(<A>)",
    "days(<A>)",
    "time(<A>)",
    "number(<A>)",
    "member(<A>)",
    "others(<A>)",
    "[k for k in <A>]",
    'f"{x}!"',
    "(<A> if <A> else <A>)",
    "Crop.all(sort=<A>)",
    "Crop(owner=<A>)",
    "Card(rank=<A>)",
    "any(<A>)",
    "abs(<A>)",
    "(<A>).date",
    "(<A>).plus_months(<A>)",
    "(<A>).upper()",
    "(<A>).strip()",
    "(<A>).split(<A>)",
    "(<A>).join(<A>)",
    "(<A>).replace(<A>, <A>)",
    "(<A>).endswith(<A>)",
    "(<A>).count(<A>)",
    "(<A>).index(<A>)",
    "(<A>).get(<A>, <A>)",
    "(<A>).keys()",
    "(<A>).values()",
    "max(<A>, key=len)",
    "pick(<A>, weights=<A>)",
]
STATEMENTS = [
    "x = <A>",
    "x = [<A>, <A>][0]",
    "x += <A>",
    "x *= x",
    "x = [x, x]",
    "x[<A>] = <A>",
    "x.append(<A>)",
    "me.coins += <A>",
    "me.stinky = <A>",
    "me.bag.append(<A>)",
    "me.bag = <A>",
    "game.pot = <A>",
    "say(<A>)",
    "win(<A>)",
    "destroy(<A>)",
    "reveal(<A>)",
    "unseal()",
    "close_voting(<A>)",
    "repeal(<A>)",
    "repeal_this_rule()",
    "give_turn(<A>)",
    "skip_turn()",
    "require(<A>, <A>)",
    "return <A>",
    "after(<A>, later, <A>)",
    "cancel(later, <A>)",
    "ask(<A>, later, <A>, among=<A>)",
    "ask('Go?', later, 1, within=<A>)",
    "ask('Go?', later, 1, support=<A>)",
    "for k in <A>: x = x + x",
    "for k in range(999): x = [x, k]",
]


@pytest.fixture
def random(request):
    return Random(f"{os.environ.get('NOMICSITE_SEED', '0')} {request.node.name}")


def grown(form, depth, random, forms):
    def part(found):
        if depth == 0 or random.random() < 0.3:
            return random.choice(PLAIN[found[1]])
        return grown(random.choice(forms[found[1]]), depth - 1, random, forms)

    return re.sub("<([NLCA])>", part, form)


def test_arithmetic_and_lists_are_pythons_own(random):
    for _ in range(length(300, 20_000)):
        source = grown(random.choice(["<N>", "<L>", "<C>"]), 4, random, AS_IN_PYTHON)
        # Python's own division would be inexact.
        expected = eval(source.replace("/ 7", "/ seven"), {"seven": Fraction(7), "power": pow})
        program = program_of(settings_with(f"def it():\n    return {source}"))
        assert not program.mistakes, source
        got = Runner(program.findings, SimpleNamespace(zone=UTC), Budget()).call_function("it", [])
        assert (list(got) if isinstance(expected, list) else got) == expected, source


@pytest.mark.slow
def test_a_script_that_passes_the_check_is_read_back_and_raises_nothing_but_our_own_faults(db, random):
    game = Table("blank", FARM).join("ada", "bob").game
    ada, ran, tries = game.members.get(name="ada"), 0, length(1500, 60_000)
    forms = AS_IN_PYTHON | {"A": ANYTHING}
    for _ in range(tries):
        # The check cannot tell the type of an item of a mixed list, so the run must.
        lines = ["x = [<A>, 1, 'a'][0]", *random.choices(STATEMENTS, k=random.randint(1, 2))]
        body = "".join(f"\n    {grown(line, random.randint(0, 2), random, forms)}" for line in lines)
        script = f"def later(n: Number):\n    pass\ndef it(me):{body}"
        try:
            with capped():
                if not mistakes_in(script):
                    settings = settings_with(script)
                    assert script_in_words(script, settings)
                    Trial(game, settings, "it", ada).run({})
                    ran += 1
        except Exception as error:
            raise AssertionError(script) from error
    assert ran > tries / 20
