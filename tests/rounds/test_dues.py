"""Everyone whose eligibility ends with the opening period shares one due."""

from tests.table import day, round_zero


def owed(table):
    dues = {name: table[name].reads("due/")["results"] for name in ("judy", "ada", "bob", "cy", "dee")}
    return {name: due["until"][:10] for name, each in dues.items() for due in each if "eligible" in due["label"]}


def by(days, *names):
    return dict.fromkeys(names, day(days).date().isoformat())


def test_a_judge_who_leaves_and_comes_back_is_not_asked_to_stay_eligible(db):
    table = round_zero()
    for name in ("ada", "judy"):
        table[name].does("resign")
        table.join(name)
    assert owed(table) == by(7, "ada", "bob", "cy")


def test_it_outlasts_a_long_pause_in_which_members_come_and_go(db):
    table = round_zero()
    table.wait(days=1)
    table.keeper.does("pause")
    table.wait(days=10)
    table.join("dee").bob.does("resign")
    assert owed(table) == by(7, "ada", "cy", "dee")
    table.keeper.does("resume")
    assert owed(table) == by(17, "ada", "cy", "dee")


def test_a_leaver_in_a_pause_owes_nothing(db):
    table = round_zero()
    table.keeper.does("pause")
    table.wait(days=1)
    table.bob.does("resign")
    assert owed(table) == by(7, "ada", "cy")
