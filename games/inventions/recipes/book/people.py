"""Recipes for offices, teams and marks."""

from typing import Any

from games.engine.text.words import capitalised, listed
from games.engine.time import durations
from games.inventions.offices.definitions import OFFICES
from games.inventions.recipes.book import choosing, timing
from games.inventions.recipes.book.holdings import in_a_sentence, many_of, one_of, with_an_article
from games.ledger.declarations.trackers import TRACKERS
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import Code, list_of
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule

NO_TEAM = "No team"
TEAMS = ("Red", "Blue", "Green", "Gold", "Silver", "Purple")


@recipe("An elected office", Purpose.PEOPLE, 1)
def treasurer(ask: Blanks, rule: NewRule) -> None:
    """A treasurer or a monarch, with a term, powers and a salary."""
    title = choosing.new_title(ask, rule, "title", "Its title", "Treasurer", "Mayor", "Herald")
    office: dict[str, Any] = {"title": title}
    ask.menu("tenure", "It is held", {"term": "For a term", "life": "Until its holder resigns or leaves"})
    limited = ask.under("tenure", "term")
    term = limited.duration("term", "The term", "4 weeks")
    held = "until they resign or leave"
    if limited.is_in_use:
        office["term"] = durations.iso(term)
        held = f"for {durations.in_words(term)} at a time"
    values = {}
    for name, stored in rule.declared(TRACKERS.prefix).items():
        values[TRACKERS[name].key] = choosing.title_in(name, stored)
    adjusted = []
    if values:
        adjusted = ask.several("adjusts", "Its holder may adjust", values, list(choosing.numbers_in(rule))[:1])
    powers = ""
    if adjusted:
        office["trackers"] = [key.partition(".")[2] for key in adjusted]
        powers = (
            f"They may adjust {listed(in_a_sentence(values[key]) for key in adjusted)}, in public and with a reason."
        )
    rule.title = f"The {title}"
    rule.says(f"One member is elected {title}, {held}.", powers)
    _salary(ask, rule, title, rule.declare(OFFICES.prefix, "office", office))


def _salary(ask: Blanks, rule: NewRule, title: str, office: Code) -> None:
    ask.menu("salary", "Salary", {"no": "There is none", "yes": "Its holder is paid"})
    paid = ask.under("salary", "yes")
    amount, holding = choosing.some(paid, rule, "amount", "They get", 3)
    when = timing.occasion(paid, rule)
    if not paid.is_in_use:
        return
    rule.says(f"{when.words}, the {title} gains {holding.words(amount)}.")
    rule.script(
        """
        $when
        def $name():
            officer = holder("$office")
            if officer is not None:
                $gain
        """,
        when=when.decorator,
        name=rule.function("salary", f"Pay the {title}"),
        office=office,
        gain=holding.gain(Code("officer"), amount),
    )


@recipe("Teams", Purpose.PEOPLE, 2)
def teams(ask: Blanks, rule: NewRule) -> None:
    """Members join sides, which the clerk keeps even."""
    title = choosing.new_title(ask, rule, "title", "What one is called", "Team", "Guild", "House")
    names: list[str] = []
    for row in ask.rows("teams", "Team", "Add a team", [{}, {}], least=2, most=len(TEAMS)):
        name = row.text("name", "Its name", next(each for each in TEAMS if each not in names))
        if name.casefold() in [each.casefold() for each in (NO_TEAM, *names)]:
            row.refuse("name", "Each needs a name of its own.")
        else:
            names.append(name)
    ways = {"drawn": "The clerk draws one of the smallest", "chosen": "They choose"}
    is_drawn = ask.menu("how", "When a member joins one", ways) == "drawn"
    team = one_of(title)
    rule.title = capitalised(many_of(title))
    rule.says(
        f"The {many_of(title)} are {listed(names)}. A member who is in none may join one, for good.",
        "The clerk draws it from among those with the fewest members." if is_drawn else "",
    )
    tracker = rule.declare(TRACKERS.prefix, "team", {"title": title, "type": "choice", "choices": [NO_TEAM, *names]})
    button = f"Join {with_an_article(team)}"
    drawing = """
        $button
        def $name(me):
            require(me.$tracker == "$none", "You have joined one already.")
            sizes = {}
            for side in $names:
                sizes[side] = len([member for member in members if member.$tracker == side])
            smallest_size = min(sizes.values())
            me.$tracker = pick([side for side in sizes if sizes[side] == smallest_size])
    """
    choosing_one = """
        $button
        def $name(me, which: one_of($names)):
            require(me.$tracker == "$none", "You have joined one already.")
            me.$tracker = which
    """
    rule.script(
        drawing if is_drawn else choosing_one,
        button=timing.FREELY.decorator(button),
        name=rule.function("join", button),
        tracker=tracker,
        none=NO_TEAM,
        names=list_of(names),
    )


@recipe("A curse or a mark", Purpose.PEOPLE, 4)
def mark(ask: Blanks, rule: NewRule) -> None:
    """Make another member cursed, jailed or stinky, until it wears off."""
    title = choosing.new_title(ask, rule, "title", "A member can be made…", "Cursed", "Jailed", "Stinky")
    ask.part("title").role = f"{TRACKERS.prefix}.mark"
    state = in_a_sentence(title)
    cost, money = choosing.some(ask, rule, "cost", "Doing it costs", 2, least=0)
    lasts = ask.duration("lasts", "It wears off after", "2 days")
    freezes = ask.tick("freezes", "Meanwhile they cannot use buttons or make gifts", example=True)
    button = timing.button(ask, rule, f"Make someone {state}")
    rule.title = f"Being {state}"
    paying = f"pay {money.words(cost)} to " if cost else ""
    rule.says(
        f"A member {button.may} {paying}make another {state}. It wears off after {durations.in_words(lasts)}.",
        f"A member who is {state} cannot use house actions, make gifts or change anything by hand." if freezes else "",
    )
    tracker = rule.declare(TRACKERS.prefix, "mark", {"title": title, "type": "switch"})
    rule.script(
        """
        $button
        def $name(me, target: one_of(others(me))):
            require(not target.$tracker, f"{target} is $state already.")
            $pay
            target.$tracker = True
            cancel($wear_off, target)
            after($lasts, $wear_off, target)

        def $wear_off(target: Member):
            target.$tracker = False
        """,
        button=button.decorator,
        name=button.name,
        wear_off=rule.function("wear_off", "Wear off"),
        tracker=tracker,
        state=state,
        pay=money.pay(cost),
        lasts=timing.as_code(lasts),
    )
    if freezes:
        rule.script(
            """
            @before("action")
            def $name(me, name):
                require(not me.$tracker, "You cannot do that while you are $state.")
            """,
            name=rule.function("freeze", f"Stop the {state}"),
            tracker=tracker,
            state=state,
        )
