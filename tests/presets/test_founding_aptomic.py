import pytest

from games.engine.models import Game
from tests.table import Table

pytestmark = pytest.mark.django_db


def test_it_has_its_seventeen_rules_and_their_text_follows_the_founders_settings():
    table = Table(settings={"rounds.judging_period": "1 hour"})
    numbers = [rule["number"] for rule in table.read("rules/")["results"]]
    assert " ".join(numbers) == "1 2 3 4 5 6 7a 7b 8 9 10 11 12a 12b 12c 13a 13b"
    assert "one hour after its posting" in table.read("rules/7a/")["text"]
    assert table.read("settings/")["rounds.judging_period"] == "PT1H"


@pytest.mark.parametrize(
    "asked",
    [
        {"preset": "chess"},
        {"name": " "},
        {"slug": "new"},
        {"slug": "Our Game"},
        {"settings": {"proposals.weight": "gold"}},
        {"starts_at": "2031-01-01T00:00Z"},
        {"settings": {"rounds.colour": 1}},
        {"settings": {"rounds.extension": "0"}},
        {"settings": {"rounds.enabled": "yes"}},
        {"settings": {"overrules.passes_when": "ayes > 0"}},
    ],
)
def test_a_bad_founding_names_its_field_and_makes_nothing(asked):
    answer = Table().keeper.api.post("/api/v1/games/", {"name": "Birds", "preset": "aptomic"} | asked, format="json")
    assert (answer.status_code, list(answer.json()["errors"]), Game.objects.count()) == (400, list(asked), 1)
