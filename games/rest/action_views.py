"""A route for each action, and the list of those on offer."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS, Action
from games.engine.actions.idempotency import HEADER
from games.engine.schema.annotations import AnyField
from games.engine.schema.choices import choices_of, type_of
from games.rest.posts import PostSerializer
from games.rest.views import GameView, ReadMany, caller_of

ONCE = OpenApiParameter(
    HEADER, str, "header", description="Send the same request again with this key, and it acts once."
)
PLAY_AS = OpenApiParameter(
    "Play-As", str, "header", description="In a practice game, the puppet that its keeper acts as."
)
ACT_FOR = OpenApiParameter("Act-For", str, "header", description="For a bot, the member who has let it act for them.")


def view_of(declared: Action) -> type[GameView]:
    name = declared.name.title().replace("-", "")
    result = declared.results() if declared.results else serializers.DictField()
    answer = inline_serializer(f"{name}Answer", {"post": PostSerializer(), "result": result})

    class ActionView(GameView):
        permission_classes = (IsAuthenticated,)
        tag = "actions"

        @extend_schema(
            operation_id=declared.name,
            summary=declared.title,
            description=declared.description,
            request=declared.inputs if declared.fields else None,
            responses={201: answer},
            parameters=[ONCE, PLAY_AS, ACT_FOR],
        )
        def post(self, request: Request, slug: str) -> Response:
            post = door.act(self.found, caller_of(request), declared, request.data)
            return Response({"post": PostSerializer(post).data, "result": post.result}, status=201)

    return ActionView


class InputSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    type = serializers.CharField()
    required = serializers.BooleanField()  # type: ignore[assignment]
    label = serializers.CharField()  # type: ignore[assignment]
    help = serializers.CharField(allow_null=True)
    choices = serializers.ListField(allow_null=True)


class OuterInputSerializer(InputSerializer):
    parts = InputSerializer(many=True, allow_null=True, help_text="The fields of an input that is an object.")


class OfferSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    description = serializers.CharField()
    inputs = OuterInputSerializer(many=True)


@extend_schema(parameters=[PLAY_AS, ACT_FOR])
class Offers(ReadMany):
    """The actions that the caller may use now."""

    serializer_class = OfferSerializer
    tag = "actions"

    def read(self) -> list[dict[str, Any]]:
        offered = [each for each in ACTIONS.values() if each.is_offered(self.seat)]
        return [
            {
                "name": each.name,
                "title": each.title,
                "description": each.description,
                "inputs": self._inputs(each.fields),
            }
            for action in offered
            for each in (action.entries(self.seat) if action.entries else [action])
        ]

    def _inputs(self, fields: Mapping[str, AnyField]) -> list[dict[str, Any]]:
        inputs = []
        for name, field in fields.items():
            choices = choices_of(field, self.seat)
            about = {
                "name": name,
                "type": type_of(field),
                "required": field.required,
                "label": field.label,
                "help": field.help_text,
                "parts": self._inputs(field.fields) if isinstance(field, serializers.Serializer) else None,
            }
            inputs.append(about | {"choices": None if choices is None else [value for value, _ in choices]})
        return inputs
