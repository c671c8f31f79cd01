import pytest

from games.engine import player_names

SHAPED = [
    "Ada \U0001f469\u200d\U0001f4bb",
    "Ada \U0001f469\U0001f3fd\u200d\u2696\ufe0f",
    "Ada \U0001f3f3\ufe0f\u200d\U0001f308",
    "Ada \U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "Ada 1\ufe0f\u20e3",
    "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
]


@pytest.mark.parametrize("name", SHAPED)
def test_a_joined_emoji_or_word_is_kept_and_is_one_name_with_its_unjoined_twin(name):
    twin = "".join(each for each in name if each.isprintable() and each != "\ufe0f")
    assert player_names.checked(name) == name != twin
    assert player_names.folded(name) == player_names.folded(twin)


@pytest.mark.parametrize("unseen", "\u200d\u200c\u200b\ufe0f\u034f\u3164\u2800\u202e\U000e0067")
def test_what_shows_nothing_is_refused_anywhere_else(unseen):
    for name in (f"A{unseen}da", f"Ada{unseen}", f"{unseen}Ada", f"Ada \U0001f469{unseen * 2}\U0001f4bb"):
        with pytest.raises(ValueError, match="invisible"):
            player_names.checked(name)
