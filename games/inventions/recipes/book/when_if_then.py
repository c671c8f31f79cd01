"""The recipe that builds "When … if … then …" from menus. Each occasion has a member, whom the rest is about."""

from dataclasses import dataclass

from games.engine import limits
from games.engine.text.words import listed, one_stop
from games.inventions.offices.definitions import OFFICES
from games.inventions.recipes.book import choosing, timing
from games.inventions.recipes.book.holdings import in_a_sentence
from games.inventions.recipes.book.proposing import spoken_words
from games.language import periods
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import NOTHING, Code, code, joined
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule

# The member, in every function that this writes.
WHO = Code("me")
OCCASIONS = {
    "button": "A member presses a button",
    "schedule": "A time comes round, for each active member",
    "joined": "A member joins",
    "proposed": "A member makes a proposal",
    "adopted": "A member's proposal is adopted",
    "defeated": "A member's proposal is defeated",
    "voted": "A member casts or changes a vote",
    "said": "A member says some word",
    "reached": "A member's score or money reaches a number",
    "won": "A member wins",
}
# By occasion: the language's event, and what its function takes.
EVENTS = {
    "joined": ("member joined", "me"),
    "proposed": ("proposal made", "proposal"),
    "adopted": ("proposal adopted", "proposal"),
    "defeated": ("proposal defeated", "proposal"),
    "voted": ("vote cast", "me, proposal"),
    "won": ("game won", "me"),
}
WHOM = {"them": "That member", "others": "Each other member", "all": "Every member", "one": "A member drawn at random"}


@dataclass(frozen=True)
class Opening:
    words: str
    # It has a place for the `$body`.
    template: str
    values: dict[str, Code]
    is_a_button: bool = False


@dataclass(frozen=True)
class Condition:
    words: str
    test: Code
    # What a button says to a member who does not meet it.
    refusal: str = ""
    # What it takes from a member who meets every condition that is not left to chance.
    cost: Code = NOTHING
    is_chance: bool = False


def _opening(ask: Blanks, rule: NewRule) -> Opening:
    chosen = ask.menu("when", "When", OCCASIONS, "adopted")
    button = timing.button(ask.under("when", "button"), rule, "Press the button")
    schedule = timing.occasion(ask.under("when", "schedule"), rule)
    words, test = spoken_words(ask.under("when", "said"), "please")
    reaching = ask.under("when", "reached")
    score = choosing.number(reaching, rule, "score", "Which", choosing.SCORES)
    target = reaching.whole("target", "Reaches", 20)
    if chosen == "button":
        often = f", which they may do {button.often}" if button.often else ""
        values = {"head": button.decorator, "name": button.name}
        return Opening(
            f'When a member presses "{button.title}"{often}',
            "$head\ndef $name(me):\n    $body",
            values,
            is_a_button=True,
        )
    values = {"name": rule.function("trigger", f"When {chosen}")}
    if chosen == "schedule":
        template = "$head\ndef $name():\n    for me in [player for player in members if player.active]:\n        $body"
        return Opening(f"{schedule.words}, for each active member", template, values | {"head": schedule.decorator})
    if chosen == "said":
        template = '@when("member said")\ndef $name(me, text):\n    if $test:\n        $body'
        return Opening(f"When a member says {words} in a post of talk", template, values | {"test": test})
    if chosen == "reached":
        template = (
            '@when("$score changed")\ndef $name(me, before, after):\n    if before < $target <= after:\n        $body'
        )
        values |= {"score": score.name, "target": Code(target)}
        return Opening(f"When a member rises to {score.words(target)} or more", template, values)
    event, parameters = EVENTS[chosen]
    template = '@when("$event")\ndef $name($parameters):\n    $body'
    if parameters == "proposal":
        template = (
            '@when("$event")\ndef $name($parameters):\n    me = proposal.author\n    if me in members:\n        $body'
        )
    values |= {"event": Code(event), "parameters": Code(parameters)}
    return Opening(f"When a{OCCASIONS[chosen][1:]}", template, values)


def _switches(rule: NewRule) -> dict[str, str]:
    values = choosing.members_values(rule, "switch")
    return {f"tracker.{name}": choosing.title_in(name, stored) for name, stored in values.items()}


def _switch(ask: Blanks, switches: dict[str, str]) -> tuple[str, Code]:
    key = ask.menu("switch", "Which", switches)
    return in_a_sentence(switches[key]), Code(key.partition(".")[2])


def _condition(ask: Blanks, rule: NewRule) -> Condition:
    switches = _switches(rule)
    offices = {OFFICES[name].key: str(stored["title"]) for name, stored in rule.declared(OFFICES.prefix).items()}
    options = {
        "has": "They have at least…",
        "lacks": "They have fewer than…",
        "pays": "They can pay, and do…",
        "leads": "Nobody has more than they do…",
        "weekday": "It is a certain day…",
        "chance": "Luck is with them…",
    }
    if switches:
        options |= {"is": "They are…", "is_not": "They are not…"}
    if offices:
        options["holds"] = "They hold an office…"
    chosen = ask.menu("test", "If", options)
    amount, held = choosing.some(ask.under("test", "has", "lacks", "pays"), rule, "amount", "How many", 3)
    led = choosing.anything(ask.under("test", "leads"), rule, "led", "Of what")
    day = ask.under("test", "weekday").menu("day", "Which day", {day: day for day in periods.WEEKDAYS})
    odds = ask.under("test", "chance").whole("odds", "One time in", 2, least=2, most=1000)
    counts: dict[str, str | int] = {"count": held.count(WHO), "amount": amount}
    some = held.words(amount)
    lead = code("all($mine >= $theirs for player in members)", mine=led.count(WHO), theirs=led.count(Code("player")))
    conditions = {
        "has": Condition(f"they have at least {some}", code("$count >= $amount", **counts), f"You need {some}."),
        "lacks": Condition(f"they have fewer than {some}", code("$count < $amount", **counts), "You have too many."),
        "pays": Condition(
            f"they can pay {some} (which they then do)",
            code("$spare >= $amount", spare=held.spare(WHO), amount=amount),
            f"You cannot pay {some}.",
            held.lose(WHO, amount),
        ),
        "leads": Condition(f"nobody has more {led.many}", lead, f"Someone has more {led.many} than you."),
        "weekday": Condition(f"it is a {day}", code('now.weekday == "$day"', day=day), f"That is only for a {day}."),
        "chance": Condition(f"a roll of 1d{odds} gives 1", code('roll("1d$odds") == 1', odds=odds), is_chance=True),
    }
    if switches:
        state, name = _switch(ask.under("test", "is", "is_not"), switches)
        conditions["is"] = Condition(f"they are {state}", code("me.$name", name=name), f"You are not {state}.")
        conditions["is_not"] = Condition(f"they are not {state}", code("not me.$name", name=name), f"You are {state}.")
    if offices:
        key = ask.under("test", "holds").menu("office", "Which office", offices)
        test = code('holder("$office") == me', office=key.partition(".")[2])
        conditions["holds"] = Condition(f"they are the {offices[key]}", test, f"Only the {offices[key]} can do that.")
    return conditions[chosen]


def _effect(ask: Blanks, rule: NewRule, opening: Opening) -> tuple[str, Code]:
    switches = _switches(rule)
    options = {"gains": "Someone gains…", "loses": "Someone loses…", "wins": "Someone wins the game"}
    if switches:
        options |= {"becomes": "Someone becomes…", "stops": "Someone stops being…"}
    options["says"] = "The clerk says…"
    chosen = ask.menu("does", "Then", options)
    whom = ask.under("does", "gains", "loses", "wins", "becomes", "stops").menu("whom", "Who", WHOM)
    amount, holding = choosing.some(ask.under("does", "gains", "loses"), rule, "amount", "How many", 1)
    news = ask.under("does", "says").text("news", "Its words", "Well done!", most=200)
    who = WHO if whom == "them" else Code("member")
    lose = holding.forfeit if opening.is_a_button else holding.lose
    effects = {
        "gains": (f"gains {holding.words(amount)}", holding.gain(who, amount)),
        "loses": (f"loses {holding.words(amount)}", lose(who, amount)),
        "wins": ("wins the game", code("win($who)", who=who)),
    }
    if switches:
        state, name = _switch(ask.under("does", "becomes", "stops"), switches)
        effects["becomes"] = (f"becomes {state}", code("$who.$name = True", who=who, name=name))
        effects["stops"] = (f"stops being {state}", code("$who.$name = False", who=who, name=name))
    if chosen == "says":
        return f'the clerk says "{news}"', code('say("$news")', news=news)
    words, change = effects[chosen]
    templates = {
        "them": "$change",
        "others": "for member in others(me):\n    $change",
        "all": "for member in members:\n    $change",
        "one": "member = pick(members)\n$change",
    }
    return f"{WHOM[whom].lower()} {words}", code(templates[whom], change=change)


def _guarded(body: Code, conditions: list[Condition], *, is_a_button: bool) -> Code:
    """The cost is taken before any roll, so the dice never waive it."""
    for each in reversed([each for each in conditions if each.is_chance]):
        body = code("if $test:\n    $body", test=each.test, body=body)
    certain = [each for each in conditions if not each.is_chance]
    if is_a_button:
        steps = []
        for each in certain:
            steps += [code('require($test, "$refusal")', test=each.test, refusal=each.refusal), each.cost]
        return joined([*steps, body])
    if not certain:
        return body
    tests = joined((each.test for each in certain), " and ")
    return code("if $tests:\n    $body", tests=tests, body=joined([*(each.cost for each in certain), body]))


@recipe("When … if … then …", Purpose.ANYTHING, 1)
def when_if_then(ask: Blanks, rule: NewRule) -> None:
    """Build a rule of your own from menus: a button, a trigger or a timetable."""
    opening = _opening(ask, rule)
    conditions: list[Condition] = []
    for row in ask.rows("conditions", "Condition", "Add a condition", [], least=0, most=4):
        condition = _condition(row, rule)
        if condition.cost and any(each.cost for each in conditions):
            row.refuse("test", "This recipe takes one payment. Crafting or exchanging can take several.")
        conditions.append(condition)
    effects = [_effect(row, rule, opening) for row in ask.rows("effects", "Effect", "Add an effect", [{}])]
    conditions.sort(key=lambda each: (each.is_chance, bool(each.cost)))
    provided = f" if {listed(each.words for each in conditions)}, then" if conditions else ""
    rule.title = opening.words.partition(",")[0][: limits.NAME_CHARACTERS]
    rule.says(one_stop(f"{opening.words},{provided} {listed(words for words, _ in effects)}."))
    body = _guarded(joined(change for _, change in effects), conditions, is_a_button=opening.is_a_button)
    rule.script(opening.template, body=body, **opening.values)
