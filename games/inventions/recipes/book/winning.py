"""Recipes for ways to win. A game has only one `victory.when`, so any further way to win is a script."""

from decimal import Decimal

from games.engine.text.words import listed
from games.inventions.recipes.book import choosing, timing
from games.inventions.recipes.book.choosing import SCORES
from games.inventions.recipes.book.holdings import ME, MEMBER, Number, with_an_article
from games.ledger.life_cycle.victory import WHEN
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import NOTHING, Code, code, joined
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule


@recipe("First to a target", Purpose.WINNING, 1)
def victory(ask: Blanks, rule: NewRule) -> None:
    """Win by reaching 50 points, or 100 coins."""
    score = choosing.number(ask, rule, "score", "What counts", SCORES)
    target = ask.whole("target", "The target", 50)
    if Decimal(score.start) >= target:
        ask.refuse("target", f"Everyone starts with {score.start}, so this must be more.")
    rule.title = f"Winning by {score.many}"
    if WHEN not in rule.around:
        rule.says(f"A member wins when they have at least {score.words(target)}.")
        rule.carry(WHEN.key, f"{score.name} >= {target}")
        return
    rule.says(f"A member also wins on rising from fewer than {score.words(target)} to that many or more.")
    rule.script(
        """
        @when("$score changed")
        def $name(member, before, after):
            if before < $target <= after:
                win(member)
        """,
        score=score.name,
        name=rule.function("win", rule.title),
        target=target,
    )


@recipe("Winning by owning", Purpose.WINNING, 2)
def owning(ask: Blanks, rule: NewRule) -> None:
    """Win by owning the crown, or five hats."""
    prize = choosing.things(ask, rule, "prize", "What must be owned", choosing.TROPHIES)
    count = ask.whole("count", "How many", 1, "A shop, an auction or a trophy can hand them out.", most=1000)
    owned = with_an_article(prize.one) if count == 1 else prize.words(count)
    rule.title = f"Winning by {prize.many}"
    if WHEN not in rule.around:
        rule.says(f"A member wins when they own {owned}.")
        rule.carry(WHEN.key, f"{prize.count(ME)} >= {count}")
        return
    rule.says(f"A member may also win by handing in {owned}.")
    title = f"Win with {owned}"
    rule.script(
        "$button\ndef $name(me):\n    $pay\n    win(me)",
        button=timing.FREELY.decorator(title),
        name=rule.function("win", title),
        pay=prize.pay(count),
    )


@recipe("Buying a win", Purpose.WINNING, 3)
def buy_a_win(ask: Blanks, rule: NewRule) -> None:
    """Spend a fortune, or hand in a set of things, to win."""
    costs = []
    for row in ask.rows("costs", "What they hand in", "Add something else", [{}]):
        costs.append(choosing.some(row, rule, "amount", "How many", 50))
    button = timing.button(ask, rule, "Claim victory", "freely")
    handed_in = listed(holding.words(amount) for amount, holding in costs)
    rule.says(f"A member {button.may} win by handing in {handed_in}.")
    rule.script(
        "$button\ndef $name(me):\n    $pay\n    win(me)",
        button=button.decorator,
        name=button.name,
        pay=joined(holding.pay(amount) for amount, holding in costs),
    )


@recipe("Seasons", Purpose.WINNING, 4)
def seasons(ask: Blanks, rule: NewRule) -> None:
    """Whoever is ahead when the season ends wins it."""
    score = choosing.anything(ask, rule, "score", "What counts", SCORES)
    when = timing.occasion(ask, rule, "interval", "4 weeks")
    resets = ask.tick("resets", "It then starts again, for everyone", example=True)
    reset = NOTHING
    afterwards = ""
    if resets and isinstance(score, Number):
        reset = code("for member in members:\n    $start", start=score.start_again(MEMBER))
        afterwards = f"Every member's {score.many} then go back to {score.start}."
    elif resets:
        reset = code("for member in members:\n    $lose", lose=score.lose(MEMBER, score.count(MEMBER)))
        afterwards = f"Every member then loses all their {score.many}."
    rule.says(
        f"{when.words}, a season ends, and the member with the most {score.many} wins.",
        "Equals share the win, but nobody wins if all are equal.",
        afterwards,
    )
    rule.script(
        """
        $when
        def $name():
            best_score = max([$theirs for player in members], default=0)
            leaders = [player for player in members if $theirs == best_score]
            if len(leaders) < len(members):
                for leader in leaders:
                    win(leader)
            $reset
        """,
        when=when.decorator,
        name=rule.function("end", "End the season"),
        theirs=score.count(Code("player")),
        reset=reset,
    )
