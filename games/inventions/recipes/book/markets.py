"""Recipes for buying from the clerk."""

from dataclasses import dataclass

from games.engine.text.words import capitalised, listed
from games.engine.time import durations
from games.inventions.recipes.book import choosing, timing
from games.inventions.recipes.book.holdings import ME, Amount, Holding, Number, with_an_article
from games.ledger.declarations.trackers import TRACKERS
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import NOTHING, Code, code, joined
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule

HOW_MANY = Code("how_many")


@dataclass(frozen=True)
class Ware:
    role: str
    goods: Holding
    price: int
    most_each: int | None
    most_in_all: int | None

    def in_words(self, money: Holding) -> str:
        words = f"{self.goods.words(1)} costs {money.words(self.price)}."
        if self.most_each:
            words += f" Nobody can buy their way past {self.most_each:,}."
        if self.most_in_all:
            words += f" None is sold while the game has {self.most_in_all:,}."
        return words

    def checks(self, count: Amount) -> Code:
        checks = []
        if self.most_each:
            template = 'require($held + $count <= $most, "Nobody can buy their way past $words.")'
            words = self.goods.words(self.most_each)
            checks.append(code(template, held=self.goods.count(ME), count=count, most=self.most_each, words=words))
        if self.most_in_all:
            template = 'require($held + $count <= $most, "The game can have only $words.")'
            words = self.goods.words(self.most_in_all)
            checks.append(
                code(template, held=self.goods.count_in_all(), count=count, most=self.most_in_all, words=words)
            )
        return joined(checks)


@recipe("A shop", Purpose.TRADE, 1)
def shop(ask: Blanks, rule: NewRule) -> None:
    """Hats, swords or points for sale, each with a price and a button."""
    money = choosing.anything(ask, rule, "money", "Prices are in")
    wares: list[Ware] = []
    for row in ask.rows("wares", "For sale", "Sell something else", [{}], most=10):
        goods = choosing.goods(row, rule, "what", "What")
        if goods == money or any(goods == ware.goods for ware in wares):
            row.refuse("what", f"This shop deals in {goods.many} already. Choose something else.")
        price = row.whole("price", "Price", 3, most=money.most)
        limits = row.limit("most_each", "Most each"), row.limit("most_in_all", "Most in all")
        wares.append(Ware(row.path("buy"), goods, price, *limits))
    pace = timing.pace(ask, rule, "freely")
    if len(wares) > 1:
        pace = pace.shared_by(rule.function("group", "shopping"))
    rule.title = rule.free_title("The shop")
    rule.says(f"A member {pace.may} buy from the shop.")
    rule.lists([ware.in_words(money) for ware in wares])
    for ware in wares:
        _sell(rule, ware, money, pace)


def _sell(rule: NewRule, ware: Ware, money: Holding, pace: timing.Pace) -> None:
    title = f"Buy {with_an_article(ware.goods.one)}"
    count: Amount = 1
    cost: Amount = ware.price
    inputs = check = NOTHING
    if isinstance(ware.goods, Number):
        title = f"Buy {ware.goods.many}"
        count = HOW_MANY
        cost = code("$price * how_many", price=ware.price)
        inputs = Code(", how_many: Whole = 1")
        check = Code('require(how_many >= 1, "Buy at least one.")')
    rule.script(
        """
        $button
        def $name(me$inputs):
            $checks
            $pay
            $gain
        """,
        button=pace.decorator(title),
        name=rule.function(ware.role, title),
        inputs=inputs,
        checks=joined([check, ware.checks(count)]),
        pay=money.pay(cost),
        gain=ware.goods.gain(ME, count),
    )


@recipe("An auction", Purpose.TRADE, 3)
def auction(ask: Blanks, rule: NewRule) -> None:
    """A prize goes to the top bid, once nobody has beaten it for a while."""
    prize = choosing.goods(ask, rule, "prize", "The prize", choosing.TROPHIES)
    money = choosing.number(ask, rule, "money", "Bids are in")
    least = ask.whole("least", "The least bid", 1)
    stands = ask.duration("stands", "A bid wins once it has stood for", "1 day")
    again = ask.menu("again", "After the sale", {"over": "The auction is over", "again": "Another is put up"})
    rule.title = f"The {prize.one} auction"
    rule.says(
        f"{capitalised(with_an_article(prize.one))} is up for auction.",
        f"A bid is at least {money.words(least)}, and must beat the top bid.",
        "The bidder pays at once, and is paid back if they are outbid.",
        f"A bid that has stood for {durations.in_words(stands)} wins the {prize.one}.",
        "Another is then put up." if again == "again" else "The auction is then over.",
    )

    def declare(role: str, title: str, **more: object) -> Code:
        stored = {"title": rule.free_title(f"{title} for the {prize.one}"), "of": "game"} | more
        return code("game.$name", name=rule.declare(TRACKERS.prefix, role, stored))

    top = declare("top", "Top bid", min=0)
    bidder = declare("bidder", "Top bidder", type="member")
    check = close = NOTHING
    if again == "over":
        buyer = declare("buyer", "Winning bidder", type="member")
        check = code('require($buyer is None, "The auction is over.")', buyer=buyer)
        close = code("$buyer = $bidder", buyer=buyer, bidder=bidder)
    title = f"Bid for the {prize.one}"
    rule.script(
        """
        $button
        def $name(me, bid: Whole):
            $check
            require(bid >= $least, "The least bid is $least.")
            require(bid > $top, f"Bid more than {$top}.")
            if $bidder is not None:
                $refund
            $pay
            $top = bid
            $bidder = me
            cancel($sell)
            after($stands, $sell)

        def $sell():
            $award
            say(f"{$bidder} wins the $prize, for {$top}.")
            $close
            $top = 0
            $bidder = None
        """,
        button=timing.FREELY.decorator(title),
        name=rule.function("bid", title),
        sell=rule.function("sell", f"Sell the {prize.one}"),
        check=check,
        least=least,
        top=top,
        bidder=bidder,
        refund=money.gain(bidder, top),
        pay=money.pay(Code("bid")),
        stands=timing.as_code(stands),
        award=prize.gain(bidder, 1),
        prize=prize.one,
        close=close,
    )


@recipe("Crafting or exchanging", Purpose.TRADE, 4)
def exchange(ask: Blanks, rule: NewRule) -> None:
    """Hand in some things or some money, and get something else."""
    costs = []
    for row in ask.rows("costs", "What they hand in", "Add something else", [{}], most=4):
        costs.append(choosing.some(row, rule, "amount", "How many", 4))
    made = choosing.goods(ask, rule, "made", "What they get", ("Sword", "Shield", "Potion"))
    count = ask.whole("count", "How many of it", 1, most=made.most)
    button = timing.button(ask, rule, f"Make {with_an_article(made.one)}", "freely")
    rule.title = f"Making {made.many}"
    handed_in = listed(holding.words(amount) for amount, holding in costs)
    rule.says(f"A member {button.may} exchange {handed_in} for {made.words(count)}.")
    rule.script(
        """
        $button
        def $name(me):
            $pay
            $gain
        """,
        button=button.decorator,
        name=button.name,
        pay=joined(holding.pay(amount) for amount, holding in costs),
        gain=made.gain(ME, count),
    )
