import re

import pytest

from games.pages.excerpts import as_text
from games.rounds.models import FantasyRule
from tests.table import Table, round_zero


def reads(html):
    return " ".join(as_text(html).split())


def bench(number):
    round, position = number.split(".")
    return f"/panel/games/fantasyrule/{FantasyRule.objects.get(round__number=round, position=position).pk}/"


def test_before_the_first_round_its_tab_says_when_it_begins(db):
    table = Table()
    assert re.search("Round 0 begins Tue 4 Mar.*bring the start forward", reads(table.keeper.sees("round/")))
    table.wait(days=1)
    assert "Round 0 begins when the game has a member" in table.keeper.sees("round/")


def test_with_no_rule_posted_everyone_eligible_would_tie(table):
    assert "in a tie between ada, bob and cy" in table.ada.sees("rounds/0/")


def test_the_composer_quotes_the_rules_that_bind_or_may_yet(table):
    table.judged("ada", text="Name a bird.")
    table.judged("bob", "illegal", text="Name a fish.")
    table.bob.posts("Name a tree.")
    quoted = reads(re.search(r'(?s)class="to-obey".*?</details>', table.cy.sees("round/write/"))[0])
    assert re.findall(r"Name a (\w+)", quoted) == ["bird", "tree"]


def test_the_link_to_stay_eligible_leads_to_the_composer_or_to_why_not(table):
    table.wait_until(1)
    table.judged("ada")
    link = table.url("round/write/")
    assert f'href="{link}"' in table.bob.sees()
    assert "Your fantasy rule" in table.bob.sees("round/write/")
    page = reads(table.ada.sees("round/write/"))
    assert "so someone else must post first" in page
    assert re.search("the round ends Mon 10 Mar.*, and ada wins", page)


def test_between_rounds_the_page_tells_of_an_open_overrule_and_of_the_judges_last_word(table):
    table.wait_until(5)
    rule = table.judged("ada")
    table.bob.does("propose-overrule", fantasy_rule=rule, verdict="illegal")
    table.wait_until(7)
    page = reads(table.bob.sees("rounds/0/"))
    assert ("waits for the vote on proposal 1" in page, "Begin round 1" in page) == (True, False)
    table.wait_until(9)
    page = reads(table.bob.sees("rounds/0/"))
    assert ("Begin round 1" in page, "declare it Unreasonable" in page) == (True, False)
    assert "declare it Unreasonable" in table.judy.sees("rounds/0/")


@pytest.mark.slow
def test_a_judge_sees_who_would_win_and_is_led_from_one_rule_to_the_next(table):
    table.wait_until(1)
    first, second, client = table.ada.posts(), table.bob.posts(), table.judy.client
    assert "It comes after FR 0.1, still to be judged" in reads(client.get(bench(second)).text)
    if_valid, if_not = (reads(client.post(bench(first), {"verdict": each}).text) for each in ("valid", "illegal"))
    assert ("and ada wins" in if_valid, "Nobody's eligibility changes" in if_valid) == (True, False)
    assert ("a tie between ada, bob and cy" in if_not, "Nobody's eligibility changes" in if_not) == (True, True)

    assert client.post(bench(first), {"confirm": "valid", "reason": "A fine wren."}).url == bench(second)
    done = client.post(bench(second), {"confirm": "valid"}, follow=True)
    assert done.redirect_chain == [("/panel/", 302)]
    assert "bob is eligible until Tue 11 Mar" in reads(done.text)
    assert "A fine wren.</textarea>" in client.get(bench(first)).text
    assert table.fantasy_rule(first)["reason"] == "A fine wren."


def test_only_a_keeper_is_offered_a_correction_beside_a_rule(db):
    table = Table(settings={"game.start_delay": "0"}, practice=False).join("judy", "ada")
    page, link = bench(table.judged("ada")), "correct-verdict/?fantasy_rule=0.1"
    assert link in table.keeper.client.get(page).text
    assert link in table.keeper.sees("fantasy-rules/0.1/")
    assert link not in table.ada.sees("fantasy-rules/0.1/")


def test_the_rounds_first_button_for_a_judge_is_the_verdict_that_is_due(db):
    table = round_zero()

    def primary(player):
        return re.findall(r'class="button primary"[^>]*>([^<]+)', player.sees("rounds/0/"))

    number = table.ada.posts()
    assert (primary(table.judy), primary(table.bob)) == (["Judge FR 0.1"], ["Post a fantasy rule"])
    table.judge(number)
    assert primary(table.judy) == ["Post a fantasy rule"]


def test_a_rule_with_no_judge_says_so_in_words(db):
    table = round_zero(members=())
    table.judy.posts()
    assert "Judge Nobody could be drawn to judge it." in reads(table.judy.sees("fantasy-rules/0.1/"))


def test_no_winner_is_promised_while_a_rule_that_would_change_it_awaits_its_verdict(table):
    table.wait_until(1)
    table.judged("ada")
    table.wait_until(2)
    table.bob.posts()
    page = reads(table.cy.sees("rounds/0/"))
    assert re.search("On the verdicts so far, the round ends .*, and ada wins", page)
    table.wait_until(5)
    assert re.search("If nothing changes, the round ends .*, and bob wins", reads(table.cy.sees("rounds/0/")))


def test_the_judges_seat_is_offered_only_from_another(table):
    table.ada.posts()
    client = table.keeper.client
    assert "Take the judge's seat for FR 0.1" in client.get(table.url()).text
    client.post(table.url("seat/"), {"play_as": "judy"})
    page = client.get(table.url()).text
    assert "Judge FR 0.1" in page
    assert "Take the judge's seat" not in page
