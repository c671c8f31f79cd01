"""Those who can read a private game by invitation, and do not play in it."""

from django.db.models import Max, Q, QuerySet

from games.engine.models import Game, Member, Standing, Visibility


def watchers_of(game: Game) -> QuerySet[Member]:
    """None in a game that anyone can read."""
    if game.visibility != Visibility.PRIVATE:
        return game.members.none()
    invited = game.members.filter(invited=True, keeper=False, banned=False).exclude(standing=Standing.MEMBER)
    # In a practice game a seat with no account is a puppet. In any other, nobody reads from it.
    return (invited if game.practice else invited.exclude(user=None)).order_by("folded_name")


def end_leavers_invitations(game: Game) -> None:
    """For an export of release 0.1.0, in which those who resigned kept their invitations. One given since stands."""
    leavers = game.members.filter(standing=Standing.LEFT, invited=True).annotate(
        resigned=Max("posts__number", filter=Q(posts__action="resign"), default=0),
        welcomed=Max("posts__number", filter=Q(posts__action__in=["accept-invitation", "step-down"]), default=0),
    )
    rows = leavers.values_list("pk", "joined_post", "resigned", "welcomed")
    ended = [key for key, joined, resigned, welcomed in rows if welcomed <= max(resigned, joined or 0)]
    game.members.filter(pk__in=ended).update(invited=False)
