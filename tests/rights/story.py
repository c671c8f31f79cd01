"""A game in which every action is played. The first time that each is, everyone else tries it too.

To add an action, play it at a point where it succeeds, and give it a row in rights.txt.
"""

import csv
import io

from games.engine.actions.game_lock import finish, locked
from games.engine.actions.turn import Turn
from games.members.admission.join_link import token_of
from tests.changes import amend, enact
from tests.rights.markup import line, name, prose

JUDGE, MEMBER, EXTRA = name("judge"), name("member"), name("extra")
MOVE = {"kind": "move", "squares": 1}


def tell(scene, before=None):
    _seat_the_cast(scene)
    scene.before = before or scene.before
    chapters = (_members, _round, _votes, _court, _house, _state, _scripts)
    for chapter in (*chapters, _scrabble, _mornington, _apto, _keeping, _left_open):
        chapter(scene, scene.play)


def roster(player, headings=("name", "motto")):
    csv.writer(file := io.StringIO()).writerows([headings, [player, name("brought")]])
    return file.getvalue()


def _seat(scene, who):
    """An account's name is plain, but that of a seat which it claims can be anything."""
    scene.play("keeper", "import-players", text=roster(name(who)))
    scene.play(who, "accept-invitation", token=scene.game.invitations.get(seat__name=name(who)).token)


def _set(scene, key, value):
    rule = next(rule for carried, _, rule in scene.game.settings.rows if carried == key)
    scene.play("keeper", "correct-rules", changes=[amend(rule, settings={key: value})])


def _seat_the_cast(scene):
    """The keeper does not play, so that what they may do is a keeper's right and nothing else."""
    _seat(scene, "judge")
    scene.wait(days=1)
    for who in ("member", "extra"):
        _seat(scene, who)
    scene.play("banned", "join")
    scene.play("member", "say", text=f"@banned {prose('mention')}")
    scene.play("keeper", "ban", member="banned")


def _members(scene, play):
    play("member", "say", reply_to=1)
    play("member", "edit-post", post=scene.game.last_post, text=prose("edit"))
    play("keeper", "hide", post=(said := scene.game.last_post))
    play("keeper", "unhide", post=said)
    play("keeper", "describe-game", name=line("Nightingales, renamed"))
    play("ada", "join")
    play("keeper", "ban", member="ada")
    play("keeper", "unban", member="ada")
    play("keeper", "invite")
    play("ada", "accept-invitation", token=scene.game.invitations.get().token)
    play("ada", "resign")
    play("keeper", "cancel-invitations")
    play("keeper", "correct-rules", changes=[amend("1", title=line("corrected title"))])
    _set(scene, "members.admission", "approval")
    play("keeper", "replace-join-link")
    for who in ("bob", "cy"):
        play(who, "join")
    play("dee", "ask-to-join", token=token_of(scene.game))
    play("keeper", "decline", member="bob")
    play("keeper", "admit", member="cy")
    play("cy", "resign")
    play("keeper", "import-players", text=roster(name("unclaimed")))
    play("keeper", "invite-to-seats")
    play("keeper", "ban", member=name("unclaimed"))
    play("member", "let-bot-act", bot="bob")
    play("member", "revoke-bot", bot="bob")


def _round(scene, play):
    play("judge", "set-theme")
    for who in ("member", "extra"):
        number = play(who, "post-fantasy-rule")["number"]
        play("judge", "judge", fantasy_rule=number, verdict="valid")
    play("judge", "award-style", fantasy_rule="0.1", style=2)
    play("member", "propose-overrule", fantasy_rule="0.1", verdict="illegal")
    play("keeper", "correct-verdict", fantasy_rule="0.2", verdict="illegal")
    play("keeper", "correct-eligibility", member=MEMBER, until=scene.after(days=8))
    play("judge", "go-on-holiday")
    play("member", "select-stand-in")
    play("judge", "say")


def _votes(scene, play):
    changes = [
        {"kind": "by_hand", "text": line("by hand")},
        amend("3", title=line("rule title"), text=prose("rule text")),
        enact("50", prose("new rule"), line("new title"), category=name("category")),
        amend("50", edits=[{"op": "replace", "old": line("old"), "new": prose("new")}]),
        {"kind": "replace_everywhere", "old": line("everywhere"), "new": line("instead")},
    ]
    first, vetoed, withdrawn = (play("member", "propose", changes=changes[:1])["number"] for _ in range(3))
    play("member", "edit-proposal", proposal=first, changes=changes[:3] + changes[4:])
    play("member", "set-active", proposal=withdrawn, active=False)
    play("member", "share", proposal=first, shared_with=[EXTRA])
    play("member", "withdraw", proposal=withdrawn)
    scene.wait(days=1)
    play("member", "vote", proposal=first, choice="yes")
    play("extra", "vote-on-ballot", votes={str(first): "yes"})
    play("judge", "veto", proposal=vetoed)
    scene.wait(days=2)
    play("keeper", "declare", proposal=first, outcome="adopted")
    play("keeper", "settle-change", proposal=first, change=1, how="done")
    play("keeper", "confirm-rule", rule="3")
    play("keeper", "correct-outcome", proposal=vetoed, outcome="no_quorum")
    motto = {"type": "text", "title": line("field's title")}
    play("keeper", "correct-rules", changes=[amend("3", settings={"proposal_field.motto": motto})])
    play("member", "propose", changes=changes[3:4], fields={"motto": line("field")}, depends_on=[first])
    play("keeper", "correct-field", proposal=first, field="motto", value=line("corrected field"))
    _set(scene, "proposals.schedule", "turns")
    play("judge", "pass-turn")
    _set(scene, "proposals.debate_period", "P90D")
    _set(scene, "proposals.schedule", "batch")
    play("member", "propose-keeper", member=EXTRA)


def _court(scene, play):
    for _ in range(3):
        play("member", "call-for-judgment", defendants=[EXTRA])
    play("judge", "rule-on-case", case=2, ruling="true", clarifies=["50"])
    play("member", "appeal", case=2)
    play("keeper", "correct-case-judge", case=3, judge=EXTRA)
    play("keeper", "correct-ruling", case=3, ruling="false")


def _house(scene, play):
    play("member", "perform", name="shop")
    play("keeper", "end-wait", name="shop", member=MEMBER)
    play("member", "transfer", tracker="coins", to=EXTRA, amount=1, item=None)
    play("member", "transfer", tracker="bag", to=EXTRA, item=name("item"))
    play("keeper", "adjust", tracker="coins", amount=-2, rule="1", member=MEMBER)
    play("keeper", "set-tracker", tracker="motto", rule="1", member=MEMBER, value=line("value"))
    play("keeper", "declare-winner", member=EXTRA, rule="1")
    for who in ("extra", "member"):
        play(who, "stand", office="treasurer")
    play("member", "stand-down", office="treasurer")
    play("member", "stand", office="treasurer")
    while scene.game.elections.latest("number").status != "voting":
        scene.wait(days=1)
    play("member", "vote-in-election", office="treasurer", candidate=EXTRA)
    play("keeper", "set-office-holder", office="treasurer", member=MEMBER)
    play("member", "adjust-as-officer", office="treasurer", tracker="coins", member=EXTRA, amount=1)
    play("member", "resign-office", office="treasurer")
    play("keeper", "set-office-holder", office="treasurer", member=EXTRA)
    options = [name("this"), name("that")]
    for days in (90, 1, 90):
        play("member", "open-poll", options=options, closes_at=scene.after(days=days))
        play("member", "open-box", closes_at=scene.after(days=days))
    play("member", "vote-in-poll", poll=2, option=options[0])
    play("member", "seal", box=2)
    play("keeper", "cancel-poll", poll=3)
    play("keeper", "cancel-box", box=3)
    for title in ("first page", "second page"):
        play("member", "write-page", title=name(title))
    play("extra", "edit-page", page=1, revision=1)
    play("member", "revert-page", page=1, revision=2, to=1)
    play("keeper", "remove-page", page=2)
    play("member", "roll", dice="2d6")
    play("member", "pick", options=options)
    play("member", "shuffle", options=options)
    play("member", "draw-member")


def _state(scene, play):
    words = {each: name(f"boat's {each}") for each in ("name", "icon", "colour", "board")}
    for _ in range(3):
        play("member", "make-thing", kind="boat", owner=MEMBER, fields=words)
    play("extra", "edit-thing", thing=1, fields={"x": 2, "name": name("renamed boat")})
    play("member", "give-thing", thing=2, to=EXTRA)
    play("member", "destroy-thing", thing=3)
    play("extra", "undo", post=scene.game.last_post)
    play("keeper", "import-things", kind="boat", text=roster(name("brought boat"), headings=("name", "icon")))
    play("member", "update", tracker="tide", amount=2)
    for owner in (MEMBER, EXTRA):
        play("keeper", "make-thing", kind="card", owner=owner, fields={"name": name("secret card")})
    play("keeper", "reveal-things", kind="card", owner=EXTRA)


def _scripts(scene, play):
    for _ in range(3):
        play("member", "perform", name="beg")
    play("extra", "answer", motion=1, choice="yes")
    play("member", "withdraw-motion", motion=2)
    play("keeper", "cancel-motion", motion=3)
    play("keeper", "cancel-timer", timer=3)


def _scrabble(scene, play):
    play("keeper", "scrabble-deal", member=MEMBER, tiles="RATEE")
    play("keeper", "scrabble-return", member=MEMBER, tiles="E")
    play("member", "scrabble-play", word="RATE", at="H8")
    play("keeper", "scrabble-withdraw", play=1)
    play("member", "scrabble-exchange", tiles="RATE")
    play("keeper", "scrabble-correct", member=MEMBER, score=5, clear_wait=True)
    bag = "".join(letter * count for letter, count in scene.read("scrabble/")["bag"].items())
    play("keeper", "scrabble-deal", member=EXTRA, tiles=bag)
    play("member", "scrabble-pass")
    play("keeper", "scrabble-end")
    play("keeper", "scrabble-deal", member=MEMBER, tiles="RATEDO")
    play("member", "scrabble-play", word="RATE", at="H8")


def _mornington(scene, play):
    for who, home in (("member", "Vauxhall"), ("extra", "Seven Sisters"), ("judge", "Pimlico")):
        play(who, "mornington-enter", home=home)
    play("member", "mornington-start")
    play("member", "mornington-sacrifice", colours=["red"])
    play("member", "mornington-move", text="Brixton (VC) [LV+2]")
    play("judge", "mornington-leave")
    play("extra", "mornington-move", text="Pass")
    play("keeper", "mornington-correct", players={MEMBER: {"velocity": 2}})


def _apto(scene, play):
    scene.wait(days=9)
    play("member", "apto-open", instructions=[{"text": line("instruction"), "effect": MOVE}])
    play("extra", "apto-join")
    play("member", "apto-join")
    card = play("member", "apto-add-card", effect=MOVE)["id"]
    scene.wait(days=2)
    play("member", "apto-roll")
    squares = [square["kind"] for square in scene.read("apto/")["squares"]]
    play("keeper", "apto-rewrite-square", square=squares.index("event"), effect=MOVE)
    play("keeper", "apto-move-card", card=card, holder=MEMBER)
    scene.wait(days=1)
    play("member", "apto-play-card", card=card)
    play("keeper", "apto-correct", member=MEMBER, square=squares.index("rule"))
    play("extra", "post-fantasy-rule", new_round=True)
    play("keeper", "correct-judge", member=JUDGE)
    number = play("member", "post-fantasy-rule", claims_square=True)["number"]
    play("keeper", "apto-correct-claim", fantasy_rule=number, abides=True)
    scene.parts["unjudged"] = number
    play("keeper", "apto-abandon")
    play("member", "apto-open")


def _keeping(scene, play):
    play("keeper", "name-keeper", member="cy")
    play("cy", "step-down")
    for action in ("retry-deadline", "waive-deadline"):
        number = play("member", "open-box", closes_at=scene.after(days=30))["number"]
        deadline = scene.game.deadlines.get(kind__startswith="box", subject=number)
        play("keeper", "move-deadline", deadline=f"{deadline.kind}:{number}", to=scene.after(days=31))
        with locked(scene.row.pk) as game:
            game.deadlines.filter(pk=deadline.pk).update(failed_post=1)
            finish(Turn(game, game.now(), cause="example", deadlines_moved=True))
        play("keeper", action, deadline=f"{deadline.kind}:{number}")
        scene.wait()
    play("keeper", "pause")
    play("keeper", "resume")
    play("keeper", "archive")
    play("keeper", "resume")
    play("keeper", "import-rules", text=f"## 60 {name('brought rule')}\n\n{prose('brought text')}")
    play("keeper", "import-proposals", text=f"Proposal 90 - {name('brought proposal')} [Action]\n\n{prose('brought')}")
    scene.before("keeper", "advance-clock", {"to": scene.after(hours=1)})
    scene.before("keeper", "load-dice", {"rolls": [6]})


def _left_open(scene, play):
    """So that each page has something on it to do."""
    scene.parts["on_ballot"] = play("member", "propose")["number"]
    play("keeper", "move-deadline", deadline="debate-ends:", to=scene.after())
    scene.parts["editable"] = play("member", "propose", active=False)["number"]
    play("member", "seal", box=1, text="A bid under seal")
    play("keeper", "invite")
