"""Idempotency keys: a request that is sent twice acts once."""

import hashlib
import json
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from games.engine import limits
from games.engine.errors import GameDeleted, Malformed
from games.engine.models import Account, Post, Receipt
from games.engine.time import clock

KEPT_FOR = timedelta(days=30)
DOUBLE_CLICK = timedelta(seconds=10)
HEADER = "Idempotency-Key"


def fingerprint(*request: Any) -> str:
    return hashlib.sha256(json.dumps(request, sort_keys=True, default=str).encode()).hexdigest()


@dataclass(frozen=True)
class IdempotentRequest:
    user: Account
    key: str
    fingerprint: str

    @classmethod
    def of(cls, user: Account, key: str, *request: Any) -> "IdempotentRequest":
        if len(key) > limits.KEY_CHARACTERS or not key.isprintable():
            raise Malformed.at(HEADER, message=f"A key is up to {limits.KEY_CHARACTERS} printable characters.")
        return cls(user, key, fingerprint(*request) if key else "")

    def first_answer(self) -> Post | None:
        if not self.key:
            return None
        receipt = Receipt.objects.filter(user=self.user.pk, key=self.key).first()
        if receipt is None:
            return None
        if receipt.fingerprint != self.fingerprint:
            raise Malformed.at(HEADER, message="This key was used for another request. Send a new one.")
        posts = Post.objects.select_related("author", "game").filter(game=receipt.game_id, game__deleted_at=None)
        if post := posts.filter(number=receipt.post).first():
            return post
        raise GameDeleted

    def remember(self, post: Post) -> None:
        if self.key:
            Receipt.objects.create(
                user_id=self.user.pk,
                key=self.key,
                fingerprint=self.fingerprint,
                at=clock.now(),
                game_id=post.game_id,
                post=post.number,
            )


def is_a_double_click(user: Account, key: str) -> bool:
    """Whether that key was used a moment ago, for the last thing that the account did."""
    latest = Receipt.objects.filter(user=user, at__gt=clock.now() - DOUBLE_CLICK).order_by("pk").last()
    return latest is not None and latest.key == key


def forget_old() -> None:
    Receipt.objects.filter(at__lt=clock.now() - KEPT_FOR).delete()
