"""Recipes in which the clerk asks members whether they agree."""

from games.engine.text.words import counted
from games.engine.time import durations
from games.inventions.recipes.book import choosing, timing
from games.inventions.recipes.book.holdings import ME
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import Code, code, joined
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule


@recipe("A duel", Purpose.CHANCE, 7)
def duel(ask: Blanks, rule: NewRule) -> None:
    """Challenge another member. If they accept, a coin's toss gives one of you both stakes."""
    stake, holding = choosing.some(ask, rule, "stake", "Each stakes", 3)
    within = ask.duration("within", "A challenge stands for", "1 day")
    button = timing.button(ask, rule, "Challenge to a duel")
    rule.title = "Duels"
    rule.says(
        f"A member who has {holding.words(stake)} {button.may} challenge another who has as much.",
        f"If the other accepts within {durations.in_words(within)}, the clerk draws one of the two,",
        f"who takes {holding.words(stake)} from the loser.",
    )
    winner, loser = Code("winner"), Code("loser")
    rule.script(
        """
        $button
        def $name(me, opponent: one_of(others(me))):
            $checks
            question = f"{me} challenges {opponent} to a duel, for $stake."
            ask(question, $fight, me, opponent, among=[opponent], within=$within)

        def $fight(challenger: Member, opponent: Member):
            $checks_again
            winner = pick([challenger, opponent])
            loser = opponent if winner == challenger else challenger
            $move
            say(f"{winner} wins the duel.")
        """,
        button=button.decorator,
        name=button.name,
        fight=rule.function("fight", "Fight the duel"),
        checks=joined([holding.need(stake, ME), holding.need(stake, Code("opponent"))]),
        checks_again=joined([holding.need(stake, Code("challenger")), holding.need(stake, Code("opponent"))]),
        stake=holding.words(stake),
        within=timing.as_code(within),
        move=holding.move(loser, winner, stake),
    )


@recipe("An award or a fine, by consent", Purpose.PEOPLE, 3)
def award(ask: Blanks, rule: NewRule) -> None:
    """A member names another. It happens with support, without objection, or by a majority."""
    is_a_fine = ask.menu("does", "The member who is named", {"gains": "Gains", "loses": "Loses"}) == "loses"
    amount, holding = choosing.some(ask, rule, "amount", "How many", 5, choosing.SCORES)
    ways = {"support": "With some support", "objections": "Unless some object", "majority": "By a majority"}
    way = ask.menu("consent", "It happens", ways)
    count = ask.under("consent", "support", "objections").whole("count", "How many members", 1, most=1000)
    within = ask.duration("within", "The members have", "2 days")
    button = timing.button(ask, rule, "Name a member")
    period = durations.in_words(within)
    conditions = {
        "support": f"if it is supported within {period} by {counted(count, 'other member')}",
        "objections": f"after {period}, unless it is objected to by {counted(count, 'other member')}",
        "majority": f"after {period}, if more of the others have said yes than no",
    }
    does = f"{'lose' if is_a_fine else 'gain'} {holding.words(amount)}"
    rule.title = "Fines" if is_a_fine else "Awards"
    rule.says(
        f"A member {button.may} move, with a reason, that another member {does}.",
        f"That happens {conditions[way]}. Neither the mover nor the member who is named has a say.",
    )
    nominee = Code("nominee")
    change = holding.forfeit(nominee, amount) if is_a_fine else holding.gain(nominee, amount)
    rule.script(
        """
        $button
        def $name(me, member: one_of(others(me)), reason: Text):
            jurors = [player for player in others(me) if player != member]
            require(len(jurors) >= $needed, "There are too few other members to ask.")
            question = f"Shall {member} $does? {me} says: {reason}"
            ask(question, $carry, member, among=jurors, within=$within, $terms)

        def $carry(nominee: Member):
            $change
        """,
        button=button.decorator,
        name=button.name,
        carry=rule.function("carry", "Make the fine" if is_a_fine else "Make the award"),
        needed=1 if way == "majority" else count,
        does=does,
        within=timing.as_code(within),
        terms=Code("majority=True") if way == "majority" else code("$way=$count", way=Code(way), count=count),
        change=change,
    )
