import pytest
from django.core.exceptions import ImproperlyConfigured

from nomicsite import environment, mail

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
