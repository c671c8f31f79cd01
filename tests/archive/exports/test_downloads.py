"""A long game's download is made by a job, from one moment of the game."""

import json
from contextlib import closing

import pytest
from django.test import Client

from games.archive.exports import downloads, verification
from games.archive.exports.exporter import as_file
from games.engine.jobs import steps
from games.engine.jobs.models import Job, SpooledValue
from tests.changes import enact, replace
from tests.jobs.worker import work_to_the_end
from tests.table import Table, day

BROWSER = {"Accept": "text/html,*/*;q=0.8"}
SETTINGS = {
    "proposals.secret_ballots": True,
    "tracker.motto": {"type": "text", "open": True},
    "tracker.coins": {"start": 5, "transferable": True},
}

pytestmark = pytest.mark.usefixtures("long_work")


@pytest.fixture
def club(db):
    return Table("blank", SETTINGS).join("ada", "bob")


def asked(club):
    return Client().get(f"/api/v1{club.url('export/')}")


def made(club):
    assert asked(club).status_code == 503
    return work_to_the_end(Job.objects.latest("pk"))


def test_strangers_share_one_job_and_are_told_when_to_ask_again(club):
    first, second = asked(club), asked(club)
    assert (first.status_code, first["Retry-After"], first.json()["code"]) == (503, "2", "still_working")
    assert first.json()["job"] == second.json()["job"]
    work_to_the_end(Job.objects.get())
    for download in (asked(club), Client().get(club.url("export/"), headers=BROWSER)):
        assert download.getvalue().decode() == as_file(club.game, secrets=False)
    assert Job.objects.count() == 1


def test_only_a_browser_is_sent_to_the_progress_page(club):
    assert Client().get(club.url("export/"), headers=BROWSER).url == Job.objects.get().get_absolute_url()
    program = Client().get(club.url("export/"), headers={"Accept": "*/*"})
    assert (program.status_code, program["Retry-After"]) == (503, "2")


@pytest.mark.slow
def test_it_is_the_game_as_it_was_when_the_job_began_whatever_is_played_meanwhile(club):
    club.vote(club.ada.proposes(enact(text="Herons stand.")), yes=["ada", "bob"])
    club.wait(days=3)
    club.vote(club.ada.proposes(replace("2", "stand", "fly")), yes=["ada", "bob"])
    box = club.ada.does("open-box", title="Bids", closes_at=day(4).isoformat())["number"]
    club.bob.does("seal", box=box, text="Nine florins")
    club.ada.does("transfer", tracker="coins", to="bob", amount=1)
    club.ada.does("roll", dice="1d6", reason="For luck.")
    club.ada.does("say", text="To be hidden.")
    talk, before = club.game.last_post, as_file(club.game, secrets=False)
    asked(club)
    job = Job.objects.get()
    steps.take_a_step(job.pk)

    club.ada.does("edit-post", post=talk, text="To be edited.")
    club.keeper.does("hide", post=talk, reason="Rude.")
    club.bob.does("transfer", tracker="coins", to="ada", amount=2)
    club.wait(days=3)
    club.bob.does("resign")
    assert "florins" in as_file(club.game, secrets=False)

    job = work_to_the_end(job)
    with closing(downloads.File(job)) as file:
        assert "".join(file) == before


def test_a_program_is_never_given_a_file_that_lacks_a_post_and_the_older_file_goes(club):
    older = made(club)
    club.ada.does("say", text="One more thing.")
    made(club)
    assert verification.verify(json.loads(asked(club).getvalue())).posts == club.game.last_post
    work_to_the_end(older)
    assert not SpooledValue.objects.filter(job=older).exists()


def test_the_progress_pages_link_gives_the_file_that_was_made_until_a_post_is_hidden(club):
    club.ada.does("say", text="Poppycock")
    rude = club.game.last_post
    link = made(club).leads_to
    club.ada.does("say", text="One more thing.")
    assert verification.verify(json.loads(Client().get(link, headers=BROWSER).getvalue())).posts == rude
    club.keeper.does("hide", post=rude, reason="Rude.")
    assert Client().get(link, headers=BROWSER).status_code == 503


def test_a_slow_reader_needs_no_database_and_outlasts_the_job(club, django_assert_num_queries):
    job = made(club)
    download, expected = asked(club), as_file(club.game, secrets=False)
    job.delete()
    with django_assert_num_queries(0):
        assert download.getvalue().decode() == expected


def test_a_file_that_has_gone_is_made_again(club):
    made(club)
    SpooledValue.objects.all().delete()
    made(club)
    assert asked(club).status_code == 200


def test_a_keeper_can_cancel_it_and_nothing_is_left(club):
    address = asked(club).json()["job"]
    job = Job.objects.get()
    for _ in range(3):
        steps.take_a_step(job.pk)
    assert SpooledValue.objects.exists()
    assert club.keeper.api.delete(address).status_code == 204
    assert (work_to_the_end(job).status, SpooledValue.objects.count()) == ("cancelled", 0)
