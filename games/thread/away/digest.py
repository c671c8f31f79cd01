"""What has happened since a post, in a few lines. The thread, the inbox, the API and daily mail all show these.

It says nothing of a secret thing but that the reader has gained or lost one, which a post has said in public.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet, Sum, Window

from games.engine.actions.seats import Seat
from games.engine.models import Member
from games.engine.text.words import capitalised, counted
from games.ledger import amounts
from games.ledger.declarations import trackers
from games.pages.excerpts import as_text, one_line
from games.proposals.models import Status
from games.rounds.models import FantasyRule
from games.rulebook.models import Revision
from games.state.models import Secrecy
from games.state.reading import Things
from games.thread.filters import TALK

# Of each kind of thing. The rest are counted, and the line that counts them links to their list.
MOST = 8
# The clerk's announcements of an outcome that no table here gives.
OUTCOMES = ("round over", "won", "game over", "elected", "counted", "revealed")


class Line(NamedTuple):
    text: str
    url: str


@dataclass(frozen=True)
class Digest:
    after: int
    posts: int
    talk: int
    decided: list[Line]
    rules: list[Line]
    own: list[Line]

    @property
    def sections(self) -> list[tuple[str, list[Line]]]:
        """Those that have something to say, each with its heading."""
        every = (("Yours", self.own), ("Decided", self.decided), ("The rules", self.rules))
        return [(heading, lines) for heading, lines in every if lines]

    @property
    def extent(self) -> str:
        talk = f", {self.talk:,} of them talk" if 0 < self.talk < self.posts else ""
        if self.talk and self.talk == self.posts:
            talk = " of talk"
        return f"{counted(self.posts, 'post')}{talk}"


def _a_few(rows: QuerySet[Any], line: Callable[[Any], Line], rest_url: str) -> Iterator[Line]:
    """The rows are newest first, and the lines oldest first."""
    newest = list(rows.annotate(total=Window(Count("pk")))[:MOST])
    yield from map(line, reversed(newest))
    if newest and (more := newest[0].total - len(newest)):
        yield Line(f"And {more:,} more of these", rest_url)


class _Writer:
    def __init__(self, seat: Seat, after: int) -> None:
        self.game = seat.game
        self.after = after
        self.member: Member | None = seat.member if seat.member and seat.member.pk else None

    def _whose(self, column: str, *, own: bool) -> Q:
        theirs = Q(**{column: self.member}) if self.member else Q(pk__in=[])
        return theirs if own else ~theirs

    def proposals(self, *, own: bool) -> Iterator[Line]:
        def line(proposal: Any) -> Line:
            outcome = "failed for want of a quorum" if proposal.status == Status.NO_QUORUM else f"was {proposal.status}"
            name = f"Your {proposal}" if own else capitalised(str(proposal))
            return Line(f"{name}, “{one_line(proposal.title)}”, {outcome}", self.game.url("proposal", proposal.number))

        decided = self.game.proposals.filter(self._whose("author", own=own), decided_post__gt=self.after)
        rows = decided.only("game", "number", "title", "status").order_by("-decided_post", "-number")
        return _a_few(rows, line, self.game.url("proposals"))

    def verdicts(self, *, own: bool) -> Iterator[Line]:
        def line(rule: Any) -> Line:
            name = f"Your {rule}" if own else f"{rule}, by {rule.author},"
            return Line(f"{name} is {rule.verdict}", self.game.url("fantasy-rule", rule.number))

        judged = FantasyRule.objects.filter(round__game=self.game, verdict_post__gt=self.after)
        rows = judged.filter(self._whose("author", own=own)).exclude(verdict_given="", too_late=False)
        rows = rows.select_related("round", "author").order_by("-verdict_post", "-pk")
        return _a_few(rows, line, self.game.url("rounds"))

    def cases(self, *, own: bool) -> Iterator[Line]:
        def line(case: Any) -> Line:
            name = f"Your {case}" if own else capitalised(str(case))
            return Line(f"{name} closed as {case.ruling.upper()}", self.game.url("case", case.number))

        rows = self.game.cases.filter(self._whose("plaintiff", own=own), closed_post__gt=self.after)
        return _a_few(rows.order_by("-closed_post", "-pk"), line, self.game.url("cases"))

    def motions(self, *, own: bool) -> Iterator[Line]:
        def line(motion: Any) -> Line:
            name = f"Your {motion}" if own else capitalised(str(motion))
            outcome = "was withdrawn" if motion.status == "withdrawn" else motion.status
            return Line(f"{name} {outcome}", self.game.url("motion", motion.number))

        rows = self.game.motions.filter(self._whose("asker", own=own), decided_post__gt=self.after)
        return _a_few(rows.order_by("-decided_post", "-pk"), line, self.first_missed)

    def outcomes(self, *, own: bool) -> list[Line]:
        return [line for kind in (self.proposals, self.verdicts, self.cases, self.motions) for line in kind(own=own)]

    def announcements(self) -> Iterator[Line]:
        def line(post: Any) -> Line:
            news = as_text(post.html.partition("</p>")[0])
            return Line(news.removesuffix(".").removesuffix(":"), self.game.url("post", post.number))

        posts = self.game.posts.filter(number__gt=self.after, author=None, badge__in=OUTCOMES, hidden=False)
        return _a_few(posts.filter(redacted__isnull=True).order_by("-number"), line, self.first_missed)

    def rules(self) -> Iterator[Line]:
        def line(revision: Any) -> Line:
            event = revision.event[:1].lower() + revision.event[1:]
            url = f"{self.game.url('compare', revision.number)}?post={revision.post}&after={self.after}"
            return Line(f"Rule {revision.number}, “{one_line(revision.title)}”: {event}", url)

        lines = Revision.objects.filter(rule__game=self.game, post__gt=self.after, has_wording=True)
        latest = lines.order_by().values("rule").annotate(last=Max("pk")).values("last")
        rows = Revision.objects.filter(pk__in=latest).defer("text", "html", "settings").order_by("-pk")
        return _a_few(rows, line, self.game.url("rulebook"))

    def values(self) -> Iterator[Line]:
        entries = self.game.entries.filter(member=self.member, post__gt=self.after).order_by().values("tracker")
        changes = entries.annotate(total=Sum("change_millionths"), last=Max("pk")).order_by("tracker")
        by_last = {each["last"]: each["total"] for each in changes}
        for entry in self.game.entries.filter(pk__in=by_last).order_by("tracker"):
            name = trackers.called(self.game.settings, entry.tracker)
            if entry.words is not None:
                # Words can be hidden and a value can refer to a secret, so only the State tab shows them.
                yield Line(f"Your {name} changed", self.game.url("state"))
            elif change := amounts.unscaled(by_last[entry.pk]):
                now = amounts.figures(amounts.unscaled(entry.millionths))
                yield Line(f"Your {name}: {amounts.signed(change)}, now {now}", self.game.url("state"))

    def things(self) -> Iterator[Line]:
        versions = self.game.thing_versions.filter(owner=self.member, destroyed=False)
        then = versions.filter(post__lte=self.after, replaced_post__gt=self.after)
        now = versions.filter(post__gt=self.after, replaced_post=None)
        things = Things(self.game)

        def telling(what: str) -> Callable[[Any], Line]:
            return lambda thing: Line(what.format(things.title(thing)), self.game.url("thing", thing.number))

        gained = now.exclude(number__in=then.values("number"))
        lost = then.exclude(number__in=now.values("number"))
        changed = now.filter(number__in=then.values("number"))
        secret = Q(secrecy=Secrecy.SECRET)
        # One that was public when it was the reader's may be a secret by now.
        lost_secret = secret | Q(
            number__in=self.game.thing_versions.filter(secret, replaced_post=None).values("number")
        )
        for rows, what in (
            (gained.exclude(secret), "You gained {}"),
            (lost.exclude(lost_secret), "You no longer have {}"),
            (changed.exclude(secret), "Your {} changed"),
        ):
            yield from _a_few(rows.order_by("-pk"), telling(what), self.game.url("state"))
        for rows, verb in ((gained.filter(secret), "gained"), (lost.filter(lost_secret), "no longer have")):
            if count := rows.count():
                yield Line(f"You {verb} {counted(count, 'secret thing')}", self.game.url("state"))

    @property
    def first_missed(self) -> str:
        return self.game.url("post", self.after + 1)


def digest(seat: Seat, after: int) -> Digest:
    after = min(after, seat.game.last_post)
    writer = _Writer(seat, after)
    own = []
    if writer.member:
        own = [*writer.outcomes(own=True), *writer.values(), *writer.things()]
    return Digest(
        after=after,
        posts=seat.game.last_post - after,
        talk=seat.game.posts.filter(TALK, number__gt=after).count(),
        decided=[*writer.outcomes(own=False), *writer.announcements()],
        rules=list(writer.rules()),
        own=own,
    )
