"""The kind of change that runs a few lines of script, once."""

from typing import Annotated, Literal

from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.events import GameImported
from games.engine.listeners import on
from games.engine.schema.annotations import Ask, ScriptText
from games.engine.settings.definitions import Settings
from games.engine.text.words import capitalised
from games.language import tree
from games.language.check.scope import Findings
from games.language.check.secrets import reaches_a_secret
from games.language.describe import outline
from games.language.errors import Fault, Mistake
from games.language.parse.scripts import parse_statements
from games.language.program import texts_in
from games.language.run.values import Ref
from games.language.types import PROPOSAL
from games.proposals.changes.kinds import refusal_to_alter_state
from games.proposals.models import Change, ChangeStatus
from games.proposals.settings import MAY_ADJUST
from games.rulebook.changes import rule_storage
from games.rulebook.changes.base import Adoption, ChangeKind, Trial
from games.scripts import runs
from games.scripts.agenda import Agenda
from games.scripts.events import ScriptFaulted
from games.scripts.programs import program_of
from games.scripts.world.draft import Cause, Draft
from games.scripts.world.reader import GameReader


def checked(script: str, settings: Settings) -> tuple[tree.Block, Findings]:
    """Raises the first Mistake."""
    statements = parse_statements(script)
    return statements, program_of(settings).checked(statements, {"proposal": PROPOSAL})


class Run(ChangeKind):
    label = "Run a script once"

    class Input:
        kind: Literal["run"] = "run"
        script: Annotated[
            ScriptText,
            Ask(help="Bare lines, with no def. They run after the changes to the rules.", example="pass"),
        ]

    @property
    def script(self) -> str:
        return str(self.asked["script"])

    @classmethod
    def is_offered(cls, in_force: Settings, proposed: Settings) -> bool:
        vocabulary = program_of(proposed).vocabulary
        has_state = any(field.is_settable for fields in vocabulary.fields.values() for field in fields.values())
        return has_state and in_force.get(MAY_ADJUST) is None

    def check(self, trial: Trial) -> None:
        try:
            checked(self.script, rule_storage.settings_of(trial.book))
        except Mistake as mistake:
            raise Malformed.at("changes", trial.position, "script", message=str(mistake)) from None
        if trial.game.settings.get(MAY_ADJUST) is not None:
            raise refusal_to_alter_state(trial.game)

    def on_proposal(self, turn: Turn) -> None:
        turn.commit_to_more_draws()

    def apply(self, turn: Turn, adoption: Adoption) -> str:
        try:
            statements, findings = checked(self.script, turn.settings)
        except Mistake as mistake:
            return f"Its script cannot work under the rules as they now stand. {mistake}"
        agenda = turn.store(Agenda)
        is_sealed = reaches_a_secret(findings, *statements)
        cause = Cause(capitalised(adoption.proposal), adoption.rule, texts=texts_in(*statements), is_sealed=is_sealed)
        draft = Draft(GameReader.of(turn), cause, agenda.new_budget(), can_refuse=False)
        names = {"proposal": Ref(PROPOSAL.name, adoption.number)}
        outcome = runs.run(turn, draft, lambda draft: runs.runner_in(draft).run(statements, names))
        agenda.hear_of_changes()
        if isinstance(outcome.stop, Fault):
            turn.emit(ScriptFaulted(adoption.rule))
            return f"Its script has a fault at line {outcome.stop.line}. {outcome.stop}"
        if outcome.stop:
            turn.note(
                f"The script of {adoption.proposal} changes nothing, since its require at line {outcome.stop.line} fails."
            )
        return ""

    def undo(self, turn: Turn, adoption: Adoption) -> str:
        return "What a script has done cannot be taken back."

    def describe(self) -> str:
        return "Run a script, once"

    def script_and_words(self, settings: Settings) -> tuple[str, str]:
        try:
            statements = parse_statements(self.script)
        except Mistake as mistake:
            return self.script, f"This script cannot be read. {mistake}"
        try:
            findings = program_of(settings).checked(statements, {"proposal": PROPOSAL})
        except Mistake:
            findings = program_of(settings).findings
        return self.script, outline.as_text(outline.outline_of_statements(findings, statements))

    def in_brief(self) -> str:
        return "run a script"

    def in_full(self) -> str:
        return f"Run this script once:\n\n{self.script.strip()}"


@on(GameImported, order=1)
def fix_the_draws_of_scripts_yet_to_run(turn: Turn, _: GameImported) -> None:
    if Change.objects.filter(proposal__game=turn.game, status=ChangeStatus.PENDING, asked__kind=Run.name).exists():
        turn.commit_to_more_draws()
