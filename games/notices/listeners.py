"""What happens in a game that a player is told of, besides their dues."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q, Value

from games.court.actions import rule_on_case
from games.court.corrections import correct_ruling
from games.court.events import CaseAdvanced
from games.court.models import Case, Stage
from games.engine.actions.definitions import COMMENT, Action
from games.engine.actions.game_lock import Posted
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import SAY, Member, Post
from games.engine.text.words import capitalised
from games.members.events import PostHiddenOrShown
from games.notices.models import OF_TALK, Notice, NoticeKind
from games.notices.notify import News, tell
from games.pages import excerpts
from games.proposals.corrections import correct_outcome
from games.proposals.events import Deciding
from games.proposals.models import Status
from games.proposals.voting.actions import veto
from games.rounds.corrections import correct_verdict
from games.rounds.events import VerdictGiven
from games.scripts.events import ScriptFaulted
from games.thread import mentions
from games.thread.models import Part


@on(Posted, order=1)
def tell_those_spoken_to(turn: Turn, _: Posted) -> None:
    spoken = [post for post in turn.posts if post.author and not post.withheld]
    tell(turn.game, (each for post in spoken for each in _spoken_to(post)))


def _spoken_to(post: Post) -> Iterator[tuple[Member, News]]:
    """An edit tells only those whom its post had not reached, since nobody is told one thing twice."""
    possible = []
    if "@" in post.html:
        possible = mentions.readings(excerpts.own_words(mentions.with_emphasis_marked(post.html)), post.text)
    is_a_comment = bool(post.about) and (post.action == SAY or COMMENT in post.input)
    if not (possible or post.reply_to or is_a_comment):
        return
    subject = str(post.edits or post.number)
    opening = post.game.discussion_posts.filter(topic=post.about, part=Part.OPENING, author=OuterRef("pk"))
    members = post.game.members.annotate(
        answered=Exists(post.game.posts.filter(number=post.reply_to or 0, author=OuterRef("pk"))),
        discussed=Exists(opening) if is_a_comment else Value(False),
    )
    named = Q(folded_name__in={name for each in possible for name in each})
    found: list[Any] = list(members.filter(named | Q(answered=True) | Q(discussed=True)))
    meant = mentions.meant(possible, {member.folded_name for member in found})
    told = set()
    if post.edits:
        told = set(
            Notice.objects.filter(game=post.game, kind__in=OF_TALK, subject=subject).values_list("user", flat=True)
        )
    page = ("post", post.edits or post.number)
    for member in found:
        if member == post.author or member.user_id in told:
            continue
        if member.answered:
            kind, did = NoticeKind.REPLY, f"replied to your post {post.reply_to}"
        elif member.folded_name in meant:
            kind, did = NoticeKind.MENTION, "mentioned you"
        elif member.discussed:
            kind, did = NoticeKind.REPLY, f"commented on your {post.about}"
        else:
            continue
        yield member, News(kind, subject, "", f"{post.author} {did}", page, post.number)


@on(PostHiddenOrShown)
def take_back_a_hidden_post(turn: Turn, event: PostHiddenOrShown) -> None:
    if event.post.hidden:
        from_it = Q(subject=str(event.post.number)) | Q(post=event.post.number)
        Notice.objects.filter(from_it, game=turn.game, kind__in=OF_TALK).delete()


def _by_a_keeper(turn: Turn, correction: Action) -> str:
    return ", by a keeper's correction" if turn.posts[0].action == correction.name else ""


@on(VerdictGiven)
def tell_the_rules_author(turn: Turn, given: VerdictGiven) -> None:
    rule, post = given.fantasy_rule, turn.post.number
    if rule.author != turn.member:
        how = " by default" if rule.by_default else ", by an overrule" if rule.overruled else ""
        headline = f"Your {rule} is {rule.verdict}{_by_a_keeper(turn, correct_verdict) or how}"
        news = News(NoticeKind.VERDICT, rule.number, post, headline, ("fantasy-rule", rule.number), post)
        tell(turn.game, [(rule.author, news)])


@on(Deciding)
def tell_the_proposers(turn: Turn, deciding: Deciding) -> None:
    if turn.game.practice:
        return
    authors = turn.game.members.in_bulk({proposal.author_id for proposal in deciding.proposals})
    how, news = _by_a_keeper(turn, correct_outcome), []
    # The correction's post has the keeper's reason.
    reason = turn.posts[0].number if how else None
    for proposal in deciding.proposals:
        if (author := authors.get(proposal.author_id)) and author != turn.member:
            outcome = "fails for want of a quorum" if proposal.status == Status.NO_QUORUM else f"is {proposal.status}"
            if turn.cause == veto.name:
                outcome = "is vetoed"
            headline, page = f"Your {proposal} {outcome}{how}", ("proposal", proposal.number)
            news.append(
                (author, News(NoticeKind.OUTCOME, str(proposal.number), turn.post.number, headline, page, reason))
            )
    tell(turn.game, news)


def _as_it_stands(turn: Turn, case: Case) -> tuple[str, int | None]:
    """A headline, and the post whose words say why."""
    name, ruling = capitalised(str(case)), case.ruling.upper()
    if case.status == Stage.OPEN:
        return f"{case.plaintiff} brought {case} against you", case.post
    if case.status == Stage.RULED:
        return f"{case.judge} ruled on {case}: {ruling}. You may appeal", turn.posts[0].number
    if case.status == Stage.APPEALED:
        return f"{turn.member} appealed {case}", case.appeal_post
    how = _by_a_keeper(turn, correct_ruling)
    explained = how or turn.posts[0].action == rule_on_case.name
    return f"{name} is closed: {ruling}{how}", turn.posts[0].number if explained else None


@on(CaseAdvanced)
def tell_the_parties(turn: Turn, advanced: CaseAdvanced) -> None:
    """Its judge too, once the ruling is out of their hands: their salary may hang on it."""
    if turn.game.practice:
        return
    case = advanced.case
    names = [*case.parties, *([case.judge.name] if case.judge and case.status != Stage.OPEN else [])]
    headline, post = _as_it_stands(turn, case)
    news = News(
        NoticeKind.CASE, str(case.number), f"{case.status} {turn.post.number}", headline, ("case", case.number), post
    )
    tell(turn.game, ((member, news) for member in turn.game.members.filter(name__in=names) if member != turn.member))


@on(ScriptFaulted)
def tell_the_keepers(turn: Turn, faulted: ScriptFaulted) -> None:
    """Once a day for each rule, since a trigger can fault at every post."""
    if turn.game.practice:
        return
    post = turn.game.last_post
    headline = f"A script or formula has a fault, under rule {faulted.rule}"
    news = News(NoticeKind.FAULT, faulted.rule or "", turn.now.date(), headline, ("post", post))
    tell(turn.game, ((keeper, news) for keeper in turn.game.members.filter(keeper=True)))
