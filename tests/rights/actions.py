"""Every action, by every way in, as everyone, in a public game and a private one."""

import zlib

from django.urls import reverse
from rest_framework.serializers import Serializer

from games.engine.actions.definitions import ACTIONS
from games.engine.schema.fields import ListField, TableField, VariantField
from tests.lengths import length
from tests.rights import markup
from tests.rights.rights import ACTION_ROWS, BROWSERS, TOKENS
from tests.rights.trying import Attempt, share_of


def typed(field, value, name):
    """An input as the controls of its form."""
    if isinstance(field, VariantField):
        tag = value[field.tag]
        rest = {key: each for key, each in value.items() if key != field.tag}
        return {f"{name}.{field.tag}": tag} | typed(field.variants[tag], rest, f"{name}.{tag}")
    if isinstance(field, Serializer):
        parts = [typed(field.fields[key], each, f"{name}.{key}".lstrip(".")) for key, each in value.items()]
    elif isinstance(field, TableField):
        parts = [
            {f"{name}.{row}.key": key} | typed(field.child, each, f"{name}.{row}.value")
            for row, (key, each) in enumerate(value.items())
        ]
    elif isinstance(field, ListField) and isinstance(value[0], dict):
        parts = [typed(field.child, each, f"{name}.{row}") for row, each in enumerate(value)]
    else:
        return {name: ("yes" if value else "no") if isinstance(value, bool) else value}
    return {key: each for part in parts for key, each in part.items()}


def refusal(row, who, way):
    """The API's contract: 403 is for want of a right, and 409 is the game's own rules saying no."""
    if who == "signed-out":
        return 403 if way == "form" else 401
    if way == "panel":
        return 404
    return (
        403 if who in ("banned", *TOKENS) or row.who in ("keeper", "practice") else int(row.values.get("refused", 409))
    )


def try_action(trials, player, name, data):
    """Just before `player` plays it in the story, so that it is known to be possible."""
    row, scene = ACTION_ROWS[name], trials.scene
    _by_every_way(trials, row, scene.row, data, row.allowed, (False, True))
    if row.who == "practice":
        _by_every_way(trials, row, scene.practice_game.row, data, {"keeper"}, (False,))
    elif player in BROWSERS and ACTIONS[name].fields and zlib.crc32(name.encode()) % length(4, 1) == 0:
        # A form that is handed back offers the game's names, shows what was typed, and may quote it in errors.
        nonsense = {key: markup.for_field(field, key) for key, field in ACTIONS[name].fields.items()}
        trials.send(Attempt(player, may=True), "POST", scene.row.url("action", name), nonsense)


def _by_every_way(trials, row, game, data, allowed, privacies):
    name = row.subject
    form = typed(ACTIONS[name].inputs(), data, "")
    ways = {
        "api": (f"/api/v1/games/{game.slug}/actions/{name}/", data),
        "form": (game.url("action", name), form),
        "panel": (reverse("panel:keep", args=[game.pk, name]), form),
    }
    attempts = [
        Attempt(who, who in allowed, private, way)
        for way in ways
        for private in privacies
        for who in ((*BROWSERS, *TOKENS) if way == "api" else BROWSERS)
    ]
    if row.who != "keeper":
        # The desk takes only keepers' actions and corrections, so that nobody else's refusal there would tell us anything.
        is_correction = "desk" in row.values
        desk = [each._replace(may=is_correction and each.who == "keeper") for each in attempts if each.way == "panel"]
        attempts = [each for each in attempts if each.way != "panel"] + length([], desk)
    for each in share_of(attempts, name):
        what, (path, sent) = f"{name} by the {each.way}", ways[each.way]
        if each.is_shut_out and each.way != "panel":
            trials.check_hidden(what, each, "POST", path, sent)
            continue
        got, refused = trials.send(each, "POST", path, sent), refusal(row, each.who, each.way)
        if each.may and (got.status != (201 if each.way == "api" else 302) or "games_post" not in got.changed):
            trials.fault(what, each, f"should be done, and got {got}")
        elif not each.may and (got.changed or got.status != refused):
            trials.fault(what, each, f"should be refused with {refused}, and got {got}")
