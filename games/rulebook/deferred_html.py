"""Rules' Markdown as HTML. A new text is known only under the game's lock, and one ballot can make thousands.

So a turn renders for only so long. A deadline that falls at once does the rest, in batches that let other writers in,
and every reader settles that first.
"""

import time

from games.engine.actions.turn import Turn
from games.engine.text import markup
from games.engine.time.deadlines import Priority, deadline
from games.rulebook.models import Revision, Rule

SECONDS_A_TURN = 0.2
LINES_AT_ONCE = 100
# No text renders as this, since comments are stripped.
PUT_OFF = "<!-- not yet rendered -->"


def _rendered(turn: Turn, text: str) -> str:
    began = time.thread_time()
    html = markup.rendered(text, turn.game)
    turn.seconds_rendering += time.thread_time() - began
    return html


def _put_off(turn: Turn) -> str:
    rules_are_rendered.set(turn, "", turn.now, "The new rules are laid out")
    return PUT_OFF


def html_of(turn: Turn, text: str) -> str:
    return _rendered(turn, text) if turn.seconds_rendering < SECONDS_A_TURN else _put_off(turn)


@deadline(Priority.MEMBERS, in_pause=True, vouched=False)
def rules_are_rendered(turn: Turn, _: str) -> None:
    waiting = Revision.objects.filter(rule__game=turn.game, html=PUT_OFF)
    # Finding them reads the game's whole history, so it is not done again for each.
    lines = list(waiting.values_list("rule", "text")[:LINES_AT_ONCE])
    for rule, text in dict.fromkeys(lines):
        html = _rendered(turn, text)
        waiting.filter(rule=rule, text=text).update(html=html)
        Rule.objects.filter(pk=rule, text=text).update(html=html)
        if turn.seconds_rendering >= SECONDS_A_TURN:
            break
    if waiting.exists():
        _put_off(turn)
