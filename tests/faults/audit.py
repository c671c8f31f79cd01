"""What must be true of a crowd's game, whatever befell its servers."""

import json
from collections import Counter
from datetime import datetime
from decimal import Decimal

from games.archive.exports.verification import parsed, verify
from tests.faults.crowd import COINS
from tests.processes import eventually


def wait_for_the_worker(crowd):
    """With nobody visiting, and however slow the machine, so long as it settles something in some game."""
    while crowd.site.count(running := f"{crowd.rows('deadline')} AND failed_post IS NULL"):
        posts = crowd.site.count("games_post")
        eventually(lambda posts=posts: not crowd.site.count(running) or crowd.site.count("games_post") > posts)


def audit(crowd):
    """Gives the posts."""
    wait_for_the_worker(crowd)
    posts = list(crowd.lists("posts/"))
    assert [post["number"] for post in posts] == list(range(1, len(posts) + 1))
    times = [datetime.fromisoformat(post["at"]) for post in posts]
    assert times == sorted(times)
    _every_acknowledged_action_is_there_once(crowd, posts)
    _no_gift_is_half_made(crowd, posts)
    _each_vote_closed_once_with_all_its_ballots(crowd, posts)
    found = verify(parsed(json.dumps(crowd.reads("export/")).encode()))
    assert (found.posts, found.last_hash) == (len(posts), posts[-1]["hash"])
    return posts


def _of(posts, action):
    return [post for post in posts if post["action"] == action]


def _every_acknowledged_action_is_there_once(crowd, posts):
    kept = [(post["number"], post["hash"]) for post in posts[1:] if post["author"]]
    assert kept == sorted((post["number"], post["hash"]) for post in crowd.acknowledged)


def _no_gift_is_half_made(crowd, posts):
    coins = dict.fromkeys(crowd.names, COINS)
    for post in _of(posts, "transfer"):
        coins[post["author"]] -= Decimal(post["input"]["amount"])
        coins[post["input"]["to"]] += Decimal(post["input"]["amount"])
    assert {name: held["coins"] for name, held in crowd.reads("scores/").items()} == coins


def _each_vote_closed_once_with_all_its_ballots(crowd, posts):
    ballots = {post["result"]["number"]: {} for post in _of(posts, "propose")}
    for post in _of(posts, "vote"):
        ballots[int(post["input"]["proposal"])][post["author"]] = post["input"]["choice"]
    tallies = {number: Counter(cast.values()) for number, cast in ballots.items()}
    outcomes = {number: "adopted" if each["yes"] > each["no"] else "rejected" for number, each in tallies.items()}
    proposals = list(crowd.lists("proposals/"))
    assert {each["number"]: +Counter(each["tally"]) for each in proposals} == tallies
    assert {each["number"]: each["status"] for each in proposals} == outcomes
    assert len(_of(posts, "vote-closes")) == len(proposals)
    assert len(list(crowd.lists("rules/"))) == 1 + list(outcomes.values()).count("adopted")
