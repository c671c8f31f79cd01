"""An account is deleted while another request is under way. Only PostgreSQL lets the two overlap."""

import threading
from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.models.signals import pre_delete

from games.engine.models import Mandate, Member, Standing
from nomicsite.accounts.deletion import delete_account
from nomicsite.accounts.models import Token, User
from tests.factories import PASSWORD
from tests.table import Table, race

pytestmark = pytest.mark.django_db(transaction=True)
overlapping = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time.")
NEW_PASSWORD = {"oldpassword": PASSWORD} | dict.fromkeys(("password1", "password2"), "another example phrase")

# Who asks, the path under /api/v1/, and what is sent. Ada plays in the club, and has never been to the other game.
REQUESTS = {
    "joining": ("ada", "games/other/actions/join/", {}),
    "joining again": ("ada", "games/club/actions/join/", {}),
    "founding": ("ada", "games/", {"name": "Mine", "preset": "blank"}),
    "copying": ("ada", "games/club/copies/", {}),
    "a token": ("ada", "tokens/", {"name": "Mine"}),
    "a draft": ("ada", "games/other/drafts/", {"title": "Mine"}),
    "a webhook": ("ada", "games/club/webhooks/", {"url": "https://example.org/hook"}),
    "feeds": ("ada", "notices/feeds/renew/", {}),
    "a mention": ("bob", "games/club/actions/say/", {"text": "Hello, @ada."}),
    "a bot": ("bob", "games/other/actions/let-bot-act/", {"bot": "ada"}),
    "a keeper": ("keeper", "games/club/actions/name-keeper/", {"member": "ada"}),
}


@pytest.fixture
def club():
    Table("blank", practice=False, slug="other").join("bob")
    return Table("blank", practice=False, slug="club").join("ada", "bob")


def asking(club, what):
    who, path, data = REQUESTS[what]
    api = club[who].api
    api.raise_request_exception = False
    return lambda: api.post(f"/api/v1/{path}", data, format="json")


@contextmanager
def just_before_the_row_goes(request):
    """The request gets as far as it can once the deletion has listed what goes with the account."""
    answers = []
    thread = threading.Thread(target=lambda: answers.extend(race(request)))

    def let_it_in(**_):
        thread.start()
        while thread.is_alive() and not someone_waits_for_a_lock():
            thread.join(0.01)

    pre_delete.connect(let_it_in, sender=User)
    try:
        yield answers
    finally:
        pre_delete.disconnect(let_it_in, sender=User)
        thread.join()


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone() is not None


def check_nothing_is_left():
    assert not User.objects.filter(username="ada").exists()
    seats = Member.objects.filter(user=None, game__practice=False)
    assert not seats.filter(standing=Standing.MEMBER).exists()
    assert not seats.filter(keeper=True).exists()
    assert (Token.objects.count(), Mandate.objects.count()) == (0, 0)


@overlapping
@pytest.mark.parametrize("what", REQUESTS)
def test_a_request_at_the_last_moment_is_done_or_refused(club, what):
    with just_before_the_row_goes(asking(club, what)) as answers:
        delete_account(club.ada.caller.user)
    assert answers[0].status_code in (201, 400, 401, 403, 409), answers[0].text
    check_nothing_is_left()


@overlapping
@pytest.mark.parametrize("what", ["joining", "founding", "a mention"])
def test_a_request_at_the_same_moment_is_done_or_refused(club, what):
    ada = club.ada.caller.user
    answer, _ = race(asking(club, what), lambda: delete_account(ada))
    assert answer.status_code in (201, 401), answer.text
    check_nothing_is_left()


def test_a_request_that_signed_in_before_the_deletion_is_told_why_it_fails(club):
    join = asking(club, "joining")
    delete_account(club.ada.caller.user)
    answer = join()
    assert (answer.status_code, answer.json()["detail"]) == (401, "This account has been deleted, so nothing was done.")
    check_nothing_is_left()


@overlapping
def test_a_change_of_password_does_not_bring_the_account_back(club):
    browser = club.ada.client
    with just_before_the_row_goes(lambda: browser.post("/accounts/password/change/", NEW_PASSWORD)) as answers:
        delete_account(club.ada.caller.user)
    assert answers[0].status_code == 403
    check_nothing_is_left()


def test_a_session_that_is_saved_after_the_deletion_is_signed_out(club):
    browser = club.ada.client
    session = browser.session
    assert "_auth_user_id" in session
    delete_account(club.ada.caller.user)
    session.cycle_key()
    session.save()
    browser.cookies["sessionid"] = session.session_key
    assert browser.get("/manual/").wsgi_request.user.is_anonymous
