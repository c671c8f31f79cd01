from django.urls import reverse

from tests.scripts.market import market_with, perform
from tests.table import day

HOARD = """
@action("Hoard")
def hoard(me, count: Whole):
    after(days(1), add_up, me, [n for n in range(count)])

def add_up(who: Member, numbers: list[Number]):
    who.points += sum(numbers)

@action("Give up")
def give_up(me):
    cancel(add_up, me)
"""


def test_a_timer_keeps_a_list_as_long_as_any_other(db):
    table = market_with(HOARD)
    perform(table.ada, "hoard", count=15_000)
    table.wait(days=1)
    assert table.read("scores/")["ada"]["points"] == sum(range(15_000))


def test_cancelling_pays_for_all_that_the_timers_hold(db):
    table = market_with(HOARD)
    for _ in range(7):
        perform(table.bob, "hoard", count=15_000)
    refusal = table.ada.is_refused("perform", name="give_up")
    assert "more than the 100,000 steps" in refusal.detail


def test_a_form_that_was_opened_for_one_timer_does_not_cancel_another_of_its_number(market):
    perform(market.ada, "plant")
    sent = {"timer": 1, "reason": "A slip", "seen": market.game.last_post}
    market.wait(days=2)
    perform(market.bob, "plant")
    answer = market.keeper.client.post(market.url("actions/cancel-timer/"), sent)
    assert "Timer 1 is now another timer" in answer.text
    assert market.game.timers.count() == 1


def test_the_clock_page_shows_a_hundred_at_a_time(db):
    table = market_with(
        '@action("Wind")\ndef wind(me):\n    for n in range(130):\n        after(days(1 + n), ring)\ndef ring():\n    pass'
    )
    perform(table.ada, "wind")
    first, second = table.ada.sees("clock/"), table.ada.sees("clock/?page=2")
    assert ("Timer 100:" in first, "Timer 101:" in first, "Later ones" in first) == (True, False, True)
    assert ("Timer 100:" in second, "Timer 130:" in second, "Later ones" in second) == (False, True, False)


def test_the_panel_says_when_each_falls_and_has_buttons_to_move_it(market):
    perform(market.ada, "plant")
    perform(market.ada, "beg", plea="Spare a coin?")
    client = market.keeper.client
    assert day(2).isoformat()[:16] in client.get(reverse("panel:games_timer_changelist")).text
    assert "Motion 1: Spare a coin?" in client.get(reverse("panel:games_motion_changelist")).text
    for noun, rows, kind in (("timer", "timers", "timer-ends"), ("motion", "motions", "motion-closes")):
        page = client.get(reverse(f"panel:games_{noun}_change", args=[getattr(market.game, rows).get().pk])).text
        assert f"deadline={kind}%3A1" in page
        market.keeper.does("move-deadline", deadline=f"{kind}:1", to=day(1).isoformat(), reason="Too slow")
    market.wait(days=1)
    assert market.read("things/1/")["fields"]["ripe"]
    assert market.read("motions/1/")["status"] == "failed"


def test_a_timer_whose_function_has_stopped_working_is_dropped(db):
    table = market_with(HOARD)
    perform(table.ada, "hoard", count=3)
    table.amend({"tracker.points": None})
    told_it_stops = table.said()
    table.wait(days=1)
    assert (table.game.timers.count(), table.said()) == (0, told_it_stops)


def test_a_timer_whose_function_now_needs_more_values_is_a_fault(db):
    table = market_with(HOARD)
    perform(table.ada, "hoard", count=3)
    table.amend({"script.market": "def add_up(who: Member, numbers: list[Number], bonus: Number):\n    pass"})
    table.wait(days=1)
    assert "add_up no longer takes the values that it was given." in table.said()
