"""Recipes that roll dice or draw lots."""

from games.engine.text.words import counted, one_stop
from games.inventions.recipes.book import choosing, timing
from games.inventions.recipes.book.holdings import ME, MEMBER, Holding
from games.language.dice import Dice
from games.ledger.declarations.trackers import TRACKERS
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import NOTHING, Code, code, joined
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule

GAINS_OR_LOSES = {"gains": "Gains", "loses": "Loses"}
WHOM = {
    "each": "Each active member",
    "one": "An active member, drawn at random",
    "most": "Whoever has the most of it",
    "least": "Whoever has the least of it",
}
EVENTS = (
    {"news": "A good harvest"},
    {"news": "A storm", "whom": "one", "does": "loses", "amount": "3"},
)
MOST_TICKETS = 20


def _a_roll(ask: Blanks, name: str, label: str, example: int, dice: Dice) -> int:
    return ask.whole(name, label, example, least=dice.count, most=dice.count * dice.sides)


def _change(does: str, holding: Holding, who: Code, amount: int) -> Code:
    return holding.gain(who, amount) if does == "gains" else holding.lose(who, amount)


@recipe("A regular event", Purpose.CHANCE, 1)
def event(ask: Blanks, rule: NewRule) -> None:
    """Each week brings a harvest or a storm, drawn from your own list."""
    when = timing.occasion(ask, rule)
    lines = []
    blocks = []
    for row in ask.rows("events", "Event", "Add an event", EVENTS, most=10):
        news = row.text("news", "What the clerk announces", "A stroke of luck", most=200)
        whom = row.menu("whom", "Who", WHOM)
        does = row.menu("does", "What happens to them", GAINS_OR_LOSES)
        amount, holding = choosing.some(row, rule, "amount", "How many", 2)
        subject = WHOM[whom].replace("of it", holding.many).replace("random", "random,")
        lines.append(one_stop(f"{news}. {subject} {does} {holding.words(amount)}."))
        change = _change(does, holding, MEMBER, amount)
        blocks.append(joined([code('say("$news")', news=news), _for_those(whom, holding, change)]))
    if len(blocks) == 1:
        rule.says(f"{when.words}, this happens.")
        body = blocks[0]
    else:
        rule.says(f"{when.words}, the clerk draws one of these events. Each is as likely as any other.")
        branches = [code("if result == $at:\n    $block", at=at, block=block) for at, block in enumerate(blocks, 1)]
        body = joined([code('result = roll("1d$sides")', sides=len(blocks)), *branches])
    rule.lists(lines)
    rule.title = "Events"
    rule.script(
        """
        $when
        def $name():
            active_members = [player for player in members if player.active]
            $body
        """,
        when=when.decorator,
        name=rule.function("event", "The event"),
        body=body,
    )


def _for_those(whom: str, holding: Holding, change: Code) -> Code:
    if whom == "each":
        return code("for member in active_members:\n    $change", change=change)
    if whom == "one":
        return code("member = pick(active_members)\nif member is not None:\n    $change", change=change)
    return code(
        """
        $record = $extreme([$theirs for player in active_members], default=0)
        for member in [player for player in active_members if $theirs == $record]:
            $change
        """,
        record=Code("highest_count" if whom == "most" else "lowest_count"),
        extreme=Code("max" if whom == "most" else "min"),
        theirs=holding.count(Code("player")),
        change=change,
    )


@recipe("A wager", Purpose.CHANCE, 4)
def wager(ask: Blanks, rule: NewRule) -> None:
    """Stake what you like on the dice: double or nothing."""
    money = choosing.number(ask, rule, "money", "Stakes are in")
    dice = ask.dice("dice", "The dice", "2d6")
    target = _a_roll(ask, "target", "The least roll that wins", 8, dice)
    odds = ask.whole("odds", "A winner gets their stake back this many times", 2, least=2, most=1000)
    most = ask.limit("most", "The highest stake")
    button = timing.button(ask, rule, "Wager")
    rule.title = "Wagers"
    times = "twice" if odds == 2 else f"{odds:,} times"
    stake = f"up to {money.words(most)}" if most else money.many
    rule.says(
        f"A member {button.may} stake {stake} on a roll of {dice}.",
        f"On {target} or more they get back {times} their stake. Otherwise they lose it.",
    )
    rule.script(
        """
        $button
        def $name(me, stake: Whole):
            require(stake >= 1, "Stake something.")
            $check
            $pay
            if roll("$dice") >= $target:
                $gain
        """,
        button=button.decorator,
        name=button.name,
        check=code('require(stake <= $most, "The highest stake is $most.")', most=most) if most else NOTHING,
        pay=money.pay(Code("stake")),
        dice=str(dice),
        target=target,
        gain=money.gain(ME, code("$odds * stake", odds=odds)),
    )


@recipe("Rolling for a prize", Purpose.CHANCE, 3)
def dice(ask: Blanks, rule: NewRule) -> None:
    """Pay in money or things, roll, and see what the table gives."""
    cost, paid_in = choosing.some(ask, rule, "cost", "A roll costs", 1, least=0)
    rolled = ask.dice("dice", "The dice", "1d6")
    lines = []
    branches = []
    for row in ask.rows("results", "Result", "Add a result", [{"lowest": "5", "highest": "6"}], most=10):
        lowest = _a_roll(row, "lowest", "On a roll from", 1, rolled)
        highest = _a_roll(row, "highest", "Up to", 1, rolled)
        if highest < lowest:
            row.refuse("highest", f"This cannot be below {lowest}.")
        does = row.menu("does", "The member", GAINS_OR_LOSES)
        amount, holding = choosing.some(row, rule, "amount", "How many", 4)
        span = f"{lowest} to {highest}" if highest > lowest else lowest
        lines.append(f"On a roll of {span}, the member {does} {holding.words(amount)}.")
        template = "if result >= $lowest and result <= $highest:" if highest > lowest else "if result == $lowest:"
        change = _change(does, holding, ME, amount)
        branches.append(code(f"{template}\n    $change", lowest=lowest, highest=highest, change=change))
    button = timing.button(ask, rule, "Try your luck")
    paying = f"pay {paid_in.words(cost)} to " if cost else ""
    rule.says(f"A member {button.may} {paying}roll {rolled}. Any roll that is not listed does nothing.")
    rule.lists(lines)
    rule.script(
        """
        $button
        def $name(me):
            $pay
            result = roll("$dice")
            $branches
        """,
        button=button.decorator,
        name=button.name,
        pay=paid_in.pay(cost),
        dice=str(rolled),
        branches=joined(branches),
    )


@recipe("A lottery", Purpose.CHANCE, 5)
def lottery(ask: Blanks, rule: NewRule) -> None:
    """Tickets feed a pot, and one of them takes it all."""
    money = choosing.number(ask, rule, "money", "Tickets are paid for in")
    price = ask.whole("price", "A ticket costs", 2)
    most = ask.whole("most", "Most tickets for one member", 3, most=MOST_TICKETS)
    when = timing.occasion(ask, rule, "Saturday")
    rule.title = "The lottery"
    rule.says(
        f"A member may buy a lottery ticket for {money.words(price)}, which goes into the jackpot,",
        f"and may hold up to {counted(most, 'ticket')}.",
        f"{when.words}, the clerk draws one ticket, whose holder takes the jackpot. All tickets are then spent.",
    )
    tickets = {"title": rule.free_title("Lottery tickets"), "min": 0, "listed": False}
    pot = {"title": rule.free_title("Jackpot"), "of": "game", "min": 0}
    title = rule.free_title("Buy a lottery ticket")
    pot_name = rule.declare(TRACKERS.prefix, "pot", pot)
    rule.script(
        """
        $button
        def $buy(me):
            require(me.$tickets < $most, "You have as many tickets as you can hold.")
            $pay
            game.$pot += $price
            me.$tickets += 1

        $when
        def $draw():
            entries = [member for member in members for ticket in range(member.$tickets)]
            if entries:
                winner = pick(entries)
                say(f"{winner} wins the lottery.")
                $gain
                game.$pot = 0
                for member in members:
                    member.$tickets = 0
        """,
        button=timing.FREELY.decorator(title),
        buy=rule.function("buy", title),
        draw=rule.function("draw", "Draw the lottery"),
        tickets=rule.declare(TRACKERS.prefix, "tickets", tickets),
        pot=pot_name,
        most=most,
        price=price,
        pay=money.pay(price),
        when=when.decorator,
        gain=money.gain(Code("winner"), code("game.$pot", pot=pot_name)),
    )


@recipe("Theft", Purpose.CHANCE, 6)
def theft(ask: Blanks, rule: NewRule) -> None:
    """Pick another member's pocket, for as much as the dice say."""
    money = choosing.number(ask, rule, "money", "What can be stolen")
    dice = ask.dice("dice", "The dice that say how much", "1d6")
    only_richer = ask.tick("only_richer", "Only from a member who has more", example=True)
    button = timing.button(ask, rule, "Pick a pocket", "week")
    victim = Code("victim")
    rule.says(
        f"A member {button.may} steal {money.many} from {'one who has more' if only_richer else 'another'}.",
        f"They take as many as a roll of {dice}, or all that can be taken if that is fewer.",
    )
    check = NOTHING
    if only_richer:
        check = code('require(victim.$name > me.$name, f"{victim} has no more than you.")', name=money.name)
    rule.script(
        """
        $button
        def $name(me, victim: one_of(others(me))):
            require($spare > 0, f"{victim} has nothing to steal.")
            $check
            haul = min(roll("$dice"), $spare)
            $move
        """,
        button=button.decorator,
        name=button.name,
        spare=money.spare(victim),
        check=check,
        dice=str(dice),
        move=money.move(victim, ME, Code("haul")),
    )
