from games.engine.models import Due
from games.engine.time.dues import all_who_owe, owes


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
