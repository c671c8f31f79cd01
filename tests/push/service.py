"""A push service and its browsers in one, on loopback. It is written from the RFCs, and shares no code with the site."""

import base64
import json
import os
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

MOST_BYTES = 4096


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Refused(Exception):
    pass


@dataclass
class Subscription:
    endpoint: str
    site_key: str
    key: object = field(default_factory=lambda: ec.generate_private_key(ec.SECP256R1()))
    auth: bytes = field(default_factory=lambda: os.urandom(16))
    messages: list = field(default_factory=list)
    # Given in turn, each as a status and headers, before any message is taken.
    answers: list = field(default_factory=list)

    @property
    def point(self):
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def fields(self):
        return {"endpoint": self.endpoint, "p256dh": encoded(self.point), "auth": encoded(self.auth)}

    def take(self):
        bodies = [message["body"] for message in self.messages]
        self.messages.clear()
        return bodies

    def decrypt(self, body):
        """RFC 8291, section 3.4, with the header of RFC 8188."""
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), key_at(sender))
        material = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        if not padded.endswith(b"\2"):
            raise Refused(400)
        return json.loads(padded[:-1])

    def claims_in(self, authorization, origin):
        """RFC 8292, sections 2 to 4."""
        found = re.fullmatch(r"vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)", authorization)
        if not found:
            raise Refused(401)
        header, body, signature, key = found.groups()
        halves = [int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:])]
        key_at(decoded(key)).verify(encode_dss_signature(*halves), f"{header}.{body}".encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decoded(body))
        holds = [
            key == self.site_key,
            json.loads(decoded(header))["alg"] == "ES256",
            claims["aud"] == origin,
            0 < claims["exp"] - time.time() <= 86_400,
            claims["sub"].startswith(("https://", "mailto:")),
        ]
        if not all(holds):
            raise Refused(403)
        return claims


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests += 1
        self.server.free.wait(60)
        try:
            status, headers = self.receive(body)
        except Refused as refusal:
            status, headers = refusal.args[0], {}
        except (InvalidSignature, InvalidTag):
            status, headers = 403, {}
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def receive(self, body):
        subscription = self.server.subscriptions.get(self.path)
        if subscription is None:
            raise Refused(404)
        if subscription.answers:
            return subscription.answers.pop(0)
        claims = subscription.claims_in(self.headers.get("Authorization", ""), self.server.origin)
        if len(body) > MOST_BYTES:
            raise Refused(413)
        if not self.headers.get("TTL", "").isdecimal() or self.headers["Content-Encoding"] != "aes128gcm":
            raise Refused(400)
        outside = {"ttl": int(self.headers["TTL"]), "urgency": self.headers["Urgency"], "contact": claims["sub"]}
        subscription.messages.append(subscription.decrypt(body) | outside)
        return 201, {}

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    """It holds each answer back while `free` is clear."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.subscriptions, self.requests, self.free = {}, 0, threading.Event()
        self.free.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.free.set()
        self.shutdown()
        self.server_close()

    def subscribe(self, site_key):
        path = f"/push/{os.urandom(8).hex()}"
        self.subscriptions[path] = Subscription(self.origin + path, site_key)
        return self.subscriptions[path]
