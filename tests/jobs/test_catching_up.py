"""A game that is far behind holds up only its own pages, and can always be paused."""

import pytest

from games.engine.errors import CatchingUp
from games.engine.infra import tasks
from games.engine.jobs import steps
from games.engine.jobs.models import Job
from games.engine.models import Game
from tests.jobs.worker import work_to_the_end
from tests.table import Table, day

pytestmark = pytest.mark.django_db


@pytest.fixture
def behind(time_machine):
    time_machine.move_to(day(0), tick=False)
    table = Table(practice=False, name="Far behind").join("ada", "bob", "cy")
    table.ada_browser, table.keepers_browser = table.ada.client, table.keeper.client
    time_machine.move_to(day(50), tick=False)
    return table


def test_a_reader_waits_for_the_job_and_sees_the_game_as_of_now(behind, monkeypatch):
    monkeypatch.setattr("games.engine.time.overdue.WORK_SECONDS", 0)
    assert {member["status"] for member in behind.read("members/")["results"]} == {"inactive"}
    assert Job.objects.get().status == "done"


def test_a_program_is_asked_for_patience_and_told_of_the_job(behind, impatient):
    answer = behind.ada.api.get(f"/api/v1{behind.url()}")
    assert (answer.status_code, answer["Retry-After"], answer.json()["code"]) == (503, "2", "catching_up")
    assert behind.ada.api.get(answer.json()["job"]).json()["status"] == "running"
    with pytest.raises(CatchingUp):
        behind.ada.does("say", text="Hello?")

    work_to_the_end(Job.objects.get())
    assert behind.ada.api.get(answer.json()["job"]).json()["percent"] == 100
    behind.ada.does("say", text="Hello!")


def test_its_pages_show_the_progress_and_only_a_keeper_is_offered_the_pause(behind, impatient):
    page = behind.ada_browser.get(behind.url("rules/"))
    assert (page.status_code, "<progress" in page.text, "Pause the game" in page.text) == (503, True, False)
    assert "Pause the game" in behind.keepers_browser.get(behind.url()).text
    assert behind.ada_browser.post(f"{Job.objects.get().get_absolute_url()}cancel/").status_code == 403


@pytest.mark.parametrize("path", ["/", "/panel/", "/inbox/"])
def test_pages_of_many_games_are_not_held_up(behind, impatient, path):
    assert behind.keepers_browser.get(path).status_code == 200
    assert Game.objects.get().is_overdue(day(50))


def test_the_front_page_says_which_game_is_behind(behind, impatient):
    assert "is-catching-up" in behind.ada_browser.get("/").text
    work_to_the_end(Job.objects.get())
    assert "is-catching-up" not in behind.ada_browser.get("/").text


def test_a_pause_counts_from_where_the_clerk_had_got_to(behind, impatient):
    tasks.wake(behind.row.pk)
    job = Job.objects.get()
    behind.keepers_browser.post(f"{job.get_absolute_url()}cancel/")
    assert "still catching up, so the pause counts from" in behind.said()
    assert work_to_the_end(job).status == "done"
    assert behind.status("ada") == "active"

    behind.keeper.does("resume")
    assert not Game.objects.get().is_overdue(day(50.5))


def test_the_progress_moves_with_the_games_clock(behind, impatient):
    tasks.wake(behind.row.pk)
    job = Job.objects.get()
    steps.take_a_step(job.pk)
    steps.take_a_step(job.pk)
    job.refresh_from_db()
    assert 0 < job.percent < 100
    assert job.doing.startswith("It has reached")


def test_a_pause_form_that_was_open_before_the_game_fell_behind_still_pauses_it(behind, impatient):
    form = behind.url("actions/pause/")
    assert behind.ada_browser.post(form).status_code == 403
    assert behind.keepers_browser.post(form, {"reason": "Too fast."}).status_code == 302
    assert "still catching up, so the pause counts from" in behind.said()


def test_a_second_press_of_the_pause_is_no_error_and_is_not_offered(behind, impatient):
    tasks.wake(behind.row.pk)
    page = Job.objects.get().get_absolute_url()
    assert [behind.keepers_browser.post(f"{page}cancel/").status_code for _ in range(2)] == [302, 302]
    assert behind.keeper.api.delete(f"/api/v1{page}").status_code == 204
    assert behind.game.posts.filter(action="pause").count() == 1
    shown = behind.keepers_browser.get(page).text
    assert "finished what it had begun" in shown
    assert "Pause the game" not in shown
