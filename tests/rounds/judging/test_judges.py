from tests.table import round_zero


def judge_of(table, rule):
    return table.fantasy_rule(rule)["judge"]


def stands_in(table, name):
    """With everyone else on holiday, the draw has one outcome."""
    for member in table.game.members.available().exclude(name=name):
        table[member.name].does("go-on-holiday")
    assert table[name].does("select-stand-in") == {"judge": name}


def test_there_is_no_stand_in_for_a_judge_who_is_here(table):
    assert table.ada.is_refused("select-stand-in").rule == "13a"
    table.judy.does("go-on-holiday")
    assert table.judy.is_refused("select-stand-in").rule == "13a"
    assert ("select-stand-in" in table.ada.offers, "select-stand-in" in table.judy.offers) == (True, False)


def test_a_stand_in_judges_the_rules_of_the_holiday_and_stays_eligible(table):
    before = table.bob.posts()
    table.judy.does("go-on-holiday")
    during = table.cy.posts()
    stands_in(table, "ada")
    assert table.bob.is_refused("select-stand-in").rule == "13a"
    later = table.join("dee").dee.posts()
    table.judy.does("say", text="Back.")
    after = table.join("eve").eve.posts()
    assert [judge_of(table, each) for each in (before, during, later, after)] == ["judy", "ada", "ada", "judy"]
    assert "ada" in table.round()["eligibility"]


def test_a_stand_ins_own_rule_gets_a_fresh_draw(table):
    stands_in(table, "ada")
    table.bob.does("say", text="Back.")
    assert judge_of(table, table.ada.posts()) == "bob"


def test_the_earlier_stand_in_serves_again_unless_away(table):
    stands_in(table, "ada")
    table.judy.does("say", text="Back.")
    table.judy.does("go-on-holiday")
    draws = table.game.draws_made
    assert (table.bob.does("select-stand-in")["judge"], table.game.draws_made) == ("ada", draws)
    table.judy.does("say", text="Back again.")
    stands_in(table, "bob")


def test_a_stand_in_who_goes_on_holiday_can_be_replaced(table):
    stands_in(table, "ada")
    rule = table.cy.posts()
    stands_in(table, "bob")
    assert judge_of(table, rule) == "bob"


def test_a_winner_who_is_on_holiday_can_be_stood_in_for(table):
    table.wait_until(1)
    table.judged("ada")
    table.ada.does("go-on-holiday")
    table.wait_until(7)
    rule = table.bob.posts(new_round=True)
    stands_in(table, "cy")
    assert (table.round(1)["judge"], judge_of(table, rule)) == ("ada", "cy")


def test_when_the_judge_resigns_a_stand_in_takes_the_open_rules_and_the_later(table):
    waiting = table.bob.posts()
    table.bob.does("go-on-holiday")
    table.cy.does("go-on-holiday")
    table.judy.does("resign")
    table.join("judy")
    assert (judge_of(table, waiting), judge_of(table, table.cy.posts())) == ("ada", "ada")


def test_with_nobody_to_stand_in_they_are_valid_by_default(db):
    table = round_zero(["ada"])
    rule = table.ada.posts()
    table.ada.does("go-on-holiday")
    table.judy.does("resign")
    assert judge_of(table, rule) is None
    table.wait(days=3)
    assert table.verdict(rule) == "valid"


def test_when_a_drawn_judge_resigns_another_is_drawn(table):
    rule = table.judy.posts()
    first = judge_of(table, rule)
    table[first].does("resign")
    assert judge_of(table, rule) in {"ada", "bob", "cy"} - {first}


def test_a_stand_in_on_holiday_stops_serving_until_selected_again(table):
    stands_in(table, "ada")
    table.ada.does("go-on-holiday")
    assert "ada is away, and no longer stands in" in table.said()
    assert "standing in" not in table.bob.sees()
    during = table.bob.posts()
    table.ada.does("say", text="Back.")
    later = table.cy.posts()
    assert [judge_of(table, each) for each in (during, later)] == ["judy", "judy"]
    assert table.bob.does("select-stand-in") == {"judge": "ada"}
    assert [judge_of(table, each) for each in (during, later)] == ["ada", "ada"]


def test_an_inactive_stand_in_stops_serving(db):
    table = round_zero(settings={"members.inactive_after": "P2D"})
    stands_in(table, "ada")
    table.wait(days=2)
    assert judge_of(table, table.bob.posts()) == "judy"


def test_the_stand_in_for_a_resigned_judge_is_replaced_on_going_away(table):
    table.judy.does("go-on-holiday")
    stands_in(table, "ada")
    table.judy.does("resign")
    waiting = table.bob.posts()
    table.bob.does("go-on-holiday")
    table.cy.does("say", text="Back.")
    table.ada.does("go-on-holiday")
    assert (judge_of(table, waiting), judge_of(table, table.join("dee").dee.posts())) == ("cy", "cy")


def test_a_stored_round_whose_stand_in_is_already_away_gives_them_no_rule(table):
    stands_in(table, "ada")
    table.game.members.named("ada").update(holiday_post=table.game.last_post)
    assert judge_of(table, table.bob.posts()) == "judy"
