"""The API's routes that list the recipes and fill one in. They store nothing."""

from dataclasses import dataclass
from typing import Annotated, Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.actions import rate_limits
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask, serializer_of
from games.engine.schema.fields import for_message
from games.engine.schema.references import looked_up_in
from games.proposals.changes.fields import Changes, as_stored
from games.proposals.changes.validation import settings_after
from games.proposals.procedure.dependency_input import Awaited
from games.proposals.recipes.blanks import Part
from games.proposals.recipes.definitions import RECIPES, Answer
from games.proposals.recipes.rows import RecipeRow
from games.rest.views import GameView, ReadMany


@dataclass(frozen=True)
class RecipeOnOffer:
    name: str
    title: str
    purpose: str
    summary: str


@dataclass(frozen=True)
class RecipeToFill:
    blanks: Annotated[dict[str, Answer] | None, Ask(help="By name. One that is left out has its example.")] = None
    changes: Annotated[Changes, Ask(help="The proposal's other changes, whose settings it may use.")] = None
    depends_on: Awaited = None


@dataclass(frozen=True)
class RecipeBlank:
    name: str
    label: str
    kind: Annotated[str, Ask(help='A `tick` is "on" or empty. `several` and `rows` have spaces between their items.')]
    value: str
    choices: Annotated[dict[str, str], Ask(help="Each value's label, for a `menu` or `several`.")]


@dataclass(frozen=True)
class RecipeFilled:
    blanks: Annotated[list[RecipeBlank], Ask(help="Those that count, with its menus as they are.")]
    change: Annotated[
        dict[str, Any], Ask(help="To be sent among the `changes` of `propose`.", field=serializers.DictField)
    ]


class Recipes(ReadMany):
    """The recipes from which a rule can be written."""

    serializer_class = serializer_of(RecipeOnOffer, sparse=False)
    tag = "proposals"

    def read(self) -> list[RecipeOnOffer]:
        return [RecipeOnOffer(each.name, each.title, each.purpose.heading, each.summary) for each in RECIPES.values()]


class FillRecipe(GameView):
    permission_classes = (IsAuthenticated,)
    tag = "proposals"

    @extend_schema(request=serializer_of(RecipeToFill), responses=serializer_of(RecipeFilled, sparse=False))
    def post(self, request: Request, slug: str, name: str) -> Response:
        """Fills in a recipe for this game, and gives its blanks and the change that it writes."""
        if name not in RECIPES:
            raise Http404
        rate_limits.PREVIEWS.spend(request.user.pk)
        try:
            with looked_up_in(self.game):
                asked = serializer_of(RecipeToFill)().to_internal_value(request.data)
        except ValidationError as error:
            raise Malformed.of(error) from None
        given = asked.blanks or {}
        row = RecipeRow.new(RECIPES[name], given)
        row.write(settings_after(self.game, as_stored(asked.changes), asked.depends_on or ()))
        errors = {path: [message] for path, message in row.sheet.errors.items()}
        for path in given.keys() - row.sheet.answers.keys():
            errors[for_message(path)] = ["This recipe has no such blank."]
        if errors:
            raise Malformed({"blanks": errors})
        filled = RecipeFilled([_described(part) for part in row.sheet.in_use.values()], row.change())
        return Response(serializer_of(RecipeFilled, sparse=False)(filled).data)


def _described(part: Part) -> RecipeBlank:
    control = part.control
    choices = {value: words for value, words, _ in control.choices}
    return RecipeBlank(part.path, control.label, part.kind, control.value, choices)
