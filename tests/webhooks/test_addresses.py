"""The guard, as a function of values and with a made-up resolver. Only the test's own server is ever called."""

import shutil
import socket
import ssl
import subprocess
from ipaddress import ip_network

import pytest

from games.webhooks import http_client
from games.webhooks.addresses import ForbiddenAddress, check_url, may_call, to_call

BARRED = """
    0.0.0.0 127.0.0.2 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 192.0.0.9 198.18.0.1 203.0.113.1 224.0.0.1
    240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff0e::1 2001:db8::1 ::ffff:10.0.0.1 ::10.0.0.1
    64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1
"""
PUBLIC = ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::93.184.216.34"]


def test_only_global_addresses_may_be_called():
    assert [address for address in BARRED.split() + PUBLIC if may_call(address, [])] == PUBLIC


def test_the_operator_can_allow_a_network_and_no_more():
    allowed = [ip_network("10.1.0.0/16")]
    assert [may_call(each, allowed) for each in ("10.1.2.3", "::ffff:10.1.2.3", "10.2.0.1")] == [True, True, False]


def test_a_name_gives_only_those_of_its_addresses_that_may_be_called():
    assert to_call("mixed.test", [], lambda _: ["10.0.0.1", PUBLIC[0], "::1"]) == [PUBLIC[0]]
    with pytest.raises(ForbiddenAddress, match=r"inside\.test is not a public address"):
        to_call("inside.test", [], lambda _: ["10.0.0.1"])


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        *((url, "whole address") for url in ("ftp://a.test/", "a.test", "http://", "http://a.test:99999", "http://[")),
        ("http://a..test/", "whole address"),
        ("https://me:word@a.test/", "name and password"),
        ("https://a.test/x\r\nHost: b", "%-codes"),
        ("http://[::ffff:10.0.0.1]/", "not a public address"),
    ],
)
def test_an_address_that_could_never_be_called_is_refused_at_once(url, cause):
    with pytest.raises(ValueError, match=cause):
        check_url(url, [])


def test_the_connection_goes_to_the_address_that_was_checked(receiver, settings):
    answers, host = [["127.0.0.1"]], f"hook.test:{receiver.server_port}"
    answer = http_client.post(f"http://{host}", {}, b"{}", settings.WEBHOOK_NETWORKS, lambda _: answers.pop())
    assert (answer.status, receiver.got[0][1]["Host"]) == (204, host)
    refused = http_client.post(f"http://{host}", {}, b"{}", [], lambda _: ["127.0.0.1"])
    assert (refused.status, "not a public address" in refused.fault, len(receiver.got)) == (None, True, 1)


def test_a_receiver_that_does_not_answer_is_cut_off(receiver, settings, monkeypatch):
    monkeypatch.setattr(http_client, "ANSWER_SECONDS", 0.05)
    receiver.free.clear()
    assert http_client.post(receiver.url, {}, b"{}", settings.WEBHOOK_NETWORKS).fault == "It did not answer in time."


def test_a_failure_is_told_in_our_own_words():
    def unknown(_):
        raise socket.gaierror

    allowed = [ip_network("127.0.0.1")]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://hook.test:{deaf.getsockname()[1]}/"
        check_url(url, [])
        assert http_client.post(url, {}, b"{}", allowed, unknown).fault == "Its name could not be looked up."
        assert (
            http_client.post(url, {}, b"{}", allowed, lambda _: ["127.0.0.1"] * 2).fault == "It refused the connection."
        )


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_a_certificate_must_be_trusted_and_be_for_the_name(receiver, settings, tmp_path, monkeypatch):
    asked = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert -subj /CN=hook.test"
    )
    command = ["openssl", *asked.split(), "-addext", "subjectAltName=DNS:hook.test"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    own = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    own.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    receiver.get_request = lambda: (own.wrap_socket(receiver.socket.accept()[0], server_side=True), ("127.0.0.1", 0))

    def call(host):
        url = f"https://{host}:{receiver.server_port}/"
        answer = http_client.post(url, {}, b"{}", settings.WEBHOOK_NETWORKS, lambda _: ["127.0.0.1"])
        return answer.status or answer.fault

    assert "certificate" in call("hook.test")
    monkeypatch.setattr(http_client, "_tls", lambda: ssl.create_default_context(cafile=tmp_path / "cert"))
    assert (call("hook.test"), "certificate" in call("other.test")) == (204, True)
