"""Proposals that a link begins for a member: to confirm a rule, or to settle a change that waits."""

from typing import Any

from django.http import HttpRequest

from games.engine.models import Game
from games.pages.query_strings import query_number
from games.proposals.changes import waiting_changes
from games.proposals.changes.set_aside import SetAside
from games.proposals.models import Change, ChangeStatus
from games.rulebook.changes.kinds import Amend


def asked_for(request: HttpRequest, game: Game) -> dict[str, Any]:
    """The editor's opening values. They are empty if the address asks for none, or for what is no longer there."""
    if "confirm" in request.GET:
        return _confirming(game, request.GET["confirm"])
    if "waiting" not in request.GET:
        return {}
    named = {"proposal__number": query_number(request, "waiting"), "position": query_number(request, "change")}
    waiting = Change.objects.filter(proposal__game=game, status=ChangeStatus.NEEDS_KEEPER, **named).first()
    if waiting is None:
        return {}
    set_aside = {"kind": SetAside.name, "proposal": waiting.proposal.number, "change": waiting.position}
    if "again" in request.GET and can_be_proposed_again(waiting):
        return {"title": f"Make {waiting} after all", "changes": [for_the_editor(waiting), set_aside]}
    return {"title": f"Set aside {waiting}", "changes": [set_aside]}


def _confirming(game: Game, number: str) -> dict[str, Any]:
    for rule in game.rules.headings():
        if rule.number == number:
            change = {"kind": Amend.name, "rule": number, "settings_fit": True}
            return {"title": f"Confirm rule {number}", "changes": [change]}
    return {}


def can_be_proposed_again(change: Change) -> bool:
    if change.proposal.hidden or change.kind.is_for_a_keeper:
        return False
    return change.rule is None or change.rule.in_force


def for_the_editor(change: Change) -> dict[str, Any]:
    """Its rule may have been renumbered since it was written, and that rule's settings amended."""
    asked = dict(waiting_changes.yet_to_be_made(change), settings_seen=change.settings_seen)
    if change.rule:
        asked["rule"] = change.rule.number
    return asked
