"""The state as it stood at a post."""

from games.engine.models import Member
from tests.state.island import WHY, Island
from tests.table import Table


def test_the_past_has_those_who_were_members_then_however_they_came_and_went(db):
    table = Table("blank", {"tracker.coins": {}}, practice=False)
    members = {}

    def step(who, action, **data):
        table[who].does(action, **data)
        members[table.game.last_post] = list(table.read("scores/"))

    step("ada", "join")
    step("bob", "join")
    step("ada", "resign")
    step("keeper", "import-players", text="Name\nZed\nkeeper")
    step("ada", "join")
    step("keeper", "ban", member="bob", reason=WHY)
    table.amend({"members.admission": "approval"})
    step("cy", "join")
    step("keeper", "admit", member="cy")
    step("keeper", "invite")
    token = table.game.invitations.get(seat=None).token
    step("dee", "accept-invitation", token=token, only_watch=True)
    step("eve", "accept-invitation", token=token)
    step("keeper", "archive")
    Member.objects.filter(name="cy").update(user=None)
    step("keeper", "resume")
    step("ada", "resign")

    assert members[table.game.last_post] == ["keeper", "Zed", "eve"]
    for post, names in members.items():
        assert sorted(table.read(f"scores/?as_of={post}")) == sorted(names)


def test_a_leaver_is_on_the_tab_only_until_they_left(island):
    island.cy.does("resign")
    left = island.game.last_post
    assert "member=cy" in island.ada.sees(f"state/?as_of={left - 1}")
    assert "member=cy" not in island.ada.sees(f"state/?as_of={left}")


def test_the_winning_condition_is_in_words_as_it_then_was(db):
    island = Island({"victory.when": "coins >= 50"})
    before = island.game.last_post
    island.amend({"victory.when": "coins >= 60 and afloat"})
    assert "wins when their Shells are at least 50, under" in island.ada.sees(f"state/?as_of={before}")
    assert "wins when their Shells are at least 60 and they are afloat, under" in island.ada.sees("state/")
    assert "they are afloat (as a formula, coins &gt;= 60 and afloat)" in island.ada.sees("rules/1/")


def test_the_latest_changes_say_what_changed_and_why_unless_that_is_hidden(island):
    island.update("coins", value=3)
    post = island.update("motto", value="Onward")
    page = island.bob.sees("state/").partition('id="latest"')[2]
    assert ["Shells: was 10, now 3." in page, page.count(WHY), "Onward" in page] == [True, 2, True]
    island.keeper.does("hide", post=post, reason="Rude.")
    assert "Onward" not in island.bob.sees("state/")
