import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from nomicsite import env_file, environment, mail

SITE = "https://nomic.example.org"


def test_the_mail_server_is_read_from_the_environment(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://me%40example.org:p%2F+w@mail.example.org")
    assert mail.server(SITE) == mail.Server("smtp+tls", "mail.example.org", 587, "me@example.org", "p/+w")
    with pytest.raises(ImproperlyConfigured, match="needs NOMICSITE_URL"):
        mail.server("")
    for wrong in ("mail.example.org", "http://mail.example.org", "smtp://", "smtp://host:port"):
        monkeypatch.setenv("EMAIL_URL", wrong)
        with pytest.raises(ImproperlyConfigured, match="EMAIL_URL"):
            mail.server(SITE)
    monkeypatch.setenv("NOMICSITE_MAIL_FROM", "the clerk")
    with pytest.raises(ImproperlyConfigured, match="NOMICSITE_MAIL_FROM"):
        mail.sender("nomic.example.org")


@pytest.mark.parametrize(
    ("read", "value", "cause"),
    [
        (lambda name: environment.count(name, 1), "0", "a whole number from 1 to 999, and not '0'"),
        (lambda name: environment.choice(name, "open", "closed"), "ajar", "open or closed, and not 'ajar'"),
        (environment.networks, "10.0.0.0/8, mine", "'mine' does not appear"),
    ],
)
def test_a_bad_value_is_told_with_the_variables_name(monkeypatch, read, value, cause):
    monkeypatch.setenv("NOMICSITE_EXAMPLE", value)
    with pytest.raises(ImproperlyConfigured, match=f"NOMICSITE_EXAMPLE .*{cause}"):
        read("NOMICSITE_EXAMPLE")


def test_values_are_taken_as_they_are_written_and_lists_may_have_spaces(monkeypatch):
    monkeypatch.setenv("NOMICSITE_SECRET_KEY", "$HOME")
    monkeypatch.setenv("NOMICSITE_HOSTS", "a.example.org, b.example.org,")
    monkeypatch.setenv("NOMICSITE_SUB_GAMES", " bell , whistle")
    monkeypatch.setenv("NOMICSITE_DEBUG", "")
    settings = runpy.run_path(environment.__file__.replace("environment.py", "settings.py"))
    assert (settings["SECRET_KEY"], settings["DEBUG"]) == ("$HOME", False)
    assert settings["ALLOWED_HOSTS"][-2:] == ["a.example.org", "b.example.org"]
    assert settings["SUB_GAMES"][-2:] == ["bell", "whistle"]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("postgres://u:p$w@host/name?sslmode=require&connect_timeout=9", None),
        ("Nomicsite <clerk@example.org>", None),
        ("$HOME `date`; it's no.#1", None),
        ("'a # b'", "a # b"),
        ("", None),
        (r" 'a\b $c' ", r"a\b $c"),
        (r'"a \"b\" \n"', r'a "b" \n'),
        (r"a\\b", r"a\b"),
    ],
)
def test_a_file_of_settings_is_read_as_systemd_reads_it_and_not_as_a_shell_would(tmp_path, written, value):
    (tmp_path / "site.env").write_text(f"# A comment\r\n\n; Another\nNAME={written}\r\n")
    assert env_file.read(tmp_path / "site.env") == {"NAME": value or written}


@pytest.mark.parametrize("line", ["secret", "export NAME=secret", "NAME= 'secret", "NAME=secret\\", "NAME=secret\0"])
def test_a_line_that_cannot_be_read_is_named_and_not_shown(tmp_path, line):
    (tmp_path / "site.env").write_text(f"GOOD=1\n{line}\n")
    with pytest.raises(ImproperlyConfigured, match="Line 2 of") as raised:
        env_file.read(tmp_path / "site.env")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("value", ["secret  # checked", "secret\t#checked", "'secret' # checked", " # to do"])
def test_a_comment_after_a_value_does_not_become_part_of_it(tmp_path, value):
    (tmp_path / "site.env").write_text(f"NAME={value}\n")
    with pytest.raises(ImproperlyConfigured, match=r"Line 1 .* Put a comment on a line of its own") as raised:
        env_file.read(tmp_path / "site.env")
    assert "secret" not in str(raised.value)
