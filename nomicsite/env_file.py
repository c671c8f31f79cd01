"""A file of NAME=value lines, read as systemd reads an `EnvironmentFile`. A shell would act on any & or $ in it."""

import os
import re
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

ASSIGNMENT = re.compile(
    r"""
    (?P<name>[A-Za-z_][A-Za-z0-9_]*) \s* = \s*
    (?:
        ' (?P<single_quoted> [^']* ) '
      | " (?P<double_quoted> (?: [^"\\] | \\. )* ) "
      | (?! ['"\s] ) (?P<bare> (?: [^\\] | \\. )* )
    )
    """,
    re.VERBOSE,
)
# A shell would drop it, and systemd would make it part of the value, so what was meant cannot be told.
COMMENT_AFTER_A_VALUE = re.compile(
    r"""
    [^=]* =
    (?: \s* ' [^']* ' | \s* " (?: [^"\\] | \\. )* " | (?! \s* ['"] ) .* )
    \s+ \#
    """,
    re.VERBOSE,
)


def load(path: Path) -> None:
    """Into the environment, which the processes of `serve` inherit. The file outranks what is there already."""
    os.environ.update(read(path))


def read(path: Path) -> dict[str, str]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read the settings in {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"Cannot read the settings in {path}: it is not UTF-8 text.") from None
    variables = {}
    for number, written in enumerate(text.split("\n"), 1):
        line = written.strip()
        if not line or line.startswith(("#", ";")):
            continue
        if COMMENT_AFTER_A_VALUE.match(line):
            advice = "Put a comment on a line of its own, or a value that holds a # in single quotes."
            raise ImproperlyConfigured(f"Line {number} of {path} has a # after a space. {advice}")
        assignment = ASSIGNMENT.fullmatch(line)
        if assignment is None or "\0" in line:
            # The line itself may hold a password.
            raise ImproperlyConfigured(f"Line {number} of {path} must be NAME=value, with any quotation mark closed.")
        variables[assignment["name"]] = _value(assignment)
    return variables


def _value(assignment: re.Match[str]) -> str:
    if assignment["single_quoted"] is not None:
        return assignment["single_quoted"]
    if assignment["double_quoted"] is not None:
        return re.sub(r'\\(["\\`$])', r"\1", assignment["double_quoted"])
    return re.sub(r"\\(.)", r"\1", assignment["bare"])
