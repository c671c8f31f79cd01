"""A long game with every mechanism in force, for benchmarks. Import it inside `temporary_site`.

Its talk is inserted in bulk, on the same hash chain. Everything else goes through the door, a season of ten days at a
time, and the last season ends about now.
"""

import functools
import itertools
import random
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from games.engine.actions.game_lock import locked
from games.engine.actions.turn import hash_of
from games.engine.models import Game, Post
from games.engine.record.hashes import digest
from games.engine.text.post_rendering import render
from games.engine.time import clock, overdue
from games.presets.catalogue import presets
from games.presets.founding import found
from games.rounds.references import fantasy_rule_numbered
from nomicsite.accounts.models import User
from nomicsite.demo import inventions
from nomicsite.demo.mornington import FIRST_GAME

SEASON = timedelta(days=10)
REGULARS = ("ada", "bob", "cy", "dee")
WORDS = """amend ballot bird clerk club custom debate draw eligible fantasy heron holiday judge ledger majority member
motion point quorum record repeal round rule score second tea tile turn verdict vote week wren the a of and to in"""
SAYINGS = 500
TILE = {
    "title": "Tile",
    "open": True,
    "transferable": True,
    "fields": [
        {"name": "x", "title": "X", "start": 1, "min": 1, "max": 8},
        {"name": "y", "title": "Y", "start": 1, "min": 1, "max": 8},
        {"name": "icon", "title": "Icon", "type": "text"},
        {"name": "colour", "title": "Colour", "type": "choice", "choices": ["green", "gold", "blue", "brown", "grey"]},
    ],
}
FAVOURS = """
@action("Beg")
def beg(me):
    ask("A step for me?", thank, me, among=[member("bob")])
    after(days(900), thank, me)

def thank(beggar: Member):
    beggar.steps += 1
"""
SETTINGS = {
    "proposals.schedule": "batch",
    "proposals.debate_period": "P8D",
    "proposals.period": "P2D",
    "proposals.sharing": True,
    "members.inactive_after": "P3650D",
}


@dataclass(frozen=True)
class Size:
    posts: int
    rules: int
    members: int
    seasons: int
    proposals_a_season: int = 10


FULL = Size(posts=100_000, rules=1000, members=200, seasons=50)
TENTH = Size(posts=10_000, rules=100, members=20, seasons=5)


def borrowed(preset: str, *prefixes: str) -> dict[str, Any]:
    return {key: value for key, value in presets()[preset].settings.items() if key.startswith(prefixes)}


def added_rules() -> list[dict[str, Any]]:
    """What aPTomic lacks."""
    carried = {
        "Scores": borrowed("berserker", "tracker.", "scoring.") | {"victory.when": "points >= 1000000"},
        "Cases": borrowed("berserker", "court."),
        "Mornington Crescent": borrowed("mornington-week-35", "mornington."),
        "The market": {f"tracker.{name}": tracker for name, tracker in inventions.TRACKERS.items()}
        | {
            "action.wages": inventions.WAGES,
            "action.wager": inventions.WAGER,
            "office.treasurer": inventions.TREASURER,
        },
        "The board": {"kind.tile": TILE, "tracker.steps": {"open": True}},
        "The cards": {"kind.card": {"secret": True, "fields": [{"name": "rank"}]}},
        "Favours": {"script.favours": FAVOURS},
    }
    return [{"kind": "enact", "title": title, "text": title, "settings": each} for title, each in carried.items()]


class Club:
    """The game, and its players by name. `keeper` founded it, and the REGULARS are members with the rest."""

    def __init__(self, game: Game, size: Size) -> None:
        self.row, self.size, self.now, self.chance = game, size, game.clock, random.Random(0)
        self.names = [*REGULARS, *(f"player{number}" for number in range(len(REGULARS) + 1, size.members + 1))]
        self.user = functools.cache(User.named_or_new)

    @property
    def game(self) -> Game:
        with clock.held_at(self.now):
            return overdue.up_to_date(Game.objects.get(pk=self.row.pk))

    def do(self, who: object, action: str, /, **data: Any) -> dict[str, Any]:
        caller = door.Caller(self.user(str(who)), rate_limited=False)
        with clock.held_at(self.now):
            return dict(door.act(self.row, caller, ACTIONS[action], data).result)

    def wait(self, **period: float) -> None:
        self.wait_until(self.now + timedelta(**period))

    def wait_until(self, moment: datetime) -> None:
        """Settles the deadlines on the way, so that the next request does not pay for them."""
        self.now = moment
        _ = self.game

    def in_(self, **period: float) -> str:
        return (self.now + timedelta(**period)).isoformat()

    def prose(self, words: int) -> str:
        return f"{' '.join(self.chance.choices(WORDS.split(), k=words)).capitalize()}."

    def some(self, count: int) -> list[str]:
        return self.chance.sample(self.names, min(count, len(self.names)))

    def judge(self, number: str, verdict: str = "valid") -> None:
        rule = fantasy_rule_numbered(self.game, number)
        self.do(rule and rule.judge, "judge", fantasy_rule=number, verdict=verdict, reason=self.prose(12))

    @functools.cached_property
    def sayings(self) -> list[Post]:
        """Rendered once, since that is most of what a post costs."""
        posts = []
        for number in range(min(SAYINGS, self.size.posts // 20 + 1)):
            text = f"{self.prose(self.chance.randint(5, 60))} See **rule {number % 13 + 1}**.\n\n{self.prose(15)}"
            posts.append(Post(game=self.row, text=text, input={"text": text, "plain": False}))
            render(posts[-1])
        return posts

    def talk_until(self, last: int) -> None:
        with locked(self.game.pk) as game:
            authors = list(game.members.current())
            while game.last_post < last:
                count = min(1000, last - game.last_post)
                Post.objects.bulk_create([self._said(game, self.chance.choice(authors)) for _ in range(count)])
            game.clock = self.now

    def _said(self, game: Game, author: Any) -> Post:
        saying = self.chance.choice(self.sayings)
        game.last_post += 1
        post = Post(game=game, number=game.last_post, at=self.now, author=author, action="say")
        post.text, post.input, post.html = saying.text, saying.input, saying.html
        post.salt = self.chance.randbytes(16).hex()
        post.digest = digest(post.salt, post.text, post.input)
        post.hash = game.last_hash = hash_of(post, game.last_hash, [])
        return post


def build(size: Size, slug: str = "long-game") -> Club:
    """It has `size.posts` posts, unless its play alone comes to more."""
    with clock.held_at(clock.now() - size.seasons * SEASON - timedelta(days=1, hours=1)):
        asked = {"name": "A long game", "slug": slug, "preset": "aptomic", "settings": SETTINGS}
        club = Club(found(door.Caller(User.named_or_new("keeper")), asked), size)
    # So that every run has the same draws. The next post commits to it, as after an import.
    Game.objects.filter(pk=club.row.pk).update(seed="0" * 64, seed_published=False)
    club.do("keeper", "correct-rules", changes=added_rules(), reason="So that there is some of everything.")
    for name in club.names:
        club.do(name, "join")
    club.wait(days=1)
    for season in range(1, size.seasons + 1):
        _play(club, season, club.now + SEASON)
        club.talk_until(size.posts * season // size.seasons)
    return club


def _play(club: Club, season: int, ends: datetime) -> None:
    _scrabble(club)
    play_a_round(club, new=season > 1)
    proposals = [propose(club, author) for author in itertools.islice(_in_turn(club), club.size.proposals_a_season)]
    _case(club)
    _market(club, season)
    _mornington(club)
    club.wait(days=8)
    club.do("ada", "apto-open")
    for name in REGULARS[:2]:
        club.do(name, "apto-join")
    votes = {str(number): "yes" if number % 5 else "no" for number in proposals}
    for name in club.some(max(2, club.size.members // 10)):
        club.do(name, "vote-on-ballot", votes=votes)
    club.wait_until(ends)
    for name in REGULARS[:2]:
        club.do(name, "apto-roll")
    club.do("keeper", "apto-abandon", reason="The season is over.")
    _bring_the_rules_to(club, club.size.rules * season // club.size.seasons)


def _in_turn(club: Club) -> "itertools.cycle[str]":
    return itertools.cycle(["ada", *club.some(club.size.proposals_a_season)])


def _custom(club: Club) -> dict[str, Any]:
    category = f"Chapter {club.chance.randint(1, 12)}"
    return {"kind": "enact", "title": club.prose(3), "category": category, "text": club.prose(80)}


def propose(club: Club, author: str) -> int:
    """It enacts one rule, and amends another."""
    plain = club.row.rules.filter(in_force=True, has_settings=False, mutable=True).order_by("pk")
    rule = club.chance.choice(list(plain.values_list("number", flat=True)))
    amendment = {"kind": "amend", "rule": rule, "edits": [{"op": "append", "text": club.prose(10)}]}
    made = club.do(author, "propose", title=club.prose(4), text=club.prose(60), changes=[_custom(club), amendment])
    return int(made["number"])


def _bring_the_rules_to(club: Club, count: int) -> None:
    while (lacking := count - club.game.rules.filter(in_force=True).count()) > 0:
        club.do("keeper", "correct-rules", changes=[_custom(club) for _ in range(min(lacking, 50))], reason="Custom.")


def play_a_round(club: Club, *, new: bool) -> None:
    for place, author in enumerate(club.some(4)):
        number = club.do(author, "post-fantasy-rule", text=club.prose(25), new_round=new and not place)["number"]
        club.judge(number, "inconsistent" if place == 2 else "valid")


def _scrabble(club: Club) -> None:
    club.do("keeper", "scrabble-end", reason="A new season.")
    club.do("keeper", "scrabble-deal", member="ada", tiles="RULE", reason="To begin.")
    club.do("ada", "scrabble-play", word="RULE", at="F8")


def _case(club: Club) -> None:
    club.do("ada", "call-for-judgment", statement=club.prose(15), defendants=["bob"])
    case = club.row.cases.latest("number")
    club.do(case.judge, "rule-on-case", case=case.number, ruling="true", reason=club.prose(40), clarifies=["1"])


def _market(club: Club, season: int) -> None:
    club.do("ada", "transfer", tracker="coins", to="bob", amount=1, text="For @bob, with thanks.")
    club.do("bob", "say", text="And mine to @ada.")
    club.do("cy", "perform", name="wager", inputs={"stake": 1})
    club.do("bob", "write-page", title=f"Minutes of season {season}", text=club.prose(200))
    club.do("bob", "open-poll", title=club.prose(5), options=["Tea", "Coffee"], closes_at=club.in_(days=2))
    club.do("cy", "vote-in-poll", poll=season, option="Tea")
    club.do("bob", "open-box", title=club.prose(5), closes_at=club.in_(days=2))
    club.do("cy", "seal", box=season, text=club.prose(5))


def _mornington(club: Club) -> None:
    for name, home in (("ada", "Vauxhall"), ("bob", "Seven Sisters")):
        club.do(name, "mornington-enter", home=home)
    club.do("ada", "mornington-start")
    for name, text in FIRST_GAME[:2]:
        club.do(name, "mornington-move", text=text)
    club.do("keeper", "mornington-correct", winner="ada", reason="The season is over.")
