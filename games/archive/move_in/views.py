"""The pages on which a keeper pastes or uploads a text, sees what the clerk makes of it, and then brings it in."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from games.archive.move_in.actions import import_proposals, import_rules, read_by
from games.archive.move_in.players import checked, import_players, roster_of, tracker_columns
from games.archive.move_in.previews import arrivals, check_numbers
from games.archive.move_in.things import checked_things, import_things, inventory_of
from games.archive.readers.players import NAME, headings_in, scoreboard
from games.archive.readers.rulesets.parser import read_rules
from games.archive.readers.text_files import as_typed, decoded_files
from games.engine import limits
from games.engine.actions import door, idempotency, rate_limits
from games.engine.actions.definitions import Action
from games.engine.errors import DoorError, Malformed
from games.engine.models import Game
from games.engine.text import markup
from games.engine.text.source import Unreadable
from games.engine.text.words import capitalised
from games.ledger.declarations.trackers import called
from games.ledger.declarations.value_types import value_in_words
from games.pages.forms import ActionForm, caller_of, redirect_after
from games.pages.visits import Visit, game_page, show
from games.proposals.changes.validation import tried_as_brought_in
from games.proposals.in_words import read_for
from games.rulebook import numbers, sub_rules
from games.rulebook.changes.base import kind_of
from games.rulebook.changes.corrections import correct_rules, is_moving_in
from games.rulebook.pages.carried_settings import carried_by
from games.state.kinds import kind_named

# It is given the game, and the action's checked inputs by name.
Preview = Callable[..., dict[str, Any]]
# It mends the form's values, and gives what the page needs to offer them, whether or not the text can then be read.
Choices = Callable[[HttpRequest, ActionForm], dict[str, Any]]
THINGS_PREVIEWED = 200


@game_page
def rules_page(request: HttpRequest, seat: Visit) -> HttpResponse:
    return _page(request, seat, import_rules, _rules, "rulebook", _rules_chosen)


@game_page
def proposals_page(request: HttpRequest, seat: Visit) -> HttpResponse:
    return _page(request, seat, import_proposals, _proposals, "proposals")


@game_page
def players_page(request: HttpRequest, seat: Visit) -> HttpResponse:
    return _page(request, seat, import_players, partial(_players, seat.as_self.name), "members", _columns_chosen)


@game_page
def things_page(request: HttpRequest, seat: Visit) -> HttpResponse:
    return _page(request, seat, import_things, _things, "state")


def _page(
    request: HttpRequest, seat: Visit, action: Action, preview: Preview, tab: str, choices: Choices | None = None
) -> HttpResponse:
    if seat.member is None and request.method != "POST":
        return redirect_to_login(request.get_full_path())
    form = ActionForm.sent(request, seat, action) if request.method == "POST" else ActionForm(seat, action)
    context: dict[str, Any] = {"form": form, "back": seat.game.url(tab)}
    try:
        action.check_right(form.seat)
        action.check_in_play(form.seat)
        if request.method == "POST":
            rate_limits.ACTIONS.spend(request.user.pk)
            context["notes"] = _take_text(request, form)
            context |= choices(request, form) if choices else {}
            given, _ = action.checked(seat.game, form.values)
            # Only what has been previewed is stored: a text that was changed since is shown again first.
            context["seen"] = _fingerprint(given)
            if request.POST.get("confirm") == context["seen"] and (post := form.submit(request)):
                # The thread has the next step, but the players' links are on the Members tab.
                has_more_steps = is_moving_in(seat.game) and action is not import_players
                return redirect_after(
                    request, post, seat.game.get_absolute_url() if has_more_steps else context["back"]
                )
            context["changed"] = "confirm" in request.POST and form.error is None
            # What is left out is mended in the preview, so that is shown with the error.
            if form.error is None or (isinstance(form.error, Malformed) and "leave_out" in form.error.errors):
                context |= preview(seat.game, **given)
    except DoorError as error:
        if request.method != "POST" and error.status == 403:
            raise
        form.error = error
    status = form.status if request.method == "POST" else 200
    return show(request, seat, f"archive/{action.name.replace('-', '_')}.html", context, tab=tab, status=status)


def _take_text(request: HttpRequest, form: ActionForm) -> list[str]:
    """Puts in the box the text that will be read. Returns what the keeper should know of how that was got."""
    uploads = request.FILES.getlist("file")
    if not (uploads or "text" in form.values):
        raise Malformed.at("text", message="Paste some text, or choose a file.")
    if len(uploads) > 1 and form.action is import_proposals:
        raise Malformed.at("file", message="Choose one file of proposals at a time.")
    try:
        read = decoded_files((str(each.name), each) for each in uploads) if uploads else as_typed(form.values["text"])
    except Unreadable as error:
        raise Malformed.at("file" if uploads else "text", message=str(error)) from None
    form.values["text"] = read.text
    return read.notes


def _fingerprint(given: dict[str, Any]) -> str:
    """Rules are left out in the preview itself, which shows all that then comes in."""
    previewed = {name: value for name, value in given.items() if name != "leave_out"}
    return idempotency.fingerprint(*(each.strip() if isinstance(each, str) else each for each in previewed.values()))


def _rules_chosen(request: HttpRequest, form: ActionForm) -> dict[str, Any]:
    if request.FILES:
        form.values.pop("leave_out", None)
    renumbered = _make_room(request, form) if "make_room" in request.POST else ""
    return {"left_out": form.values.get("leave_out", []), "renumbered": renumbered}


def _make_room(request: HttpRequest, form: ActionForm) -> str:
    """Moves one of the game's rules past all that it has and all that the text would bring. Says what was done."""
    game, number = form.seat.game, request.POST["make_room"]
    coming = arrivals(game, read_by(read_rules, form.values["text"]).found)
    if not any(each.number == number and each.replaces_settings_rule for each in coming):
        return ""
    used = [*game.rules.values_list("number", flat=True), *(each.number for each in coming)]
    free = str(max(map(numbers.whole, used)) + 1)
    changes = [{"kind": "renumber", "rule": number, "to": free}]
    asked = {"changes": changes, "reason": "Making room for a rule that is being brought in."}
    door.act(game, caller_of(request, None, correct_rules.name, asked), correct_rules, asked)
    return f"This game's rule {number} is now rule {free}, with its settings."


def _rules(game: Game, text: str, **_: Any) -> dict[str, Any]:
    book = read_by(read_rules, text).found
    found = arrivals(game, book)
    depths = sub_rules.depths(each.number for each in found)
    return {
        "doubt": book.doubt,
        "warnings": [remark for remark in book.warnings if remark.message != book.doubt],
        "rules": [(each, markup.rendered(each.read.text, game), depths[each.number]) for each in found],
        "added": sum(each.standing is None for each in found),
        "replaced": [each.number for each in found if each.standing and not each.is_unchanged],
        "with_settings": [
            (each, carried_by(each.standing, None)) for each in found if each.standing and each.replaces_settings_rule
        ],
    }


def _proposals(game: Game, text: str) -> dict[str, Any]:
    ballot = read_by(partial(read_for, game), text).found
    check_numbers(game, ballot)
    return {
        "warnings": ballot.warnings,
        "proposals": [
            {
                "read": each,
                "html": markup.rendered(each.prose, game),
                "changes": [(change["kind"], kind_of(change).in_full()) for change in each.changes],
                "warnings": tried_as_brought_in(game, each.given_number, each.changes)[-1],
            }
            for each in ballot.proposals
        ],
    }


def _columns_chosen(request: HttpRequest, form: ActionForm) -> dict[str, Any]:
    """The form sends a choice for every column that it showed. Those of another text are dropped."""
    trackers = tracker_columns(form.seat.game)
    sent = form.values.pop("columns", {})
    chosen = {} if request.FILES else {key: name for key, name in sent.items() if name in (NAME, "", *trackers)}
    # A column that the clerk could not place stays open to a tracker that has been added since.
    chosen = {key: name for key, name in chosen.items() if name or key not in request.POST.getlist("unplaced")}
    tables = read_by(partial(scoreboard, columns=trackers, chosen=chosen), form.values["text"]).found
    headings = headings_in(tables)[: limits.LIST_ITEMS]
    form.values["columns"] = {each.words: each.taken_for for each in headings}
    return {
        "column_choices": [(each, not each.taken_for and each.words not in chosen) for each in headings],
        "uses": [(NAME, "Names"), *((name, capitalised(each.title)) for name, each in trackers.items())],
    }


def _players(keeper: str | None, game: Game, text: str, columns: dict[str, str]) -> dict[str, Any]:
    roster = roster_of(game, text, columns).found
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
