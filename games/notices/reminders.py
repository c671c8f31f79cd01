"""A notice of each new due, and a reminder as its time runs out. Any feature's dues get both."""

from datetime import datetime

from django.db.models import F, Q, QuerySet

from games.engine import limits
from games.engine.actions.game_lock import Posted
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Due, Game, Member
from games.engine.time.dues import all_who_owe, due_from
from games.engine.time.pauses import Pauses
from games.members.events import MemberJoined
from games.notices.models import NoticeKind, NotifiedDue
from games.notices.notify import News, tell, tell_all

SHARE_LEFT = 1 / 4


def subject_of(due: Due) -> str:
    return f"{due.kind}:{due.subject}"


def edition_of(due: Due) -> str:
    """One that is set again with the same deadline is no news."""
    return str((due.until or due.since).timestamp())


def reminder_time(since: datetime, until: datetime, pauses: Pauses) -> datetime:
    return until - (pauses.to_play(until) - pauses.to_play(since)) * SHARE_LEFT


def _news_of(due: Due, kind: NoticeKind) -> News:
    return News(kind, subject_of(due), edition_of(due), due.label, due.page)


def _tell_of(game: Game, dues: list[Due], kind: NoticeKind, but: Member | None = None) -> None:
    members, news = game.members.in_bulk({due.member_id for due in dues} - {None}), []
    from_everyone = [due for due in dues if due.member_id is None]
    for due in from_everyone[: limits.DUES_TOLD]:
        tell_all(game, all_who_owe(game, due).exclude(pk__in=[but.pk] if but else []), _news_of(due, kind))
    for due in dues:
        if due.member_id is not None and members[due.member_id] != but:
            news.append((members[due.member_id], _news_of(due, kind)))
    tell(game, news)


def announce_new_dues(game: Game, actor: Member | None = None) -> None:
    """The game is locked. Whoever has just acted has their own dues before their eyes."""
    if new := list(game.dues.filter(watch=None).order_by("pk")):
        NotifiedDue.objects.bulk_create(NotifiedDue(due=due) for due in new)
        _tell_of(game, new, NoticeKind.DUE, but=actor)


@on(Posted)
def look_for_new_dues(turn: Turn, _: Posted) -> None:
    # Mere talk asks nothing of anyone, so it is spared the query.
    only_talk = all(post.action == "say" and not (post.headline or post.notes) for post in turn.posts)
    if not (turn.game.practice or only_talk):
        announce_new_dues(turn.game, turn.member)


@on(MemberJoined)
def tell_a_newcomer_what_is_due(turn: Turn, joined: MemberJoined) -> None:
    """What is due from everyone was announced before they came. One who joins by their own action sees it at once."""
    member = joined.member
    if member.user_id and member != turn.member:
        member.game = turn.game
        shared = [due for due in due_from([member], turn.now) if due.member_id is None]
        tell(turn.game, ((member, _news_of(due, NoticeKind.DUE)) for due in shared))


def unreminded(now: datetime) -> QuerySet[Due]:
    running = Due.objects.filter(until__gt=now, game__practice=False, game__paused_at=None)
    return running.filter(Q(watch__reminded_of=None) | ~Q(watch__reminded_of=F("until")))


def remind_of_dues(game: Game) -> None:
    """The game is locked, and has nothing overdue."""
    now = game.now()
    waiting = unreminded(now).filter(game=game).order_by("pk")
    if ripe := [due for due in waiting if due.until and reminder_time(due.since, due.until, game.pauses) <= now]:
        watches = [NotifiedDue(due=due, reminded_of=due.until) for due in ripe]
        NotifiedDue.objects.bulk_create(
            watches, update_conflicts=True, unique_fields=["due"], update_fields=["reminded_of"]
        )
        _tell_of(game, ripe, NoticeKind.REMINDER)
