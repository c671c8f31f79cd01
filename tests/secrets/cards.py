"""A game of cards, with every way that a script has of keeping a secret somewhere."""

from tests.table import Table

SETTINGS = {
    "tracker.coins": {"start": 10, "min": 0},
    "tracker.weapon": {"type": "thing", "kind": "card"},
    "tracker.motto": {"type": "text"},
    "kind.card": {
        "title": "Card",
        "secret": True,
        "transferable": True,
        "fields": [{"name": "name", "type": "text"}, {"name": "rank", "min": 0}],
    },
    "kind.altar": {"fields": [{"name": "offering", "type": "thing", "kind": "card"}]},
}
SCRIPT = """
@action("Write a card")
def write(me, name: Text, rank: Whole):
    Card(name=name, rank=rank)

@action("Draw a card")
def draw(me):
    require(Card.all(owner=None), "The deck is empty.")
    pick(Card.all(owner=None)).owner = me

@action("Play a card")
def play(me, card: one_of(Card.all(owner=me))):
    reveal(card)
    me.coins += card.rank

@action("Wield a card")
def wield(me, card: Card):
    me.weapon = card
    Altar(offering=card)
    say(f"{me} wields a {card}.")

@action("Burn a card")
def burn(me, card: one_of(Card.all())):
    destroy(card)

@action("Sharpen a card")
def sharpen(me, card: Card, name: Text):
    after(days(1), rename, card, name)

def rename(card: Card, name: Text):
    card.name = name
    card.rank += roll("1d6")

@action("Offer a card")
def offer(me, card: Card, to: Member):
    ask(f"Will you take a {card}?", hand_over, card, to, among=[to])

def hand_over(card: Card, to: Member):
    card.owner = to

@action("Pay for the top card")
def peek(me):
    me.coins -= 100 + Card.first(owner=None).rank

@action("Slip")
def slip(me):
    me.coins += [0][Card.first(owner=None).rank]

@action("Boast")
def boast(me, card: Card):
    me.motto = card.name

@action("Show all")
def show_all(me):
    unseal()

@action("Deal again")
def deal_again(me, name: Text):
    pick([1, 2])
    unseal()
    Card(owner=me, name=name, rank=roll("1d6"))
"""
FACES = ("Zephyr", "Quagga", "Xylem", "Fjord", "Sphinx")


class Cards(Table):
    """Cy has written the deck, and Ada and Bob have each drawn a card."""

    def __init__(self, faces=FACES, **asked):
        super().__init__("blank", SETTINGS | {"script.cards": SCRIPT}, **asked)
        self.join("ada", "bob", "cy")
        for face in faces:
            self.press("cy", "write", name=face, rank=len(face))
        self.press("ada", "draw")
        self.press("bob", "draw")

    def press(self, who, action, /, **inputs):
        self[who].does("perform", name=action, inputs=inputs)

    def hand(self, who):
        return [each for each in self[who].reads("things/?kind=card")["results"] if each["secret"]]

    def card(self, who):
        return self.hand(who)[0]["number"]

    def face(self, who):
        return self.hand(who)[0]["fields"]["name"]

    def hide_secrets_everywhere(self):
        """In a tracker, a public thing, a timer and a motion."""
        self.press("ada", "wield", card=self.card("ada"))
        self.press("ada", "sharpen", card=self.card("ada"), name="Vortex")
        self.press("bob", "offer", card=self.card("bob"), to="cy")
        return self
