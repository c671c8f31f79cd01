from datetime import datetime, timedelta
from functools import cached_property

from django.db import models

from apto.board.effects import Instruction
from apto.board.ring import Kind
from games.sdk import FantasyRule, Game, Member


class Stage(models.TextChoices):
    SIGNING_UP = "signing_up"
    PLAYING = "playing"
    WON = "won"
    LAPSED = "lapsed"


OPEN = (Stage.SIGNING_UP, Stage.PLAYING)


class AptoGame(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="apto_games", db_index=False)
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=12, choices=Stage, default=Stage.SIGNING_UP)
    opened_at = models.DateTimeField()
    winner = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_apto_game_to_a_number"),)

    def __str__(self) -> str:
        return f"aPTo! game {self.number}"

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @cached_property
    def board(self) -> list["Square"]:
        return list(self._squares)

    @property
    def _squares(self) -> "models.QuerySet[Square]":
        return self.squares.select_related("fantasy_rule__round", "fantasy_rule__author")

    @cached_property
    def size(self) -> int:
        return self.squares.count()

    def square_at(self, position: int) -> "Square":
        """The board grows with every round, so a move does not read it all."""
        return self._squares.get(position=position)

    def squares_under(self, players: list["Player"]) -> dict[int, "Square"]:
        return {each.position: each for each in self._squares.filter(position__in=[on.position for on in players])}

    @cached_property
    def cards_held(self) -> list["Card"]:
        return list(self.cards.filter(spent=False).exclude(holder=None))

    def everyone(self) -> list["Player"]:
        """In the order of signing up. A finished game keeps them, for its final points."""
        return list(self.players.select_related("member"))

    def list_of_cards(self) -> "models.QuerySet[Card]":
        return self.cards.filter(holder=None, spent=False)


def open_apto(game: Game) -> AptoGame | None:
    return game.apto_games.filter(status__in=OPEN).first()


class Square(models.Model):
    apto = models.ForeignKey(AptoGame, models.CASCADE, related_name="squares", db_index=False)
    position = models.PositiveIntegerField()
    fantasy_rule = models.ForeignKey(FantasyRule, models.CASCADE, null=True, related_name="+")
    # Event Squares count from 1.
    event = models.PositiveIntegerField(null=True)
    says = models.JSONField(null=True)
    # The post of the opener who supplied the instruction, and its index there, so that it is hidden with that post.
    given_in = models.PositiveIntegerField(null=True)
    given_index = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ("position",)
        constraints = (models.UniqueConstraint(fields=["apto", "position"], name="one_square_to_a_position"),)

    def __str__(self) -> str:
        return f"Event Square {self.event}" if self.event else str(self.fantasy_rule or "Start")

    @property
    def kind(self) -> str:
        return str((Kind.EVENT if self.event else Kind.RULE if self.fantasy_rule_id else Kind.START).value)

    @property
    def instruction(self) -> Instruction | None:
        return Instruction.load(self.says) if self.says else None


class Player(models.Model):
    apto = models.ForeignKey(AptoGame, models.CASCADE, related_name="players", db_index=False)
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    position = models.PositiveIntegerField(default=0)
    points = models.BigIntegerField(default=0)
    # A card that is played counts as one.
    rolls = models.PositiveIntegerField(default=0)
    rolled_at = models.DateTimeField(null=True)
    wait = models.DurationField(default=timedelta)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["apto", "member"], name="one_apto_player_to_a_member"),)

    def __str__(self) -> str:
        return self.member.name

    @property
    def held(self) -> list["Card"]:
        return [card for card in self.apto.cards_held if card.holder_id == self.member_id]

    @property
    def next_roll_at(self) -> datetime | None:
        return self.rolled_at and self.apto.game.pauses.after(self.rolled_at, self.wait)


class Card(models.Model):
    """Numbers run on from one aPTo! game to the next, so that an old page cannot play the wrong card."""

    apto = models.ForeignKey(AptoGame, models.CASCADE, related_name="cards", db_index=False)
    number = models.PositiveIntegerField()
    says = models.JSONField()
    holder = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    spent = models.BooleanField(default=False)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["apto", "number"], name="one_card_to_a_number"),)

    def __str__(self) -> str:
        return f"card {self.number}"

    @property
    def instruction(self) -> Instruction:
        return Instruction.load(self.says)


def next_card_number(game: Game) -> int:
    return (Card.objects.filter(apto__game=game).aggregate(last=models.Max("number"))["last"] or 0) + 1


class Claim(models.Model):
    """The rule square on which a fantasy rule's author stood at its posting."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    fantasy_rule = models.OneToOneField(FantasyRule, models.CASCADE, related_name="+")
    square = models.ForeignKey(Square, models.CASCADE, related_name="+")
    roll = models.PositiveIntegerField()
    claimed = models.BooleanField()
    # The judge's, which outranks the author's claim.
    answer = models.BooleanField(null=True)
    scored = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.fantasy_rule} on the square of {self.square}"

    @property
    def abides(self) -> bool:
        return self.claimed if self.answer is None else self.answer
