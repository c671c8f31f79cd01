"""The stops that keepers make, and members' coming and going."""

from collections.abc import Iterator

from bench.tour.playing import PROPOSAL, WORDS
from bench.tour.stops import Guide, Stop
from games.engine.models import Game
from games.members.admission.join_link import token_of


def members(guide: Guide) -> Iterator[Stop]:
    yield from guide.tries("newcomer", "join")
    yield from guide.tries("dee", "resign")
    yield guide.ask("dee", "POST", "/api/v1/account/deletion/", {"name": "dee"})
    yield from guide.plays("keeper", "invite")
    token = guide.club.game.invitations.get().token
    yield guide.page("newcomer", f"/invitations/{token}/")
    yield guide.ask("newcomer", "POST", f"/api/v1/invitations/{token}/")
    yield from guide.tries("newcomer", "accept-invitation", token=token)
    yield from guide.tries("keeper", "cancel-invitations")
    guide.amend({"members.admission": "approval"})
    yield from guide.tries("keeper", "replace-join-link")
    yield guide.ask("keeper", "GET", f"/api/v1/games/{guide.club.game.slug}/join-link/")
    token = token_of(guide.club.game)
    yield guide.page("newcomer", f"/join/{token}/")
    for method in ("GET", "POST"):
        yield guide.ask("newcomer", method, f"/api/v1/join/{token}/")
    yield from guide.tries("newcomer", "ask-to-join", token=token)
    guide.do("newcomer", "join")
    for action in ("admit", "decline"):
        yield from guide.tries("keeper", action, member="newcomer")
    yield from guide.plays("keeper", "ban", member="dee", reason=WORDS)
    yield from guide.tries("keeper", "unban", member="dee", reason=WORDS)
    yield from guide.plays("ada", "let-bot-act", bot="newcomer")
    yield from guide.tries("ada", "revoke-bot", bot="newcomer")
    yield from guide.tries("ada", "propose-keeper", member="bob")
    yield from guide.plays("keeper", "name-keeper", member="cy")
    yield from guide.tries("cy", "step-down")
    yield from guide.plays("keeper", "import-players", text="name,coins\nZed,3\n")
    yield from guide.tries("keeper", "invite-to-seats")


def corrections(guide: Guide) -> Iterator[Stop]:
    club = guide.club
    yield from guide.tries("keeper", "describe-game", name="A longer game")
    post = club.game.posts.filter(action="say").earliest("number").number
    yield from guide.plays("keeper", "hide", post=post, reason=WORDS)
    yield from guide.tries("keeper", "unhide", post=post, reason=WORDS)
    yield from guide.tries("keeper", "correct-rules", changes=PROPOSAL["changes"], reason=WORDS)
    yield from guide.tries("keeper", "import-rules", text=f"9001. Tea\n\n{WORDS}\n\n9002. Coffee\n\n{WORDS}\n")
    yield from guide.tries("keeper", "import-proposals", text=f"Proposal 9001 - Tea [Enactment]\n\n{WORDS}\n")

    guide.amend({"proposals.resolution": "manual"})
    reworded = {"kind": "amend", "rule": club.game.settings.rows[0][2], "edits": [{"op": "append", "text": WORDS}]}
    number = guide.do("ada", "propose", title="Tea", changes=[reworded, {"kind": "by_hand", "text": WORDS}])["number"]
    named = {"deadline": f"vote-closes:{number}"}
    yield from guide.plays("keeper", "move-deadline", **named, to=club.in_(minutes=1), reason=WORDS)
    # No deadline fails of itself.
    closing = club.game.deadlines.filter(kind="vote-closes", subject=number)
    closing.update(failed_post=post)
    yield from guide.tries("keeper", "retry-deadline", **named)
    yield from guide.tries("keeper", "waive-deadline", **named, reason=WORDS)
    closing.update(failed_post=None)
    club.wait(minutes=1)
    yield from guide.plays("keeper", "declare", proposal=guide.latest("proposals").number, outcome="adopted")
    yield from guide.tries("keeper", "settle-change", proposal=number, change=2, how="done", reason=WORDS)
    yield from guide.tries("keeper", "confirm-rule", rule=reworded["rule"])
    yield from guide.tries("keeper", "correct-outcome", proposal=number, outcome="rejected", reason=WORDS)
    guide.amend({"proposal_field.index": {"start": 1}})
    yield from guide.tries("keeper", "correct-field", proposal=number, field="index", value=2, reason=WORDS)

    yield from guide.tries("keeper", "archive")
    yield from guide.plays("keeper", "pause")
    club.wait(minutes=5)
    yield from guide.plays("keeper", "resume")


def practice(guide: Guide) -> Iterator[Stop]:
    # The same as a copy of it, without the wait.
    Game.objects.filter(pk=guide.club.row.pk).update(practice=True)
    yield from guide.tries("keeper", "advance-clock", to=guide.club.in_(minutes=1))
    yield from guide.tries("keeper", "load-dice", rolls=[6])
    yield guide.ask("keeper", "POST", "seat/", {"play_as": "Zed"})
    guide.amend({"members.admission": "open"})
    yield guide.ask("keeper", "POST", "puppets/", {"name": "Yan"})
    # Last, since undoing them leaves a whole game's dead rows in every table.
    yield guide.api("keeper", "POST", "copies/")
    yield guide.ask("keeper", "POST", "copies/", {})
