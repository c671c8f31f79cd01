from collections import Counter

import pytest

from scrabble.play import tiles
from scrabble.play.board import SIZE, Square, Start, as_rows
from scrabble.play.placement import IllegalPlay, Spelling, place


def board_with(*plays):
    """Each is a word, with blanks in small letters, and its first square."""
    words = [play.split() for play in plays]
    return {
        square: letter
        for word, at in words
        for square, letter in zip(Start.parse(at).squares(len(word)), word, strict=True)
    }


def placed(board, hand, play, bonus=0):
    word, at = play.split()
    return place(board, hand, Spelling.parse(word), Start.parse(at), bonus)


def test_the_set_and_the_board_are_the_standard_ones():
    assert (tiles.SET.total(), tiles.value(tiles.left_in_bag(""))) == (100, 187)
    squares = [Square(row, column) for row in range(SIZE) for column in range(SIZE)]
    assert Counter((each.letter_times, each.word_times) for each in squares) == {
        (1, 1): 164,
        (2, 1): 24,
        (3, 1): 12,
        (1, 2): 17,
        (1, 3): 8,
    }


def test_letter_first_is_across_and_number_first_is_down():
    board = placed({}, "CAT", "cat h8").laid
    board |= placed(board, "RY", "TRY 8j").laid
    assert [row[6:11] for row in as_rows(board)[6:11]] == [
        ".....",
        ".CAT.",
        "...R.",
        "...Y.",
        ".....",
    ]


@pytest.mark.parametrize(
    ("board", "hand", "play", "words"),
    [
        ([], "QUIZ", "QUIZ H8", {"QUIZ": 44}),
        ([], "QUIRK", "QUIRK D8", {"QUIRK": 56}),
        (["CAT H8"], "S", "CATS H8", {"CATS": 6}),
        (["CAT H8"], "S", "S 8K", {"CATS": 6}),
        (["CAT H8"], "HO", "HO I9", {"HO": 9, "AH": 9, "TO": 2}),
        (["CaT H8"], "S", "C[A]TS H8", {"CaTS": 5}),
        (["R D1"], "QUAELED", "QUARELED A1", {"QUARELED": 162}),
    ],
)
def test_premiums_count_once_and_in_every_word_formed(board, hand, play, words):
    assert {word.letters: word.score for word in placed(board_with(*board), hand, play).words} == words


@pytest.mark.parametrize(
    ("board", "hand", "play", "spelt"),
    [
        ([], "QUIZ?", "QUIZ H8", "QUIZ"),
        ([], "QUIZ?", "QU[i]Z H8", "QUiZ"),
        ([], "KAYA?", "KAYAK D8", "KAYAk"),
        ([], "KAYA?", "KAYAK H8", "kAYAK"),
        ([], "KYA??", "KAYAK H8", "kAYaK"),
        (["A K7", "A H8"], "KYA?", "KAYAK G8", "kAYAK"),
    ],
)
def test_a_blank_is_used_where_marked_or_else_where_it_costs_least(board, hand, play, spelt):
    assert placed(board_with(*board), hand, play).words[0].letters == spelt


def test_the_bonus_is_for_seven_new_tiles_or_more():
    assert placed({}, "RETAINS", "RETAINS H8", 50).score == 66
    assert placed(board_with("R H8"), "ETAINS", "RETAINS H8", 50).bonus == 0
    assert placed({}, "RETAINERS", "RETAINER H8", 50).bonus == 50


@pytest.mark.parametrize(
    ("board", "hand", "play", "why"),
    [
        ([], "CAT", "CAT A1", "must cover H8"),
        ([], "A", "A H8", "two letters or more"),
        ([], "CAT", "CAT N8", "runs off the right"),
        ([], "CAT", "CAT 14H", "runs off the bottom"),
        ([], "CAT", "COAT H8", "lacks O. You hold C, A, T"),
        ([], "CAT", "C[A]T H8", "lacks a blank"),
        ([], "CAT?", "COATS H8", "lacks O, S, and your blank covers only 1"),
        (["CAT H8"], "DOG", "DOG H8", "needs D on H8, which holds C"),
        (["CAT H8"], "DOG", "DOG K8", "touches the T on J8"),
        (["CAT H8"], "DOG", "DOG 5H", "touches the C on H8"),
        (["CAT H8"], "DOG", "DOG K9", "does not join"),
        (["CAT H8"], "CAT", "CAT H8", "adds at least one tile"),
    ],
)
def test_an_illegal_play_says_what_is_wrong(board, hand, play, why):
    with pytest.raises(IllegalPlay, match=why):
        placed(board_with(*board), hand, play)
