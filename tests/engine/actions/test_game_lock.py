from django.db import connection
from django.test.utils import CaptureQueriesContext


def test_an_action_locks_its_game_where_the_database_can(table):
    with CaptureQueriesContext(connection) as made:
        table.ada.does("say", text="Hello")
    locks = [query for query in made if "FOR NO KEY UPDATE" in query["sql"] and "games_game" in query["sql"]]
    assert len(locks) == connection.features.has_select_for_no_key_update
