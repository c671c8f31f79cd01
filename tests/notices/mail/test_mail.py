import re
import socket
import threading
from collections import Counter
from datetime import timedelta

import pytest
from django.core.mail.backends.smtp import EmailBackend
from django.test import Client
from django.utils.module_loading import import_string
from django_q.models import OrmQ

from games.notices.mail import mail_text, mailer, smtp_replies, wake_mailer
from games.notices.models import MailLock, Notice, QueuedMail
from nomicsite.accounts.models import User
from tests.notices.club import SITE, Club, give_address, run_the_queue, told, work
from tests.table import Table, race


@pytest.fixture
def club(club, smtp):
    give_address(club.bob)
    return club


def test_a_due_is_mailed_at_once_to_confirmed_addresses_only(club, smtp):
    give_address(club.cy, verified=False)
    User.objects.filter(username="bob").update(time_zone="Asia/Tokyo")
    club.ada.proposes()
    assert smtp.received == []
    run_the_queue()
    (mail,) = smtp.take()
    assert (mail.recipients, mail["Subject"]) == (["bob@example.org"], "[A test] Vote on proposal 1")
    assert f"By Friday 7 March, 21:00 JST.\n{SITE}{club.url('proposals/1/')}\n" in mail.text
    club.wait(days=3)
    assert [mail["Subject"] for mail in smtp.take()] == ["[A test] Reminder: Vote on proposal 1"]


def test_a_mention_is_mailed_at_once_and_the_next_minutes_talk_together(club, smtp):
    def says(name, text):
        club.says(name, text)
        run_the_queue()
        return [mail["Subject"] for mail in smtp.take()]

    assert says("ada", "@bob hello") == ["[A test] ada mentioned you"]
    assert says("ada", "@bob one") == says("cy", "@bob *two*") == []
    club.wait(seconds=59)
    assert smtp.take() == []
    club.wait(seconds=1)
    (mail,) = smtp.take()
    assert mail["Subject"] == "[A test] ada mentioned you, and 1 more notice"
    assert re.findall("^> .*", mail.text, re.MULTILINE) == ["> @bob one", "> @bob two"]
    club.ada.proposes()
    assert says("ada", "Nobody in particular.") == ["[A test] Vote on proposal 1"]


def test_a_post_that_mentions_nobody_queues_nothing(club):
    run_the_queue()
    club.says("ada", "Write to me @ home.")
    assert not OrmQ.objects.exists()


@pytest.mark.slow
def test_the_daily_mail_comes_at_seven_in_the_readers_zone_with_all_that_is_due(club, smtp):
    User.objects.filter(username="bob").update(time_zone="America/New_York")
    assert club.bob.api.put("/api/v1/notices/mail/", {"mail": "daily"}, "json").json()["mail"] == "daily"
    club.ada.proposes()
    club.wait(days=1, seconds=-1)
    assert smtp.take() == []
    club.wait(seconds=1)
    assert len(smtp.take()) == 1
    club.says("ada", "@bob well?")
    club.wait(hours=23)
    assert smtp.take() == []
    club.wait(hours=1)
    (mail,) = smtp.take()
    assert "Also due from you:\n\nVote on proposal 1 (A test)" in mail.text


@pytest.mark.slow
def test_one_click_stops_the_mail_and_following_the_link_does_not(club, smtp):
    club.ada.proposes()
    work()
    (mail,) = smtp.take()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    # As it was sent: a mail program does not decode this header.
    path = re.fullmatch(rf"<{SITE}(\S+)>", dict(mail.raw_items())["List-Unsubscribe"].strip())[1]
    program = Client(enforce_csrf_checks=True)
    assert "Stop the mail?" in program.get(path).text
    assert program.post(f"{path[:-2]}/").status_code == 404
    assert club.bob.api.get("/api/v1/notices/mail/").json()["mail"] == "at_once"
    assert program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    club.ada.proposes()
    work()
    assert len(told(club.bob)) == 2
    club.bob.client.post("/inbox/settings/", {"mail": "at_once"})
    club.ada.proposes()
    work()
    assert [mail["Subject"] for mail in smtp.take()] == ["[A test] Vote on proposal 3"]


@pytest.mark.parametrize("meanwhile", ["read", "done", "banned", "hidden"])
def test_a_mail_goes_by_how_things_stand_when_it_is_sent(club, smtp, meanwhile):
    if meanwhile == "hidden":
        club.keeper.does("hide", post=club.says("ada", "@bob is a goose"), reason="Abuse.")
    else:
        club.ada.proposes()
    if meanwhile == "read":
        club.bob.client.get("/inbox/")
    elif meanwhile == "done":
        club.vote(1, yes=["bob"])
    elif meanwhile == "banned":
        club.says("ada", "@bob goodbye")
        club.keeper.does("ban", member="bob", reason="Abuse.")
    work()
    assert smtp.take() == []


def test_a_practice_game_sends_none(club, smtp):
    give_address(club.keeper)
    practice = Table("blank").join("keeper", "ada")
    practice.ada.proposes(text="@keeper, look")
    club.wait(days=2, hours=20)
    assert smtp.take() == []


@pytest.mark.parametrize(
    "name",
    ["=?utf-8?q?a=0D=0ABcc:_x@example.org?=", "=?utf-8?q?=C3=BC?= Ü " * 9, "Ünï 🐦 <b>&" * 18, "a\u2028Bcc: x\x85\x1b"],
)
def test_a_games_name_stays_text_in_a_mail(club, smtp, name):
    type(club.row).objects.update(name=name)
    club.says("ada", "@bob " + "é" * 2000 + "\n.\nBcc: x@example.org")
    work()
    (mail,) = smtp.take()
    assert mail["Subject"].split() == f"[{name.replace(chr(27), ' ')}] ada mentioned you".split()
    assert (mail.recipients, mail["Bcc"], mail.get_content_type()) == (["bob@example.org"], None, "text/plain")


def test_play_goes_on_while_the_server_is_down_and_the_mail_follows(club, smtp):
    smtp.stop()
    club.ada.proposes(title="First")
    club.wait(days=3)
    club.vote(1, yes=["cy"])
    club.ada.proposes(title="Second")
    club.wait(days=1)
    assert told(club.ada, "outcome") == ["Your proposal 1 is adopted"]
    smtp.start()
    club.wait(minutes=1)
    club.wait(minutes=1)
    assert [mail["Subject"] for mail in smtp.take()] == ["[A test] Vote on proposal 2"]


@pytest.mark.slow
def test_a_server_that_hangs_is_left_alone_for_a_minute(club, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.05
        for _ in range(3):
            club.ada.proposes()
            club.wait(seconds=10)
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "later"), [("450 Try later", 1), ("550 No such mailbox", 0), ("554 5.7.1 Relay access denied", 1)]
)
def test_a_refused_address_holds_up_no_other(club, smtp, answer, later):
    give_address(club.cy)
    smtp.refusals["bob@example.org"] = answer
    club.ada.proposes()
    work()
    assert [mail["To"] for mail in smtp.take()] == ["cy@example.org"]
    smtp.refusals.clear()
    club.wait(minutes=1)
    assert [mail["To"] for mail in smtp.take()] == ["bob@example.org"] * later


@pytest.mark.parametrize(
    ("reply", "final"),
    [
        ("550 5.1.1 <bob@example.org>: Recipient address rejected: User unknown in relay recipient table", True),
        ("550 5.2.1 This account is disabled", True),
        ("550 Unrouteable address", True),
        ("550 <sender@example.org> user unknown", True),
        ("450 4.1.1 User unknown", False),
        ("554 5.7.1 <bob@example.org>: Relay access denied", False),
        ("550 relay not permitted", False),
        ("530 5.7.0 Authentication required", False),
        ("550 5.1.0 <clerk@example.org>: Sender address rejected: User unknown", False),
        ("553 5.1.8 Domain of sender address does not exist", False),
        ("550 5.4.5 Daily user sending limit exceeded", False),
        ("552 5.2.2 Mailbox full", False),
        ("554 Transaction failed", False),
    ],
)
def test_a_refusal_is_final_only_if_it_is_about_the_address(reply, final):
    assert smtp_replies.address_is_bad(int(reply[:3]), reply[4:]) is final


@pytest.mark.slow
def test_mail_outlasts_a_spent_quota_and_is_tried_ever_less_often(club, smtp, caplog):
    smtp.on_receipt = lambda: "550 5.4.5 Daily user sending limit exceeded"
    wake_mailer.queue_mail("eve@example.org", "A link", "Follow it.")
    club.ada.proposes()
    club.wait(hours=8)
    assert "which is kept" in caplog.text
    smtp.on_receipt = lambda: None
    smtp.take()
    club.wait(minutes=29)
    assert smtp.take() == []
    club.wait(minutes=1)
    assert [mail["To"] for mail in smtp.take()] == ["eve@example.org", "bob@example.org"]


@pytest.mark.parametrize(("reply", "kept"), [("552 5.3.4 Message too big", False), ("554 5.7.1 Blocked", True)])
def test_a_refused_message_is_dropped_at_once_or_after_three_days(club, smtp, caplog, reply, kept):
    smtp.on_receipt = lambda: reply
    wake_mailer.queue_mail("eve@example.org", "A link", "Follow it.")
    work()
    assert QueuedMail.objects.exists() is kept
    club.wait(days=3, seconds=1)
    assert (QueuedMail.objects.exists(), "was given up" in caplog.text) == (False, kept)


def test_a_mail_that_cannot_be_written_holds_up_no_other(club, smtp, monkeypatch):
    give_address(club.cy)
    write = mail_text.of_notices
    monkeypatch.setattr(
        mail_text, "of_notices", lambda user, *more: 1 / 0 if user.username == "bob" else write(user, *more)
    )
    club.ada.proposes()
    work()
    assert [mail["To"] for mail in smtp.take()] == ["cy@example.org"]


def test_a_second_try_has_the_same_message_id(club, smtp):
    smtp.on_receipt = lambda: "451 Try later" if len(smtp.received) == 1 else None
    club.ada.proposes()
    work()
    first, second = smtp.take()
    assert first["Message-ID"] == second["Message-ID"]


def test_workers_that_race_send_each_mail_once(transactional_db, clock, smtp):
    club = Club.blank(clock)
    give_address(club.bob)
    give_address(club.cy)
    club.ada.proposes()
    race(*[mailer.send] * 4)
    assert sorted(mail["To"] for mail in smtp.take()) == ["bob@example.org", "cy@example.org"]


class Killed(BaseException):
    pass


@pytest.mark.slow
@pytest.mark.parametrize("copies", [1, 2], ids=["before the server has it", "after"])
def test_a_killed_worker_loses_no_mail_and_a_repeat_can_be_told_by_its_id(club, smtp, monkeypatch, copies):
    send = EmailBackend.send_messages

    def dies(server, mails):
        if copies == 2:
            send(server, mails)
        raise Killed

    def killed():
        with monkeypatch.context() as patch:
            patch.setattr(EmailBackend, "send_messages", dies)
            with pytest.raises(Killed):
                mailer.send()

    club.ada.proposes()
    killed()
    club.says("ada", "@bob meanwhile")
    club.wait(minutes=1)
    wake_mailer.queue_mail("eve@example.org", "A link", "Follow it.")
    killed()
    club.wait(minutes=1)
    assert list(Counter((mail["Message-ID"], mail.text) for mail in smtp.received).values()) == [copies, 1, copies]
    assert len({mail["Message-ID"] for mail in smtp.received}) == 3


def test_a_worker_that_stalled_past_its_hold_sends_nothing_more(club, smtp, monkeypatch):
    write = mail_text.of_notices

    def stalls(*parts):
        monkeypatch.undo()
        club.wait(minutes=1)
        return write(*parts)

    monkeypatch.setattr(mail_text, "of_notices", stalls)
    club.ada.proposes()
    mailer.send()
    assert len(smtp.take()) == 1


def test_a_mail_is_cut_off_before_the_hold_runs_out(club, smtp, monkeypatch):
    monkeypatch.setattr(mailer, "HAND_OVER_SECONDS", 0.05)
    free = threading.Event()
    smtp.on_receipt = lambda: free.wait(5) and None
    club.ada.proposes()
    mailer.send()
    free.set()
    assert Notice.objects.filter(to_mail=True).count() == 1


def test_a_server_that_hangs_keeps_no_worker_waiting(transactional_db, smtp):
    free = threading.Event()
    smtp.on_receipt = lambda: free.wait(10) and None
    wake_mailer.queue_mail("eve@example.org", "A link", "Follow it.")
    import_string(OrmQ.objects.get().func())()
    (thread,) = [each for each in threading.enumerate() if each.name == "mail"]
    assert QueuedMail.objects.exists()
    free.set()
    thread.join()
    assert (len(smtp.take()), QueuedMail.objects.exists()) == (1, False)


def test_the_postbag_of_a_worker_that_died_is_taken_up(club, smtp):
    MailLock.objects.create(pk=1, held_until=club.game.now() + timedelta(minutes=1))
    club.ada.proposes()
    club.wait(seconds=59)
    assert smtp.take() == []
    club.wait(seconds=1)
    assert len(smtp.take()) == 1
