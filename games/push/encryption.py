"""The site's signing key (RFC 8292), and messages that only their device can read (RFC 8291).

The cipher is http-ece, which pywebpush wraps. pywebpush adds only two HTTP clients, which would bypass the guard on addresses.
The libraries are imported where they are needed, since they add megabytes to each process that loads them.
"""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

# A push service refuses a token that lasts over a day, and its clock may differ from ours.
TOKEN_LASTS = timedelta(hours=12)
USUAL_PORTS = {"http": 80, "https": 443}
PUBLIC_KEY_BYTES = 65
AUTH_BYTES = 16


def _signing_key() -> "EllipticCurvePrivateKey":
    """It derives from the secret key, so every machine of a site has the same one, and so has every backup."""
    from cryptography.hazmat.primitives.asymmetric import ec  # noqa: PLC0415

    digest = salted_hmac("web push", "signing key", algorithm="sha512").digest()
    curve = ec.SECP256R1()
    return ec.derive_private_key(int.from_bytes(digest) % (curve.group_order - 1) + 1, curve)


def public_key() -> str:
    """As a browser takes it, for `applicationServerKey`."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat  # noqa: PLC0415

    return urlsafe_base64_encode(
        _signing_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )


def is_a_public_key(point: bytes) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec  # noqa: PLC0415

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return len(point) == PUBLIC_KEY_BYTES


def authorization(endpoint: str, contact: str, now: datetime) -> str:
    import jwt  # noqa: PLC0415

    parts = urlsplit(endpoint)
    host = parts.netloc.lower().removesuffix(f":{USUAL_PORTS[parts.scheme]}")
    claims = {"aud": f"{parts.scheme}://{host}", "sub": contact, "exp": now + TOKEN_LASTS}
    return f"vapid t={jwt.encode(claims, _signing_key(), 'ES256')}, k={public_key()}"


def encrypted(message: bytes, p256dh: bytes, auth: bytes) -> bytes:
    import http_ece  # noqa: PLC0415
    from cryptography.hazmat.primitives.asymmetric import ec  # noqa: PLC0415

    used_once = ec.generate_private_key(ec.SECP256R1())
    return bytes(http_ece.encrypt(message, private_key=used_once, dh=p256dh, auth_secret=auth, version="aes128gcm"))
