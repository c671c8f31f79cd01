"""One ballot or correction can reword any number of rules, and the game is locked meanwhile."""

from games.engine.models import Game
from games.engine.text import markup
from games.engine.time import overdue
from games.rulebook import deferred_html
from games.rulebook.changes import corrections
from games.rulebook.models import Revision
from tests.changes import amend, enact, renumber, replace, transmute


def test_rules_that_a_turn_has_no_time_to_render_are_rendered_a_few_at_a_time_before_anyone_reads(hats, monkeypatch):
    monkeypatch.setattr(deferred_html, "SECONDS_A_TURN", 0)
    monkeypatch.setattr(overdue, "WORK_SECONDS", 0)
    hats.keeper.does("pause")
    changes = [enact("60", "*Caps*"), replace("60", "Caps", "Berets"), transmute("60"), enact("61", "*Gloves*")]
    hats.keeper.does("correct-rules", changes=changes, reason="More to wear.")
    waiting, posts = Revision.objects.filter(html=deferred_html.PUT_OFF), Game.objects.get().last_post
    assert waiting.count() == 4
    overdue.settle_a_batch(hats.row.pk)
    assert waiting.count() == 3
    page = hats.ada.sees("rules/")
    assert ("<em>Berets</em>" in page, "<em>Gloves</em>" in page, "<em>Caps</em>" in page) == (True, True, False)
    assert (waiting.count(), hats.game.deadlines.count(), hats.game.last_post) == (0, 0, posts)


def test_a_text_that_has_not_changed_is_not_rendered_again(hats, monkeypatch):
    hats.amend({"court.judge": "keeper"})
    hats.ada.does("call-for-judgment", statement="Hats are red.")
    rendered, real = [], markup.rendered
    monkeypatch.setattr(markup, "rendered", lambda text, game: rendered.append(text) or real(text, game))
    hats.keeper.does("rule-on-case", case=1, ruling="true", clarifies=["50"])
    hats.keeper.does("correct-rules", changes=[renumber("50", "60"), amend("60", title="Caps")], reason="Tidier.")
    assert [text for text in rendered if "worn" in text] == []
    assert "<p>Red hats are worn.</p>" in hats.ada.sees("rules/60/")


def test_a_correction_quotes_only_so_much_and_leaves_the_rest_to_the_history(hats, monkeypatch):
    monkeypatch.setattr(corrections, "CHARACTERS_COMPARED", 20)
    changes = [replace("50", "worn", "doffed"), replace("1", "three days", "a week")]
    hats.keeper.does("correct-rules", changes=changes, reason="Tidier.")
    assert hats.said().splitlines()[-4:] == [
        "Rule 50 is amended.",
        'Its words: was "worn", now "doffed".',
        "Rule 1 is amended.",
        "The history of rule 1 shows the rest.",
    ]
