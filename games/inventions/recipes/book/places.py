"""Recipes for boards, crops and trophies."""

from dataclasses import dataclass
from typing import Any

from games.engine.text.words import capitalised
from games.engine.time import durations
from games.inventions.recipes.book import choosing, timing
from games.inventions.recipes.book.holdings import ME, Things, with_an_article
from games.ledger.declarations.trackers import TRACKERS
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import NOTHING, Code, code, joined
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule
from games.state.kinds import KINDS

LONGEST_SIDE = 100
COLOURS = ["green", "gold", "blue", "brown", "grey"]
NEW_BOARD = "new_board"
# The board is drawn with its first row at the top.
STEPS = {"north": ("y", "-"), "south": ("y", "+"), "west": ("x", "-"), "east": ("x", "+")}


@dataclass(frozen=True)
class Board:
    tiles: Things
    # By axis, its first and last square. An edge is None where the board has none.
    edges: dict[str, tuple[int | None, int | None]]

    def within(self, axis: str, place: Code) -> Code:
        first, last = self.edges[axis]
        tests = []
        if first is not None:
            tests.append(code("$place >= $first", place=place, first=first))
        if last is not None:
            tests.append(code("$place <= $last", place=place, last=last))
        return joined(tests, " and ")

    def check(self, x: Code, y: Code) -> Code:
        tests = joined([self.within("x", x), self.within("y", y)], " and ")
        return code('require($tests, "That square is off the board.")', tests=tests) if tests else NOTHING


def _new_board(ask: Blanks, rule: NewRule, **more: Any) -> Board:
    title = choosing.new_title(ask, rule, "title", "What one square is called", "Tile", "Plot", "Square")
    width = ask.whole("width", "Squares across", 8, most=LONGEST_SIDE)
    height = ask.whole("height", "Squares down", 8, most=LONGEST_SIDE)
    edges: dict[str, tuple[int | None, int | None]] = {"x": (1, width), "y": (1, height)}
    if not ask.is_in_use:
        return Board(Things(choosing.UNDECLARED, title), edges)
    ask.part("title").role = f"{KINDS.prefix}.board"
    fields = [
        {"name": "x", "title": "X", "start": 1, "min": 1, "max": width},
        {"name": "y", "title": "Y", "start": 1, "min": 1, "max": height},
        {"name": "icon", "title": "Icon", "type": "text"},
        {"name": "colour", "title": "Colour", "type": "choice", "choices": COLOURS},
    ]
    rule.defines(f"There is a board of {width} squares across and {height} down.")
    return Board(choosing.declare_things(rule, "board", title, fields=fields, **more), edges)


def _boards_in(rule: NewRule) -> dict[str, Board]:
    boards = {}
    for key, tiles in choosing.things_in(rule).items():
        kind = KINDS[tiles.name].load(rule.declared(KINDS.prefix)[tiles.name])
        if kind.is_board:
            edges = {axis: (_edge(kind.by_name[axis].min), _edge(kind.by_name[axis].max)) for axis in "xy"}
            boards[key] = Board(tiles, edges)
    return boards


def _edge(bound: Any) -> int | None:
    return None if bound is None else int(bound)


@recipe("A board with owned tiles", Purpose.THINGS, 1)
def board(ask: Blanks, rule: NewRule) -> None:
    """A map whose squares members buy, or keep by hand."""
    ways = {"bought": "They buy an empty square", "by_hand": "By hand, as the rules' words allow"}
    is_by_hand = ask.menu("how", "How a member gets one", ways) == "by_hand"
    bought = ask.under("how", "bought")
    price, money = choosing.some(bought, rule, "price", "A square costs", 3, least=0)
    pace = timing.pace(bought, rule, "freely")
    made = _new_board(ask, rule, open=is_by_hand)
    tiles = made.tiles
    rule.title = "The board"
    if is_by_hand:
        rule.says(f"Any member may make, change and remove {tiles.many} by hand, as the rules allow.")
        return
    cost = f"for {money.words(price)}" if price else "for nothing"
    rule.says(f"A member {pace.may} make an empty square their own {tiles.one} {cost}.")
    title = f"{'Buy' if price else 'Claim'} {with_an_article(tiles.one)}"
    rule.script(
        """
        $button
        def $name(me, x: Whole, y: Whole):
            $check
            require($kind.first(x=x, y=y) is None, "That square is taken.")
            $pay
            $kind(owner=me, x=x, y=y)
        """,
        button=pace.decorator(title),
        name=rule.function("buy", title),
        check=made.check(Code("x"), Code("y")),
        kind=tiles.kind,
        pay=money.pay(price),
    )


@recipe("Walking on a board", Purpose.THINGS, 2)
def walking(ask: Blanks, rule: NewRule) -> None:
    """Members step north, south, east or west, and may take the land that they reach."""
    boards = _boards_in(rule)
    options = {key: each.tiles.title for key, each in boards.items()} | {NEW_BOARD: "A new board"}
    chosen = ask.menu("board", "Which board", options)
    boards[NEW_BOARD] = _new_board(ask.under("board", NEW_BOARD), rule)
    walked = boards[chosen]
    takes = ask.tick("takes", "A member takes an empty square by stepping on it", example=True)
    button = timing.button(ask, rule, "Walk", "wait")
    _declare_places(ask, rule, walked)
    rule.title = "Walking"
    rule.says(
        f"A member {button.may} walk one square north, south, east or west, but not off the board.",
        f"An empty square that they step on becomes their {walked.tiles.one}." if takes else "",
    )
    steps = []
    for direction, (axis, sign) in STEPS.items():
        template = 'if direction == "$direction":\n    $axis $sign= 1'
        steps.append(code(template, direction=direction, axis=Code(axis), sign=Code(sign)))
    taking = code("if $kind.first(x=x, y=y) is None:\n    $kind(owner=me, x=x, y=y)", kind=walked.tiles.kind)
    rule.script(
        """
        $button
        def $name(me, direction: one_of(["north", "south", "east", "west"])):
            x = me.x
            y = me.y
            $steps
            $check
            me.x = x
            me.y = y
            $taking
        """,
        button=button.decorator,
        name=button.name,
        steps=joined(steps),
        check=walked.check(Code("x"), Code("y")),
        taking=taking if takes else NOTHING,
    )


def _declare_places(ask: Blanks, rule: NewRule, walked: Board) -> None:
    """A board draws a member at their trackers `x` and `y`, so these can have no other names."""
    numbers = choosing.members_values(rule, "number")
    starts = []
    for axis in choosing.PLACES:
        if axis in numbers:
            continue
        if axis in rule.declared(TRACKERS.prefix):
            ask.refuse("takes", f"Walking needs a number called {axis} for each member, and that name has another use.")
        start = walked.edges[axis][0] or 0
        rule.carry(TRACKERS[axis].key, {"title": axis.upper(), "start": start, "listed": False})
        starts.append(f"{axis.upper()} {start}")
    if starts:
        rule.defines(f"Each member stands on a square, and starts at {' and '.join(starts)}.")


@recipe("Crops that ripen", Purpose.THINGS, 3)
def crops(ask: Blanks, rule: NewRule) -> None:
    """Pay now, wait some days, and harvest more."""
    title = choosing.new_title(ask, rule, "title", "What one is called", "Crop", "Tree", "Vine")
    ask.part("title").role = f"{KINDS.prefix}.crop"
    crop = choosing.declare_things(rule, "crop", title, fields=[{"name": "ripe", "type": "switch"}])
    cost, money = choosing.some(ask, rule, "cost", "Planting costs", 2, least=0)
    growing = ask.duration("growing", "It ripens after", "3 days")
    amount, harvest = choosing.some(ask, rule, "harvest", "A ripe one gives", 5)
    most = ask.whole("most", "Most for one member at a time", 3, most=Things.most)
    rule.title = capitalised(crop.many)
    paying = f" for {money.words(cost)}" if cost else ""
    rule.says(
        f"A member who has fewer than {crop.words(most)} may plant one{paying}.",
        f"It is ripe after {durations.in_words(growing)}.",
        f"Its owner may then harvest it, which uses it up and gives them {harvest.words(amount)}.",
    )
    planting = f"Plant {with_an_article(crop.one)}"
    harvesting = f"Harvest your {crop.many}"
    rule.script(
        """
        $planting
        def $plant(me):
            require($count < $most, "You have no room for another $one.")
            $pay
            after($growing, $ripen, $kind(owner=me))

        def $ripen(planting: $kind):
            planting.ripe = True

        $harvesting
        def $harvest(me):
            require($kind.all(owner=me, ripe=True), "You have no ripe $one.")
            for planting in $kind.all(owner=me, ripe=True):
                destroy(planting)
                $gain
        """,
        planting=timing.FREELY.decorator(planting),
        harvesting=timing.FREELY.decorator(harvesting),
        plant=rule.function("plant", planting),
        ripen=rule.function("ripen", "Ripen"),
        harvest=rule.function("harvest", harvesting),
        kind=crop.kind,
        count=crop.count(ME),
        most=most,
        one=crop.one,
        pay=money.pay(cost),
        growing=timing.as_code(growing),
        gain=harvest.gain(ME, amount),
    )


@recipe("A trophy to seize", Purpose.THINGS, 4)
def trophy(ask: Blanks, rule: NewRule) -> None:
    """There is one crown, and anyone who pays can take it."""
    prize = choosing.things(ask, rule, "trophy", "The trophy", choosing.TROPHIES, is_new=True)
    price, money = choosing.some(ask, rule, "price", "Taking it costs", 5, least=0)
    is_paid_on = ask.tick("paid_on", "The price goes to the member who loses it")
    button = timing.button(ask, rule, f"Seize the {prize.one}")
    rule.title = f"The {prize.one}"
    paying = f" by paying {money.words(price)}" if price else ""
    rule.says(
        f"A member who has no {prize.one} {button.may} seize it{paying}.",
        "The clerk makes one if there is none, and otherwise takes the oldest from its owner.",
        "That owner gets what was paid." if is_paid_on and price else "",
    )
    paying_on = code("if prize.owner is not None:\n    $gain", gain=money.gain(Code("prize.owner"), price))
    rule.script(
        """
        $button
        def $name(me):
            require($kind.first(owner=me) is None, "You have the $one already.")
            $pay
            prize = $kind.first()
            if prize is None:
                $kind(owner=me)
            else:
                $paying_on
                prize.owner = me
        """,
        button=button.decorator,
        name=button.name,
        kind=prize.kind,
        one=prize.one,
        pay=money.pay(price),
        paying_on=paying_on if is_paid_on and price else NOTHING,
    )
