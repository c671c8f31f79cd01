"""The pages on which a keeper pastes or uploads a text, sees what the clerk makes of it, and then brings it in."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from games.archive.move_in.actions import import_proposals, import_rules, read_by
from games.archive.move_in.players import checked, import_players, roster_of
from games.archive.move_in.previews import arrivals, check_numbers
from games.archive.move_in.things import checked_things, import_things, inventory_of
from games.archive.readers.ballots.parser import read_proposals
from games.archive.readers.rulesets.parser import read_rules
from games.archive.readers.source import Unreadable, decoded_file
from games.engine.actions import idempotency, rate_limits
from games.engine.actions.definitions import Action
from games.engine.errors import DoorError, Malformed
from games.engine.models import Game
from games.engine.text import markup
from games.ledger.trackers import called
from games.ledger.value_types import value_in_words
from games.pages.forms import ActionForm, redirect_after
from games.pages.visits import Visit, game_page, show
from games.proposals.changes.validation import tried_as_brought_in
from games.rulebook.changes.base import kind_of
from games.state.kinds import kind_named

# It is given the game, and the action's checked inputs by name.
Preview = Callable[..., dict[str, Any]]
THINGS_PREVIEWED = 200


@game_page
def rules_page(request: HttpRequest, seat: Visit) -> HttpResponse:
    return _page(request, seat, import_rules, _rules, "rulebook")


@game_page
def proposals_page(request: HttpRequest, seat: Visit) -> HttpResponse:
    return _page(request, seat, import_proposals, _proposals, "proposals")


@game_page
def players_page(request: HttpRequest, seat: Visit) -> HttpResponse:
    return _page(request, seat, import_players, partial(_players, seat.as_self.name), "members")


@game_page
def things_page(request: HttpRequest, seat: Visit) -> HttpResponse:
    return _page(request, seat, import_things, _things, "state")


def _page(request: HttpRequest, seat: Visit, action: Action, preview: Preview, tab: str) -> HttpResponse:
    if seat.member is None and request.method != "POST":
        return redirect_to_login(request.get_full_path())
    form = ActionForm.sent(request, seat, action) if request.method == "POST" else ActionForm(seat, action)
    context: dict[str, Any] = {"form": form, "back": seat.game.url(tab)}
    try:
        action.check_right(form.seat)
        action.check_in_play(form.seat)
        if request.method == "POST":
            given = _given(request, form)
            # Only what has been previewed is stored: a text that was changed since is shown again first.
            context["seen"] = idempotency.fingerprint(*(each.strip() for each in given.values()))
            if request.POST.get("confirm") == context["seen"] and (post := form.submit(request)):
                return redirect_after(request, post, context["back"])
            if form.error is None:
                rate_limits.ACTIONS.spend(request.user.pk)
                context |= {"changed": "confirm" in request.POST, **preview(seat.game, **given)}
    except DoorError as error:
        if request.method != "POST" and error.status == 403:
            raise
        form.error = error
    status = form.status if request.method == "POST" else 200
    return show(request, seat, f"archive/{action.name.replace('-', '_')}.html", context, tab=tab, status=status)


def _given(request: HttpRequest, form: ActionForm) -> dict[str, str]:
    if upload := request.FILES.get("file"):
        try:
            form.values["text"] = decoded_file(upload)
        except Unreadable as error:
            raise Malformed.at("file", message=f"{upload.name}: {error}") from None
    if "text" not in form.values:
        raise Malformed.at("text", message="Paste some text, or choose a file.")
    given, _ = form.action.checked(form.seat.game, form.values)
    return given


def _rules(game: Game, text: str) -> dict[str, Any]:
    book = read_by(read_rules, text).found
    found = arrivals(game, book)
    return {
        "warnings": book.warnings,
        "rules": [(each, markup.rendered(each.read.text, game)) for each in found],
        "added": sum(each.standing is None for each in found),
        "replaced": [each.number for each in found if each.standing and not each.is_unchanged],
    }


def _proposals(game: Game, text: str) -> dict[str, Any]:
    ballot = read_by(read_proposals, text).found
    check_numbers(game, ballot)
    return {
        "warnings": ballot.warnings,
        "proposals": [
            {
                "read": each,
                "html": markup.rendered(each.prose, game),
                "changes": [(change["kind"], kind_of(change).in_full()) for change in each.changes],
                "warnings": tried_as_brought_in(game, each.number, each.changes)[-1],
            }
            for each in ballot.proposals
        ],
    }


def _players(keeper: str | None, game: Game, text: str) -> dict[str, Any]:
    roster = roster_of(game, text).found
    players = [
        (
            player.name,
            " · ".join(f"{called(game.settings, name)} {value_in_words(value)}" for name, value in values.items()),
        )
        for player, values in checked(game, roster, keeper)
    ]
    return {"warnings": roster.warnings, "players": players, "scored": any(values for _, values in players)}


def _things(game: Game, kind: str, text: str) -> dict[str, Any]:
    inventory = inventory_of(game, kind, text).found
    things = checked_things(game, kind, inventory)
    fields = kind_named(game.settings, kind).by_name
    rows = []
    for owner, values in things[:THINGS_PREVIEWED]:
        cells = [values.get(name, field.starting_value()) for name, field in fields.items()]
        rows.append([owner or "nobody", *map(value_in_words, cells)])
    headings = ["Owner", *(field.label for field in fields.values())]
    return {"warnings": inventory.warnings, "count": len(things), "headings": headings, "rows": rows}
