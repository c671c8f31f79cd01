"""Recipes for money and scores."""

from games.inventions.recipes.book import choosing, timing
from games.inventions.recipes.book.choosing import CURRENCIES, SCORES
from games.inventions.recipes.book.holdings import ME, MEMBER, Holding
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import NOTHING, Code, code
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule


@recipe("A currency", Purpose.MONEY, 1)
def currency(ask: Blanks, rule: NewRule) -> None:
    """Coins, points or beans for every member, with wages if you like."""
    title = rule.title = choosing.new_title(ask, rule, "title", "Its name", *CURRENCIES)
    ask.part("title").role = "tracker.currency"
    start = ask.whole("start", "Each member starts with", 10, least=0)
    gifts = ask.tick("gifts", "Members can give it to one another", example=True)
    debts = ask.tick("debts", "It can go below zero")
    money = choosing.declare_number(rule, "currency", title, start, gifts=gifts, debts=debts)
    ask.menu("wages", "Wages", {"yes": "Members get more, regularly", "no": "There are none"})
    paid = ask.under("wages", "yes")
    amount = paid.whole("amount", "How much", 5)
    when = timing.occasion(paid, rule)
    if paid.is_in_use:
        _pay_wages(rule, when, amount, money)


@recipe("Wages", Purpose.MONEY, 2)
def wages(ask: Blanks, rule: NewRule) -> None:
    """The clerk hands every active member the same, each day or week."""
    amount, holding = choosing.some(ask, rule, "amount", "Each member gets", 5)
    _pay_wages(rule, timing.occasion(ask, rule), amount, holding)


def _pay_wages(rule: NewRule, when: timing.Occasion, amount: int, holding: Holding) -> None:
    rule.says(f"{when.words}, each active member gains {holding.words(amount)}.")
    rule.script(
        """
        $when
        def $name():
            for member in members:
                if member.active:
                    $gain
        """,
        when=when.decorator,
        name=rule.function("wages", "wages"),
        gain=holding.gain(MEMBER, amount),
    )


@recipe("A reward to claim", Purpose.MONEY, 3)
def reward(ask: Blanks, rule: NewRule) -> None:
    """A daily bonus, or a prize that members claim on their honour."""
    amount, holding = choosing.some(ask, rule, "amount", "The reward", 2, SCORES)
    ask.menu("earned", "Who may claim it", {"freely": "Any member", "by_a_deed": "A member who has done something"})
    earned = ask.under("earned", "by_a_deed")
    deed = earned.text("deed", "A member who has…", "posted a poem", "The clerk takes their word for it.", most=200)
    button = timing.button(ask, rule, "Claim the reward")
    claim = f"{button.may} claim {holding.words(amount)}"
    inputs = saying = NOTHING
    if earned.is_in_use:
        rule.says(f"A member who has {deed.rstrip('.')} {claim}, saying what they did.")
        inputs = Code(", what_you_did: Text")
        saying = Code("say(what_you_did)")
    else:
        rule.says(f"Any member {claim}.")
    rule.script(
        """
        $button
        def $name(me$inputs):
            $gain
            $saying
        """,
        button=button.decorator,
        name=button.name,
        inputs=inputs,
        gain=holding.gain(ME, amount),
        saying=saying,
    )


@recipe("A tax", Purpose.MONEY, 5)
def tax(ask: Blanks, rule: NewRule) -> None:
    """The rich lose a share of what they have, and the poorest may get it."""
    money = choosing.number(ask, rule, "taxed", "What is taxed")
    percent = ask.whole("percent", "The rate, in per cent", 10, most=100)
    allowance = ask.whole("allowance", "Only on what is above", 10, least=0)
    fate = ask.menu("fate", "What is collected", {"gone": "Leaves the game", "poorest": "Goes to the poorest member"})
    when = timing.occasion(ask, rule)
    above = f" above {allowance:,}" if allowance else ""
    rule.says(f"{when.words}, each member pays {percent}% of their {money.many}{above}, rounded down.")
    before = collect = NOTHING
    if fate == "poorest":
        rule.says("It goes to the member who has least, who pays none. Of equals, that is the one who joined first.")
        before = code("poorest = min(members, key=lambda player: player.$name, default=None)", name=money.name)
        collect = money.gain(Code("poorest"), Code("due"))
    rule.script(
        """
        $when
        def $name():
            $before
            for member in members:
                due = floor(($count - $allowance) * $percent / 100)
                $cap
                if due > 0$unless:
                    $lose
                    $collect
        """,
        when=when.decorator,
        name=rule.function("tax", "tax"),
        before=before,
        count=money.count(MEMBER),
        allowance=allowance,
        percent=percent,
        unless=Code(" and member != poorest") if before else NOTHING,
        lose=money.lose(MEMBER, Code("due")),
        cap=code("due = min(due, $spare)", spare=money.spare(MEMBER)) if money.has_a_reserve else NOTHING,
        collect=collect,
    )


@recipe("Things that pay", Purpose.MONEY, 4)
def income(ask: Blanks, rule: NewRule) -> None:
    """Each factory, tile or hat earns something for its owner."""
    source = choosing.things(ask, rule, "source", "What pays", ("Factory", "Farm", "Mine"))
    money = choosing.number(ask, rule, "paid_in", "It pays in")
    amount = ask.whole("amount", "How much, for each", 2)
    when = timing.occasion(ask, rule)
    rule.title = f"Income from {source.many}"
    rule.says(f"{when.words}, a member gains {money.words(amount)} for each {source.one} that they own.")
    rule.script(
        """
        $when
        def $name():
            for member in members:
                $gain
        """,
        when=when.decorator,
        name=rule.function("income", rule.title),
        gain=money.gain(MEMBER, code("$amount * $count", amount=amount, count=source.count(MEMBER))),
    )
