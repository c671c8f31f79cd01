import pytest

from games.archive.readers.rulesets.parser import read_rules
from games.archive.readers.text_files import as_typed, decoded
from games.engine import limits
from games.engine.text.source import Unreadable
from tests.archive import samples

HATS = [("101", "Hats are worn."), ("102", "Shoes are not.")]


def rules(html):
    return [(rule.number, rule.text) for rule in read_rules(decoded(html.encode()).text).rules]


@pytest.mark.parametrize(
    "html",
    [
        "<p><b>101.</b> Hats are\n  worn.</p>\n<p><b>102.</b> Shoes are not.</p>",
        "<HTML><TITLE>9. Rules.</TITLE><P><FONT SIZE=2>101. Hats are worn.<P><FONT SIZE=2>102. Shoes are not.",
        "<ol start=101><li>Hats are worn.<li>Shoes are not.</ol>",
        "<ol><li value=101>Hats are worn.</li><li>Shoes are not.</li></ol>",
        "<dl><dt>Rule 101<dd>Hats are worn.<dt><b>Rule 102</b><dd>Shoes are not.</dl>",
        "<h3><a name=101>101</a></h3><blockquote>Hats are worn.</blockquote><h3>102</h3>Shoes are not.",
        "<table><tr><td><a href=/>Home</a><td><h2>101</h2>Hats are worn.<h2>102</h2>Shoes are not.</table>",
        "<table><tr><th>Rule<th>Text<tr><td>101<td>Hats are worn.<tr><td>102<td>Shoes are not.</table>",
        "<!-- saved from url --><!DOCTYPE html><nav><h2>7</h2>Menu.</nav><h2>8</h2>Advert.<main><script>go()</script>"
        '<h2>101<span class="mw-editsection">[edit]</span></h2>Hats are worn.<h2>102</h2>Shoes are not.<footer>Bye.</footer></main>',
        "From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary=b\r\n\r\n--b\r\nContent-Type: text/html\r\n"
        "Content-Transfer-Encoding: quoted-printable\r\n\r\n<html><p>101. Hats are =\r\nworn.<p>102. Shoes are not.\r\n--b--",
    ],
    ids=lambda html: html[:16],
)
def test_a_page_gives_its_rules_however_it_is_marked_up(html):
    assert rules(html) == HATS


def test_a_plain_ruleset_that_was_put_on_the_web_whole_reads_as_it_did():
    plain = [(rule.number, rule.text) for rule in read_rules(samples.LOGICAL).rules]
    assert rules(f"<html><h1>Rules</h1><pre>\n{samples.LOGICAL}</pre></html>") == plain


def test_lists_emphasis_and_entities_are_kept():
    html = "<h2>5</h2><p>A <em>caf&eacute;</em> costs 2 * 3 &lt; 7:</p><ol type=a><li>by day;<li>by night.</ol>"
    assert rules(html) == [("5", "A *café* costs 2 \\* 3 < 7:\n\n(a) by day;\n(b) by night.")]


@pytest.mark.parametrize(
    "text",
    ['<p align="center">Logo</p>\n\n## 1\nHats.\n\n## 2\nShoes.', "<div>\n== Hats ==\nThey are worn.<br>", "Use <p>."],
)
def test_markdown_with_a_tag_or_two_is_not_html(text):
    assert as_typed(text).text == text


@pytest.mark.parametrize(
    ("html", "message"),
    [
        ("<html><script>draw()</script></html>", "no words of its own"),
        ("<html>" + "<div>" * 200, "nested more than"),
        ("<html>" + "<p>" * limits.READ_TAGS, "50,000 tags"),
    ],
    ids=lambda value: value[:16],
)
def test_a_page_that_cannot_be_read_is_told(html, message):
    with pytest.raises(Unreadable, match=message):
        as_typed(html)
