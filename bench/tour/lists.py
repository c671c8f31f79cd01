"""The stops whose answer holds a whole list, so that they may cost as much more as that list is longer.

A paged list is here if the smaller game does not fill a page. Its length then stops at the page's.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.engine.models import Game
from games.notices.models import Notice
from games.proposals.models import UNDECIDED, Ballot
from games.rounds.models import Eligibility, FantasyRule


@dataclass(frozen=True)
class Listing:
    what: str
    rows: Callable[[Game], Any]
    # The names of stops. Those of actions' forms, which offer the list to choose from, are given apart.
    stops: tuple[str, ...]
    forms: str = ""
    page: int | None = None

    def length(self, game: Game) -> int:
        return int(self.rows(game)[: self.page].count())


def _got(*routes: str) -> tuple[str, ...]:
    return tuple(f"GET {route}" for route in routes)


def _paged(rows: str, page: int, *routes: str) -> Listing:
    return Listing(rows.replace("_", " "), lambda game: getattr(game, rows).all(), _got(*routes), page=page)


# These are jobs, which take more steps in a longer game.
WHOLE_GAME = (*_got("game:export/", "api:export/"), "POST game:copies/", "POST api:copies/")
LISTINGS = (
    Listing("posts", lambda game: game.posts.all(), WHOLE_GAME),
    Listing(
        "rules",
        lambda game: game.rules.all(),
        _got("game:rules/", "game:rules/, on a date", "game:rules.<ending>", "api:rules/", "api:rulebook/")
        + _got("game:proposals/new/", "game:proposals/<number>/edit/", "game:corrections/rules/")
        + _got("/panel/games/case/<key>/"),
        "rule-on-case correct-ruling adjust set-tracker declare-winner",
    ),
    Listing(
        "members",
        lambda game: game.members.current(),
        _got("game:members/", "api:members/", "game:scores/", "game:scores.csv", "api:scores/", "api:actions/")
        + _got("game:rounds/<number>/", "api:rounds/<number>/", "game:scrabble/", "api:scrabble/")
        + _got("game:state/", "game:state/by-hand/", "game:things/<number>/", "game:kinds/<name>/new/")
        + _got("game:scores/, with weekly wages", "game:ledger/", "game:ledger/, of a quiet tracker"),
        "share correct-eligibility call-for-judgment correct-case-judge transfer end-wait set-office-holder "
        "adjust-as-officer draw-member scrabble-deal scrabble-return scrabble-correct apto-move-card ban "
        "propose-keeper name-keeper update make-thing edit-thing give-thing reveal-things",
    ),
    Listing("deadlines", lambda game: game.deadlines.all(), _got("game:clock/", "api:deadlines/"), "move-deadline"),
    Listing("entries", lambda game: game.entries.all(), _got("game:ledger.csv")),
    Listing(
        "a rule's history",
        lambda game: game.rules.numbered("1").history.all(),
        _got("game:rules/<number>/", "game:rules/<number>/compare/")
        + _got("api:rules/<number>/", "api:rules/<number>/revisions/"),
    ),
    Listing("proposals", lambda game: game.proposals.all(), (), "correct-outcome"),
    Listing(
        "undecided proposals",
        lambda game: game.proposals.filter(status__in=UNDECIDED),
        _got("game:ballot/", "game:proposals/"),
    ),
    Listing(
        "voters",
        lambda game: game.proposals.latest("number").ballots.all(),
        _got("game:proposals/<number>/, open", "api:proposals/<number>/, open"),
    ),
    Listing(
        "ballots",
        lambda game: Ballot.objects.filter(proposal__game=game, proposal__number__lte=100),
        _got("api:proposals/"),
    ),
    Listing("rounds", lambda game: game.rounds.all(), _got("game:rounds/")),
    Listing("eligibilities", lambda game: Eligibility.objects.filter(round__game=game), _got("api:rounds/")),
    Listing(
        "fantasy rules",
        lambda game: FantasyRule.objects.filter(round__game=game),
        (),
        "propose-overrule correct-verdict correct-judge",
    ),
    Listing(
        "squares",
        lambda game: game.apto_games.last().squares.all(),
        _got("game:apto/", "api:apto/"),
        "apto-correct apto-rewrite-square",
    ),
    Listing("pages", lambda game: game.pages.all(), _got("game:house/"), "edit-page revert-page remove-page"),
    Listing(
        "fantasy rules",
        lambda game: FantasyRule.objects.filter(round__game=game),
        _got("/panel/games/fantasyrule/"),
        page=50,
    ),
    Listing(
        "notices",
        lambda game: Notice.objects.filter(user__username="ada"),
        _got("/inbox/", "/api/v1/notices/"),
        page=100,
    ),
    Listing(
        "a member's entries",
        lambda game: game.entries.filter(member__name="bob"),
        _got("game:ledger/, of a member"),
        page=100,
    ),
    _paged("members", 50, "/panel/games/member/", "/panel/games/deadline/"),
    _paged("cases", 50, "/panel/games/case/", "game:cases/", "game:cases/, searched", "api:cases/"),
    _paged("polls", 50, "/panel/games/poll/", "game:past/<kind>/", "api:polls/"),
    _paged("boxes", 50, "/panel/games/box/", "api:boxes/"),
    _paged("pages", 50, "/panel/games/page/", "api:pages/"),
    _paged("draws", 100, "api:draws/"),
    _paged("closed_ballots", 100, "api:ballots/"),
    _paged("scrabble_games", 100, "api:scrabble/games/"),
)


def listed_by(name: str) -> Listing | None:
    return next(
        (each for each in LISTINGS if name in each.stops or name.removeprefix("form ") in each.forms.split()), None
    )
