"""Notices of a player's own place in a game: the answer to their request to join, a win, or a new role."""

from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.ledger.life_cycle.victory import GameWon
from games.members.events import ApplicantAnswered, Appointed, KeepersChanged, WinUndone, Won
from games.notices.models import NoticeKind
from games.notices.notify import News, tell
from games.rounds.events import RoundMissed


def _latest_post(turn: Turn) -> int:
    """Not `turn.post`, which would begin an empty post for a deadline that has made none yet."""
    return turn.game.last_post


@on(ApplicantAnswered)
def tell_the_applicant(turn: Turn, answered: ApplicantAnswered) -> None:
    post = turn.posts[0].number
    if answered.admitted:
        news = News(NoticeKind.ADMITTED, "", post, "You are admitted, and may now play", ("thread",))
    else:
        news = News(NoticeKind.DECLINED, "", post, "Your request to join is declined", ("post", post), post)
    tell(turn.game, [(answered.member, news)])


@on(RoundMissed)
def tell_the_latecomer(turn: Turn, missed: RoundMissed) -> None:
    round = missed.round
    headline = f"You joined after the opening period of {round}, so you are eligible from the next round"
    news = News(NoticeKind.ROUND, str(round.number), _latest_post(turn), headline, ("round", round.number))
    tell(turn.game, [(missed.member, news)])


@on(Won)
def tell_the_winners(turn: Turn, won: Won) -> None:
    headline = f"You win {won.contest}" if len(won.winners) == 1 else f"You share the win of {won.contest}"
    news = News(NoticeKind.WIN, won.contest, _latest_post(turn), headline, won.page)
    tell(turn.game, ((winner, news) for winner in won.winners))


@on(GameWon)
def tell_the_victors(turn: Turn, won: GameWon) -> None:
    tell_the_winners(turn, Won(won.winners, "the game", ("scores",)))


@on(WinUndone)
def tell_the_former_winner(turn: Turn, undone: WinUndone) -> None:
    headline = f"The result of {undone.contest} has changed, and your win no longer stands"
    news = News(NoticeKind.WIN, undone.contest, f"undone {_latest_post(turn)}", headline, undone.page)
    tell(turn.game, [(undone.member, news)])


@on(Appointed)
def tell_the_appointed(turn: Turn, appointed: Appointed) -> None:
    news = News(NoticeKind.ROLE, appointed.role, _latest_post(turn), f"You are {appointed.role}", appointed.page)
    tell(turn.game, [(appointed.member, news)])


@on(KeepersChanged)
def tell_the_keeper(turn: Turn, change: KeepersChanged) -> None:
    member = change.member
    # Claiming a seat moves the actor's own right to keep, which is no news to them.
    if turn.member is None or turn.member.user_id != member.user_id:
        role = "now a keeper" if member.keeper else "no longer a keeper"
        tell_the_appointed(turn, Appointed(member, role, ("members",)))
