from tests.table import Table, day, round_zero


def test_any_action_but_going_on_holiday_ends_a_holiday(table):
    table.ada.does("go-on-holiday")
    table.ada.does("go-on-holiday")
    assert table.status("ada") == "on_holiday"
    table.ada.does("say", text="Back.")
    assert table.status("ada") == "active"


def test_a_refusal_and_the_clerks_posts_end_no_holiday(table):
    table.ada.posts()
    table.ada.does("go-on-holiday")
    table.ada.is_refused("post-fantasy-rule", text="Again.")
    table.wait(days=3)
    assert table.status("ada") == "on_holiday"


def test_a_holiday_ends_before_the_action_takes_effect(table):
    table.judy.does("go-on-holiday")
    stand_in = table.ada.does("select-stand-in")["judge"]
    table.judy.posts()
    assert (stand_in in ("ada", "bob", "cy"), table.round()["stand_in"]) == (True, None)
    assert table.game.draws.latest("number").purpose == "the judge of FR 0.1"


def test_silence_makes_a_member_inactive_until_they_act(table):
    table.wait_until(1)
    table.ada.does("say", text="Hello.")
    table.wait_until(29, seconds=-1)
    assert table.status("ada") == "active"
    table.wait(seconds=1)
    table.ada.is_refused("join")
    assert table.status("ada") == "inactive"
    table.ada.does("say", text="Still here.")
    assert table.status("ada") == "active"


def test_one_who_is_both_shows_as_on_holiday(table):
    table.ada.does("go-on-holiday")
    table.wait_until(28)
    shown = {member["name"]: member["status"] for member in table.read("members/")["results"]}
    assert (shown["ada"], shown["bob"]) == ("on_holiday", "inactive")


def test_one_who_has_left_never_becomes_inactive(table):
    table.ada.does("resign")
    table.wait_until(30)
    assert table.status("ada") == "left"
    assert not table.game.posts.filter(action="silence-ends", text__startswith="ada").exists()


def test_without_their_rules_nobody_is_on_holiday_or_inactive(table):
    table.ada.does("go-on-holiday")
    table.wait_until(28)
    table.amend({"members.holidays": None, "members.inactive_after": None})
    assert (table.status("ada"), table.status("bob")) == ("active", "active")
    assert table.ada.is_refused("go-on-holiday").rule is None


def test_a_stand_in_who_stops_being_inactive_needs_no_replacing(db):
    table = round_zero(["ada"], {"members.inactive_after": "P2D"})
    table.judy.does("go-on-holiday")
    table.ada.does("select-stand-in")
    table.wait_until(2)
    assert "select-stand-in" in table.join("bob").bob.offers
    table.amend({"members.inactive_after": None})
    assert "select-stand-in" not in table.bob.offers


def test_play_waits_for_enough_members(db):
    table = Table(settings={"game.members_to_start": 2}).join("ada")
    table.wait_until(3)
    assert (table.game.started_at, table.said()) == (None, "Play starts as soon as the game has 2 members.")
    table.join("bob")
    assert (table.game.started_at, len(table.round()["eligibility"])) == (day(3), 1)


def test_silence_counts_from_the_rule_that_first_provides_for_it(hats):
    hats.amend({"members.inactive_after": "P2D"})
    hats.wait(days=2, seconds=-1)
    assert hats.status("bob") == "active"
    hats.wait(seconds=1)
    assert hats.status("bob") == "inactive"
