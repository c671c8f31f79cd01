"""The manual's nginx in front of the real command, and a restore under it. CI sets NOMICSITE_NGINX=1 to run them."""

import contextlib
import http.client
import os
import re
import socket
import ssl
import subprocess
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from bench.hosting import free_port
from games.engine import limits
from tests.processes import COMMAND, children, eventually

pytestmark = [
    pytest.mark.process,
    pytest.mark.slow,
    pytest.mark.skipif(not os.environ.get("NOMICSITE_NGINX"), reason="Set NOMICSITE_NGINX where nginx is installed."),
]
PROBLEM = "application/problem+json"


def environment(data):
    own = {"DJANGO_SETTINGS_MODULE": "nomicsite.settings", "DATABASE_URL": "", "NOMICSITE_DATA_DIR": str(data)}
    return os.environ | own


def status_of(port, path):
    with contextlib.suppress(OSError), contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as link:
        link.request("GET", path)
        return link.getresponse().status
    return None


def configure(folder, plain, secure, site):
    manual = (Path(__file__).parents[2] / "docs/deploying.md").read_text()
    server = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    for written, here in {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "127.0.0.1:8000;": f"127.0.0.1:{site};",
        "/etc/letsencrypt/live/nomic.example.org": str(folder),
    }.items():
        server = server.replace(written, here)
    spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    top = "daemon off; master_process off; pid pid; events {}"
    # Debian's nginx comes with a default site, whose buffers read each request until its host is known.
    default = f"server {{ listen 127.0.0.1:{plain} default_server; }}"
    (folder / "nginx.conf").write_text(f"{top} http {{ access_log off; {spools} {default}\n{server}}}")
    asked = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=nomic.example.org"
    subprocess.run(["openssl", *asked.split()], cwd=folder, check=True, capture_output=True)


def test_https_cookies_hosts_and_client_addresses_through_nginx(tmp_path):
    plain, secure, site = free_port(), free_port(), free_port()
    host = f"nomic.example.org:{secure}"
    configure(tmp_path, plain, secure, site)
    tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    env = environment(tmp_path / "data") | {
        "NOMICSITE_URL": f"https://{host}",
        "NOMICSITE_TRUSTED_PROXIES": "127.0.0.1",
        "NOMICSITE_RATE_LIMITS": "on",
    }

    def ask(path, form=None, *, port=secure, source="127.0.0.2", **headers):
        with contextlib.suppress(OSError), contextlib.closing(http.client.HTTPConnection(host)) as link:
            line = socket.create_connection(("127.0.0.1", port), 60, (source, 0))
            link.sock = tls.wrap_socket(line, server_hostname="nomic.example.org") if port == secure else line
            sent = {"Content-Type": "application/x-www-form-urlencoded", "Origin": f"https://{host}", **headers}
            link.request("POST" if form else "GET", path, form and urlencode(form), sent)
            return link.getresponse()
        return None

    assert subprocess.check_output([*COMMAND, "invite"], env=env, text=True).startswith(f"https://{host}/")
    servers = [
        subprocess.Popen([*COMMAND, "serve", "--only", "web", "--bind", f"127.0.0.1:{site}"], env=env),
        subprocess.Popen(["nginx", "-p", tmp_path, "-e", "stderr", "-c", tmp_path / "nginx.conf"]),
    ]
    try:
        eventually(lambda: (answer := ask("/healthz")) and answer.status == 200)
        assert ask("/accounts/login/", port=plain).headers["Location"] == f"https://{host}/accounts/login/"
        assert ask("/healthz", port=site, Host="127.0.0.1").status == 200
        assert ask("/", Host="other.example.org").status == 400
        page = ask("/accounts/login/")
        assert "Secure" in page.headers["Set-Cookie"]
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"

        cookie = page.headers["Set-Cookie"].split(";")[0]
        form = {"csrfmiddlewaretoken": cookie.split("=")[1], "username": ""}
        # Whatever address a client claims for itself, it is counted under its own.
        claims = [{"Cookie": cookie, "X-Forwarded-For": f"203.0.113.{count}"} for count in range(21)]
        assert [ask("/accounts/signup/", form, **claim).status for claim in claims] == [200] * 20 + [429]
        assert ask("/accounts/signup/", form, source="127.0.0.3", Cookie=cookie).status == 200

        # Each is answered before its body has been read, and nginx must still pass that answer on.
        for size, status in ((limits.REQUEST_BYTES + 1, 413), (8_000_000, 413), (3_000_000, 404)):
            answers = [ask("/api/v1/nothing/", {"text": "a" * size}) for _ in range(10)]
            assert {(each.status, each.headers["Content-Type"]) for each in answers} == {(status, PROBLEM)}

        # The way to sign in repeats the address in a header.
        longest = "/inbox/?".ljust(limits.ADDRESS_CHARACTERS, "a")
        assert [ask(longest).status, ask(longest, port=plain).status] == [302, 301]
        assert ask("/accounts/login/", Referer=f"https://{host}{longest}").status == 200
        too_long = ask("/api/v1/games/?" + "a" * limits.ADDRESS_CHARACTERS)
        assert (too_long.status, too_long.headers["Content-Type"]) == (414, PROBLEM)
    finally:
        for server in servers:
            server.terminate()
            server.wait(60)


def test_a_running_site_takes_up_the_key_of_a_backup_that_is_restored_under_it(tmp_path):
    def run(*words, key=""):
        env = environment(tmp_path) | {"NOMICSITE_SECRET_KEY": key}
        return subprocess.check_output([*COMMAND, *words], env=env, text=True).strip()

    run("token", "ada")
    # The link leads on to its form only where the site has the key that signed it.
    link = urlsplit(run("reset-password", "ada", key="an older key")).path
    backup, port = run("backup", key="an older key"), free_port()
    server = subprocess.Popen([*COMMAND, "serve", "--bind", f"127.0.0.1:{port}"], env=environment(tmp_path))
    try:
        eventually(lambda: status_of(port, link) == 200)
        before = children(server)
        assert "Restored the site" in run("restore", backup)
        eventually(lambda: len(children(server) - before) == len(before))
        eventually(lambda: status_of(port, link) == 302)
    finally:
        server.terminate()
        server.wait(60)
