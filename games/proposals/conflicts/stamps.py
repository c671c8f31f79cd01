"""A stamp is another whenever what it stands for has changed. Nothing has to remember to outdate what was kept."""

import hashlib
import json
from collections import defaultdict
from typing import Any, NamedTuple

from games.engine.models import Game
from games.proposals.changes.dry_run import unfinished_amendments
from games.proposals.models import Change
from games.rulebook import history


class Stamps(NamedTuple):
    rules: str
    # By number, and in order.
    proposals: dict[int, str]


def _digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def stamps_of(game: Game) -> Stamps:
    """Editing a proposal gives it new rows of changes, and any other change to a row alters one of these columns."""
    unfinished = unfinished_amendments(game)
    changes = defaultdict(list)
    rows = Change.objects.filter(proposal__in=unfinished).order_by("pk")
    for key, *state in rows.values_list("proposal", "pk", "rule", "rule_made_by", "status", "settled_post"):
        changes[key].append(state)
    columns = ("pk", "number", "post", "edit_posts", "depends_on", "on_ballot", "hidden", "decided_post")
    proposals = list(unfinished.order_by("number").values_list(*columns, named=True))
    # A key can be used again once a backup has been restored, but a post's hash cannot.
    worded_in = {each.number: max([each.post, *each.edit_posts]) for each in proposals}
    hashes = dict(game.posts.filter(number__in=worded_in.values()).values_list("number", "hash"))
    stamps = {}
    for each in proposals:
        stamps[each.number] = _digest(each, hashes.get(worded_in[each.number]), changes[each.pk])
    return Stamps(_digest(history.stamp(game), game.settings_in_force), stamps)
