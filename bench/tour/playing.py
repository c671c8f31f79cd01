"""The stops that members make. What is in play grows with the membership, as does the history behind it."""

from collections.abc import Iterator

from bench import big_game
from bench.tour.stops import Guide, Stop
from games.rounds.references import fantasy_rule_numbered

WORDS = "The wren names a heron, and the clerk keeps the score."
PROPOSAL = {
    "title": "A custom",
    "text": WORDS,
    "changes": [
        {"kind": "enact", "title": "A custom", "text": WORDS},
        {"kind": "amend", "rule": "2", "edits": [{"op": "append", "text": WORDS}]},
    ],
}
IN_THE_EDITOR = {"title": "A custom", "changes.0.kind": "enact", "changes.0.title": "A", "changes.0.text": WORDS}


def proposing(guide: Guide) -> Iterator[Stop]:
    for name in guide.others(10):
        big_game.propose(guide.club, name)
    yield from guide.plays("ada", "propose", **PROPOSAL)
    number = guide.latest("proposals").number
    yield from guide.plays("ada", "edit-proposal", proposal=number, **PROPOSAL)
    yield from guide.tries("ada", "set-active", proposal=number, active=False)
    yield from guide.tries("ada", "share", proposal=number, shared_with=["bob"])
    yield from guide.tries("ada", "withdraw", proposal=number)
    yield from guide.both("ada", f"proposals/{number}/", "waiting")
    yield guide.page("ada", f"proposals/{number}/edit/")
    yield guide.page("ada", f"proposals/{number}/revisions/1/")
    yield guide.ask("ada", "POST", "proposals/new/", IN_THE_EDITOR | {"send": "yes"})
    yield guide.ask("ada", "POST", "check-formula/", {"formula": "victory.when", "victory.when": "points > 9"})
    yield guide.ask("ada", "POST", "check-draft/", {"checking": "post-fantasy-rule", "text": WORDS, "seen": "1"})
    yield guide.ask("ada", "POST", "preview/", {"preview": "text", "text": WORDS})
    yield from guide.tries("ada", "say", text=WORDS)
    yield from guide.plays("ada", "say", "about a proposal", text=WORDS, about=f"proposal {number}")
    talk = guide.club.game.last_post
    yield guide.page("ada", f"posts/{talk}/edit/", "one's own")
    yield from guide.plays("ada", "edit-post", post=talk, text=f"{WORDS} And more.")
    yield guide.page("ada", f"posts/{talk}/history/", "edited")
    yield guide.page("bob", f"discussions/proposal/{number}/")
    yield guide.api("bob", "GET", f"posts/?about=proposal+{number}", case="about a proposal")


def rounds(guide: Guide) -> Iterator[Stop]:
    judge = guide.latest("rounds").next_judge.name
    first, second = [name for name in big_game.REGULARS if name != judge][:2]
    yield from guide.plays(first, "post-fantasy-rule", "a new round", text=WORDS, new_round=True)
    round = guide.latest("rounds").number
    guide.club.judge(f"{round}.1")
    yield from guide.plays(second, "post-fantasy-rule", text=WORDS)
    named = {"fantasy_rule": f"{round}.2"}
    bench = f"/panel/games/fantasyrule/{getattr(fantasy_rule_numbered(guide.club.game, f'{round}.2'), 'pk', 0)}/"
    yield guide.page(judge, "/panel/", "a judge")
    yield guide.page(judge, bench)
    yield guide.ask(judge, "POST", bench, {"verdict": "valid"})
    yield from guide.plays(judge, "judge", **named, verdict="valid")
    yield from guide.tries(judge, "award-style", **named, style=1)
    yield from guide.tries(judge, "set-theme", theme="Birds")
    yield from guide.tries(first, "propose-overrule", **named, verdict="illegal")
    yield from guide.tries("keeper", "correct-verdict", **named, verdict="illegal", reason=WORDS)
    yield from guide.tries("keeper", "correct-judge", member=first, reason=WORDS)
    yield from guide.tries("keeper", "correct-eligibility", member=first, until=guide.club.in_(days=9), reason=WORDS)
    yield from guide.tries("newcomer", "join", "as a round opens")
    yield from guide.plays(judge, "go-on-holiday")
    yield from guide.tries(first, "select-stand-in")
    guide.do(judge, "say", text="I am back.")
    yield from guide.both("ada", f"rounds/{round}/")
    yield from guide.both("ada", f"fantasy-rules/{round}.2/")
    yield guide.page("ada", f"fantasy-rules/{round}.2/judge/")


def cases(guide: Guide) -> Iterator[Stop]:
    yield from guide.plays("ada", "call-for-judgment", statement=WORDS, defendants=["bob"])
    case = guide.latest("cases")
    other = "cy" if case.judge.name != "cy" else "dee"
    yield guide.page(case.judge, f"/panel/games/case/{case.pk}/")
    yield from guide.tries("keeper", "correct-case-judge", case=case.number, judge=other, reason=WORDS)
    yield from guide.plays(case.judge, "rule-on-case", case=case.number, ruling="true", reason=WORDS, clarifies=["2"])
    yield from guide.tries("bob", "appeal", case=case.number)
    yield from guide.tries("keeper", "correct-ruling", case=case.number, ruling="false", reason=WORDS)


def market(guide: Guide) -> Iterator[Stop]:
    coins = {"tracker": "coins", "member": "bob", "reason": WORDS}
    yield from guide.tries("ada", "transfer", tracker="coins", to="bob", amount=1)
    yield from guide.tries("keeper", "adjust", **coins, amount=1, rule="1")
    yield from guide.tries("keeper", "set-tracker", **coins, value=1, rule="1")
    yield from guide.tries("keeper", "declare-winner", member="bob", rule="1", reason=WORDS)
    yield from guide.plays("cy", "perform", name="wager", inputs={"stake": 1})
    yield from guide.tries("keeper", "end-wait", name="wager", member="cy", reason=WORDS)
    yield from guide.plays("keeper", "set-office-holder", office="treasurer", member="cy", reason=WORDS)
    yield from guide.tries("cy", "adjust-as-officer", office="treasurer", **coins, amount=1)
    yield from guide.tries("ada", "roll", dice="2d6", reason=WORDS)
    for action in ("pick", "shuffle"):
        yield from guide.tries("ada", action, options=["Tea", "Coffee"], reason=WORDS)
    yield from guide.tries("ada", "draw-member", reason=WORDS)
    yield from guide.tries("ada", "write-page", title="Notes", text=WORDS)
    yield from guide.plays("ada", "edit-page", page=1, revision=1, text=WORDS)
    yield from guide.tries("ada", "revert-page", page=1, revision=2, to=1)
    yield from guide.tries("keeper", "remove-page", page=1, reason=WORDS)


def by_hand(guide: Guide) -> Iterator[Stop]:
    yield from guide.plays("ada", "make-thing", kind="tile", owner="ada", fields={"icon": "T"}, reason=WORDS)
    yield from guide.plays("bob", "update", tracker="steps", member="ada", amount=1, reason=WORDS)
    update = guide.club.game.last_post
    yield guide.page("ada", f"state/undo/{update}/")
    yield from guide.tries("ada", "undo", post=update, reason=WORDS)
    yield from guide.tries("bob", "edit-thing", thing=1, fields={"x": 2}, reason=WORDS)
    yield from guide.tries("bob", "destroy-thing", thing=1, reason=WORDS)
    yield from guide.tries("ada", "give-thing", thing=1, to="bob")
    yield from guide.tries("keeper", "import-things", kind="tile", text="x,y\n3,4\n")
    for page in ("kinds/tile/", "kinds/tile/board/", "kinds/tile/new/", "kinds/tile.csv"):
        yield guide.page("ada", page)
    yield guide.page("bob", "state/values/steps/?member=ada")
    yield guide.page("keeper", f"/panel/games/thingversion/{guide.club.game.thing_versions.latest('pk').pk}/")
    yield from guide.plays("keeper", "make-thing", kind="card", owner="ada", fields={"rank": 7}, reason=WORDS)
    yield from guide.tries("keeper", "reveal-things", kind="card", reason=WORDS)


def scripts(guide: Guide) -> Iterator[Stop]:
    yield guide.page("ada", "house/beg/")
    yield from guide.plays("ada", "perform", name="beg")
    yield from guide.both("bob", "motions/1/")
    yield guide.ask("ada", "POST", "check-script/", {"script": "changes.0.script", "changes.0.script": "say('Hi')"})
    yield guide.api("ada", "POST", "scripts/check/", {"changes": [{"kind": "run", "script": "say('Hi')"}]})
    yield from guide.both("ada", "recipes/")
    yield guide.api("ada", "POST", "recipes/shop/", {"blanks": {"wares.1.price": "2"}})
    yield guide.api("ada", "POST", "scripts/try/", {"function": "beg"})
    yield from guide.tries("ada", "withdraw-motion", motion=1)
    yield from guide.tries("keeper", "cancel-motion", motion=1, reason=WORDS)
    yield from guide.tries("keeper", "cancel-timer", timer=1, reason=WORDS)
    yield from guide.plays("bob", "answer", motion=1, choice="yes")


def questions(guide: Guide) -> Iterator[Stop]:
    asked = {"title": "Which?", "closes_at": guide.club.in_(days=30)}
    yield from guide.plays("bob", "open-poll", **asked, options=["Tea", "Coffee"])
    yield from guide.plays("bob", "open-box", **asked)
    poll, box = guide.latest("polls").number, guide.latest("boxes").number
    for name in guide.others(10):
        guide.do(name, "vote-in-poll", poll=poll, option="Tea")
        guide.do(name, "seal", box=box, text=WORDS)
    yield from guide.tries("ada", "vote-in-poll", poll=poll, option="Tea")
    yield from guide.tries("ada", "seal", box=box, text=WORDS)
    yield from guide.tries("keeper", "cancel-poll", poll=poll, reason=WORDS)
    yield from guide.tries("keeper", "cancel-box", box=box, reason=WORDS)
    yield from guide.both("ada", f"polls/{poll}/")
    yield from guide.both("ada", f"boxes/{box}/")


def the_ballot(guide: Guide) -> Iterator[Stop]:
    guide.club.wait(days=6)
    numbers = list(guide.club.game.proposals.filter(status="open").order_by("number").values_list("number", flat=True))
    for name in guide.others(4):
        guide.do(name, "vote-on-ballot", votes=dict.fromkeys(map(str, numbers[-10:]), "yes"))
    yield from guide.tries("ada", "vote", "on the ballot", proposal=numbers[-1], choice="yes")
    yield from guide.tries("ada", "vote-on-ballot", votes=dict.fromkeys(map(str, numbers[-2:]), "yes"))
    yield from guide.both("ada", f"proposals/{numbers[-1]}/", "open")


def elections(guide: Guide) -> Iterator[Stop]:
    yield from guide.plays("cy", "resign-office", office="treasurer")
    guide.do("bob", "stand", office="treasurer")
    yield from guide.plays("ada", "stand", office="treasurer")
    yield from guide.tries("ada", "stand-down", office="treasurer")
    guide.club.wait_until(guide.latest("elections").closes_at)
    yield from guide.tries("cy", "vote-in-election", office="treasurer", candidate="ada")


def other_schedules(guide: Guide) -> Iterator[Stop]:
    classic = big_game.borrowed("classic", "proposals.schedule", "proposals.turn_period", "proposals.closes_early")
    guide.amend(classic)
    yield from guide.tries("ada", "pass-turn")
    yield from guide.plays("ada", "propose", "in turns", **PROPOSAL)
    yield from _voting(guide, "in turns")

    guide.amend(big_game.borrowed("dynastic", "proposals.") | {"proposals.limit": 5})
    yield from guide.plays("bob", "propose", "in a queue", **PROPOSAL)
    yield from _voting(guide, "in a queue")
    yield from guide.tries("ada", "veto", proposal=guide.latest("proposals").number)

    guide.amend({"proposals.schedule": "rolling", "proposals.closes_early_when": None})
    yield from guide.plays("cy", "propose", "rolling", **PROPOSAL)
    yield from _voting(guide, "rolling")


def _voting(guide: Guide, case: str) -> Iterator[Stop]:
    number = guide.latest("proposals").number
    for name in guide.others(4):
        guide.do(name, "vote", proposal=number, choice="yes")
    yield from guide.tries("dee", "vote", case, proposal=number, choice="yes")
