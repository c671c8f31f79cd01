from contextlib import contextmanager

import pytest
from markdown_it import MarkdownIt

from games.engine import limits
from games.engine.actions import door
from games.engine.models import Game
from games.engine.text import markup
from games.thread.talk import Piece, plain_lines


def html(text):
    return markup.rendered(text, Game(slug="birds"))


@pytest.mark.parametrize("text", ["<script>go()</script>", "[x](javascript:go())", "![x](https://example.org/a.png)"])
def test_a_post_runs_and_loads_nothing(text):
    assert not any(part in html(text) for part in ("<script", '="javascript', "<img"))


def test_the_games_numbers_are_links_outside_code():
    shown = html("Rule 7a, FR 0.12 and `rule 9`.")
    assert ("/birds/rules/7a/" in shown, "/fantasy-rules/0.12/" in shown, "/rules/9/" in shown) == (True, True, False)


@pytest.mark.parametrize(
    "text",
    [
        "[a]: https://example.org/" + "a" * 2000 + "\n\n" + "[a] " * 500,
        "|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 200,
    ],
    ids=["links", "table"],
)
def test_a_short_post_cannot_make_a_huge_page(text):
    assert len(html(text)) < 10 * len(text)


def test_no_text_is_lost_however_deeply_it_is_nested():
    assert "wren" in html("- " * 30 + "wren")
    assert "<td>wren</td>" in html("| bird |\n|---|\n| wren |")


def test_a_move_is_never_read_in_a_quotation_or_code():
    assert list(plain_lines("> **NO** H8\n\n    **NO** H8\n\n**YES** H8")) == [
        [Piece("YES", True), Piece(" H8", False)]
    ]


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("@_ada_, _hello_", "@_ada_, <em>hello</em>"),
        ("Ask @__ada__.", "Ask @__ada__."),
        ("@_bob and @ada_", "@_bob and @ada_"),
        ("**@_ada_**", "<strong>@_ada_</strong>"),
        ("_@ada_", "<em>@ada</em>"),
        (r"@\_ada\_", "@_ada_"),
    ],
)
def test_a_name_keeps_its_underscores(typed, drawn):
    assert html(typed) == f"<p>{drawn}</p>"


def test_a_title_stands_over_its_text():
    assert html("**Hats**\n\n    red") == '<p><strong>Hats</strong></p>\n<pre tabindex="0"><code>red\n</code></pre>'


def test_a_text_that_is_all_signs_shows_as_it_was_typed(monkeypatch):
    monkeypatch.setattr(limits, "MARKDOWN_MARKS", 100)
    assert html("*a* " * 49).count("<em>") == 49
    assert html("*a* " * 50 + "<b>") == f'<pre tabindex="0"><code>{"*a* " * 50}&lt;b&gt;</code></pre>'
    assert "<em>a</em>" in html(f"```\n{'*' * 200}\n```\n*a*")


@pytest.mark.parametrize(
    ("action", "heading", "more"),
    [
        ("say", "", {}),
        ("post-fantasy-rule", "", {}),
        ("propose", "", {"title": "Bold"}),
        ("import-rules", "## 90. Hats\n\nRed.\n\n## 91. Shoes\n\n", {}),
        ("import-proposals", "Proposal 90 - Hats [Other]\n\n", {}),
    ],
)
def test_a_players_markdown_is_parsed_once_and_before_the_game_is_locked(table, monkeypatch, action, heading, more):
    table.join("keeper")
    steps, parse, locked = [], MarkdownIt.parse, door.locked

    @contextmanager
    def noting_lock(game):
        steps.append("lock")
        with locked(game) as held:
            yield held

    monkeypatch.setattr(door, "locked", noting_lock)
    monkeypatch.setattr(MarkdownIt, "parse", lambda own, text, env: steps.append(text) or parse(own, text, env))
    table.keeper.does(action, text=f"{heading}A **bold**\r\nclaim. ", **more)
    assert [step[-6:] for step in steps if step == "lock" or "claim" in step] == ["claim.", "lock"]
