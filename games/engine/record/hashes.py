"""The canonical record that a post's hash covers. docs/record.md describes it for other programs."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

# A post that states this fact has a seal, and is hashed by version 2 of the record. Any other is hashed by version 1.
SEALED_INPUT = "sealed input"
DRAW_PARTS = ("number", "purpose", "options", "picked", "loaded", "secret", "commitment")
SEALED_DRAW_PARTS = ("number", "commitment", "digest")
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


def seal_digest(salt: str, seal_salt: str, sealed_input: Mapping[str, Any]) -> str:
    """It takes the post's own salt too, so that a hidden post's input cannot be guessed once its seal is open."""
    return digest(salt + seal_salt, "", sealed_input)


def draw_digest(draw: Mapping[str, Any]) -> str:
    """Stands for a sealed draw, whose own secret is its salt."""
    return hashlib.sha256(canonical({name: draw[name] for name in DRAW_PARTS})).hexdigest()


def draw_record(draw: Mapping[str, Any]) -> dict[str, Any]:
    """What a post's hash covers of one of its draws."""
    parts = SEALED_DRAW_PARTS if draw.get("digest") else DRAW_PARTS
    return {name: draw[name] for name in parts}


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
        "version": 2 if SEALED_INPUT in facts else 1,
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
