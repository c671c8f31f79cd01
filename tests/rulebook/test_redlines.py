import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import limits, markup
from games.rulebook import diffs
from games.rulebook.redlines import Text, redline, traced
from tests.changes import replace

TABLE = "|Hat|Price|\n|-|-|\n|Red|{}|\n|Blue|2|"
PIECES = ["hat ", "red. ", "**", "*", "`", "\n", "\n\n", "\n- ", "\n  1. ", "\n> ", "\n\n---\n", "<b>", "&amp;", "\n# "]
TEXTS = st.lists(st.sampled_from([*PIECES, "[a](http://b)", f"\n\n{TABLE}\n"]), max_size=14).map("".join)


def text(markdown):
    return Text(markdown, markup.rendered(markdown, None))


def letters(html, without="none"):
    return re.sub(rf"(?s)<{without}>.*?</{without}>|<[^>]*>|\s", "", html).replace("&#x27;", "'")


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        (
            "A **red** hat.",
            "A **blue** hat.",
            "<p>A <del><strong>red</strong></del><ins><strong>blue</strong></ins> hat",
        ),
        ("A red hat.", "A *red* hat.", "<p>A <del>red</del><ins><em>red</em></ins> hat.</p>"),
        ("- a\n- b", "- a\n- new\n- b", "<ul><li>a</li><li><ins>new</ins></li><li>b</li></ul>"),
        ("1. a\n1. b", "1. b", '<ol><li value="1"><del>a</del></li><li value="1">b</li></ol>'),
        (TABLE.format(1), TABLE.format(5), "<tr><td>Red</td><td><del>1</del><ins>5</ins></td></tr>"),
        (
            "Hats are worn.",
            "First.\n\nHats are sold.",
            "<p><ins>First.</ins></p><p>Hats are <del>worn</del><ins>sold</ins>",
        ),
        ("Gone <b>.", "", "<p><del>Gone &lt;b&gt;.</del></p>"),
    ],
)
def test_a_change_is_marked_in_the_text_as_it_is_read(old, new, shown):
    made = redline(text(old), text(new))
    assert shown in made.html
    assert made.shows_all or "1." in old


def test_a_brief_one_leaves_out_what_stays_and_keeps_the_numbers():
    made = redline(text("Hats:\n\n3. a\n4. b"), text("Hats:\n\n3. a\n4. c"), brief=True)
    assert made.html == '<p>…</p><ol start="3"><li class="gap">…</li><li value="4"><del>b</del><ins>c</ins></li></ol>'


@pytest.mark.parametrize(
    ("old", "new"),
    [("[a](http://one)", "[a](http://two)"), ("*a*", "_a_"), (TABLE.format(1), TABLE.format("5|and ada wins"))],
)
def test_it_owns_up_to_a_change_that_a_reader_would_miss(old, new):
    assert not redline(text(old), text(new)).shows_all


@settings(max_examples=60)
@given(TEXTS, TEXTS)
def test_both_texts_can_be_read_back_whole(old, new):
    before, after = text(old), text(new)
    html = redline(before, after).html
    assert (letters(html, "ins"), letters(html, "del")) == (letters(before.html), letters(after.html))
    assert letters(traced(after, [("<a>", "</a>")] * len(diffs.sentences(new)))) == letters(after.html)


def test_each_sentence_gets_its_own_link():
    links = [(f"<{name}>", f"</{name}>") for name in "xyz"]
    assert traced(text("A **hat**. See [this](http://hat).\n\n- A hat"), links) == (
        "<p><x>A <strong>hat</strong>.</x> <y>See this.</y></p><ul><li><z>A hat</z></li></ul>"
    )


def test_a_page_shows_changes_as_typed_once_it_has_rendered_its_share(hats, monkeypatch):
    number = hats.ada.proposes(replace("50", "worn", "**doffed**"), replace("50", "shoes", "**boots**"))
    monkeypatch.setattr(limits, "REDLINED_CHARACTERS", 100)
    page = hats.ada.sees(f"proposals/{number}/")
    assert re.findall("<ins>(.*?)</ins>", page) == ["<strong>doffed</strong>", "**boots**"]
