"""An upload and a practice copy are jobs. Nobody sees the game until it is whole, and one that is stopped leaves nothing."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from django_q.models import OrmQ

from games.archive.exports import file_text, reader, verification
from games.archive.exports.exporter import as_file, export
from games.engine import limits
from games.engine.deletion.deletion import delete_game
from games.engine.errors import DoorError
from games.engine.infra import tasks
from games.engine.jobs import kinds, pulse, steps, waiting
from games.engine.jobs.models import Job, SpooledValue
from games.engine.models import Game, Member, Post
from games.presets import imports
from tests.filling import Form
from tests.jobs.worker import work_to_the_end
from tests.table import Table

pytestmark = pytest.mark.usefixtures("long_work")


@pytest.fixture
def club(db):
    club = Table("blank", {"tracker.coins": {"start": 5, "transferable": True}}).join("ada", "bob")
    club.vote(club.ada.proposes(), yes=["bob"])
    club.ada.does("say", text="About proposal 1.", reply_to=club.game.last_post - 1)
    talk = club.game.last_post
    for _ in range(3):
        club.bob.does("say", text="Agreed.", reply_to=club.game.last_post)
    club.ada.does("edit-post", post=talk, text="On second thoughts.")
    club.ada.does("transfer", tracker="coins", to="bob", amount=1)
    return club


def upload(club, file=None):
    file = file or as_file(club.game, secrets=False)
    return club.ada.api.post("/api/v1/imports/", file, content_type="application/json")


def copy(club):
    return club.ada.api.post(f"/api/v1{club.url('copies/')}", {}, format="json")


def thread_of(game, last):
    posts = game.posts.filter(number__lte=last).order_by("number")
    filed = game.discussion_posts.filter(post__lte=last).order_by("pk").values_list("post", "topic", "author__name")
    return list(posts.values_list("hash", "author__name", "about", "edits", "edited_by")), list(filed)


def step_until_it_has_posts(club):
    job = Job.objects.latest("pk")
    while not Post.objects.exclude(game=club.game).exists():
        assert steps.take_a_step(job.pk)
    return job


def assert_nothing_is_left(club):
    assert list(Game.objects.all()) == [club.game]
    for table in (Post, Member):
        assert not table.objects.exclude(game=club.game).exists()
    assert not SpooledValue.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("ask", [upload, copy])
def test_it_is_unseen_until_it_is_whole_and_asking_again_gives_that_one_game(club, ask):
    assert ask(club).json()["job"] == ask(club).json()["job"]
    job, percents = Job.objects.get(), []
    while (job := Job.objects.get()).is_running:
        percents.append(job.percent)
        assert list(Member.objects.exclude(user=None).values_list("game", flat=True).distinct()) == [club.game.pk]
        for stand_in in Game.objects.exclude(pk=club.game.pk):
            assert club.ada.api.get(f"/api/v1/games/{stand_in.slug}/").status_code == 404
        steps.take_a_step(job.pk)
    assert percents == sorted(percents)
    assert len(set(percents)) > 5

    answer = ask(club)
    assert answer.status_code == 201
    arrived, last = Game.objects.get(slug=answer.json()["slug"]), club.game.last_post
    assert thread_of(arrived, last) == thread_of(club.game, last)
    assert verification.verify(export(arrived, secrets=True)).posts == last + 1
    work_to_the_end(job)
    assert (Game.objects.count(), SpooledValue.objects.count()) == (2, 0)
    # Once it has had its answer, the same request is a new one.
    assert ask(club).status_code == 503


@pytest.mark.slow
@pytest.mark.parametrize("ask", [upload, copy])
def test_a_step_that_is_cut_off_before_its_progress_is_saved_stores_nothing_twice(club, ask, monkeypatch):
    class Killed(BaseException):
        pass

    ask(club)
    job, keep, tried = Job.objects.get(), Job.keep, []

    def keep_at_the_second_try(job):
        if (point := [job.status, job.state.get("stage")]) not in tried:
            tried.append(point)
            raise Killed
        keep(job)

    monkeypatch.setattr(Job, "keep", keep_at_the_second_try)
    while Job.objects.get().is_running:
        try:
            steps.take_a_step(job.pk)
        except Killed:
            Job.objects.update(leased_until=job.started_at)
    arrived, last = Game.objects.get(pk=Job.objects.get().result["game"]), club.game.last_post
    assert len(tried) > 10
    assert thread_of(arrived, last) == thread_of(club.game, last)
    verification.verify(export(arrived, secrets=True))


@pytest.mark.parametrize("ask", [upload, copy])
def test_one_that_is_cancelled_leaves_nothing(club, ask):
    address = ask(club).json()["job"]
    job = step_until_it_has_posts(club)
    assert club.ada.api.delete(address).status_code == 204
    assert work_to_the_end(job).status == "cancelled"
    assert_nothing_is_left(club)


def test_a_cancelled_copy_can_be_asked_for_again_with_its_proposal(club):
    number = club.ada.proposes()
    page = club.ada.client.post(club.url("copies/"), {"proposal": number}).url
    kinds.cancel(Job.objects.get())
    work_to_the_end(Job.objects.get())
    form = Form(club.ada.client, page)
    assert "Try again" in form.page
    form.press()
    copied = Game.objects.get(pk=work_to_the_end(Job.objects.latest("pk")).result["game"])
    assert copied.proposals.get(number=number).status == "adopted"


def test_a_copy_that_took_long_has_the_same_welcome_once(club):
    browser = club.ada.client
    page = browser.post(club.url("copies/")).url
    work_to_the_end(Job.objects.get())
    assert browser.get(f"{page}?watch=none").status_code == 302
    assert browser.get(page, follow=True).text.count("This copy is yours to try things in.") == 1


def test_a_copy_whose_game_is_deleted_says_so_and_offers_no_second_try(club):
    browser = club.ada.client
    page = browser.post(club.url("copies/")).url
    delete_game(club.row.pk)
    shown = browser.get(page).text
    assert "This game has been deleted." in shown
    assert "Try again" not in shown
    assert "is as it was" not in shown
    with pytest.raises(DoorError) as raised:
        waiting.outcome_of(Job.objects.get(kind="copy"), in_browser=False)
    assert raised.value.status == 404


def test_a_finished_copy_is_still_reached_from_its_page_once_its_game_is_deleted(club):
    browser = club.ada.client
    page = browser.post(club.url("copies/")).url
    done = work_to_the_end(Job.objects.get())
    delete_game(club.row.pk)
    assert browser.get(page).url == done.leads_to


@pytest.mark.parametrize("ask", [upload, copy])
def test_the_sweep_removes_what_a_deleted_job_had_stored(club, ask):
    ask(club)
    job = step_until_it_has_posts(club)
    tasks.sweep()
    assert Game.objects.count() == 2
    job.delete()
    tasks.sweep()
    assert_nothing_is_left(club)


def test_a_copy_is_of_the_moment_when_it_began(club):
    copy(club)
    last, job = club.game.last_post, step_until_it_has_posts(club)
    club.bob.does("transfer", tracker="coins", to="ada", amount=3)
    club.keeper.does("hide", post=last - 2, reason="Rude.")
    arrived = Table.of(Game.objects.get(pk=work_to_the_end(job).result["game"]).slug, "ada")
    assert arrived.read("scores/") == {"ada": {"coins": 4}, "bob": {"coins": 6}}
    assert verification.verify(export(arrived.game, secrets=True)).posts == last + 1


@pytest.mark.slow
def test_a_fault_late_in_a_file_is_shown_on_the_jobs_page_and_nothing_is_left(club, tables_stated_anew):
    made = export(club.game, secrets=False)
    made["sections"]["clock"]["dues"][0]["page"] = ["nowhere"]
    made["checksum"] = verification.checksum(made)
    file = SimpleUploadedFile("game.json", json.dumps(made).encode())
    page = club.ada.client.post("/games/import/", {"file": file}).url
    work_to_the_end(Job.objects.get())
    shown = club.ada.client.get(page).text
    assert "leads to no page" in shown
    assert re.search(r'href="/games/import/"[^>]*>Try again', shown)
    assert Client().get(page).status_code == 404
    assert_nothing_is_left(club)


def test_a_reason_that_quotes_what_cannot_be_stored_is_still_given(club):
    made = export(club.game, secrets=False)
    holdings = made["sections"]["ledger"]["holdings"]
    holdings.append(holdings[0] | {"tracker": "a\0"})
    upload(club, json.dumps(made | {"checksum": verification.checksum(made)}))
    assert "a\N{REPLACEMENT CHARACTER} is not as its ledger" in work_to_the_end(Job.objects.get()).error["detail"]


def test_a_long_check_keeps_its_lease_and_stops_when_it_is_cancelled(club, monkeypatch, time_machine):
    monkeypatch.setattr(pulse, "BEAT_SECONDS", 0)
    monkeypatch.setattr(reader, "PAGE_CHARACTERS", 1)
    upload(club)
    job, leases_left = Job.objects.get(), []
    assert OrmQ.objects.latest("pk").task["timeout"] == imports.BUSY_MACHINE_SECONDS

    def check_slowly(post):
        leases_left.append(Job.objects.get().leased_until - timezone.now())
        time_machine.shift(kinds.LEASE * 0.75)
        if post["number"] == 3:
            kinds.cancel(job)

    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(verification, "_check_words", check_slowly)
    assert work_to_the_end(job).status == "cancelled"
    assert leases_left == [kinds.LEASE] * 3
    assert_nothing_is_left(club)


def test_a_file_that_takes_too_long_to_check_is_refused(club, monkeypatch):
    monkeypatch.setattr(pulse, "MOST_WORK_SECONDS", -1)
    upload(club)
    assert "too long to check" in work_to_the_end(Job.objects.get()).error["detail"]


def test_an_account_brings_in_one_game_at_a_time(club):
    upload(club)
    club.ada.does("say", text="So that the file is another.")
    second = upload(club)
    assert (second.status_code, second.json()["code"], second["Retry-After"]) == (429, "already_working", "2")


def test_an_upload_that_the_site_was_killed_in_taking_fails_and_says_so(club, monkeypatch):
    monkeypatch.setattr(imports, "_receive", lambda *_: None)
    upload(club)
    assert "Send it again" in work_to_the_end(Job.objects.get()).error["detail"]


def test_a_file_that_cannot_be_unpacked_is_refused_at_once_and_holds_up_no_other(club):
    assert "gzip file is damaged" in upload(club, b"\x1f\x8b" + b"\xff" * 50).json()["errors"]["file"][0]
    assert upload(club).json()["code"] == "still_working"


def test_only_a_few_large_files_are_taken_in_a_day(club, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(file_text, "CHUNK_CHARACTERS", 1000)
    monkeypatch.setattr(limits, "LARGE_IMPORT_BYTES", 1000)
    for _ in range(imports.LARGE_IMPORTS.most):
        club.ada.api.delete(upload(club, b" " * 2001).json()["job"])
    assert "10 large imports a day" in upload(club, b" " * 2001).json()["detail"]
    assert upload(club, b" " * 1000).json()["code"] == "still_working"
