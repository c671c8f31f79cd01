"""What drf-spectacular cannot work out alone."""

import inspect
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction

from games.engine.schema.fields import AmountField, StrictSerializer, VariantField
from games.rest.examples import example_of
from games.rest.problems import MEDIA_TYPE, ProblemSerializer

MEANINGS = {
    400: "Malformed input.",
    401: "No token, or a wrong one.",
    403: "Not yours to do.",
    404: "No such thing.",
    409: "Refused by the game's rules.",
    413: "Too large.",
    414: "Too long an address.",
    415: "Not JSON.",
    429: "Too often.",
    503: "Still catching up, or the database is away.",
}
IN_READING = (400, 401, 403, 404, 414, 429, 503)
WAITING = {"headers": {"Retry-After": {"required": True, "description": "Seconds.", "schema": {"type": "integer"}}}}


class Schema(AutoSchema):
    def get_tags(self) -> list[str]:
        """By the feature that the view belongs to."""
        return [getattr(self.view, "tag", None) or type(self.view).__module__.split(".")[-2]]

    def get_description(self) -> str:  # type: ignore[override]
        """Only what was written for this route: a base class's docstring tells how to build one."""
        view = type(self.view)
        handler = getattr(view, self.method.lower())
        is_ours = not inspect.unwrap(handler).__module__.startswith("rest_framework")
        return inspect.cleandoc((is_ours and handler.__doc__) or view.__doc__ or "")

    def get_operation_id(self) -> str:
        return (
            super().get_operation_id().removeprefix("games_")
            if "{slug}" in self.path and self.path.count("/") > 5
            else super().get_operation_id()
        )

    def _get_response_bodies(self, direction: Direction = "response") -> dict[str, Any]:
        problem = self._get_response_for_code(ProblemSerializer, "400", [MEDIA_TYPE])  # type: ignore[no-untyped-call]
        failures = set(MEANINGS if self.method != "GET" else (*IN_READING, *getattr(self.view, "also_fails_with", ())))
        return dict(super()._get_response_bodies(direction)) | {
            str(status): problem | {"description": words} | (WAITING if status in (429, 503) else {})
            for status, words in MEANINGS.items()
            if status in failures
        }

    def _map_basic_serializer(self, serializer: Any, direction: Direction) -> Any:
        mapped = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        if not vars(type(serializer)).get("__doc__"):
            # One that it inherits was written for programmers of the site.
            mapped.pop("description", None)
        if isinstance(serializer, StrictSerializer) and direction == "request":
            mapped |= {"additionalProperties": False, "example": example_of(serializer)}
        return mapped


class VariantSchema(OpenApiSerializerFieldExtension):
    target_class = VariantField

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        return {
            "anyOf": [
                auto_schema.resolve_serializer(variant, direction).ref for variant in self.target.variants.values()
            ]
        }


class AmountSchema(OpenApiSerializerFieldExtension):
    target_class = AmountField

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        return {"oneOf": [{"type": "number"}, {"type": "string", "format": "decimal"}]}
