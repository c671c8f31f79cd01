"""Which line of a rule's history gave each sentence its words.

A history only grows, so what has been traced is kept in the shared cache, and only later lines are ever traced again.
A reader does a little of that. The rest of a long history is a job.
"""

import time
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from django.core.cache import cache

from games.engine.jobs.kinds import job
from games.engine.jobs.models import Job
from games.engine.jobs.slices import READERS_SECONDS, STEP_SECONDS
from games.rulebook.models import Revision, Rule
from games.rulebook.text import diffs

LINES_AT_ONCE = 20
KEPT_SECONDS = 30 * 24 * 3600
# Raise it whenever `Blame` changes, or a release would divide a text into other sentences.
FORM = 1


class Origin(NamedTuple):
    """A line of the history: its key, and its place there, from 1."""

    key: int
    place: int


NO_LINE = Origin(0, 0)


@dataclass
class Blame:
    # The last line that has been traced, and the hash of its post.
    reached: Origin = NO_LINE
    post_hash: str = ""
    # For each sentence of the text then. The words are read again, so none is kept outside its game.
    origins: list[Origin] = field(default_factory=list)


def _key(rule: Rule) -> str:
    return f"blame:{FORM}:{rule.pk}"


def _post_hash(rule: Rule, line: Origin) -> str:
    post = rule.history.filter(pk=line.key).values("post")
    return rule.game.posts.filter(number__in=post).values_list("hash", flat=True).first() or ""


def _kept(rule: Rule) -> Blame:
    """Keys can be used again once a backup has been restored, but a post's hash cannot."""
    blame: Blame | None = cache.get(_key(rule))
    return blame if blame and blame.post_hash == _post_hash(rule, blame.reached) else Blame()


def _trace(rule: Rule, blame: Blame, until: int, seconds: float) -> None:
    """`until` is the key of a line."""
    stops = time.thread_time() + seconds
    texts = rule.history.filter(has_wording=True, pk__lte=blame.reached.key).values_list("text", flat=True)
    text = texts.last() or ""
    known = list(zip(diffs.sentences(text), blame.origins, strict=True))
    while blame.reached.key < until:
        later = rule.history.filter(pk__gt=blame.reached.key, pk__lte=until)
        for key, has_wording, new_text in later.values_list("pk", "has_wording", "text")[:LINES_AT_ONCE]:
            blame.reached = Origin(key, blame.reached.place + 1)
            if has_wording and new_text != text:
                text = new_text
                known = diffs.with_origins(text, known, blame.reached)
        if time.thread_time() >= stops:
            break
    blame.origins = [origin for _, origin in known]
    blame.post_hash = _post_hash(rule, blame.reached)
    cache.set(_key(rule), blame, KEPT_SECONDS)


def origins_of(rule: Rule, last: Revision) -> list[Origin] | None:
    """For each sentence of the rule's last wording. It is None while the clerk is still tracing them."""
    blame = _kept(rule)
    if blame.reached.key < last.pk and not tracing.running(rule.game):
        _trace(rule, blame, last.pk, READERS_SECONDS)
    if blame.reached.key < last.pk:
        tracing.start(
            f"Tracing the words of a rule of {rule.game}", scope=rule.game, game=rule.game, state={"rule": rule.pk}
        )
    # It can be further on, if the rule has been amended since this reader read it.
    return blame.origins if blame.reached.key == last.pk else None


@job("trace-rule")
def tracing(job: Job) -> None:
    rule = Rule.objects.select_related("game").get(pk=job.state["rule"])
    last = cast("int", rule.history.filter(has_wording=True).values_list("pk", flat=True).last())
    blame = _kept(rule)
    # In the middle of a turn, a line's post has yet to be written. The next reader will ask again.
    if blame.reached.key >= last or rule.game.is_in_mid_turn:
        job.finish(rule.get_absolute_url())
        return
    _trace(rule, blame, last, STEP_SECONDS)
    job.report(blame.reached.place, rule.history.count())
