"""A game with a channel in the stand-in, and its players there."""

from allauth.socialaccount.models import SocialAccount

from tests.discord.stand_in.people import Person
from tests.discord.stand_in.server import CAN_POST, MANAGE_CHANNELS
from tests.factories import UserFactory
from tests.language.farm import FARM
from tests.table import Table
from tests.webhooks.hooks import work

MARKET = FARM | {
    "script.market": """
@action("Plant")
def plant(me):
    require(me.coins >= 4, "Seed costs 4 coins.")
    me.coins -= 4
    Crop(owner=me)

@action("Offer a crop")
def offer(me, crop: one_of(Crop.all(owner=me)), buyer: Member, price: Whole):
    ask(f"Will you buy {crop} for {price} coins?", sell, me, crop, buyer, price, among=[buyer])

def sell(seller: Member, crop: Crop, buyer: Member, price: Whole):
    require(crop.owner == seller, "The seller no longer has it.")
    buyer.coins -= price
    seller.coins += price
    crop.owner = buyer

@action("Draw a card")
def draw(me):
    Card(owner=me, rank=7777)

@action("Discard a card")
def discard(me, card: one_of(Card.all(owner=me))):
    destroy(card)
"""
}


def linked(discord, channel, name, permissions=CAN_POST):
    person = Person(discord, name, channel, permissions)
    SocialAccount.objects.create(user=UserFactory(username=name), provider="discord", uid=person.id)
    return person


class Club:
    def __init__(self, discord, settings=None, *, preset="blank", members=("ada", "bob"), tied=True, **asked):
        self.discord, self.channel = discord, discord.channel("nomic")
        self.table = Table(preset, settings, **{"practice": False} | asked)
        self.keeper = linked(discord, self.channel, "keeper", CAN_POST | MANAGE_CHANNELS)
        self.stranger = Person(discord, "stranger", self.channel)
        for name in members:
            self.table.join(name)
            setattr(self, name, linked(discord, self.channel, name))
        if tied:
            self.tie()

    def tie(self, slug=None):
        question = self.keeper.runs("tie", game=slug or self.table.slug)
        return self.keeper.presses(question, question.buttons[0])

    def shown(self, words):
        """The channel's latest message with these words, once the worker has caught up."""
        work()
        return self.channel.message(words)

    @property
    def last_post(self):
        return self.table.game.posts.latest("number")
