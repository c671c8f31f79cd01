"""The rounds' copies of players' words.

The panel searches fantasy rules. A verdict's reason may be the clerk's instead, and a later post may replace a theme.
"""

from games.engine.models import Post
from games.engine.record.word_copies import WordCopy
from games.rounds.judging.actions import judge, set_theme
from games.rounds.models import FantasyRule, Round

HIDDEN = "*A keeper has hidden this.*"


def _round_with_its_theme(post: Post) -> list[Round]:
    """The round to which the post gave a theme, unless a later post has given it another."""
    game = post.game
    round = game.rounds.filter(started_post__lte=post.number).latest("number")
    later = game.posts.filter(action=set_theme.name, number__gt=post.number)
    if following := game.rounds.filter(number=round.number + 1).first():
        later = later.filter(number__lt=following.started_post)
    return [] if later.exists() else [round]


WordCopy(FantasyRule, "text", html="html", stand_in=HIDDEN)
WordCopy(
    FantasyRule,
    "reason",
    words="reason",
    html="reason_html",
    stand_in=HIDDEN,
    post="verdict_post",
    actions=(judge.name,),
)
WordCopy(Round, "theme", words="theme", post=_round_with_its_theme, actions=(set_theme.name,))
