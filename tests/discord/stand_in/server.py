"""Discord's side of things, on loopback: its API, its OAuth2 pages, and the signed interactions that it sends."""

import base64
import itertools
import json
import re
import secrets
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from nacl.signing import SigningKey

from tests.discord.stand_in import rules
from tests.discord.stand_in.rules import EPHEMERAL, SUPPRESS_EMBEDS, SUPPRESS_NOTIFICATIONS, Invalid

VIEW_CHANNEL, SEND_MESSAGES, SEND_MESSAGES_IN_THREADS, MANAGE_CHANNELS = 1 << 10, 1 << 11, 1 << 38, 1 << 4
CAN_POST = VIEW_CHANNEL | SEND_MESSAGES | SEND_MESSAGES_IN_THREADS
TOKEN_SECONDS = 15 * 60
_serial = itertools.count()


def snowflake():
    return str((int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(_serial) % (1 << 22))


@dataclass
class Message:
    data: dict
    # The one person who can see it, if it is ephemeral.
    only_for: str | None = None
    is_loading: bool = False
    id: str = field(default_factory=snowflake)

    @property
    def text(self):
        return "\n".join(
            [self.data.get("content", ""), *(each["description"] for each in self.data.get("embeds", []))]
        ).strip()

    @property
    def components(self):
        return [each for row in self.data.get("components", []) for each in row["components"]]

    @property
    def buttons(self):
        return [each["label"] for each in self.components if "label" in each]

    @property
    def options(self):
        return [option["label"] for each in self.components for option in each.get("options", [])]


@dataclass
class Channel:
    name: str
    parent: "Channel | None" = None
    bots_permissions: int = CAN_POST
    messages: list = field(default_factory=list)
    id: str = field(default_factory=snowflake)

    @property
    def public(self):
        return [message for message in self.messages if message.only_for is None]

    @property
    def text(self):
        return "\n".join(message.text for message in self.public)

    def message(self, words):
        """The latest that everyone can see and that has these words."""
        return [message for message in self.public if words in message.text][-1]


class Refused(Exception):
    def __init__(self, status, code, message, headers=None, **more):
        self.status, self.headers, self.body = status, headers or {}, {"code": code, "message": message, **more}


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        try:
            with self.server.lock:
                status, headers, said = self.server.serve(self.command, self.path, self.headers, body)
        except Refused as refusal:
            self.server.refusals.append(refusal.body)
            status, headers, said = refusal.status, refusal.headers, refusal.body
        content = json.dumps(said).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_PATCH = answer

    def log_message(self, *_):
        pass


def over_http(url):
    def post(headers, body):
        try:
            with build_opener(ProxyHandler({})).open(Request(url, body, headers), timeout=30) as answer:
                return answer.status, answer.read()
        except HTTPError as error:
            return error.code, error.read()

    return post


class Discord(ThreadingHTTPServer):
    """`endpoint` posts headers and a body to the site, and gives the status and the body of its answer."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.application, self.guild = snowflake(), snowflake()
        self.key = SigningKey.generate()
        self.bot_token, self.client_secret = "example.bot.token", "an-example-client-secret"
        self.endpoint, self.redirects = None, []
        self.lock = threading.RLock()
        self.commands, self.channels, self.nonces, self.originals = {}, {}, {}, {}
        self.requests, self.refusals = [], []
        # A channel takes so many messages in so many seconds. Discord does not publish its figures.
        self.rate, self.windows = (1000, 1), {}
        # Whether to hold the site to three seconds. A busy machine cannot always keep them.
        self.is_timed = False
        # Who is signed in to Discord in the browser. None declines.
        self.profile, self.grants = None, {}

    @property
    def public_key(self):
        return self.key.verify_key.encode().hex()

    def channel(self, name, **more):
        made = Channel(name, **more)
        self.channels[made.id] = made
        return made

    def signed(self, body, age=0):
        timestamp = str(int(time.time()) - age)
        signature = self.key.sign(timestamp.encode() + body).signature.hex()
        return {
            "Content-Type": "application/json",
            "X-Signature-Ed25519": signature,
            "X-Signature-Timestamp": timestamp,
        }

    def interact(self, interaction, channel=None, on=None):
        """Gives the site's response, and the message that it made or changed."""
        body, began = json.dumps(interaction).encode(), time.monotonic()
        status, said = self.endpoint(self.signed(body), body)
        rules.need(status == 200, f"the site answered {status}: {said[:300]}")
        rules.need(not self.is_timed or time.monotonic() - began < 3, "the site took over three seconds")
        response = json.loads(said)
        rules.check_response(interaction, response)
        kind, data = response["type"], response.get("data", {})
        with self.lock:
            if kind in (4, 5):
                reader = interaction["member"]["user"]["id"] if data.get("flags", 0) & EPHEMERAL else None
                on = Message(data, reader)
                channel.messages.append(on)
            elif kind == 7:
                on.data |= data
            if kind in (4, 5, 6, 7):
                on.is_loading = kind in (5, 6)
                self.originals[interaction["token"]] = (on, time.time())
        return response, on

    def serve(self, method, path, headers, body):
        address = urlsplit(path)
        self.requests.append((method, address.path))
        if not address.path.startswith("/api/v10/"):
            return self._oauth(address.path, dict(parse_qsl(address.query or body.decode())), headers)
        if not re.match(r"DiscordBot \(\S+, \S+\)", headers.get("User-Agent", "")):
            raise Refused(403, 40333, "internal network error")
        if body and headers.get("Content-Type") != "application/json":
            raise Refused(400, 50035, "Invalid Form Body")
        steps = address.path.split("/")[3:]
        if steps[0] != "webhooks" and headers.get("Authorization") != f"Bot {self.bot_token}":
            raise Refused(401, 0, "401: Unauthorized")
        try:
            return self._api(method, steps, json.loads(body) if body else None)
        except Invalid as error:
            raise Refused(400, 50035, "Invalid Form Body", errors=str(error)) from None

    def _api(self, method, steps, data):
        match method, *steps:
            case "GET", "applications", "@me":
                return 200, {}, {"id": self.application, "verify_key": self.public_key}
            case "PUT", "applications", self.application, "commands":
                rules.check_commands(data)
                self.commands = {each["name"]: each for each in data}
                return 200, {}, data
            case "POST", "channels", channel, "messages":
                return self._create(self._open_to_the_bot(channel), data)
            case "PATCH", "channels", channel, "messages", wanted:
                for message in self._open_to_the_bot(channel).public:
                    if message.id == wanted:
                        return self._edit(message, data)
                raise Refused(404, 10008, "Unknown Message")
            case "PATCH", "webhooks", self.application, token, "messages", "@original":
                if token not in self.originals:
                    raise Refused(404, 10015, "Unknown Webhook")
                message, answered_at = self.originals[token]
                if time.time() - answered_at > TOKEN_SECONDS:
                    raise Refused(401, 50027, "Invalid Webhook Token")
                return self._edit(message, data)
        raise Refused(404, 0, "404: Not Found")

    def _open_to_the_bot(self, channel_id):
        if channel_id not in self.channels:
            raise Refused(404, 10003, "Unknown Channel")
        channel = self.channels[channel_id]
        if not channel.bots_permissions & VIEW_CHANNEL:
            raise Refused(403, 50001, "Missing Access")
        return channel

    def _create(self, channel, data):
        if not channel.bots_permissions & (SEND_MESSAGES_IN_THREADS if channel.parent else SEND_MESSAGES):
            raise Refused(403, 50013, "Missing Permissions")
        headers = self._spend(channel)
        rules.check_message(data, SUPPRESS_EMBEDS | SUPPRESS_NOTIFICATIONS)
        message = data.get("enforce_nonce") and self.nonces.get(data.get("nonce"))
        if not message:
            message = self.nonces[data.get("nonce")] = Message(data)
            channel.messages.append(message)
        return 200, headers, {"id": message.id, "channel_id": channel.id}

    def _edit(self, message, data):
        rules.check_message(message.data | {"flags": 0} | data, SUPPRESS_EMBEDS)
        message.data |= data
        message.is_loading = False
        return 200, {}, {"id": message.id}

    def _spend(self, channel):
        most, seconds = self.rate
        ends, spent = self.windows.get(channel.id, (0, 0))
        if time.time() >= ends:
            ends, spent = time.time() + seconds, 0
        left = round(ends - time.time(), 3)
        headers = {"X-RateLimit-Limit": most, "X-RateLimit-Reset-After": left}
        if spent >= most:
            headers |= {"X-RateLimit-Remaining": 0, "Retry-After": int(left) + 1}
            raise Refused(429, 0, "You are being rate limited.", headers, retry_after=left)
        self.windows[channel.id] = (ends, spent + 1)
        return headers | {"X-RateLimit-Remaining": most - spent - 1}

    def _oauth(self, path, given, headers):
        """The authorization code grant. GitHub's has the same steps, so its tests come here too."""
        scheme, _, credentials = headers.get("Authorization", "").partition(" ")
        if path == "/oauth2/authorize":
            if given["client_id"] != self.application or given["redirect_uri"] not in self.redirects:
                raise Refused(400, 0, "Invalid OAuth2 redirect_uri")
            code = secrets.token_hex(8)
            self.grants[code] = (self.profile, given["redirect_uri"])
            outcome = {"code": code} if self.profile else {"error": "access_denied"}
            return 302, {"Location": f"{given['redirect_uri']}?{urlencode(outcome | {'state': given['state']})}"}, {}
        if path == "/oauth2/token":
            client = [given.get("client_id"), given.get("client_secret")]
            if scheme == "Basic":
                client = base64.b64decode(credentials).decode().split(":")
            if client != [self.application, self.client_secret]:
                raise Refused(401, 0, "invalid_client")
            profile, redirect = self.grants.pop(given["code"], (None, None))
            if profile is None or redirect != given["redirect_uri"]:
                raise Refused(400, 0, "invalid_grant")
            token = secrets.token_hex(8)
            self.grants[token] = (profile, None)
            return 200, {}, {"access_token": token, "token_type": "Bearer", "expires_in": 604_800}
        if path == "/users/@me" and credentials in self.grants:
            return 200, {}, self.grants[credentials][0]
        raise Refused(401, 0, "401: Unauthorized")
