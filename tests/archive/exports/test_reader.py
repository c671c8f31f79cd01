"""The reader agrees with `json.loads`, wherever the file's chunks and pages happen to end."""

import io
import json
import pickle
import tracemalloc
from unittest.mock import ANY

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.archive.exports import file_text, reader, verification
from games.archive.exports.errors import InvalidExport

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=30),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)
TABLES = st.dictionaries(st.sampled_from("abc"), st.lists(VALUES, max_size=6) | VALUES, max_size=2)
FILES = st.fixed_dictionaries({"game": VALUES, "sections": st.dictionaries(st.sampled_from("xy"), TABLES)})
SOUND = '{"game": {"a": [-12, true]},\n "sections": {"s": {"version": 1, "t": [\n  {"é": "\\ud83d\\ude00"},\n  null, 345]}}}'


def text_of(file):
    chunks = list(file_text.chunks_of(io.BytesIO(file), 10**9))
    return file_text.Text(chunks, len(chunks))


def plain(value):
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return list(value) if isinstance(value, reader.RowList) else value


def in_small_pieces(patch, size):
    patch.setattr(file_text, "READ_BYTES", size + 4)
    patch.setattr(file_text, "CHUNK_CHARACTERS", size)
    patch.setattr(reader, "PAGE_CHARACTERS", size * 2)


@settings(max_examples=40)
@given(FILES, st.integers(1, 40), st.sampled_from([None, 1]), st.booleans(), st.sampled_from(["utf-8", "utf-16"]))
def test_it_reads_what_was_written(made, size, indent, escaped, encoding):
    with pytest.MonkeyPatch.context() as patch:
        in_small_pieces(patch, size)
        found = reader.read(text_of(json.dumps(made, indent=indent, ensure_ascii=escaped).encode(encoding)))
        assert plain(found) == plain(pickle.loads(pickle.dumps(found))) == made


def by_the_reader(text):
    try:
        return plain(reader.read(text_of(text.encode())))
    except InvalidExport as error:
        return str(error).partition("it breaks off at ")[2]


def by_the_standard_decoder(text):
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        # Newer Pythons point to a trailing comma, and older ones to what follows it.
        return ANY if "trailing comma" in error.msg else f"line {error.lineno}, column {error.colno}."


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_a_damaged_file_breaks_off_where_the_standard_decoder_says(monkeypatch, size):
    in_small_pieces(monkeypatch, size)
    for place in range(len(SOUND)):
        for damaged in (SOUND[:place], SOUND[:place] + SOUND[place + 1 :], f"{SOUND[:place]}]{SOUND[place:]}"):
            assert by_the_reader(damaged) == by_the_standard_decoder(damaged), damaged


def test_any_row_can_be_had_by_its_place(monkeypatch):
    in_small_pieces(monkeypatch, 9)
    rows = reader.read(text_of(json.dumps({"sections": {"s": {"t": list(range(50))}}}).encode()))["sections"]["s"]["t"]
    assert [rows[place] for place in (49, 0, 17, -2)] == [49, 0, 17, 48]


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (b'{"sections": {"s": {"t": [[%s]]}}}' % (b"[], " * 200_000 + b"0"), "has over 100,000 characters"),
        (b"{%s}" % b",".join(b'"%d": "%s"' % (key, b"x" * 900) for key in range(200)), "has over 100,000 characters"),
        (b"{%s}" % b",".join(b'"%d":0' % key for key in range(10_001)), "not the download of a game"),
        (b'{"sections": {"s": {"t": [%s0]}}}' % (b"0," * 110_000), "not the download of a game"),
        (b'{"sections": {"s": {"t": [{"a": %s, "b": 1}]}}}' % (b"9" * 5000), "not JSON that can be read"),
        (b'{"sections": {"s": {"t": [%s' % (b"[" * 90_000), "not JSON"),
        (b'{"game": "caf\xe9"}', "byte 0xe9 in position 13"),
    ],
    ids=["long row", "long head", "many keys", "tiny rows", "long number", "deep row", "wrong encoding"],
)
def test_what_would_take_too_much_memory_or_time_is_refused(file, reason):
    with pytest.raises(InvalidExport, match=reason):
        reader.read(text_of(file), 100_000)


@pytest.mark.slow
def test_a_file_ten_times_as_long_takes_no_more_memory(tmp_path):
    def peak(count):
        rows = [{"text": "x" * 1000}] * count
        path = tmp_path / "file.json"
        path.write_text(json.dumps({"format": "nomicsite", "version": 1, "sections": {"s": {"t": rows}}}))
        tracemalloc.start()
        try:
            with path.open("rb") as file:
                assert sum(1 for _ in verification.parsed(file)["sections"]["s"]["t"]) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(30_000) < 1.3 * peak(3000)
