import json
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import IO, Any, NoReturn

from django.core.exceptions import RequestDataTooBig
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from games.engine import limits

TOO_DEEP = f"The JSON can be nested {limits.JSON_DEPTH} deep at the most."


def _check_depth(data: Any) -> None:
    """What Python can only just parse, it cannot quote in an error."""
    level = [data]
    for _ in range(limits.JSON_DEPTH + 1):
        holders = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        if not holders:
            return
        level = [part for holder in holders for part in holder]
    raise ParseError(TOO_DEEP)


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


class ExactJSONParser(BaseParser):
    """Reads 0.1 as one tenth, and not as the nearest float."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read(limits.REQUEST_BYTES + 1)
        if len(body) > limits.REQUEST_BYTES:
            raise RequestDataTooBig
        try:
            data = json.loads(body, parse_float=Decimal, parse_constant=_no_constant)
        except RecursionError:
            raise ParseError(TOO_DEEP) from None
        except InvalidOperation:
            raise ParseError("The JSON holds a number that is too large to read.") from None
        except ValueError as error:
            raise ParseError(f"The body is not JSON that can be read: {error}.") from None
        _check_depth(data)
        return data
