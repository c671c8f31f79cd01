from datetime import timedelta

import pytest
from django.test import Client

from games.panel.site import panel
from games.rounds.models import FantasyRule
from tests.table import Table

pytestmark = pytest.mark.django_db
LIST = "/panel/games/fantasyrule/"


def game(judge, text, period="P3D"):
    settings = {"game.start_delay": "0", "rounds.judging_period": period}
    table = Table(settings=settings, practice=False, name=f"Game of {text}").join(judge, "ada")
    table.ada.posts(text)
    return table, f"{LIST}{FantasyRule.objects.get(text=text).pk}/"


@pytest.mark.slow
def test_a_judge_who_is_not_staff_sees_their_own_rules_the_most_urgent_first():
    table, _ = game("judy", "Wrens")
    game("judy", "Larks", "PT1H")
    other, hidden = game("bob", "Owls")
    client = table.judy.client
    queue = client.get("/panel/").text
    assert queue.index("Larks") < queue.index("Wrens")
    for page in ("/panel/", LIST, f"{LIST}?round__game__id__exact={other.row.pk}", f"{LIST}?q=Ow"):
        assert "Owls" not in client.get(page, follow=True).text
    assert client.get(hidden).status_code == client.post(hidden, {"confirm": "valid"}).status_code == 404
    assert (client.get("/admin/", follow=True).status_code, Client().get("/panel/").status_code) == (403, 302)


def test_no_list_can_be_probed_by_a_column_that_it_does_not_show():
    client = game("judy", "Wrens")[0].keeper.client
    for model, admin in panel._registry.items():
        page = f"/panel/{model._meta.app_label}/{model._meta.model_name}/"
        seed = "seed" if model.__name__ == "Game" else f"{admin.game_path}__seed"
        assert client.get(page, {f"{seed}__startswith": "a"}).status_code in (400, 403), page
    assert client.get(LIST, {"author__user__password__startswith": "m"}).status_code == 400


@pytest.mark.slow
def test_a_verdict_shows_its_effects_first_and_the_digest_is_private():
    table, page = game("judy", "Wrens")
    shown = table.judy.client.post(page, {"verdict": "valid", "digest": "Birds only"}).text
    assert ("ada is eligible until" in shown, table.verdict("0.1")) == (True, None)
    assert table.keeper.client.post(page, {"confirm": "illegal"}).status_code == 409
    table.judy.client.post(page, {"confirm": "valid"})
    assert table.verdict("0.1") == "valid"
    assert ("Birds only" in table.judy.client.get(page).text, "Birds only" in table.keeper.client.get(page).text) == (
        True,
        False,
    )


def test_the_panel_settles_what_is_overdue_and_keeps_a_digest_that_is_too_long_to_save(time_machine):
    table, page = game("judy", "Wrens", "PT1H")
    client, digest = table.judy.client, "Birds! " * 8000
    answer = client.post(page, {"digest": digest}).text
    assert "digest was not saved" in answer
    assert digest in answer
    assert page in client.get("/panel/").text
    time_machine.move_to(table.game.now() + timedelta(hours=1))
    assert page not in client.get("/panel/").text


def test_only_a_judge_is_told_that_no_fantasy_rule_is_waiting():
    table, _ = game("judy", "Wrens")
    table.judge("0.1")
    assert "No fantasy rule is waiting for you" in table.judy.client.get("/panel/").text
    assert "Waiting for your verdict" not in table.keeper.client.get("/panel/").text


def test_one_who_judged_a_single_rule_is_not_left_with_a_blank_page():
    table, _ = game("judy", "Wrens")
    table.judge(table.judy.posts())
    assert "Nothing is waiting for you." in table.ada.client.get("/panel/").text


def test_the_list_of_deadlines_says_what_happens_and_how_soon():
    table, _ = game("judy", "Wrens")
    page = table.keeper.client.get("/panel/games/deadline/").text
    row = next(each for each in page.split("<tr") if "FR 0.1 becomes valid by default" in each)
    assert ("What happens" in page, "left</span>" in row) == (True, True)
