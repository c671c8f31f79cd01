"""The kind of change by which the members, and not a keeper, settle a change that the clerk could not make."""

from typing import Annotated, Literal

from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Game
from games.engine.schema.annotations import Ask
from games.engine.settings.definitions import Settings
from games.engine.text.words import capitalised
from games.proposals.models import Change, ChangeStatus
from games.rulebook.changes import rule_storage
from games.rulebook.changes.base import Adoption, ChangeKind, Trial


class SetAside(ChangeKind):
    label = "Set aside a change that waits"

    class Input:
        kind: Literal["set_aside"] = "set_aside"
        proposal: Annotated[int, Ask(least=1, label="Its proposal's number")]
        change: Annotated[int, Ask(least=1, label="Its place in that proposal, from 1")]

    @classmethod
    def is_offered(cls, in_force: Settings, proposed: Settings) -> bool:
        """The button for it is beside each change that waits."""
        return False

    @property
    def subject(self) -> str:
        return f"change {self.asked['change']} of proposal {self.asked['proposal']}"

    def _find(self, game: Game, status: ChangeStatus) -> Change | None:
        named = Change.objects.filter(proposal__number=self.asked["proposal"], position=self.asked["change"])
        return named.filter(proposal__game=game, status=status).select_related("rule").first()

    def check(self, trial: Trial) -> None:
        if self._find(trial.game, ChangeStatus.NEEDS_KEEPER) is None:
            message = f"{capitalised(self.subject)} is not waiting for a keeper."
            raise Malformed.at("changes", trial.position, "change", message=message)

    def apply(self, turn: Turn, adoption: Adoption) -> str:
        waiting = self._find(turn.game, ChangeStatus.NEEDS_KEEPER)
        if waiting is None:
            turn.note(f"{capitalised(self.subject)} has been settled already.")
            return ""
        waiting.status = ChangeStatus.WAIVED
        waiting.settled_post = turn.post.number
        waiting.save(update_fields=["status", "settled_post"])
        turn.note(f"{capitalised(self.subject)} is set aside.")
        rule = waiting.rule
        if rule is None or not (rule.in_force and rule.settings and waiting.effects):
            return ""
        own_changes = Change.objects.filter(proposal__game=turn.game, proposal__number=adoption.number)
        if not own_changes.filter(rule=rule).exists():
            rule_storage.set_unconfirmed(rule, True)
            turn.note(f"Rule {rule.number} keeps the part of it that was made, so it stays unconfirmed.")
        return ""

    def undo(self, turn: Turn, adoption: Adoption) -> str:
        waived = self._find(turn.game, ChangeStatus.WAIVED)
        if waived and waived.settled_post == adoption.post:
            waived.status = ChangeStatus.NEEDS_KEEPER
            waived.save(update_fields=["status"])
            turn.note(f"{capitalised(self.subject)} waits for a keeper again.")
        return ""

    def describe(self) -> str:
        return f"Set aside {self.subject}"

    def explanation(self) -> str:
        return "The clerk could not make that change. It stops waiting for a keeper, and nothing more of it is made."

    def in_brief(self) -> str:
        return f"set aside {self.subject}"
