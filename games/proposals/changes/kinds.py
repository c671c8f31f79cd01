"""The kinds of change that a proposal can make besides those to the rulebook."""

from decimal import Decimal
from typing import Annotated, Literal

from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed, Refusal
from games.engine.models import Game, Member
from games.engine.schema.annotations import Ask, Prose
from games.engine.settings.definitions import Settings
from games.engine.text.words import capitalised, listed
from games.ledger import amounts
from games.ledger.actions import check_amount, check_holder
from games.ledger.declarations.trackers import TRACKERS, called, tracker_named
from games.ledger.declarations.value_types import Holds
from games.ledger.life_cycle import resets
from games.ledger.life_cycle.victory import crown
from games.ledger.store import store_of
from games.proposals.settings import MAY_ADJUST, SCHEDULE
from games.rulebook.changes import rule_storage
from games.rulebook.changes.base import Adoption, ChangeKind, Trial


def _check_is_member(trial: Trial) -> None:
    member = trial.given.member
    if member and not member.is_member:
        raise Malformed.at("changes", trial.position, "member", message=f"{member} is not a member.")


def refusal_to_alter_state(game: Game) -> Refusal:
    allowed = game.settings[MAY_ADJUST]
    exceptions = f", but for {listed(allowed)}" if allowed else ""
    detail = f"A proposal cannot alter the state of the game directly{exceptions}."
    return Seat(game, game.now()).refusal(MAY_ADJUST, detail, "tinkering")


def _member_named(turn: Turn, name: str) -> Member | None:
    return turn.game.members.current().named(name).first()


class Adjust(ChangeKind):
    label = "Add to a score or another number"

    class Input:
        kind: Literal["adjust"] = "adjust"
        member: Annotated[Member | None, Ask(help="Leave it out for a tracker of the game's own.")] = None
        tracker: str
        amount: Annotated[Decimal, Ask(help="A negative one takes away.")]

    @property
    def tracker(self) -> str:
        return str(self.asked["tracker"])

    @property
    def amount(self) -> Decimal:
        return Decimal(self.asked["amount"])

    @property
    def settings_relied_on(self) -> list[str]:
        return [TRACKERS[self.tracker].key]

    @classmethod
    def is_offered(cls, in_force: Settings, proposed: Settings) -> bool:
        allowed = in_force.get(MAY_ADJUST)
        return any(allowed is None or name in allowed for name in proposed.all_of(TRACKERS))

    def check(self, trial: Trial) -> None:
        _check_is_member(trial)
        path = ("changes", trial.position)
        tracker = tracker_named(rule_storage.settings_of(trial.book), self.tracker, *path, "tracker")
        check_holder(tracker, self.tracker, trial.given.member, *path)
        check_amount(tracker, self.tracker, trial.given.amount, *path)
        allowed = trial.game.settings.get(MAY_ADJUST)
        if allowed is not None and self.tracker not in allowed:
            raise refusal_to_alter_state(trial.game)

    def apply(self, turn: Turn, adoption: Adoption) -> str:
        member = self._member(turn)
        if obstacle := self._obstacle(turn, member):
            return obstacle
        store = store_of(turn)
        try:
            turn.settings[TRACKERS[self.tracker]].check_precision(self.amount)
            with store.unreported():
                store.add(member, self.tracker, self.amount, adoption.rule, capitalised(adoption.proposal))
        except (Refusal, ValueError) as error:
            return str(error)
        self._announce(turn, member, self.amount)
        return ""

    def undo(self, turn: Turn, adoption: Adoption) -> str:
        """Takes it all back even if the tracker has lost decimal places, but none if a win or a forfeit has wiped it."""
        member = self._member(turn)
        if obstacle := self._obstacle(turn, member):
            return obstacle
        if cause := resets.wiped_since(turn.game, member, self.tracker, adoption.post or 0):
            return f"Its amount is gone already, since {cause}."
        reason = f"The outcome of {adoption.proposal} was corrected"
        store = store_of(turn)
        try:
            with store.unreported():
                store.add_exactly(member, self.tracker, -self.amount, adoption.rule, reason)
        except Refusal as refusal:
            return str(refusal)
        self._announce(turn, member, -self.amount)
        return ""

    def _member(self, turn: Turn) -> Member | None:
        if "member" not in self.asked:
            return None
        return _member_named(turn, self.asked["member"])

    def _obstacle(self, turn: Turn, member: Member | None) -> str:
        if "member" in self.asked and member is None:
            return f"{self.asked['member']} is not a member."
        tracker = turn.settings.all_of(TRACKERS).get(self.tracker)
        is_for_the_game = member is None
        if tracker is None or tracker.holds is not Holds.NUMBER or tracker.is_games != is_for_the_game:
            return f"There is no such number as {called(turn.settings, self.tracker)} now."
        return ""

    def _announce(self, turn: Turn, member: Member | None, amount: Decimal) -> None:
        turn.note(f"{member or 'The game'}: {amounts.change_of(amount, called(turn.settings, self.tracker))}.")

    def describe(self) -> str:
        return self.heading(Settings(()))

    def heading(self, settings: Settings) -> str:
        holder = self.asked.get("member", "The game")
        return f"{holder}: {amounts.change_of(self.amount, called(settings, self.tracker))}"

    def in_brief(self) -> str:
        return "adjust a tracker"

    def in_full(self) -> str:
        holder = self.asked.get("member") or "the game"
        return f"Add {self.asked['amount']} to the {self.tracker} of {holder}."


class Victory(ChangeKind):
    label = "Declare a winner"

    class Input:
        kind: Literal["victory"] = "victory"
        member: Member

    @classmethod
    def is_offered(cls, in_force: Settings, proposed: Settings) -> bool:
        return in_force.get(MAY_ADJUST) is None

    def check(self, trial: Trial) -> None:
        _check_is_member(trial)
        if trial.game.settings.get(MAY_ADJUST) is not None:
            raise refusal_to_alter_state(trial.game)

    def apply(self, turn: Turn, adoption: Adoption) -> str:
        winner = _member_named(turn, self.asked["member"])
        if winner is None:
            return f"{self.asked['member']} is not a member."
        crown(turn, [winner], turn.settings.rule(SCHEDULE), f"by {adoption.proposal}")
        return ""

    def undo(self, turn: Turn, adoption: Adoption) -> str:
        return "A win cannot be taken back."

    def describe(self) -> str:
        return f"Declare {self.asked['member']} the winner"

    def in_brief(self) -> str:
        return f"declare {self.asked['member']} the winner"


class ByHand(ChangeKind):
    label = "Leave something to a keeper"
    is_for_a_keeper = True

    class Input:
        kind: Literal["by_hand"] = "by_hand"
        text: Annotated[Prose, Ask(label="What a keeper must do")]

    def check(self, trial: Trial) -> None:
        """Anything may be asked of a keeper."""

    def apply(self, turn: Turn, adoption: Adoption) -> str:
        return "It is left to a keeper."

    def undo(self, turn: Turn, adoption: Adoption) -> str:
        return "A keeper made it by hand."

    def describe(self) -> str:
        return "For a keeper to do"

    def in_brief(self) -> str:
        return "leave something to a keeper"

    def in_full(self) -> str:
        return str(self.asked["text"])
