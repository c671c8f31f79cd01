"""Schemathesis makes the requests and checks the replies. In between, some of each request is made true to a game."""

import json
import re
from collections import Counter, defaultdict

import schemathesis
from hypothesis import Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks
from schemathesis.transport.wsgi import WSGI_TRANSPORT
from werkzeug import Client

from games.engine.models import Game
from nomicsite.wsgi import application
from tests.fuzz import junk
from tests.fuzz.club import undone, weeks_later
from tests.fuzz.likely import Likely

CHECKS = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
DONE = (200, 201, 202, 204)
# Each is read back after an action is taken, to see that what it stored can be shown.
READ_BACK = [
    "",
    "members/",
    "rules/",
    "proposals/",
    "rounds/",
    "scores/",
    "settings/",
    "deadlines/",
    "actions/",
    "due/",
]


def cases(operation, mode, count, chosen_seed):
    made = []

    @seed(chosen_seed)
    @settings(max_examples=count, phases=[Phase.generate])
    @given(operation.as_strategy(mode))
    def collect(case):
        made.append(case)

    collect()
    return made


class ApiFuzzer:
    def __init__(self, club, findings, random):
        self.club, self.findings, self.random = club, findings, random
        # Not `from_wsgi`, which spends seconds in reading the application's source for constants.
        self.schema = schemathesis.openapi.from_dict(Client(application).get("/api/v1/schema/").json)
        self.operations = [each.ok() for each in self.schema.get_all_operations()]
        self.likely = Likely(club.players)
        self.statuses = defaultdict(Counter)

    def try_out(self, operation, count):
        action = operation.path.split("/")[-2] if operation.path.split("/")[-3] == "actions" else None
        players = self.likely.takers(action) if action else self._readers(operation)
        sound = cases(operation, GenerationMode.POSITIVE, count, self.random.random())
        has_input = operation.body or operation.query
        unsound = cases(operation, GenerationMode.NEGATIVE, count // 2, self.random.random()) if has_input else []
        for case in sound + unsound:
            with undone():
                self._send(case, self.random.choice(players), action)

    def _readers(self, operation):
        """The players of those games that have such a thing."""
        if self._belonging(operation.path):
            return [self.club.owner]
        if operation.method != "get" or not set(re.findall(r"{(\w+)}", operation.path)) <= {"slug", "number"}:
            return self.club.players
        client = Client(application)
        having = {
            each.slug
            for each in self.club.keepers
            if client.get(operation.path.format(slug=each.slug, number=1), headers=each.headers).status_code == 200
        }
        return [each for each in self.club.players if each.slug in having] or self.club.players

    def _belonging(self, path):
        return next((values for part, values in self.club.belongings.items() if part in path), {})

    def _made_likely(self, made_up, player, action, share):
        return {
            name: self.random.choice(values)
            if (values := self.likely.values(player, name, action)) and self.random.random() < share
            else value
            for name, value in made_up.items()
        }

    def _send(self, case, player, action):
        share = self.random.choice([1, 1, 1, 0.7, 0])
        case.path_parameters = self._made_likely(case.path_parameters, player, None, share)
        if "slug" in case.path_parameters:
            case.path_parameters["slug"] = player.slug
        if share:
            case.path_parameters |= self._belonging(case.path)
        if "rules/{number}" in case.path and share:
            case.path_parameters["number"] = self.random.choice(
                self.likely.values(player, "fantasy_rule" if "fantasy" in case.path else "rule") or ["0.1"]
            )
        case.query = self._made_likely(case.query or {}, player, None, share)
        kept = {} if share else {name: value for name, value in (case.headers or {}).items() if name != "Authorization"}
        case.headers = kept | player.headers
        sent = {}
        if isinstance(case.body, dict):
            # Many an input is optional to the schema, and needed by the game.
            recorded = self.likely.recorded[action] if share == 1 else []
            body = self._made_likely(case.body, player, action, share)
            body = self.random.choice([body, body, *self.random.sample(recorded, min(len(recorded), 1))])
            body = junk.spoilt(body, self.random) if self.random.random() < 0.3 else body
            # Schemathesis would not send half of a character.
            sent["data"] = json.dumps(body, default=str)
        response = self._checked(case, **sent)
        self.statuses[case.operation.label][response.status_code] += 1
        if action and response.status_code == 201:
            self._read_back(player, (action, sent))

    def _checked(self, case, cause=None, **sent):
        response = WSGI_TRANSPORT.send(case, app=application, headers={"Accept-Encoding": "identity"}, **sent)
        example = (case.method, case.formatted_path, case.query, sent.get("data", cause))
        if self.findings.check_status(response, example):
            try:
                case.validate_response(response, checks=CHECKS)
            except FailureGroup as failures:
                for each in failures.exceptions:
                    self.findings.add(f"{case.operation.label}: {each.title}", (each.message[:350], example))
        return response

    def _read_back(self, player, cause):
        """Once its deadlines have fallen, too."""
        operation = self.schema[f"/api/v1/games/{{slug}}/{self.random.choice(READ_BACK)}"]["GET"]
        with weeks_later():
            self._checked(operation.Case(path_parameters={"slug": player.slug}, headers=player.headers), cause)
        for failed in Game.objects.get(slug=player.slug).deadlines.exclude(failed_post=None):
            self.findings.add(f"The deadline {failed.kind} failed", (player.slug, cause))

    @property
    def share_reached(self):
        """Of the operations tried, those that were carried out, or refused by the game's own rules."""
        return 1 - len(self._never(*DONE, 409)) / len(self.statuses)

    def _never(self, *statuses):
        return [
            label.replace("/api/v1/games/{slug}/", "")
            for label, seen in self.statuses.items()
            if seen.keys().isdisjoint(statuses)
        ]

    def summary(self):
        return (
            f"{len(self.statuses)} operations: {dict(sorted(sum(self.statuses.values(), Counter()).items()))}\n"
            f"Never reached: {self._never(*DONE, 409)}\nNever carried out: {self._never(*DONE)}"
        )
