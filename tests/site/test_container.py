"""What can be tried with no container engine: the compose file by Compose, and the Caddyfile by Caddy, on loopback."""

import contextlib
import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.parse import urlencode

import pytest

from bench.hosting import free_port
from games.engine import limits
from tests.processes import COMMAND, eventually

ROOT = Path(__file__).parents[2]
CONTAINERFILE = (ROOT / "Containerfile").read_text()
needs_tools = pytest.mark.skipif(
    not (shutil.which("docker-compose") and shutil.which("caddy")), reason="Needs docker-compose and caddy on the PATH."
)


def composed(folder, **settings):
    shutil.copy(ROOT / "compose.yaml", folder)
    (folder / ".env").write_text("".join(f"{name}='{value}'\n" for name, value in settings.items()))
    command = ["docker-compose", "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)


def test_an_image_is_given_all_that_the_wheel_is_built_from_and_nothing_else():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    rules = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    let_in = {rule.removeprefix("!") for rule in rules if rule.startswith("!")}
    assert rules[0] == "*"
    assert let_in == {*wheel["packages"], *wheel["force-include"], "LICENSE", "pyproject.toml", "uv.lock"}


def test_the_images_client_can_back_up_the_compose_files_database():
    client = re.search(r"postgresql-client-(\d+)", CONTAINERFILE)[1]
    server = re.search(r"library/postgres:(\d+)", (ROOT / "compose.yaml").read_text())[1]
    assert int(client) >= int(server)


@needs_tools
@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "missing"), [("NOMICSITE_DOMAIN", "POSTGRES_PASSWORD"), ("POSTGRES_PASSWORD", "NOMICSITE_DOMAIN")]
)
def test_compose_names_a_setting_that_is_missing(tmp_path, given, missing):
    done = composed(tmp_path, **{given: "localhost"})
    assert done.returncode != 0
    assert f"{missing} is missing a value: set it in .env" in done.stderr


@needs_tools
@pytest.mark.slow
@pytest.mark.process
def test_the_site_is_healthy_and_serves_https_through_caddy_with_the_compose_files_settings(tmp_path):
    plain, secure, port = free_port(), free_port(), free_port()
    host = f"localhost:{secure}"
    done = composed(tmp_path, NOMICSITE_DOMAIN=host, POSTGRES_PASSWORD="a/b@c#d", NOMICSITE_RATE_LIMITS="on")
    services = json.loads(done.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert services["site"]["environment"]["PGPASSWORD"] == services["database"]["environment"]["POSTGRES_PASSWORD"]

    on_loopback = {
        "DJANGO_SETTINGS_MODULE": "nomicsite.settings",
        "DATABASE_URL": "",
        "NOMICSITE_DATA_DIR": str(tmp_path / "data"),
        "NOMICSITE_TRUSTED_PROXIES": "127.0.0.1",
    }
    env = os.environ | services["site"]["environment"] | on_loopback
    # For `localhost`, Caddy is its own certificate authority, and calls no other.
    options = [
        "admin off",
        "skip_install_trust",
        "default_bind 127.0.0.1",
        f"http_port {plain}",
        f"https_port {secure}",
    ]
    site_block = (ROOT / "Caddyfile").read_text().replace("site:8000", f"127.0.0.1:{port}")
    (tmp_path / "Caddyfile").write_text("\n".join(["{", *options, "}", site_block]))
    proxy_env = services["proxy"]["environment"] | {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    _, *health_check = json.loads(re.search(r"HEALTHCHECK .* CMD (.*)", CONTAINERFILE)[1].replace("8000", str(port)))

    def is_healthy():
        return subprocess.run([sys.executable, *health_check], capture_output=True).returncode == 0

    def ask(path, form=None, *, to=secure, source="127.0.0.2", **headers):
        with contextlib.suppress(OSError), contextlib.closing(http.client.HTTPConnection(host)) as link:
            link.sock = socket.create_connection(("127.0.0.1", to), 60, (source, 0))
            if to == secure:
                link.sock = tls.wrap_socket(link.sock, server_hostname="localhost")
            sent = {"Content-Type": "application/x-www-form-urlencoded", "Origin": f"https://{host}", **headers}
            link.request("POST" if form else "GET", path, form and urlencode(form), sent)
            return link.getresponse()
        return None

    assert not is_healthy()
    servers = [
        subprocess.Popen([*COMMAND, "serve", "--only", "web", "--bind", f"127.0.0.1:{port}"], env=env),
        subprocess.Popen(["caddy", "run", "--config", tmp_path / "Caddyfile"], env=proxy_env),
    ]
    try:
        eventually(is_healthy)
        tls = ssl.create_default_context(cafile=eventually(lambda: next(tmp_path.rglob("root.crt"), None)))
        page = eventually(lambda: ask("/accounts/login/"))
        assert (page.status, "Secure" in page.headers["Set-Cookie"]) == (200, True)
        assert re.fullmatch(r"https://localhost(:\d+)?/inbox/", ask("/inbox/", to=plain).headers["Location"])

        cookie = page.headers["Set-Cookie"].split(";")[0]
        form = {"csrfmiddlewaretoken": cookie.split("=")[1], "username": ""}
        # Each visitor has a limit of their own, and does not share the proxy's.
        assert 429 in (ask("/accounts/signup/", form, Cookie=cookie).status for _ in range(100))
        assert ask("/accounts/signup/", form, source="127.0.0.3", Cookie=cookie).status == 200

        assert ask("/api/v1/nothing/", {"text": "a" * limits.REQUEST_BYTES}).status == 413
        assert ask("/inbox/?".ljust(limits.ADDRESS_CHARACTERS, "a")).status == 302
    finally:
        for server in servers:
            server.terminate()
            server.wait(60)
