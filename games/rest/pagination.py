"""Lists are paged by the game's own numbers, never by offset or count."""

from typing import Any

from django.db.models import QuerySet
from rest_framework.exceptions import ValidationError
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.engine.errors import Malformed
from games.engine.schema.annotations import field_for

PAGE = 100


def query_value(request: Request, name: str, annotation: Any) -> Any:
    """None if it is absent."""
    try:
        return (
            field_for(annotation).run_validation(request.query_params[name]) if name in request.query_params else None
        )
    except ValidationError as error:
        raise Malformed.of(error, name) from None


class WholeList(BasePagination):
    """For a list that is short by its nature, in the shape of every other."""

    next: str | None = None

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        return list(queryset)

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        return {"type": "object", "required": ["results", "next"], "properties": {"results": schema, "next": link}}


class AfterNumber(WholeList):
    column = "number"

    def paginate_queryset(self, queryset: QuerySet[Any], request: Request, view: Any = None) -> list[Any]:
        after = query_value(request, "after", int)
        if after is not None:
            queryset = queryset.filter(**{f"{self.column}__gt": after})
        page = list(queryset.order_by(self.column)[: PAGE + 1])
        if len(page) > PAGE:
            self.next = replace_query_param(request.build_absolute_uri(), "after", getattr(page[PAGE - 1], self.column))
        return page[:PAGE]

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        return [
            {
                "name": "after",
                "in": "query",
                "required": False,
                "description": "Start after this number.",
                "schema": {"type": "integer"},
            }
        ]


class AfterKey(AfterNumber):
    column = "pk"
