"""Every error as an RFC 9457 problem."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, JsonResponse
from django.urls import reverse
from rest_framework import exceptions, serializers

from games.engine import limits
from games.engine.errors import WHOLE_INPUT, Busy, DoorError, Malformed, Refusal

MEDIA_TYPE = "application/problem+json"
TOO_LARGE = f"A request can have {limits.REQUEST_BYTES:,} bytes at the most."


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField()
    detail = serializers.CharField()
    rule = serializers.CharField(required=False, allow_null=True, help_text="With 409: the rule that forbids it.")
    job = serializers.CharField(required=False, help_text="With 429 or 503: the address of the job that is in the way.")
    errors = serializers.DictField(required=False, help_text="With 400: messages by field, nested as the input is.")  # type: ignore[assignment]


def problem(status: int, code: str, detail: str, **more: Any) -> JsonResponse:
    body = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": code,
        "detail": detail,
        **more,
    }
    return JsonResponse(body, status=status, content_type=MEDIA_TYPE)


def handle(error: Exception, _context: object = None) -> JsonResponse | None:
    match error:
        case exceptions.ValidationError():
            return handle(Malformed.of(error))
        case exceptions.ParseError():
            return handle(Malformed({WHOLE_INPUT: [str(error.detail)]}))
        case Malformed():
            response = problem(error.status, error.code, error.detail, errors=error.errors)
        case Refusal():
            response = problem(error.status, error.code, error.detail, rule=error.rule)
        case Busy(job=job) if job:
            response = problem(error.status, error.code, error.detail, job=reverse("api:job", args=[job.key]))
        case DoorError():
            response = problem(error.status, error.code, error.detail)
        case exceptions.APIException():
            response = problem(error.status_code, error.default_code, str(error.detail))
        case Http404():
            response = problem(404, "not_found", "There is no such thing here.")
        case RequestDataTooBig():
            response = problem(413, "too_large", TOO_LARGE)
        case _:
            return None
    for header, name in (("Retry-After", "retry_after"), ("WWW-Authenticate", "auth_header")):
        if value := getattr(error, name, None):
            response[header] = str(value)
    return response
