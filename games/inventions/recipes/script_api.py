"""The API's routes that check and try a proposal's scripts. They store nothing."""

from dataclasses import dataclass
from typing import Annotated, Any

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.actions import rate_limits
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.schema.annotations import Ask, serializer_of
from games.engine.schema.references import looked_up_in
from games.engine.settings.definitions import faults
from games.inventions.house_actions.actions import Given
from games.inventions.recipes.script_form import ScriptFault, faults_and_words
from games.inventions.recipes.script_trial import Trial, Tried
from games.proposals.changes.fields import Changes, as_stored
from games.proposals.changes.run_once import Run
from games.proposals.changes.validation import settings_after
from games.proposals.procedure.dependency_input import Awaited
from games.rest.action_views import PLAY_AS
from games.rest.views import GameView
from games.scripts.settings import SCRIPTS


@dataclass(frozen=True)
class ScriptsToCheck:
    changes: Changes = None
    depends_on: Awaited = None


@dataclass(frozen=True)
class ScriptsChecked:
    faults: list[ScriptFault]
    in_words: Annotated[str, Ask(help="The read-back of every script among the changes, as an indented outline.")]


@dataclass(frozen=True)
class FunctionToTry:
    function: Annotated[str, Ask(example="wave")]
    member: Annotated[Member | None, Ask(help="Whom `me` stands for. Without it, the caller.")] = None
    inputs: dict[str, Given | None] | None = None
    changes: Annotated[Changes, Ask(help="Without any, it is a function of the rules as they stand.")] = None
    depends_on: Awaited = None


class ScriptsView(GameView):
    permission_classes = (IsAuthenticated,)
    tag = "scripts"

    def asked(self, request: Request, record: type) -> Any:
        rate_limits.PREVIEWS.spend(request.user.pk)
        try:
            with looked_up_in(self.game):
                return serializer_of(record)().to_internal_value(request.data)
        except ValidationError as error:
            raise Malformed.of(error) from None


class CheckScripts(ScriptsView):
    @extend_schema(request=serializer_of(ScriptsToCheck), responses=serializer_of(ScriptsChecked, sparse=False))
    def post(self, request: Request, slug: str) -> Response:
        """Checks the scripts and other settings of some changes, as `propose` would, and reads the scripts back."""
        asked = self.asked(request, ScriptsToCheck)
        changes = as_stored(asked.changes)
        settings = settings_after(self.game, changes, asked.depends_on or ())
        given = {
            key: value for change in changes for key, value in change.get("settings", {}).items() if value is not None
        }
        scripts: list[tuple[str | None, str]] = [
            each for each in given.items() if each[0].startswith(f"{SCRIPTS.prefix}.")
        ]
        keys = {key for key, _ in scripts}
        found = [ScriptFault(key, None, cause) for key, cause in faults(settings) if key in given and key not in keys]
        words = []
        for key, text in [*scripts, *((None, change["script"]) for change in changes if change["kind"] == Run.name)]:
            own_faults, own_words = faults_and_words(key, text, settings)
            found += own_faults
            words.append(own_words)
        return Response(serializer_of(ScriptsChecked, sparse=False)(ScriptsChecked(found, "\n".join(words))).data)


class TryFunction(ScriptsView):
    @extend_schema(
        request=serializer_of(FunctionToTry), responses=serializer_of(Tried, sparse=False), parameters=[PLAY_AS]
    )
    def post(self, request: Request, slug: str) -> Response:
        """Runs one function against the game as it stands, and says what it would change. It stops at its first draw."""
        asked = self.asked(request, FunctionToTry)
        member = asked.member or self.seat.member
        if member is None or not member.is_member:
            raise Malformed.at("member", message="Name a current member for it to run as.")
        settings = settings_after(self.game, as_stored(asked.changes), asked.depends_on or ())
        tried = Trial(self.game, settings, asked.function, member).run(asked.inputs)
        return Response(serializer_of(Tried, sparse=False)(tried).data)
