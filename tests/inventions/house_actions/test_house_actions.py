import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import limits
from games.engine.text.words import NO_TITLES
from games.inventions.house_actions.definitions import HOUSE_ACTIONS
from games.inventions.house_actions.descriptions import action_in_words
from tests.inventions.house import BUY, amend, doing, has, house
from tests.table import Table, day

pytestmark = pytest.mark.django_db
GAIN = {"tracker": "coins", "add": "1"}
BAG = {"tracker.bag": {"type": "list", "choices": ["Lamp", "Key"]}}
WAGES = doing(GAIN, who="clerk", every="P7D")


def buys(count):
    return {"name": "buy", "inputs": {"count": count}}


def test_a_purchase_is_a_post_and_entries_that_cite_its_rule():
    table = house({"action.buy": BUY})
    table.ada.does("perform", **buys(2))
    assert table.said() == 'used "Buy hats" (count 2), under rule 2\nada: +2 hats (now 2), −6 coins (now 4).'
    entries = table.read("ledger/?member=ada")["results"][-2:]
    assert [(each["change"], each["rule"], each["reason"]) for each in entries] == [
        (2, "2", "Buy hats"),
        (-6, "2", "Buy hats"),
    ]
    assert table.read("posts/")["results"][-1]["input"] == buys(2)


def test_a_broken_bound_refuses_it_whole_and_cites_the_trackers_rule():
    table = house({"action.buy": BUY})
    assert table.ada.is_refused("perform", **buys(4)).rule == "3"
    unmet = table.ada.is_refused("perform", **buys(6))
    assert unmet.rule == "2"
    assert "only if their hats + the count is at most 5. Here the count is 6 and their hats are 0." in unmet.detail
    assert (has(table, "ada"), has(table, "ada", "hats")) == (10, 0)
    for bad in (0, -1, "1.5", "many", True, None, [1], 10**12):
        assert list(table.ada.errs("perform", **buys(bad))) == ["inputs.count"]
    assert list(table.ada.errs("perform", name="buy")) == ["inputs.count"]
    assert list(table.ada.errs("perform", name="buy", inputs={"count": 1, "hue": 2})) == ["inputs.hue"]
    assert list(table.ada.errs("perform", name="sell")) == ["name"]
    assert table.stranger.is_refused("perform", **buys(1)).code == "not_a_member"


def test_each_member_waits_their_own_day_and_a_pause_does_not_count():
    table = house({"action.buy": BUY})
    table.ada.does("perform", **buys(1))
    table.bob.does("perform", **buys(1))
    table.keeper.does("pause")
    table.wait(days=2)
    table.keeper.does("resume")
    table.keeper.does("end-wait", name="buy", member="bob", reason="A slip.")
    assert table.keeper.is_refused("end-wait", name="buy", member="bob", reason="Again.").code == "no_change"
    assert "Buy hats</a>" in table.bob.sees()
    table.wait(days=1, seconds=-1)
    assert table.ada.is_refused("perform", **buys(1)).code == "too_soon"
    assert "Buy hats</a>" not in table.ada.sees()
    table.wait(seconds=1)
    assert "Buy hats</a>" in table.ada.sees()
    table.ada.does("perform", **buys(1))


def test_every_formula_reads_the_values_from_before():
    swap = doing(
        {"tracker": "coins", "set": "target_coins"},
        {"tracker": "coins", "of": "target", "set": "coins"},
        {"tracker": "pot", "of": "game", "add": "game_pot + total_coins", "if": "coins != target_coins"},
        inputs={"target": "member"},
    )
    table = house(swap | {"tracker.pot": {"of": "game", "start": 1}}, members=("ada", "bob", "cy"))
    table.keeper.does("adjust", member="bob", tracker="coins", amount=5, rule="3", reason="A gift.")
    table.cy.does("resign")
    table.ada.does("perform", name="go", inputs={"target": "Bob"})
    assert (has(table, "ada"), has(table, "bob"), table.read("game-values/")["pot"]) == (15, 10, 27)
    for other in ("ada", "cy"):
        assert table.ada.is_refused("perform", name="go", inputs={"target": other}).code == "not_another_member"
    assert list(table.ada.errs("perform", name="go", inputs={"target": "nobody"})) == ["inputs.target"]


def test_items_are_given_counted_and_taken_only_if_they_are_there():
    trade = doing({"tracker": "bag", "take": "key"}, {"tracker": "coins", "add": "10 * bag"})
    table = house(BAG | trade | {"action.find": {"title": "Find", "effects": [{"tracker": "bag", "give": "key"}]}})
    assert table.ada.is_refused("perform", name="go").code == "out_of_bounds"
    table.ada.does("perform", name="find")
    assert has(table, "ada", "bag") == ["Key"]
    table.ada.does("perform", name="go")
    assert (has(table, "ada", "bag"), has(table, "ada")) == ([], 20)


def test_no_refusal_depends_on_the_dice():
    table = house(BAG | doing({"tracker": "coins", "add": "-roll"}, {"tracker": "bag", "take": "Key"}, dice="2d6"))
    table.keeper.does("load-dice", rolls=[6, 5])
    assert table.ada.does("perform", name="go") == {"roll": 11}
    assert has(table, "ada") == 0


@pytest.mark.parametrize("name", ["data", "errors", "fields", "count_"])
def test_an_input_can_have_any_free_name(name):
    table = house(doing({"tracker": "coins", "add": name}, inputs={name: "number"}))
    assert table.ada.client.post(table.url("house/go/"), {"name": "go", f"inputs.{name}": "2"}).status_code == 302
    assert has(table, "ada") == 12


def test_what_cannot_work_is_refused_when_proposed_naming_the_field():
    table = house(BAG | {"tracker.pot": {"of": "game"}})
    cases = [
        ("effects.0.tracker", doing({"tracker": "wings", "add": "1"})),
        ("effects.0.add", doing({"tracker": "coins", "add": "count"})),
        ("effects.0.add", doing({"tracker": "coins", "add": "roll"})),
        ("effects.0.add", doing({"tracker": "coins", "add": "target_coins"})),
        ("effects.0.add", doing({"tracker": "bag", "add": "1"})),
        ("effects.0.if", doing(GAIN | {"if": "1 +"})),
        ("effects.0.give", doing({"tracker": "coins", "give": "Key"})),
        ("effects.0.take", doing({"tracker": "bag", "take": "Sword"})),
        ("effects.0.of", doing(GAIN | {"of": "target"})),
        ("effects.0.of", doing(GAIN | {"of": "game"})),
        ("effects.0.of", doing({"tracker": "pot", "add": "1"})),
        ("effects.0", doing(GAIN | {"set": "1"})),
        ("effects", doing()),
        ("effects", doing(*[GAIN] * (limits.EFFECTS + 1))),
        ("when", doing(GAIN, dice="1d6", when="roll > 3")),
        ("who", doing(GAIN, who="mayor")),
        ("dice", doing(GAIN, dice="1000d6")),
        ("dice", doing(GAIN, dice="1d1000000")),
        ("dice", doing(GAIN, who="clerk", every="P1D", dice="20d6")),
        ("every", doing(GAIN, who="clerk")),
        ("every", doing(GAIN, who="clerk", every="59 seconds")),
        ("inputs", doing(GAIN, who="clerk", every="P1D", inputs={"count": "number"})),
        ("inputs", doing(GAIN, inputs={"coins": "number"})),
        ("inputs", doing(GAIN, inputs=dict.fromkeys("abcdef", "number"))),
        ("inputs.victim", doing(GAIN, inputs={"victim": "member"})),
        ("inputs.roll", doing(GAIN, inputs={"roll": "number"})),
        ("trackers", {"office.mayor": {"title": "Mayor", "trackers": ["wings"]}}),
        ("cannot be called clerk", {"office.clerk": {"title": "Clerk"}}),
        ("50 house actions", {f"action.a{at}": BUY for at in range(limits.HOUSE_ACTIONS + 1)}),
        ("10 actions", {f"action.a{at}": WAGES["action.go"] for at in range(limits.CLERK_ACTIONS + 1)}),
        ("20 offices", {f"office.o{at}": {"title": "O"} for at in range(limits.OFFICES + 1)}),
    ]
    for field, settings in cases:
        errors = table.ada.errs("propose", title="T", changes=[{"kind": "amend", "rule": "2", "settings": settings}])
        assert field in str(errors), settings
    flying = doing({"tracker": "wings", "add": "1"})
    table.ada.proposes(
        {"kind": "amend", "rule": "2", "settings": flying},
        {"kind": "amend", "rule": "3", "settings": {"tracker.wings": {}}},
    )


def test_an_action_whose_tracker_is_repealed_stops_and_says_why():
    table = house({"action.buy": BUY} | doing({"tracker": "hats", "add": "1"}, who="clerk", every="P1D"))
    amend(table, {"tracker.hats": None}, rule="3")
    assert '"Buy hats" stops.' in table.said()
    refusal = table.ada.is_refused("perform", **buys(1))
    assert (refusal.code, refusal.rule, "hats" in refusal.detail) == ("stopped", "2", True)
    assert "perform" not in table.ada.offers
    assert table.read("deadlines/")["results"] == []
    amend(table, {"tracker.hats": {}}, rule="3")
    table.wait(days=1)
    assert has(table, "ada", "hats") == 1


def test_proposals_that_pass_together_cannot_overrun_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "HOUSE_ACTIONS", 1)
    table = house()
    numbers = [table.ada.proposes({"kind": "amend", "rule": "2", "settings": {f"action.{name}": BUY}}) for name in "ab"]
    table.vote(numbers[0], yes=["ada"])
    table.carry(numbers[1])
    assert [bool(each["stopped"]) for each in table.read("house-actions/")["results"]] == [False, True]


def test_the_clerk_pays_active_members_and_stops_at_a_bound():
    tax = doing({"tracker": "coins", "add": "-6"}, who="clerk", every="P7D", when="hats == 0")
    table = house(tax | {"action.buy": BUY}, members=("ada", "bob", "cy"))
    table.game.members.named("cy").update(inactive=True)
    table.bob.does("perform", **buys(1))
    assert table.ada.is_refused("perform", name="go").code == "the_clerks"
    table.wait(days=7, seconds=-1)
    assert has(table, "ada") == 10
    table.wait(seconds=1)
    assert has(table, "ada") == 4
    table.wait(days=7)
    assert [has(table, name) for name in ("ada", "bob", "cy")] == [0, 7, 10]


def test_the_clerk_keeps_its_rhythm_unless_that_is_what_is_amended():
    table = Table("blank", {"tracker.coins": {}} | WAGES).join("ada")
    table.wait(days=3)
    amend(table, doing({"tracker": "coins", "add": "2"}, who="clerk", every="P7D"), rule="1")
    assert table.game.next_deadline_at == day(7)
    amend(table, doing(GAIN, who="clerk", every="P2D"), rule="1")
    assert table.game.next_deadline_at == day(5)


def test_the_clerk_rests_in_an_abandoned_game_until_someone_posts(monkeypatch):
    monkeypatch.setattr(limits, "CLERK_STEPS_UNWATCHED", 4 * limits.CLERK_STEPS_A_RUN)
    table = house(doing(GAIN, who="clerk", every="PT1M"))
    table.wait(days=3000)
    assert (has(table, "ada"), "rests" in table.said()) == (14, True)
    table.bob.does("say", text="Hello?")
    table.wait(minutes=2)
    assert has(table, "ada") == 16


def test_each_action_on_offer_is_its_own_entry():
    rich = {"action.gloat": {"title": "Gloat", "when": "coins > 99", "effects": [GAIN]}}
    table = house({"action.buy": BUY} | rich | doing(GAIN, inputs={"target": "member"}))
    buy, go = (each for each in table.ada.reads("actions/")["results"] if each["name"] == "perform")
    assert (buy["title"], buy["inputs"][0]["choices"]) == ("Buy hats", ["buy"])
    assert buy["description"] == "Once a day, a member may buy hats at 3 coins each, up to 5."
    assert [(each["name"], each["choices"]) for each in go["inputs"][1]["parts"]] == [("target", ["bob"])]


def test_buttons_and_offices_cost_the_thread_no_query():
    counts = []
    for settings in ({}, {"action.buy": BUY, "office.mayor": {"title": "Mayor"}} | WAGES):
        table = house(settings)
        client = table.ada.client
        client.get(table.url())
        with CaptureQueriesContext(connection) as queries:
            page = client.get(table.url()).content.decode()
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert ">Buy hats</a>" in page
    assert ">Stand for Mayor</a>" in page


def test_its_form_keeps_the_draft_and_links_the_rule():
    table = house({"action.buy": BUY})
    refused = table.ada.client.post(table.url("house/buy/"), {"name": "buy", "inputs.count": "4"})
    assert refused.status_code == 409
    assert 'value="4"' in refused.text
    assert f'href="{table.url("rules/3/")}"' in refused.text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (
            doing({"tracker": "coins", "add": "1 + hats"}, who="clerk", every="P7D", when="not coins"),
            "Once a week, for each active member, if their coins are 0, the clerk adds 1 + their hats to their coins.",
        ),
        (
            doing(
                {
                    "tracker": "coins",
                    "of": "target",
                    "add": "-min(roll, target_coins) * 2",
                    "if": "1 < roll <= 3 or game_pot",
                },
                inputs={"target": "member"},
                dice="d6",
                every="PT36H",
            ),
            "Once in 36 hours, a member may choose another member (the target). The clerk then rolls 1d6, and takes "
            "(the smaller of the roll and the target's coins) × 2 from the target's coins "
            "if (1 is less than the roll and the roll is at most 3) or the game's pot is not 0.",
        ),
        (
            doing(
                {"tracker": "coins", "add": "-hats + 2 - (1 - hats) // 2"},
                {"tracker": "bag", "give": "Key"},
                who="mayor",
            ),
            "Whoever holds the office of mayor may do this. The clerk then adds −their hats + 2 − "
            '((1 − their hats) ÷ 2, rounded down) to their coins, and puts "Key" in their bag.',
        ),
    ],
)
def test_voters_read_it_in_plain_words(fields, words):
    assert action_in_words(HOUSE_ACTIONS["go"].load(fields["action.go"]), NO_TITLES) == words
