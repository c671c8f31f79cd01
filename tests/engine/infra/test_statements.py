import pytest
from django.db import connection
from django.db.models import F, QuerySet
from django.test.utils import CaptureQueriesContext

from games.engine.actions.seats import member_at
from games.engine.infra.statements import insert, run, update, written_once
from games.engine.models import Deadline, Due, Game, Post
from games.engine.time.dues import all_who_owe, owes


def columns(row):
    return {name: value for name, value in vars(row).items() if name not in ("_state", "settings")}


def test_a_statement_written_once_gives_what_the_orm_does(table):
    def posts(game: int, action: str, first: int) -> QuerySet[Post]:
        found = Post.objects.filter(action=action, number__gte=first, game=game).order_by("number")
        return found.annotate(following=F("number") + 1)

    def some_columns(game: int) -> QuerySet[Game]:
        return Game.objects.filter(pk=game).only("clock", "practice")

    def pairs(game: int) -> QuerySet[Post]:
        return Post.objects.filter(game=game).order_by("number").values_list("author__name", "at", "input", "hidden")

    quick, game = written_once(posts), table.row.pk
    for action, first, count in (("join", 1, 4), ("join", table.game.last_post - 1, 2), ("x' OR '%s' = '%s", 1, 0)):
        assert [columns(row) for row in quick(game, action, first)] == [
            columns(row) for row in posts(game, action, first)
        ]
        assert len(quick(game, action, first)) == count
    assert columns(written_once(some_columns)(game)[0]) == columns(some_columns(game)[0])
    assert written_once(pairs)(game) == list(pairs(game))
    keeper = table.game.members.get(name="keeper")
    found = member_at(table.slug, keeper.user_id)
    assert (columns(found), columns(found.game)) == (columns(keeper), columns(Game.objects.get(pk=game)))


def test_rows_are_written_as_the_orm_would_write_them(table):
    game = table.game
    made = {"game": game, "kind": "test", "subject": "%s", "label": "First", "at": game.clock, "priority": 1}
    first = Deadline(**made)
    insert(first)
    assert columns(Deadline.objects.get(kind="test")) == columns(first)

    insert(
        Deadline(**made | {"label": "Second", "priority": 2}), same=("game", "kind", "subject"), replacing=("label",)
    )
    assert list(Deadline.objects.filter(kind="test").values_list("pk", "label", "priority")) == [
        (first.pk, "Second", 1)
    ]

    game.loaded_dice, game.paused_at, game.name = [6, 1], game.clock, "Not saved"
    update(game, ["loaded_dice", "paused_at"])
    assert Game.objects.values_list("loaded_dice", "paused_at", "name").get() == ([6, 1], game.clock, "A test")


def test_an_action_locks_its_game_where_the_database_can(table):
    with CaptureQueriesContext(connection) as made:
        table.ada.does("say", text="Hello")
    locks = [query for query in made if "FOR NO KEY UPDATE" in query["sql"] and "games_game" in query["sql"]]
    assert len(locks) == connection.features.has_select_for_no_key_update


def test_the_query_for_all_who_owe_agrees_with_asking_each(table):
    table.cy.does("resign")
    table.stranger.does("say", text="Only looking.")
    game = table.game
    for asked, owing in (
        ({}, ["judy", "ada", "bob"]),
        ({"excused": ["ada"]}, ["judy", "bob"]),
        ({"joined_before": game.members.get(name="bob").joined_post}, ["judy", "ada"]),
    ):
        due = Due(**asked)
        assert [member.name for member in all_who_owe(game, due)] == owing
        assert {member.name for member in game.members.all() if owes(member, due)} == set(owing)


@pytest.mark.django_db(transaction=True)
def test_a_statement_outlives_its_connection():
    for number in (1, 2):
        assert run("SELECT %s + 1", [number]) == [(number + 1,)]
        connection.close()
