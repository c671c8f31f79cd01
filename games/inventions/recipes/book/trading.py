"""The recipe by which two members swap what they have."""

from dataclasses import dataclass

from games.engine.text.words import capitalised, listed
from games.engine.time import durations
from games.inventions.recipes.book import choosing, timing
from games.inventions.recipes.book.holdings import ME, Holding, Things
from games.language.describe.grammar import spaced
from games.proposals.editor.own_forms import as_name, free_key
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import NOTHING, Code, code, joined
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule

MOST_TRADED = 6
PARTNER = Code("partner")
OFFERER = Code("offerer")


@dataclass(frozen=True)
class Counted:
    """One side's share of one sort of goods, given as an amount."""

    holding: Holding
    # The script's input, such as coins_offered.
    name: Code
    is_offered: bool

    def as_an_input(self) -> Code:
        return code("$name: Whole = 0,", name=self.name)

    def as_a_parameter(self) -> Code:
        return code("$name: Whole,", name=self.name)

    def check(self, giver: Code) -> Code:
        return self.holding.need(self.name, giver)

    def move(self, giver: Code, taker: Code) -> Code:
        return self.holding.move(giver, taker, self.name)

    def told(self, terms: Code) -> Code:
        template = '$terms.append("1 $one" if $name == 1 else f"{$name} $many")'
        return code(template, terms=terms, name=self.name, one=self.holding.one, many=self.holding.many)


@dataclass(frozen=True)
class Chosen(Counted):
    """Things that can differ from one another are chosen one by one."""

    holding: Things

    def as_an_input(self) -> Code:
        options = "$kind.all(owner=me)"
        if not self.is_offered:
            options = "[thing for thing in $kind.all() if thing.owner in others(me)]"
        return code(f"$name: some_of({options}) = [],", name=self.name, kind=self.holding.kind)

    def as_a_parameter(self) -> Code:
        return code("$name: list[$kind],", name=self.name, kind=self.holding.kind)

    def check(self, giver: Code) -> Code:
        template = 'require(all(thing.owner == $giver for thing in $name), f"{$giver} does not own all those $many.")'
        return code(template, giver=giver, name=self.name, many=self.holding.many)

    def move(self, giver: Code, taker: Code) -> Code:
        return code("for thing in $name:\n    thing.owner = $taker", name=self.name, taker=taker)

    def told(self, terms: Code) -> Code:
        return code('for thing in $name:\n    $terms.append(f"{thing}")', name=self.name, terms=terms)


def _traded(ask: Blanks, rule: NewRule) -> dict[str, Holding]:
    """By the names that the script gives them. The form begins with all that the game has, and with two at least."""
    known = [*choosing.numbers_in(rule), *choosing.things_in(rule)][:MOST_TRADED]
    examples = [{"what": key} for key in known]
    if not choosing.numbers_in(rule) and len(examples) < 2:
        examples.append({"what": choosing.NEW_NUMBER})
    if len(examples) < 2:
        examples.append({"what": choosing.NEW_THING})
    traded: dict[str, Holding] = {}
    for row in ask.rows("goods", "Can be traded", "Add something else", examples, most=MOST_TRADED):
        holding = choosing.anything(row, rule, "what", "What")
        if holding in traded.values():
            row.refuse("what", f"{holding.title} is in this list already.")
        traded[free_key(as_name(holding.many).strip("_") or holding.name, traded)] = holding
    return traded


def _shares(traded: dict[str, Holding], side: str) -> list[Counted]:
    shares: list[Counted] = []
    for name, holding in traded.items():
        called = Code(f"{name}_{side}")
        if isinstance(holding, Things) and holding.has_fields:
            shares.append(Chosen(holding, called, side == "offered"))
        else:
            shares.append(Counted(holding, called, side == "offered"))
    return shares


def _help(traded: dict[str, Holding]) -> Code:
    """An input's label is its name, which has only English letters."""
    keys = []
    for name, holding in traded.items():
        if not as_name(holding.many):
            keys.append(f"{capitalised(spaced(name))} stands for {holding.title}.")
    return code('"$keys"', keys=" ".join(keys)) if keys else NOTHING


def _if_any(share: Counted, *steps: Code) -> Code:
    """So a debtor can still trade what they do have."""
    return code("if $name:\n    $steps", name=share.name, steps=joined(steps))


@recipe("Trading", Purpose.TRADE, 2)
def trade(ask: Blanks, rule: NewRule) -> None:
    """Two members swap money or things, once both have agreed."""
    traded = _traded(ask, rule)
    within = ask.duration("within", "An offer stands for", "2 days")
    button = timing.button(ask, rule, "Offer a trade", "freely")
    rule.says(
        f"A member {button.may} offer another a trade of any {listed(each.many for each in traded.values())}.",
        f"If the other accepts within {durations.in_words(within)}, and each still has what they are to give,",
        "the clerk makes the swap.",
    )
    offered = _shares(traded, "offered")
    wanted = _shares(traded, "wanted")
    terms = [_if_any(each, each.check(ME), each.told(Code("goods_given"))) for each in offered]
    terms += [_if_any(each, each.check(PARTNER), each.told(Code("goods_taken"))) for each in wanted]
    moves = [_if_any(each, each.check(OFFERER), each.move(OFFERER, PARTNER)) for each in offered]
    moves += [_if_any(each, each.check(PARTNER), each.move(PARTNER, OFFERER)) for each in wanted]
    rule.script(
        """
        $button
        def $name(
            me,
            partner: one_of(others(me)),
            $inputs
        ):
            $help
            goods_given = []
            goods_taken = []
            $terms
            require(goods_given or goods_taken, "Offer something, or ask for something.")
            offer = " and ".join(goods_given) if goods_given else "nothing"
            price = " and ".join(goods_taken) if goods_taken else "nothing"
            question = f"{me} offers {partner} {offer}, in return for {price}."
            ask(question, $swap, me, partner, $names, among=[partner], within=$within)

        def $swap(
            offerer: Member,
            partner: Member,
            $parameters
        ):
            $moves
        """,
        button=button.decorator,
        name=button.name,
        swap=rule.function("swap", "Make the swap"),
        inputs=joined(each.as_an_input() for each in offered + wanted),
        parameters=joined(each.as_a_parameter() for each in offered + wanted),
        names=joined((each.name for each in offered + wanted), ", "),
        help=_help(traded),
        terms=joined(terms),
        moves=joined(moves),
        within=timing.as_code(within),
    )
