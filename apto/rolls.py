"""One roll, from the die or the card to wherever its instructions lead."""

from datetime import timedelta

from apto.board.effects import GoToStart, Instruction, MissRoll, Move, OnlyText, Points, RollAgain, Swap, TakeCard
from apto.board.ring import travel
from apto.models import Player
from apto.points import points_changed, score
from apto.settings import POINTS_FOR_START, POINTS_TO_WIN, ROLL_INTERVAL
from games.sdk import Turn, literal


class Roll:
    def __init__(self, turn: Turn, player: Player) -> None:
        self.turn, self.player, self.apto = turn, player, player.apto
        self.passed_start = False
        self.triggered: set[int] = set()
        player.rolls += 1
        # A card can be played during a wait, and must not shorten it.
        still_to_wait = (player.next_roll_at or turn.now) - turn.now
        player.rolled_at, player.wait = turn.now, max(turn.settings[ROLL_INTERVAL], still_to_wait)

    def run(self, first: Instruction | int) -> None:
        """From a card, or from the number on the die."""
        instruction = self._move(first) if isinstance(first, int) else first
        while instruction:
            # Its text is a player's own, so it goes where a keeper can hide it.
            self.turn.post.text = f"{self.turn.post.text}\n\n> {literal(instruction.text)}".lstrip()
            instruction = self._follow(instruction)
        self.player.save()
        points_changed(self.turn, self.apto)

    def _move(self, steps: int) -> Instruction | None:
        """Gives the instruction to follow next, if there is one."""
        turn, player = self.turn, self.player
        player.position, passes_start = travel(self.apto.size, player.position, steps)
        if passes_start and not self.passed_start:
            self.passed_start = True
            score(
                turn,
                player,
                turn.settings[POINTS_FOR_START],
                f"for {'passing' if player.position else 'reaching'} Start",
            )
            if player.points >= turn.settings[POINTS_TO_WIN]:
                return None
        square = self.apto.square_at(player.position)
        instruction = None if square.position in self.triggered else square.instruction
        self.triggered.add(square.position)
        outcome = (
            f": {instruction.effect}" if instruction else ", which acts only once in a roll" if square.event else ""
        )
        turn.note(f"{player} lands on {square}{outcome}.")
        return instruction

    def _follow(self, instruction: Instruction) -> Instruction | None:
        match instruction.effect:
            case Move(squares=steps):
                return self._move(steps)
            case GoToStart():
                self.player.position = 0
            case Points(points=points):
                score(self.turn, self.player, points, "by that instruction")
            case TakeCard():
                self._take_card()
            case RollAgain():
                self.player.wait = timedelta(0)
            case MissRoll():
                self.player.wait += self.turn.settings[ROLL_INTERVAL]
            case Swap():
                self._swap()
            case OnlyText():
                pass
        return None

    def _take_card(self) -> None:
        if cards := list(self.apto.list_of_cards()):
            card = self.turn.draw(f"a card for {self.player}", cards)
            card.holder = self.player.member
            card.save()
            self.turn.note(f"{self.player} may play it at any time: {card.instruction.effect}.")
        else:
            self.turn.note("The list of cards is empty, so there is none to take.")

    def _swap(self) -> None:
        player = self.player
        if others := [each for each in self.apto.everyone() if each != player]:
            other = self.turn.draw("the player to swap with", others)
            player.position, other.position = other.position, player.position
            other.save()
            board = self.apto.squares_under([player, other])
            self.turn.note(f"{player} is now on {board[player.position]}, and {other} on {board[other.position]}.")
        else:
            self.turn.note("There is no other player to swap with.")
