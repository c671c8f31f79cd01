import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import limits
from games.engine.text import markup
from games.pages.time_tags import stored_html
from games.rulebook.text import diffs
from games.rulebook.text.redlines import Text, redline, traced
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
        ("3. a", "4. a", '<ol start="3"><li value="3"><del>a</del></li></ol><ol start="4"><li value="4"><ins>a</ins>'),
        ("Gone <b>.", "", "<p><del>Gone &lt;b&gt;.</del></p>"),
    ],
)
def test_a_change_is_marked_in_the_text_as_it_is_read(old, new, shown):
    made = redline(text(old), text(new))
    assert shown in made.html
    assert made.shows_all or old[0].isdigit()


def test_a_brief_one_leaves_out_what_stays_and_keeps_the_numbers():
    made = redline(text("Hats:\n\n3. a\n4. b"), text("Hats:\n\n3. a\n4. c"), brief=True)
    assert made.html == '<p>…</p><ol start="3"><li class="gap">…</li><li value="4"><del>b</del><ins>c</ins></li></ol>'


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[a](http://one)", "[a](http://two)"),
        ("[a](http://one) [b](http://two)", "[a](http://two) [b](http://one)"),
        ("[a](http://b/+1)", "[a](http://b/-1)"),
        ("*a*", "_a_"),
        ("+ 5 points", "- 5 points"),
        ("- 5 points", "* 5 points"),
        ("1. a\n2. b\n3. c", "1. a\n3. b\n2. c"),
        (TABLE.format(1), TABLE.format("5|and ada wins")),
        (TABLE.format("1|+"), TABLE.format("1|-")),
    ],
)
def test_it_owns_up_to_a_change_that_a_reader_would_miss(old, new):
    assert not redline(text(old), text(new)).shows_all
    assert not redline(text(f"Hats.\n\n{old}"), text(f"Caps.\n\n{new}")).shows_all


def test_a_time_that_a_change_cuts_up_is_not_shown_whole_for_each_piece():
    made = redline(text("By 2031-01-01 10:00 UTC."), text("By 2031-01-01 09:00 UTC or 2031-01-01 10:00 UTC."))
    assert letters(stored_html(made.html), "ins").count("10:00") == 1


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


@pytest.mark.parametrize("old", [f"[{'a *b* ' * 200}](http://x/{'y' * 2000})", f"{'*a ' * 200}b{' a*' * 200}"], ids=len)
def test_a_long_address_or_deep_emphasis_is_not_repeated_for_each_word(old):
    before, after = text(old), text(old.replace("b", "c"))
    made = redline(before, after)
    assert letters(made.html, "del") == letters(after.html)
    assert not made.shows_all
    assert len(made.html + traced(before, [("<a>", "</a>")])) < 5 * len(before.html)


@pytest.mark.slow
def test_the_cells_that_fill_out_a_table_count_towards_a_pages_share(hats):
    table = f"{'|a' * 50}|\n{'|-' * 50}|\n" + "b\n" * 180
    number = hats.ada.proposes(*({"kind": "enact", "title": "Wide", "text": table} for _ in range(5)))
    assert hats.ada.sees(f"proposals/{number}/").count("<thead>") == 2


def test_an_escaped_sign_is_no_change_that_a_reader_would_miss():
    assert redline(text(r"Hats \& caps \[1\] go."), text("Boots go.")).shows_all


@pytest.mark.parametrize("words", ["1, 2 & 3", "R&D", "&amp; &#38; &#x26; &", r"\& \&amp;"])
def test_an_ampersand_is_escaped_only_where_it_must_be(words):
    assert markup.rendered(markup.literal(words), None) == f"<p>{words.replace('&', '&amp;')}</p>"
    assert markup.without_needless_escapes(markup.literal(words)) == markup.literal(words)


def test_the_escape_that_older_rules_hold_is_not_shown(hats, monkeypatch):
    hats.carry(hats.ada.proposes(replace("50", "Red hats", r"Hats \& caps")))
    number = hats.ada.proposes(replace("50", r"Hats \& caps", "Boots"))
    assert "\\&" not in hats.ada.sees(f"proposals/{number}/")
    monkeypatch.setattr(limits, "REDLINED_CHARACTERS", 0)
    assert "<del>Hats &amp; caps</del>" in hats.ada.sees(f"proposals/{number}/")
    waiting = hats.bob.proposes(replace("50", r"Hats \& caps", "Clogs"))
    hats.vote(waiting, yes=["ada"])
    hats.carry(number)
    page = hats.ada.sees(f"proposals/{waiting}/")
    assert ("Hats &amp; caps" in page, "\\&" in page) == (True, False)
