"""Where a turn's runs write. One action is one post, whatever it set off, unless words need a post that can be hidden."""

from games.engine import limits
from games.engine.actions.turn import SCRIPT, Turn, TurnStore
from games.engine.models import Post
from games.engine.record.verifiable_draws import WIDE_LOOKAHEAD
from games.engine.text import markup
from games.engine.text.words import capitalised
from games.language.dice import Dice
from games.language.errors import OverBudget
from games.scripts.world.draft import Cause

# Their posts have no text of their authors', so a script can speak there.
OPEN_TO_SCRIPTS = ("perform", "answer", SCRIPT)
DRAWS_NOTED = 10
SEALED_DRAWS = "What was drawn is sealed."


class ScriptPosts(TurnStore):
    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self._lines_noted = 0

    def finish(self) -> None:
        """Nothing waits for the turn's end."""

    def write(self) -> None:
        """The turn saves its own posts."""

    def suspended(self) -> int:
        return self._lines_noted

    def resume(self, state: int) -> None:
        self._lines_noted = state

    def begin(self, heading: str) -> Post:
        post = self.turn.begin_post(None, SCRIPT)
        post.text = markup.literal(heading)
        return post

    def current(self, cause: Cause) -> Post:
        return self.turn.posts[-1] if self.turn.posts else self._begin_for(cause)

    def for_words(self, cause: Cause) -> Post:
        """A post that can be hidden, and that is neither sealed nor in a player's own voice."""
        # A sealed run stays in its post, since the need for another could depend on a secret.
        is_kept_for_a_comment = bool(self.turn.comment) and len(self.turn.posts) == 1 and not cause.is_sealed
        if self.turn.posts and self.turn.posts[-1].action in OPEN_TO_SCRIPTS and not is_kept_for_a_comment:
            return self.turn.posts[-1]
        return self._begin_for(cause)

    def for_sealed_words(self, cause: Cause) -> Post:
        """A trigger uses the player's own post if that can be hidden. A new one would tell that a secret had changed."""
        last = self.turn.posts[-1] if self.turn.posts and cause.actor is None else None
        if last is None or last.author is None or last.sealed or last.badge == "correction":
            self.for_words(cause)
        return self.turn.sealed_post()

    def _begin_for(self, cause: Cause) -> Post:
        return self.begin(f"{capitalised(cause.title)}, under rule {cause.rule}.")

    def say(self, cause: Cause, line: str) -> Post:
        post = self.for_words(cause)
        if len(post.text) < limits.POST_CHARACTERS:
            post.text = f"{post.text}\n\n{markup.literal(line)}".lstrip()
            if len(post.text) >= limits.POST_CHARACTERS:
                self.turn.note("The rest of what the scripts said would not fit in one post.")
        return post

    def note_fault(self, cause: Cause, line: str) -> bool:
        """It is noted even once other lines no longer are, though only once. Gives whether it was."""
        post = self.current(cause)
        is_new = line not in post.notes and len(post.notes) < 2 * limits.CLERK_LINES
        if is_new:
            post.notes.append(line)
        return is_new

    def note(self, cause: Cause, line: str) -> None:
        self.current(cause)
        self._lines_noted += 1
        if self._lines_noted <= limits.CLERK_LINES:
            self.turn.note(line)
        elif self._lines_noted == limits.CLERK_LINES + 1:
            self.turn.note("The ledger and the things' histories have the rest.")


class TurnDealer:
    """Makes a run's draws in the record. Each die is a draw of its own."""

    def __init__(self, turn: Turn, cause: Cause) -> None:
        self.turn = turn
        self.cause = cause

    def roll(self, dice: Dice) -> int:
        total = 0
        for number in range(1, dice.count + 1):
            purpose = "die" if dice.count == 1 else f"die {number}"
            total += self.turn.roll(purpose, dice.sides, noted=self._make_ready(), sealed=self.cause.is_sealed)
        return total

    def draw(self, labels: list[str], count: int) -> list[int]:
        is_noted = self._make_ready()
        is_short = count <= DRAWS_NOTED
        purpose = "drawn" if count == 1 else "shuffled"
        places = self.turn.draw_several(
            purpose,
            range(len(labels)),
            count,
            labels.__getitem__,
            noted=is_noted and is_short,
            sealed=self.cause.is_sealed,
        )
        if is_noted and not is_short:
            self.turn.note(f"{count:,} were shuffled (draw {self.turn.draws[-1].number}).")
        return places

    def _make_ready(self) -> bool:
        """Gives whether the next draw is to be noted."""
        drawn = len(self.turn.draws)
        if drawn >= WIDE_LOOKAHEAD:
            raise OverBudget(f"Only {WIDE_LOOKAHEAD} draws can be made at one time.")
        self.turn.store(ScriptPosts).current(self.cause)
        if self.cause.is_sealed:
            if SEALED_DRAWS not in self.turn.post.notes:
                self.turn.note(SEALED_DRAWS)
            return False
        if drawn == DRAWS_NOTED:
            self.turn.note("The post's record has the rest of its draws.")
        return drawn < DRAWS_NOTED
