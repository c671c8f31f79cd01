"""Fits what `pg_dump` wrote to the server and the role that restore it.

The script is written for a superuser on a server as new as `pg_dump`. It sets parameters that an older server lacks,
and drops and remakes what only an administrator may, such as an extension.
"""

import re
from collections.abc import Iterable, Iterator

ADMINISTRATORS = rb"(?:EXTENSION|SCHEMA|EVENT TRIGGER|PUBLICATION)"
DROPS_ADMINISTRATORS = re.compile(rb"DROP %b " % ADMINISTRATORS)
MAKES_ADMINISTRATORS = re.compile(rb"(?:CREATE|ALTER|COMMENT ON) %b " % ADMINISTRATORS)
SETS_PARAMETER = re.compile(rb"SET \w+ = .*;$")
NAME = rb'((?:"[^"]*"|[\w.])+)'
MAKES_RELATION = re.compile(rb"(?:CREATE (?:UNLOGGED )?(?:TABLE|SEQUENCE)|    SEQUENCE NAME) %b" % NAME)
COPIES_ROWS = re.compile(rb"COPY %b .*FROM stdin;$" % NAME)
SETS_SEQUENCE = re.compile(rb"SELECT pg_catalog\.setval\('%b'" % NAME)
RESTRICTS = (b"\\restrict ", b"\\unrestrict ")
END_OF_ROWS = b"\\.\n"


def fitted(script: Iterable[bytes], *, psql_can_restrict: bool) -> Iterator[bytes]:
    lines = iter(script)
    # A table or a sequence that the script fills but does not make is an extension's, and is left as it is.
    made: set[bytes] = set()
    # Further on, a line that looks like a setting may be part of a function's body.
    in_preamble = True
    for line in lines:
        in_preamble = in_preamble and not line.startswith((b"DROP ", b"CREATE "))
        if relation := MAKES_RELATION.match(line):
            made.add(relation[1])
            yield line
        elif copy := COPIES_ROWS.match(line):
            # The rows hold players' words, and are never read as statements.
            for row in _with_rows(line, lines):
                if copy[1] in made:
                    yield row
        elif sequence := SETS_SEQUENCE.match(line):
            if sequence[1] in made:
                yield line
        elif in_preamble and SETS_PARAMETER.match(line):
            yield _allowed_to_fail(line, b"undefined_object")
        elif MAKES_ADMINISTRATORS.match(line):
            yield _allowed_to_fail(_whole_statement(line, lines), b"OTHERS")
        elif line.startswith(RESTRICTS):
            if psql_can_restrict:
                yield line
        elif not DROPS_ADMINISTRATORS.match(line):
            yield line


def _with_rows(copy: bytes, lines: Iterator[bytes]) -> Iterator[bytes]:
    yield copy
    for line in lines:
        yield line
        if line == END_OF_ROWS:
            return


def _whole_statement(start: bytes, lines: Iterator[bytes]) -> bytes:
    statement = start
    while not statement.endswith(b";\n") and (line := next(lines, None)):
        statement += line
    return statement


def _allowed_to_fail(statement: bytes, condition: bytes) -> bytes:
    return b"DO $optional$ BEGIN %b EXCEPTION WHEN %b THEN NULL; END $optional$;\n" % (statement, condition)
