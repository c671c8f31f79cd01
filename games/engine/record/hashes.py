"""The canonical record that a post's hash covers. docs/record.md describes it for other programs."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

VERSION = 1
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_encode = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


def canonical(value: object) -> bytes:
    _refuse_floats(value)
    return _encode(value).encode()


def _refuse_floats(value: object) -> None:
    if isinstance(value, float):
        raise TypeError("A record holds no floats: the two databases would not give the same digits back.")
    if isinstance(value, (dict, list, tuple)):
        for part in value.values() if isinstance(value, dict) else value:
            if type(part) is not str:
                _refuse_floats(part)


def digest(salt: str, text: str, given: Mapping[str, Any]) -> str:
    """Stands for the author's own words, so that they can be hidden or sealed and the chain still holds."""
    return hashlib.sha256(canonical({"salt": salt, "text": text, "input": given})).hexdigest()


def post_hash(
    *,
    previous: str,
    number: int,
    at: datetime,
    author: str | None,
    via: str | None,
    action: str,
    headline: str,
    notes: Sequence[str],
    digest: str,
    result: Mapping[str, Any],
    reply_to: int | None,
    commitments: Sequence[str],
    facts: Mapping[str, str],
    draws: Sequence[Mapping[str, Any]],
) -> str:
    record = {
        "version": VERSION,
        "previous": previous,
        "number": number,
        "at": (at - EPOCH) // timedelta(microseconds=1),
        "author": author,
        "via": via,
        "action": action,
        "headline": headline,
        "notes": notes,
        "digest": digest,
        "result": result,
        "reply_to": reply_to,
        "commitments": commitments,
        "facts": facts,
        "draws": draws,
    }
    return hashlib.sha256(canonical(record)).hexdigest()
