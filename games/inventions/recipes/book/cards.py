"""The recipe for a deck, and hands that only their holders see."""

from dataclasses import dataclass

from games.engine.text.words import capitalised, counted
from games.inventions.recipes.book import choosing, timing
from games.inventions.recipes.book.holdings import ME, MEMBER, Things, with_an_article
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import NOTHING, Code, code, joined, list_of
from games.proposals.recipes.definitions import Purpose, recipe
from games.proposals.recipes.new_rule import NewRule
from games.state.kinds import KINDS

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("♠", "♥", "♦", "♣")
EFFECTS = {
    "gains": "Its player gains…",
    "loses": "Each other member loses…",
    "nothing": "Only what the rules' words say",
}
EXAMPLES = (
    {"name": "Windfall", "copies": "8", "amount": "3"},
    {"name": "Jackpot", "copies": "2", "amount": "10"},
    {"name": "Plague", "copies": "4", "effect": "loses"},
)
MOST_COPIES = 20
MOST_IN_HAND = 20


@dataclass(frozen=True)
class Design:
    """One card of the author's own, of which the deck may have several."""

    name: str
    copies: int
    words: str = ""
    effect: Code = NOTHING


def _designs(ask: Blanks, rule: NewRule) -> list[Design]:
    designs: list[Design] = []
    for row in ask.rows("cards", "Card", "Add a card", EXAMPLES, most=12):
        name = row.text("name", "Its name", f"Card {len(designs) + 1}")
        if any(each.name == name for each in designs):
            row.refuse("name", "Each needs a name of its own.")
        copies = row.whole("copies", "Copies", 4, most=MOST_COPIES)
        effect = row.menu("effect", "When it is played", EFFECTS)
        amount, holding = choosing.some(row.under("effect", "gains", "loses"), rule, "amount", "How many", 2)
        if effect == "gains":
            designs.append(Design(name, copies, f"Its player gains {holding.words(amount)}.", holding.gain(ME, amount)))
        elif effect == "loses":
            losing = code("for member in others(me):\n    $lose", lose=holding.forfeit(MEMBER, amount))
            designs.append(Design(name, copies, f"Each other member loses {holding.words(amount)}.", losing))
        else:
            designs.append(Design(name, copies))
    return designs


def _restocking(cards: Things, designs: list[Design] | None) -> Code:
    """Makes whichever cards are in nobody's hand. With no designs, it is an ordinary pack."""
    if designs is None:
        template = """
            for suit in $suits:
                for rank in $ranks:
                    if $kind.first(name=rank + suit) is None:
                        $kind(name=rank + suit)
        """
        return code(template, kind=cards.kind, suits=list_of(SUITS), ranks=list_of(RANKS))
    template = 'for copy in range($copies - len($kind.all(name="$name"))):\n    $kind(name="$name")'
    return joined(code(template, kind=cards.kind, copies=each.copies, name=each.name) for each in designs)


@recipe("A deck and hands of cards", Purpose.CHANCE, 2)
def cards(ask: Blanks, rule: NewRule) -> None:
    """Members draw cards that only they can see, and play them for their effects."""
    title = choosing.new_title(ask, rule, "title", "What one is called", "Card", "Spell", "Rune")
    deck = ask.menu("deck", "The deck", {"own": "Cards of your own", "ordinary": "An ordinary pack of 52"})
    designs = _designs(ask.under("deck", "own"), rule)
    most = ask.whole("most", "Most in a hand", 5, most=MOST_IN_HAND)
    at_once = ask.whole("at_once", "Drawn at a time", 2, most=most)
    pace = timing.pace(ask, rule, label="How often a member may draw")
    gifts = ask.tick("gifts", "Members can give them to one another")
    stored = {"title": title, "secret": True, "transferable": gifts, "fields": [{"name": "name", "type": "text"}]}
    pack = Things(rule.declare(KINDS.prefix, "cards", stored), title)
    rule.title = capitalised(pack.many)
    rule.says(
        f"A member {pace.may} draw {pack.words(at_once)} from the deck at random, or as many as bring their hand to {most}.",
        f"Only its holder can see {with_an_article(pack.one)}.",
        "They may play it at any time, which shows it to everyone and discards it.",
        "They may also give it to another member." if gifts else "",
        "When the deck is empty, the discards go back into it.",
    )
    effects = []
    if deck == "own":
        rule.says(f"The deck has these {pack.many}.")
        rule.lists([f"{each.name}, {counted(each.copies, 'copy', 'copies')}. {each.words}".strip() for each in designs])
        for each in designs:
            if each.effect:
                effects.append(code('if card.name == "$name":\n    $effect', name=each.name, effect=each.effect))
    else:
        rule.says("The deck is an ordinary pack of 52.")
    drawing = f"Draw {pack.many if at_once > 1 else with_an_article(pack.one)}"
    playing = f"Play {with_an_article(pack.one)}"
    rule.script(
        """
        $drawing
        def $draw(me):
            require($held < $most, "Your hand is full.")
            for turn in range(min($at_once, $most - $held)):
                if $kind.first(owner=None) is None:
                    $restock()
                card = pick($kind.all(owner=None))
                if card is not None:
                    card.owner = me

        def $restock():
            $restocking

        $playing
        def $play(me, card: one_of($kind.all(owner=me))):
            reveal(card)
            say(f"{me} plays {card.name}.")
            $effects
            destroy(card)
        """,
        drawing=pace.decorator(drawing),
        playing=timing.FREELY.decorator(playing),
        draw=rule.function("draw", drawing),
        restock=rule.function("restock", "Restock the deck"),
        play=rule.function("play", playing),
        kind=pack.kind,
        held=pack.count(ME),
        most=most,
        at_once=at_once,
        restocking=_restocking(pack, designs if deck == "own" else None),
        effects=joined(effects),
    )
