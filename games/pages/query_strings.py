import re
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

Row = TypeVar("Row", bound=Model)


def query_number(request: HttpRequest, name: str) -> int | None:
    """A number in the query string. A mangled link shows the plain page."""
    return as_number(request.GET.get(name, ""))


def as_number(typed: str) -> int | None:
    return int(typed) if re.fullmatch("[0-9]{1,9}", typed) else None


def as_signed_number(typed: str) -> int | None:
    return int(typed) if re.fullmatch("-?[0-9]{1,10}", typed) else None


def newest_first(
    request: HttpRequest, rows: QuerySet[Row], size: int, by: str = "number"
) -> tuple[list[Row], int | None]:
    """The page of rows that `before` asks for, and the `before` of the next page, if there is one."""
    if before := query_number(request, "before"):
        rows = rows.filter(**{f"{by}__lt": before})
    page = list(rows.order_by(f"-{by}")[: size + 1])
    return page[:size], getattr(page[size - 1], by) if len(page) > size else None
