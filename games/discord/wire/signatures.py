"""Whether a request came from Discord, just now."""

import re
from datetime import datetime

from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

# It allows for a clock that is a little wrong, either way.
MOST_SECONDS_OLD = 300


def is_genuine(public_key: str, signature: str, timestamp: str, body: bytes, now: datetime) -> bool:
    if not (re.fullmatch("[0-9a-fA-F]{128}", signature) and re.fullmatch("[0-9]{1,12}", timestamp)):
        return False
    if abs(now.timestamp() - int(timestamp)) > MOST_SECONDS_OLD:
        return False
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(timestamp.encode() + body, bytes.fromhex(signature))
    except BadSignatureError:
        return False
    return True
