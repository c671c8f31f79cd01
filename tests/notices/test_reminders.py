from datetime import timedelta

import pytest

from games.engine.models import Due
from games.notices import tasks
from games.notices.models import Notice, NotifiedDue
from tests.notices.club import Club, notices, run_the_queue, told
from tests.table import day

VOTE = "Vote on proposal 1"


def test_a_new_due_is_a_notice_to_all_who_owe_it_but_the_actor(club):
    club.ada.proposes()
    assert [told(club[name]) for name in ("ada", "bob", "cy", "keeper")] == [[], [VOTE], [VOTE], []]
    assert notices(club.bob)[0]["due"]["until"] == "2031-03-07T12:00:00Z"
    club.vote(1, yes=["bob"])
    assert notices(club.bob)[0]["due"] is None
    assert "no longer due" in club.bob.client.get("/inbox/").text


def test_a_reminder_comes_once_with_a_quarter_left_to_those_who_still_owe(club):
    club.vote(club.ada.proposes(), yes=["bob"])
    club.wait(days=3, seconds=-1)
    assert told(club.cy, "reminder") == []
    club.clock.shift(timedelta(seconds=1))
    run_the_queue()
    assert [told(club[name], "reminder") for name in ("ada", "bob", "cy")] == [[VOTE], [], [VOTE]]
    club.wait(hours=1)
    tasks.remind(club.row.pk)
    assert told(club.cy, "reminder") == [VOTE]


def test_a_pause_holds_a_reminder_back_by_its_length(club):
    club.ada.proposes()
    club.wait(days=2)
    club.keeper.does("pause")
    club.wait(days=1, hours=12)
    assert told(club.cy, "reminder") == []
    club.wait(days=8, hours=12)
    club.keeper.does("resume")
    club.wait(days=1, seconds=-1)
    assert told(club.cy, "reminder") == []
    club.wait(seconds=1)
    assert told(club.cy) == [VOTE, VOTE]


def test_a_deadline_that_is_moved_gets_a_new_reminder(club):
    club.ada.proposes()
    club.wait(days=3)
    club.keeper.does("move-deadline", deadline="vote-closes:1", to=day(8).isoformat(), reason="A holiday.")
    club.wait(days=3, seconds=-1)
    assert told(club.cy, "reminder") == [VOTE]
    club.wait(seconds=1)
    assert told(club.cy, "reminder") == [VOTE, VOTE]


def test_a_worker_that_comes_too_late_reminds_of_nothing_and_tidies_up(club):
    club.ada.proposes()
    club.wait(days=4)
    assert told(club.cy, "reminder") == []
    assert not NotifiedDue.objects.exists()
    club.wait(days=181)
    assert not Notice.objects.exists()


def test_any_features_due_is_told_once_however_it_arrives(club):
    def set_again():
        Due.objects.all().delete()
        asked = {"kind": "ringing", "subject": "", "label": "Ring the bell", "page": ["thread"], "until": day(1)}
        Due.objects.create(game=club.row, member=club.game.members.named("bob").get(), since=club.game.now(), **asked)
        club.wait(minutes=1)

    set_again()
    set_again()
    assert [(each["headline"], each["due"]["kind"]) for each in notices(club.bob)] == [("Ring the bell", "ringing")]
    assert told(club.ada) == []


@pytest.mark.slow
def test_a_member_barred_from_posting_is_told_and_reminded_once_the_bar_lifts(db, clock):
    rounds = Club(clock, "aptomic", {"game.start_delay": "1 minute"}).join("judy")
    rounds.wait(minutes=1)
    rounds.join("ada", "bob")

    def asked(kind):
        return [headline for headline in told(rounds.ada, kind) if "eligible" in headline]

    at_first = len(asked("due"))
    rounds.wait(days=1)
    rounds.judged("ada")
    rounds.wait(days=5, hours=12)
    assert (len(asked("due")), asked("reminder")) == (at_first, [])
    rounds.judged("bob")
    assert len(asked("due")) == at_first + 1
    rounds.wait(days=1, hours=6)
    assert asked("reminder") == ["Post a valid fantasy rule to stay eligible"]
