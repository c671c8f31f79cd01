"""The ways in which the door says no. None of them changes anything."""

from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from games.engine.text.words import one_stop

if TYPE_CHECKING:
    from rest_framework.exceptions import ValidationError


# The wait that the last error asked for. A page that shows the error beside its form gets its Retry-After from here.
LAST_WAIT = ContextVar("last_wait", default=60)
# The key of an error that belongs to no one field.
WHOLE_INPUT = "non_field_errors"
MESSAGES_QUOTED = 5


class DoorError(Exception):
    status = 400
    code = "malformed"

    def __init__(self, detail: str) -> None:
        self.detail = one_stop(detail)
        super().__init__(self.detail)

    @property
    def for_players(self) -> str:
        return self.detail


class Malformed(DoorError):
    """`errors` holds messages by field, nested as the input is."""

    def __init__(self, errors: dict[str, Any]) -> None:
        self.errors = errors
        sentences = []
        for path, message in error_messages(errors)[:MESSAGES_QUOTED]:
            sentences.append(f"{path}: {message}" if path else message)
        super().__init__(" ".join(sentences))

    @property
    def for_players(self) -> str:
        """Without the fields' names, which only a program has seen."""
        messages = [message for _, message in error_messages(self.errors)[:MESSAGES_QUOTED]]
        return " ".join(dict.fromkeys(messages))

    @classmethod
    def at(cls, *path: str | int, message: str) -> "Malformed":
        errors: Any = [message]
        for step in reversed(path):
            errors = {step: errors}
        return cls(errors)

    @classmethod
    def of(cls, error: "ValidationError", under: str | None = None) -> "Malformed":
        """What a serializer or a field found. `under` names the input that it was checking."""
        if under is not None:
            return cls({under: error.detail})
        if isinstance(error.detail, dict):
            return cls(error.detail)
        return cls({WHOLE_INPUT: error.detail})


class Refusal(DoorError):
    """The game's rules forbid it. `rule` is the number of the rule that does, if one does."""

    status = 409

    def __init__(self, detail: str, code: str, rule: str | None = None) -> None:
        super().__init__(f"{detail} See rule {rule}." if rule else detail)
        self.code = code
        self.rule = rule


class Forbidden(DoorError):
    status = 403
    code = "forbidden"


class GameDeleted(DoorError):
    status = 404
    code = "not_found"

    def __init__(self) -> None:
        super().__init__("This game has been deleted.")


class TooOften(DoorError):
    status = 429
    code = "too_often"

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after
        LAST_WAIT.set(retry_after)


class Busy(DoorError):
    """A job is under way. `job` is its row, whose model is above this module, or None."""

    status = 503
    retry_after = 2

    def __init__(self, detail: str, job: Any) -> None:
        super().__init__(detail)
        self.job = job
        LAST_WAIT.set(self.retry_after)


class CatchingUp(Busy):
    code = "catching_up"

    def __init__(self, job: Any = None) -> None:
        super().__init__("The clerk is still catching up on this game's deadlines. Try again in a moment.", job)


class StillWorking(Busy):
    """What was asked for goes on in the worker."""

    code = "still_working"

    def __init__(self, job: Any) -> None:
        super().__init__("This is taking a while, and goes on without you. Ask again to have its answer.", job)


class AlreadyWorking(Busy):
    status = 429
    code = "already_working"

    def __init__(self, job: Any) -> None:
        super().__init__(f'The clerk is still at work on "{job}". Wait for that to end, or cancel it.', job)


class JobFailed(DoorError):
    status = 500
    code = "fault"


def stored(error: DoorError) -> dict[str, Any]:
    """As JSON, to be raised again in another process."""
    kept: dict[str, Any] = {"status": error.status, "code": error.code, "detail": error.detail}
    if isinstance(error, Malformed):
        kept["errors"] = error.errors
    if isinstance(error, Refusal):
        kept["rule"] = error.rule
    return kept


def restored(kept: dict[str, Any]) -> DoorError:
    error: DoorError
    if "errors" in kept:
        error = Malformed(kept["errors"])
    elif kept["code"] == CatchingUp.code:
        error = CatchingUp()
    elif "rule" in kept:
        error = Refusal(kept["detail"], kept["code"])
        error.rule = kept["rule"]
    else:
        error = DoorError(kept["detail"])
        error.status = kept["status"]
        error.code = kept["code"]
    return error


def error_messages(errors: Any, path: str = "") -> list[tuple[str, str]]:
    """Each message with the dotted path of its field: `changes.0.rule`."""
    if isinstance(errors, str):
        return [(path, one_stop(errors))]
    steps = errors.items() if isinstance(errors, dict) else enumerate(errors)
    found = []
    for step, inner in steps:
        is_in_a_list_of_messages = isinstance(inner, str) and not isinstance(errors, dict)
        if step == WHOLE_INPUT or is_in_a_list_of_messages:
            found += error_messages(inner, path)
        else:
            found += error_messages(inner, f"{path}.{step}".lstrip("."))
    return found
