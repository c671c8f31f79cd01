from functools import cached_property

from django.db import models

from games.sdk import FantasyRule, Game, Member
from scrabble.play import tiles
from scrabble.play.board import Square, Start, as_rows, from_rows
from scrabble.play.placement import Spelling


def empty_board() -> list[str]:
    return as_rows({})


class ScrabbleGame(models.Model):
    """The bag is whatever is neither on the board nor in a hand, so no tile can be lost. A finished game stays as it ended."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="scrabble_games", db_index=False)
    number = models.PositiveIntegerField()
    rows = models.JSONField(default=empty_board)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    ended_post = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_scrabble_game_to_a_number"),)

    def __str__(self) -> str:
        return f"Scrabble game {self.number}"

    @property
    def board(self) -> dict[Square, str]:
        return from_rows(self.rows)

    @cached_property
    def held(self) -> dict[int, "Hand"]:
        """Read once, so that every change to a hand is seen in the bag."""
        return {hand.member_id: hand for hand in self.hands.select_related("member").order_by("pk")}

    def hand_of(self, member: Member) -> "Hand":
        """Unsaved, for one who has had no tiles yet."""
        return self.held.setdefault(member.pk, Hand(scrabble=self, member=member))

    @property
    def out_of_the_bag(self) -> str:
        return tiles.picked_up("".join(self.board.values())) + "".join(hand.tiles for hand in self.held.values())

    @property
    def bag(self) -> str:
        return tiles.left_in_bag(self.out_of_the_bag)

    def standings(self) -> list["Hand"]:
        """The highest score first. While the game runs, every member has a place."""
        hands = (
            {}
            if self.ended_at
            else {member.pk: Hand(scrabble=self, member=member) for member in self.game.members.current()}
        )
        return sorted((hands | self.held).values(), key=lambda hand: -hand.score)

    def winners(self) -> list[Member]:
        best = max((hand.score for hand in self.held.values() if hand.member.is_member), default=0)
        return [hand.member for hand in self.held.values() if hand.score == best and hand.member.is_member]


def current_scrabble(game: Game) -> ScrabbleGame:
    """There is one from the moment that Scrabble is first in force."""
    return game.scrabble_games.latest("number")


class Hand(models.Model):
    scrabble = models.ForeignKey(ScrabbleGame, models.CASCADE, related_name="hands", db_index=False)
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    tiles = models.CharField(max_length=100, default="")
    score = models.BigIntegerField(default=0)
    # How many tiles are to be withheld from the next awards.
    owed = models.PositiveIntegerField(default=0)
    passed = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["scrabble", "member"], name="one_hand_to_a_member"),)

    def __str__(self) -> str:
        return f"{self.member}'s hand"

    def change(self, *, gains: str = "", loses: str = "") -> None:
        """Saves it too."""
        self.tiles = tiles.without(self.tiles + gains, loses)
        self.save()


class Play(models.Model):
    scrabble = models.ForeignKey(ScrabbleGame, models.CASCADE, related_name="plays", db_index=False)
    number = models.PositiveIntegerField()
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    post = models.PositiveIntegerField()
    # Each is a `word`, where it is `at` and its `score`. The one that the player spelt is first.
    words = models.JSONField()
    # The new tiles, by the names of their squares.
    laid = models.JSONField()
    score = models.IntegerField()
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["scrabble", "number"], name="one_play_to_a_number"),)

    def __str__(self) -> str:
        return f"{Spelling(self.word)} at {self.at}"

    @property
    def word(self) -> str:
        return str(self.words[0]["word"])

    @property
    def at(self) -> str:
        return str(self.words[0]["at"])

    @property
    def new_tiles(self) -> dict[Square, str]:
        return {Start.parse(name).square: tile for name, tile in self.laid.items()}

    def uses(self, earlier: "Play") -> bool:
        covered = {square for word in self.words for square in Start.parse(word["at"]).squares(len(word["word"]))}
        return not covered.isdisjoint(earlier.new_tiles)


class Exchange(models.Model):
    """A member's latest, whose wait outlasts the Scrabble game and their membership."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="tile_exchanges", db_index=False)
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    at = models.DateTimeField()
    wait = models.DurationField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "member"], name="one_exchange_to_a_member"),)

    def __str__(self) -> str:
        return f"{self.member}'s latest exchange"


class Award(models.Model):
    """What a fantasy rule earned for being valid, or for being the last."""

    fantasy_rule = models.ForeignKey(FantasyRule, models.CASCADE, related_name="+", db_index=False)
    for_last = models.BooleanField()
    # None, if it was deserved while no Scrabble was played.
    scrabble = models.ForeignKey(ScrabbleGame, models.CASCADE, null=True, related_name="awards")
    # How many tiles it came to, with any that were withheld.
    size = models.PositiveIntegerField(default=0)
    # Those that it put in the hand or, once it is taken back, those that it took out.
    tiles = models.CharField(max_length=100, default="")
    stands = models.BooleanField(default=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["fantasy_rule", "for_last"], name="one_award_to_a_reason"),)

    def __str__(self) -> str:
        return f"{self.fantasy_rule} as the last valid rule" if self.for_last else str(self.fantasy_rule)
