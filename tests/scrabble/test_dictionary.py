import pytest

from scrabble.words import dictionary


@pytest.mark.parametrize(
    ("word", "base_forms"),
    [
        ("geese", ["goose"]),
        ("RAN", ["run"]),
        ("Sheeps", ["sheep"]),
        ("WAS", ["be"]),
        ("AXES", ["ax", "axis", "axe"]),
        ("BOXESFUL", ["boxful"]),
        ("FIREMEN", ["fireman"]),
        ("FEED", ["feed"]),
        ("TALLEST", ["tall"]),
        ("CHINA", ["china"]),
    ],
)
def test_wordnet_finds_a_word_directly_or_by_its_morphology(word, base_forms):
    answer = dictionary.answer(word)
    assert (answer.playable, answer.base_forms, answer.reason) == (True, base_forms, None)


@pytest.mark.parametrize(
    ("word", "why"),
    [
        ("PARIS", "only with a capital, as Paris"),
        ("MONDAYS", "only with a capital, as Monday"),
        ("IT", "only with a capital, as IT"),
        ("AND", "AND is not in WordNet"),
        ("SHEEPES", "vote it into"),
        ("YOYO", "not in WordNet"),
        ("yo-yo", "letters A to Z"),
        ("maß", "letters A to Z"),
    ],
)
def test_an_unplayable_word_has_its_reason(word, why):
    answer = dictionary.answer(word)
    assert (answer.playable, answer.definition) == (False, None)
    assert why in answer.reason


def test_the_api_answers_for_any_word_with_no_token(client):
    assert client.get("/api/v1/words/geese/").json()["definition"].startswith("web-footed")
    for word in ("the", "a%2Fb", "%ff", "x" * 3000):
        assert client.get(f"/api/v1/words/{word}/").json()["playable"] is False
