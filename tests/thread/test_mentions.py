import re

import pytest

from games.engine.text import markup
from games.thread import mentions
from tests.table import Table

KNOWN = {"ada", "ada byron", "b&b", "_cy_", "<i>"}


def marked(html):
    return re.findall(r'<span class="(mention[ a-z]*)">([^<]*)</span>', html)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Well done, @ADA.", ["@ADA"]),
        ("@Ada Byron and **@ada** Byron", ["@Ada Byron", "@ada"]),
        ("@b&b, @_cy_ and @<i>", ["@b&amp;b", "@_cy_", "@&lt;i&gt;"]),
        ("@adam, @ada-lovelace, @nobody, bob@ada and @", []),
        ("> @ada\n\n`@ada`\n\n    @ada\n\nthen @ada", ["@ada"]),
        ('[@ada](https://example.org/ "a > @ada") ![a > @ada](https://example.org/a.png)', []),
    ],
)
def test_only_a_known_name_in_a_posts_own_words_is_highlighted(db, text, wanted):
    html = markup.rendered(text, Table("blank").game)
    shown = mentions.highlighted(html, KNOWN, "")
    assert [name for _, name in marked(shown)] == wanted
    assert re.sub('<span class="mention">|</span>', "", shown) == html


def test_each_reader_sees_their_own_name_marked_and_the_stored_post_has_no_mark(db):
    club = Table("blank", practice=False).join("ada", "bob", "cy")
    club.ada.does("say", text="@bob, ask @cy and @dee.")
    assert marked(club.bob.sees()) == [("mention own", "@bob"), ("mention", "@cy")]
    assert marked(club.cy.sees()) == [("mention", "@bob"), ("mention own", "@cy")]
    assert club.game.posts.get(number=club.game.last_post).html == "<p>@bob, ask @cy and @dee.</p>"
