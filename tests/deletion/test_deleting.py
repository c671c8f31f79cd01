import io
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.archive.exports import views as downloads
from games.engine.deletion import deletion, erasure
from games.engine.deletion.deletion import delete_game
from games.engine.infra import tasks
from games.engine.jobs.models import Job
from games.engine.models import Game, Post
from games.pages.poll_middleware import watch_key
from games.pictures import tasks as pictures
from games.pictures.models import PictureFile
from nomicsite.accounts.deletion import delete_account
from nomicsite.accounts.tokens import new_token
from tests.deletion.leftovers import erase, rows_by_table
from tests.notices.club import Club, run_the_queue, told, work
from tests.pictures.photos import upload
from tests.table import Table


def route_of(table):
    return f"/api/v1/games/{table.slug}/"


def test_a_keeper_deletes_a_practice_game_from_its_page_and_no_other_game_is_touched(club, clock):
    before, posts = rows_by_table(), club.read("posts/")
    practice = Table("blank", name="Hat practice").join("ada")
    assert practice.url("delete/") in practice.ada.sees()
    assert "This cannot be undone." in practice.ada.sees("delete/")
    front = practice.ada.client.post(practice.url("delete/"), follow=True)
    assert "The practice game &quot;Hat practice&quot; is deleted." in front.text
    assert practice.url() not in front.text
    erase(clock)
    assert (rows_by_table(), club.read("posts/")) == (before, posts)


def test_in_the_api_only_the_keeper_in_person_deletes_it(practice):
    stranger = Table("blank", practice=False).stranger
    practice.keeper.does("let-bot-act", bot=stranger.caller.user.username, as_keeper=True)
    assert stranger.api.delete(route_of(practice), headers={"Act-For": "keeper"}).status_code == 403
    assert [each.api.delete(route_of(practice)).status_code for each in (stranger, practice.ada)] == [403, 403]
    assert [practice.keeper.api.delete(route_of(practice)).status_code for _ in range(2)] == [204, 404]


def test_a_keeper_cannot_delete_a_real_game(club):
    refused = club.keeper.api.delete(route_of(club))
    assert (refused.status_code, "can archive it" in refused.text) == (403, True)
    assert club.url("delete/") not in club.keeper.sees()


@pytest.mark.slow
def test_with_the_worker_stopped_it_is_gone_from_everywhere_at_once(db, clock, receiver):
    club = Club.blank(clock, name="Nightingales", slug="birds")
    club.ada.proposes(title="Nightingales", text="Nightingales, @bob?")
    club.keeper.does("invite")
    invitation = club.game.invitations.get().token
    club.keeper.api.post(f"{route_of(club)}webhooks/", {"url": receiver.url, "for_game": True}, format="json")
    club.says("ada", "More nightingales.")
    limited = Client(headers={"Authorization": f"Bearer {new_token(club.bob.caller.user, 'bot', game='birds')}"})
    calendar, poll = club.bob.api.get("/api/v1/notices/feeds/").json()["calendar"], f"?watch={watch_key(club.game)}"
    lists = ("/", "/inbox/", "/inbox/settings/", "/panel/", "/search/?q=nightingale", "/accounts/profile/", calendar)
    routes = ("games/", "due/", "notices/", "search/?q=nightingale")

    def shown_in():
        pages = {path: (club.keeper if path == "/panel/" else club.bob).client.get(path) for path in lists}
        pages |= {path: club.bob.api.get(f"/api/v1/{path}") for path in routes}
        assert {page.status_code for page in pages.values()} == {200}
        return {path for path, page in pages.items() if "Nightingales" in page.text or "birds" in page.text}

    assert shown_in() >= {*lists, *routes} - {"/inbox/settings/"}
    delete_game(club.row.pk)
    assert Post.objects.exists()
    assert shown_in() == set()
    for path in (club.url(), club.url(poll), club.url("feed.atom"), route_of(club), f"/invitations/{invitation}/"):
        assert club.keeper.client.get(path).status_code == 404, path

    again = Club.blank(clock, slug="birds")
    assert limited.get(route_of(again)).status_code == 401
    delete_account(club.keeper.caller.user)
    club.wait(days=5)
    assert (receiver.got, told(club.bob), Game.with_deleted.get()) == ([], [], again.row)


def test_a_reply_to_a_game_that_has_gone_is_handed_back(practice):
    browser, words = practice.ada.client, "A long and careful reply, which took an hour to write."
    delete_game(practice.row.pk)
    answer = browser.post(practice.url("actions/say/"), {"text": words})
    assert (answer.status_code, words in answer.text) == (404, True)


def test_a_founding_that_is_sent_again_does_not_give_the_deleted_game(club):
    def found():
        asked = {"name": "Hats", "preset": "blank", "practice": True}
        return club.ada.api.post("/api/v1/games/", asked, format="json", headers={"Idempotency-Key": "one"})

    club.ada.api.delete(found().headers["Location"])
    assert found().json()["detail"] == "This game has been deleted."


def test_a_picture_is_erased_once_no_game_has_it(club, clock):
    club.says("ada", upload(club.ada)[1])
    copy = Table.of(club.keeper.api.post(f"{route_of(club)}copies/", {}, format="json").json()["slug"])
    for table, files_left in ((club, 1), (copy, 0)):
        delete_game(table.row.pk)
        erase(clock)
        clock.shift(timedelta(hours=2))
        pictures.sweep()
        assert PictureFile.objects.count() == files_left


def test_its_jobs_are_called_off(practice, clock, caplog):
    job = Job.objects.create(kind="advance-clock", game=practice.row, account=practice.owner)
    delete_game(practice.row.pk)
    assert practice.keeper.api.get(f"/api/v1/jobs/{job.key}/").json()["status"] == "cancelled"
    erase(clock)
    assert (rows_by_table(), caplog.text) == ({}, "")


def test_a_download_that_was_made_of_it_goes_with_it(practice, clock, monkeypatch):
    monkeypatch.setattr(downloads, "SHORT_POSTS", 0)
    assert b"Hat practice" in practice.keeper.api.get(f"{route_of(practice)}export/").getvalue()
    assert "games.SpooledValue" in rows_by_table()
    delete_game(practice.row.pk)
    erase(clock)
    assert rows_by_table() == {}


def test_hiding_a_long_game_takes_no_more_queries_and_erasing_it_goes_in_small_batches(practice, clock, monkeypatch):
    def queries_to_delete(table):
        with CaptureQueriesContext(connection) as queries:
            delete_game(table.row.pk)
        return len(queries)

    long = Table("blank").join("ada", "bob")
    Post.objects.bulk_create(Post(game=long.row, number=10 + n, at=long.row.clock) for n in range(300))
    assert queries_to_delete(long) == queries_to_delete(practice)
    monkeypatch.setattr(erasure, "STEP_SECONDS", 0)
    left = [sum(rows_by_table().values())]
    for _ in range(5):
        assert not erasure.erase_some(long.row.pk)
        left.append(sum(rows_by_table().values()))
        assert 0 < left[-2] - left[-1] <= erasure.FIRST_BATCH
    monkeypatch.undo()
    erase(clock)
    assert rows_by_table() == {}


def test_erasing_that_has_failed_is_taken_up_again(practice, clock, monkeypatch):
    delete_game(practice.row.pk)
    monkeypatch.setattr(erasure, "erase_some", lambda _: 1 / 0)
    erase(clock)
    monkeypatch.undo()
    assert Job.objects.get().status == "failed"
    tasks.sweep()
    erase(clock)
    assert rows_by_table() == {}


def run(*words):
    call_command(*words, stdout=(said := io.StringIO()), stderr=io.StringIO())
    return said.getvalue()


def test_the_command_asks_first_and_needs_no_worker(transactional_db, monkeypatch):
    table = Table("blank", practice=False, slug="birds")
    monkeypatch.setattr(deletion, "GRACE", timedelta(0))
    with pytest.raises(CommandError, match="no game with the address 'bird'"):
        run("delete_game", "bird", "--yes")
    monkeypatch.setattr("sys.stdin", io.StringIO("yes\nbirds\n"))
    with pytest.raises(CommandError, match="Nothing was deleted"):
        run("delete_game", "birds")
    assert table.game.last_post == 1
    assert run("delete_game", "birds") == "Deleted the real game birds, of 1 post.\n"
    assert rows_by_table() == {}
    run_the_queue()
    assert Job.objects.get().status == "done"


@pytest.mark.slow
def test_every_example_game_is_erased_whole(transactional_db, monkeypatch):
    run("demo")
    monkeypatch.setattr(deletion, "GRACE", timedelta(0))
    assert len(rows_by_table()) > 40
    for game in Game.objects.all():
        delete_game(game.pk)
    work()
    assert rows_by_table() == {}


class Deleter:
    """Deletes a game just before the nth query that could follow another connection's commit."""

    def __init__(self, game, nth, erases):
        self.game, self.left, self.erases = game, nth, erases
        self.depth = len(connection.savepoint_ids)

    def __call__(self, execute, sql, *more):
        if len(connection.savepoint_ids) == self.depth and "SAVEPOINT" not in sql:
            self.left -= 1
            if self.left == 0:
                delete_game(self.game.pk)
                while self.erases and not erasure.erase_some(self.game.pk):
                    pass
        return execute(sql, *more)


def answers_as_it_goes(table, ask, *, erases):
    """The request's status with the game going at each of its queries in turn, and last with the game left alone."""
    answers = []
    while True:
        with transaction.atomic():
            with connection.execute_wrapper(deleter := Deleter(table.row, len(answers) + 1, erases)):
                answers.append(ask().status_code)
            transaction.set_rollback(True)
        if deleter.left > 0:
            return answers


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", ["", "proposals/1/", "rules/1/", "members/", "actions/vote/", "feed.atom", "api:proposals/", "api:posts/"]
)
def test_a_request_gets_its_answer_or_404_wherever_in_it_the_game_goes(club, path):
    club.ada.proposes()
    client, address = club.bob.client, club.url(path)
    if path.startswith("api:"):
        client, address = club.bob.api, route_of(club) + path.removeprefix("api:")
    if path.startswith("actions/"):
        answers = answers_as_it_goes(club, lambda: client.post(address, {"proposal": 1, "choice": "yes"}), erases=True)
    else:
        answers = answers_as_it_goes(club, lambda: client.get(address), erases=True)
    assert (answers[0], answers[-1] in (200, 302)) == (404, True)
    assert set(answers) <= {404, answers[-1]}


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/", "/inbox/", "/panel/", "/search/?q=hats", "/api/v1/games/", "/api/v1/notices/"])
def test_a_page_of_many_games_is_answered_wherever_in_it_one_of_them_goes(club, clock, path):
    club.ada.proposes(title="Hats", text="Hats, @keeper?")
    clock.shift(timedelta(days=5))
    client = club.keeper.api if path.startswith("/api/") else club.keeper.client
    assert set(answers_as_it_goes(club, lambda: client.get(path), erases=False)) == {200}
