"""The fuzzer seldom gets a good answer from some routes. The tour gets one from each."""

import re

import pytest
import requests
import schemathesis
from django.db import transaction
from django.urls import resolve
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from bench.big_game import Size, build
from bench.tour import tour

SIZE = Size(posts=100, rules=25, members=10, seasons=1, proposals_a_season=2)


@pytest.mark.slow
def test_a_good_answer_from_every_route_keeps_to_the_schema(db, client, settings):
    settings.ALLOWED_HOSTS = ["localhost", "testserver"]
    schema = schemathesis.openapi.from_dict(client.get("/api/v1/schema/").json())
    unanswered, faults = {each.ok().label for each in schema.get_all_operations()}, {}
    for stop in tour(build(SIZE)):
        if not (stop.is_api or stop.kept):
            continue
        with transaction.atomic():
            status, content = stop.make()
            transaction.set_rollback(not stop.kept)
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", stop.route)
        if path not in schema.raw_schema["paths"]:
            continue
        unanswered.discard(f"{stop.method} {path}")
        request = requests.Request(stop.method, f"http://localhost{stop.path}").prepare()
        answer = schemathesis.Response(status, {"content-type": ["application/json"]}, content, request, 0, False)
        try:
            case = schema[path][stop.method].Case(path_parameters=resolve(stop.path.partition("?")[0]).kwargs)
            case.validate_response(answer, checks=[status_code_conformance, response_schema_conformance])
        except FailureGroup as failures:
            faults[stop.name] = [each.message[:300] for each in failures.exceptions]
    assert (faults, unanswered) == ({}, set())
