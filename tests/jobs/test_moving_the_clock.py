from zoneinfo import ZoneInfo

import pytest

from games.engine import limits
from games.engine.jobs import steps
from games.engine.jobs.models import Job
from games.engine.models import Game
from nomicsite.accounts.models import User
from tests.jobs.worker import work_to_the_end
from tests.proposals.schedules.ballots import everywhere, voted_on, with_rules
from tests.table import Table, day


def move(table, days, **headers):
    path = f"/api/v1{table.url('actions/advance-clock/')}"
    return table.keeper.api.post(path, {"to": day(days).isoformat()}, format="json", headers=headers)


def test_a_short_move_needs_no_job(table, monkeypatch):
    monkeypatch.setattr("games.engine.time.overdue.WORK_SECONDS", 60)
    assert move(table, 8).status_code == 201
    assert not Job.objects.exists()


def test_a_long_move_has_the_answer_that_a_short_one_has(table, monkeypatch):
    monkeypatch.setattr("games.engine.time.overdue.WORK_SECONDS", 0)
    answer = move(table, 50, **{"Idempotency-Key": "once"})
    assert (answer.status_code, answer.json()["post"]["action"]) == (201, "advance-clock")
    assert (table.game.now(), table.status("ada"), Job.objects.get().status) == (day(50), "inactive", "done")
    assert move(table, 50, **{"Idempotency-Key": "once"}).json() == answer.json()


def test_pressing_again_begins_nothing_new(table, impatient):
    first, same, other = move(table, 50), move(table, 50), move(table, 60)
    assert [answer.status_code for answer in (first, same, other)] == [503, 503, 429]
    assert other["Retry-After"]
    assert first.json()["job"] == same.json()["job"] == other.json()["job"]

    work_to_the_end(Job.objects.get())
    assert table.game.now() == day(50)
    assert table.game.posts.filter(action="advance-clock", at__gt=day(0)).count() == 1


def test_a_browser_is_sent_to_the_progress_and_then_to_the_post(table, impatient):
    browser = table.keeper.client
    sent = browser.post(table.row.url("action", "advance-clock"), {"to": day(50).isoformat()})
    job = Job.objects.get()
    assert sent.url == job.get_absolute_url()
    assert "<progress" in browser.get(sent.url).text
    assert job.get_absolute_url() in browser.get("/").text

    work_to_the_end(job)
    assert browser.get(sent.url).url == f"{table.url()}#post-{table.game.last_post}"
    assert job.get_absolute_url() not in browser.get("/").text


def test_a_cancelled_move_leaves_the_clock_at_the_last_deadline(table, impatient):
    address = move(table, 50).json()["job"]
    job = Job.objects.get()
    steps.take_a_step(job.pk)
    reached = table.game.now()
    assert table.keeper.api.delete(address).status_code == 204
    assert work_to_the_end(job).status == "cancelled"
    assert day(0) < table.game.now() == reached < day(50)


@pytest.mark.parametrize("path", ["/api/v1/jobs/{}/", "/jobs/{}/"])
def test_nobody_sees_the_job_of_a_game_that_they_cannot_read(table, impatient, client, path):
    Game.objects.update(visibility="private")
    move(table, 50)
    assert client.get(path.format(Job.objects.get().key)).status_code == 404


def test_a_reader_between_deadlines_of_one_instant_is_told_of_the_move(db, impatient):
    table = Table("blank", {"members.inactive_after": "P10D"}).join("ada", "bob", "cy", "dee")
    address = move(table, 50).json()["job"]
    assert table.ada.api.get(f"/api/v1{table.url()}").json()["job"] == address
    assert Job.objects.count() == 1


def test_the_pages_give_the_readers_own_time_and_say_where_a_cancelled_move_leaves_the_clock(table, impatient):
    User.objects.update(time_zone="Asia/Tokyo")
    move(table, 50)
    job, browser = Job.objects.get(), table.keeper.client
    in_tokyo = day(50).astimezone(ZoneInfo("Asia/Tokyo"))
    for address in (job.get_absolute_url(), "/"):
        assert f"{in_tokyo:%H:%M}</time>" in browser.get(address).text.partition("Moving the clock")[2]
    cancelled = browser.post(f"{job.get_absolute_url()}cancel/", follow=True).text
    assert "The clock stays at the last deadline that was settled." in cancelled


def test_an_open_front_page_drops_a_job_that_ends_with_no_post(table, impatient):
    address, browser = move(table, 50).json()["job"], table.keeper.client
    key = browser.get("/").context["watch"]
    table.keeper.api.delete(address)
    polled = browser.get(f"/?watch={key}")
    assert polled.status_code == 200
    assert "Under way" not in polled.text


def test_a_press_between_deadlines_of_one_instant_leads_to_the_move_and_a_draft_is_kept(db, impatient):
    table = Table("blank", {"members.inactive_after": "P10D"}).join("ada", "bob", "cy", "dee")
    move(table, 50)
    browser, to = table.keeper.client, day(60).isoformat(timespec="microseconds")
    pressed = browser.post(table.url("actions/advance-clock/"), {"to": to}, follow=True)
    assert pressed.redirect_chain == [(Job.objects.get().get_absolute_url(), 302)]
    assert "nothing new was begun" in pressed.text

    draft = "A thought that took some time to write down."
    said = browser.post(table.url("actions/say/"), {"text": draft, "to": to})
    assert (said.status_code, said.context["drafts"]) == (503, [draft])


def progress_to_the_end():
    seen = []
    while steps.take_a_step(Job.objects.get().pk):
        seen.append(Job.objects.values_list("percent", "doing").get())
    return seen


def test_the_bar_of_a_move_that_will_stop_early_counts_its_deadlines(db, impatient, monkeypatch):
    monkeypatch.setattr(limits, "DEADLINES_PER_ADVANCE", 4)
    table = Table("blank", {"proposals.schedule": "turns", "proposals.turn_period": "PT5M"}).join("ada", "bob")
    move(table, 50)
    assert [percent for percent, _ in progress_to_the_end()] == [50, 75]


@pytest.mark.slow
def test_the_bar_moves_through_a_long_ballot_and_names_it(db, request):
    table = with_rules({})
    for old, new in (("Red", "Blue"), ("hats", "caps"), ("worn", "borne"), ("day", "night")):
        table.ada.proposes(everywhere(old, new))
    voted_on(table)
    request.getfixturevalue("impatient")
    move(table, 14)
    words = 'It is settling "The ballot of week 2 is counted and carried out".'
    percents = [percent for percent, doing in progress_to_the_end() if doing.endswith(words)]
    assert percents == sorted(percents)
    assert {25, 50, 75} <= set(percents)
