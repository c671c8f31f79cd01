import pytest

from games.engine.settings.definitions import Settings
from games.proposals.settings import STRENGTH
from games.proposals.voting.display.terms_in_words import TermWriter

TRACKERS = [["tracker.coins", {"title": "Gold Pieces"}, "1"], ["tracker.prize_pot", {"of": "game"}, "1"]]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("coins", "the voter's Gold Pieces"),
        ("total_coins", "the members' total Gold Pieces"),
        ("game_prize_pot", "the game's prize pot"),
    ],
)
def test_a_flat_name_is_read_back_with_its_owner_and_its_trackers_title(formula, words):
    settings = Settings([*TRACKERS, [STRENGTH.key, formula, "2"]])
    assert TermWriter(settings).term("A vote counts as", settings, STRENGTH).words == words
