"""No client, and no one game, can take all of the web server's threads."""

import contextlib
import http.client
import socket
import sys
import time

import pytest

from bench import hosting
from games.engine import limits
from nomicsite.server.lanes import THREADS, THREADS_A_LANE, lane_of
from tests.processes import eventually


@pytest.fixture
def server(tmp_path):
    port = hosting.free_port()
    command = [sys.executable, "-m", "granian", "--interface=asginl", f"--port={port}", "--backpressure=100"]
    command += ["--workers-kill-timeout=1", "tests.site.server.example_site:application"]
    site = {"NOMICSITE_DATA_DIR": str(tmp_path), "DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "nomicsite.settings"}
    with hosting.running(command, port, "/", **site) as started:
        yield started


def ask(server, path, body=None, **headers):
    with contextlib.closing(server.connect()) as link:
        link.request("GET" if body is None else "POST", path, body, headers)
        response = link.getresponse()
        return response.status, response.read().decode()


def begin(server, line, *headers, body=""):
    link = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    link.sendall("\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", body]).encode())
    return link


def count(server, what):
    return int(ask(server, f"/{what}")[1])


@pytest.mark.parametrize(
    ("first", "second", "is_shared"),
    [
        (("/games/one/rules/", "ada"), ("/api/v1/games/one/posts/", "bob"), True),
        (("/games/one/", "ada"), ("/games/two/", "ada"), False),
        (("/search/", "ada"), ("/search/", "bob"), False),
        (("/search/", ""), ("/healthz", ""), False),
    ],
)
def test_a_lane_is_a_game_or_else_a_visitor_in_a_part_of_the_site(first, second, is_shared):
    lanes = [lane_of({"PATH_INFO": path, "HTTP_COOKIE": cookie}) for path, cookie in (first, second)]
    assert (lanes[0] == lanes[1]) is is_shared


@pytest.mark.slow
def test_one_game_has_only_its_share_and_what_nobody_waits_for_is_dropped(server):
    with contextlib.ExitStack() as opened:
        links = [opened.enter_context(begin(server, "GET /games/busy/hold")) for _ in range(THREADS_A_LANE)]
        eventually(lambda: count(server, "held") == THREADS_A_LANE)
        queued = [opened.enter_context(begin(server, "GET /games/busy/hold")) for _ in range(THREADS)]
        assert ask(server, "/games/other/") == (200, "done")
        assert count(server, "held") == THREADS_A_LANE

        for link in queued[1:]:
            link.close()
        time.sleep(0.5)
        ask(server, "/release")
        assert all(b"200 OK" in link.recv(100) for link in (*links, queued[0]))
    assert ask(server, "/games/busy/") == (200, "done")
    assert count(server, "held") == THREADS_A_LANE + 1


@pytest.mark.slow
def test_stalled_uploads_hold_no_thread_and_time_out(server):
    with contextlib.ExitStack() as opened:
        stalled = [begin(server, "POST /games/one/hold", "Content-Length: 9", body="a") for _ in range(2 * THREADS)]
        for link in stalled:
            opened.enter_context(link)
        assert ask(server, "/games/one/") == (200, "done")
        assert all(b" 408 " in link.recv(100) for link in stalled)
    begin(server, "POST /games/one/hold", "Content-Length: 9", body="half").close()
    time.sleep(0.2)
    assert count(server, "held") == 0


@pytest.mark.slow
def test_a_body_arrives_whole_with_its_length_and_only_so_much_is_kept(server):
    assert ask(server, "/length", b"x" * 300_000) == (200, "300000 300000")
    assert ask(server, "/length", iter([b"in ", b"chunks"])) == (200, "9 9")

    too_large = 3 * limits.REQUEST_BYTES
    length, kept = map(int, ask(server, "/length", b"x" * too_large)[1].split())
    assert length == too_large
    assert limits.REQUEST_BYTES < kept < 1.25 * limits.REQUEST_BYTES

    with begin(server, "POST /length", f"Content-Length: {10**12}") as link:
        assert b"200 OK" in link.recv(1000)
    assert ask(server, "/length", b"x" * 5_100_000, **{"Content-Type": "multipart/form-data"})[0] == 503


@pytest.mark.slow
def test_a_download_goes_at_its_readers_pace_and_ends_when_they_leave_or_stall(server):
    with begin(server, "GET /games/one/endless") as link:
        link.recv(1000)
        time.sleep(0.5)
        assert count(server, "pieces") < 500
    eventually(lambda: count(server, "closed") == 1, within=1.4)
    with begin(server, "GET /games/one/endless"):
        eventually(lambda: count(server, "closed") == 2, within=20)


@pytest.mark.slow
def test_a_download_that_fails_does_not_look_complete(server):
    with pytest.raises((http.client.IncompleteRead, ConnectionError)):
        ask(server, "/broken")


@pytest.mark.slow
def test_headers_and_paths_reach_django_as_wsgi_gives_them(server):
    assert ask(server, "/Zo%C3%AB/PATH_INFO")[1] == "/Zoë/PATH_INFO"
    posing = {"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": "192.0.2.2"}
    assert ask(server, "/HTTP_X_FORWARDED_FOR", **posing)[1] == "192.0.2.1"
    assert ask(server, "/REMOTE_ADDR")[1] == "127.0.0.1"
