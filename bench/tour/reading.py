"""The stops that only read. Any route whose address can be filled in from the tables here is visited by itself."""

import re
from collections.abc import Iterator

from django.apps import apps

from bench.tour.routes import asks
from bench.tour.stops import Guide, Stop
from games.pages.poll_middleware import watch_key

PARTS = {"number": "1", "revision": "1", "ending": "md", "kind": "polls", "word": "rule"}
# They are visited elsewhere, when the game is in the state that they need or by another method.
ELSEWHERE = re.compile(
    r"<(\w+:)?(key|token|secret|name)>|fantasy-rules/|/(discord|operator)/|>/delete/|(webhooks|devices)/<|proposals/<\w+:number>/(edit|revisions)"
    r"|(rounds|polls|boxes|motions|undo|discussions)/<|(preview|check-\w+|try|seat|puppets|copies|pictures|news|check|parts|moves|search|join-link)/$"
)
FOR_KEEPERS = re.compile(r"/panel/|corrections/|bring-in/|invitations/")


def everything(guide: Guide) -> Iterator[Stop]:
    for method, route in asks():
        if method == "GET" and not ELSEWHERE.search(route):
            path = re.sub(r"<\w+:(\w+)>", lambda part: (PARTS | {"slug": guide.slug})[part[1]], route)
            yield guide.page("keeper" if FOR_KEEPERS.search(route) else "ada", path)
    yield from _with_more_said(guide)
    yield from _rows_of_the_panel(guide)


def _with_more_said(guide: Guide) -> Iterator[Stop]:
    game = guide.club.game
    # In the talk at the end of a season, so that both games show the same kind of post.
    middle = max(1, guide.club.size.posts * 3 // 5 - 150)
    day = f"{game.founded_at + (game.clock - game.founded_at) / 2:%Y-%m-%d}"
    yield guide.page("ada", f"?from={middle}", "long ago")
    yield guide.page("ada", f"?watch={watch_key(game)}", "nothing new")
    yield guide.page("ada", f"?watch={watch_key(game, game.last_post - 1)}", "a new post")
    yield guide.page("ada", "news/")
    yield guide.api("ada", "GET", f"posts/?after={middle}", case="long ago")
    yield guide.page("ada", "?show=talk", "only talk")
    yield guide.page("ada", "?by=bob", "of one member")
    yield guide.page("ada", f"away/{game.last_post - 10}/", "lately")
    yield guide.api("ada", "GET", f"away/?after={game.last_post - 10}", case="lately")
    yield guide.page("ada", f"rules/?date={day}", "on a date")
    yield guide.page("ada", "scores/?by=coins", "with weekly wages")
    yield guide.page("ada", "ledger/?member=bob", "of a member")
    yield guide.page("ada", "ledger/?tracker=hats", "of a quiet tracker")
    yield guide.page("ada", "cases/?q=heron", "searched")
    yield guide.page("ada", "scrabble/words/?word=rule", "a word")
    yield guide.page("ada", "write/say/")
    yield guide.page("ada", "/manual/limits/")
    yield guide.page("ada", "house/wager/")
    for search in (f"/games/{guide.slug}/search/", "/search/"):
        for prefix in ("", "/api/v1"):
            yield guide.page("ada", f"{prefix}{search}?q=marmalade", "a rare word")
            yield guide.page("ada", f"{prefix}{search}?q=heron", "a common word")


def _rows_of_the_panel(guide: Guide) -> Iterator[Stop]:
    game = guide.club.game
    yield guide.page("keeper", f"/panel/games/game/{game.pk}/")
    yield guide.page("keeper", f"/panel/games/game/{game.pk}/pause/")
    for model in ("member", "deadline", "proposal", "poll", "box", "election", "page", "timer", "motion"):
        row = apps.get_model("games", model).objects.filter(game=game).earliest("pk")
        yield guide.page("keeper", f"/panel/games/{model}/{row.pk}/")
