"""Whatever the text, each parser gives a value or a clear error of its own, within a cap on time and memory."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz import junk, parsers
from tests.fuzz.parsers import PARSERS, Runaway, capped
from tests.lengths import SOAKING, length

each_parser = pytest.mark.parametrize("parser", PARSERS.values(), ids=PARSERS)


def pieces_of(parser):
    return sorted({piece for text in parser.samples for piece in re.findall(r"\w+ ?|\s+|\W", text)})


@pytest.mark.soak
@each_parser
def test_any_jumble_of_its_own_words_and_of_junk(parser):
    own = st.sampled_from(pieces_of(parser))

    @settings(max_examples=length(15, 500))
    @given(st.lists(st.one_of(own, own, own, st.sampled_from(junk.TEXTS), st.text(max_size=3)), max_size=40))
    def check(pieces):
        parser.takes("".join(pieces))

    check()


@pytest.mark.soak
@each_parser
def test_a_sound_text_slightly_spoilt(parser, random, findings):
    assert any(parser.takes(text) for text in parser.samples)
    for _ in range(length(30, 2000)):
        text = junk.spoilt_text(random.choice(parser.samples), random)
        try:
            parser.takes(text)
        except Exception as error:
            findings.add_error(error, text)
    findings.assert_none()


@pytest.mark.soak
@pytest.mark.skipif(not SOAKING, reason="It has only a long form.")
@each_parser
def test_a_piece_of_a_sound_text_repeated_up_to_the_limit(parser, random):
    for _ in range(15):
        text = random.choice(parser.samples)
        start = random.randrange(len(text))
        piece = text[start : start + random.choice([1, 2, 3, 8, 30])]
        times = (min(parser.most, 200_000) - len(text)) // len(piece)
        parser.takes(text[:start] + piece * times + text[start:])


def test_the_caps_stop_a_runaway(monkeypatch):
    monkeypatch.setattr(parsers, "CPU_SECONDS", 0.02)
    with pytest.raises(Runaway), capped():
        re.fullmatch("(a+)+", "a" * 60 + "!")
    with pytest.raises(MemoryError), capped():
        bytes(2 * parsers.MEGABYTES * 2**20)
