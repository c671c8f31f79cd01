from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.engine import limits
from games.engine.actions import door, seats
from games.engine.actions.definitions import ADMISSION, Admission
from games.engine.errors import Busy, DoorError, Malformed, error_messages
from games.engine.models import Game, Member, Visibility
from games.engine.schema.annotations import serializer_of
from games.engine.settings.definitions import declared
from games.engine.settings.descriptions import setting_in_words
from games.engine.time.dues import due_from
from games.engine.time.overdue import without_waiting
from games.jobs.rights import running_for
from games.members.admission.actions import join
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.pages.forms import caller_of, redirect_after
from games.pages.poll_middleware import NO_KEY, account_watch_key
from games.pages.query_strings import query_number
from games.pages.settings_form import changed_settings, setting_controls, typed_settings
from games.pages.visits import Visit, account_of, game_page, seat_key
from games.panel.keeper_tasks import keeper_dues
from games.presets import directory, practice_games
from games.presets.catalogue import Preset, presets
from games.presets.founding import NewGame, found
from games.presets.imports import digest_of, import_as_keeper
from games.presets.practice_copies import copy_for_practice, copying
from games.proposals.settings import FIRST_NUMBER
from games.scripts.settings import SCRIPTS

GAMES_LISTED = 30
ASKED = ("name", "description", "visibility", "slug", "practice", "paused")


def front_page(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    watch = account and account_watch_key(account.pk)
    own = (
        Member.objects.filter(seats.LET_IN, user=request.user.pk).select_related("game")
        if account
        else Member.objects.none()
    )
    mine = list(own.order_by("game__archived", "game__practice", "-game__clock"))
    for member in mine:
        member.game = without_waiting(member.game)
    start = query_number(request, "from") or 0
    words, to_join = request.GET.get("q", "")[: limits.LINE_CHARACTERS], "joinable" in request.GET
    listed = directory.public_games(words, to_join=to_join, start=start, most=GAMES_LISTED + 1)
    jobs = list(running_for(account)) if account else []
    in_real_games = [member for member in mine if not member.game.practice]
    context = {
        # A job moves on and ends without a post, so the page is fetched at every poll while it lists one.
        "watch": NO_KEY if jobs else watch,
        "mine": directory.lines_of([member.game for member in mine]),
        "dues": due_from(in_real_games),
        "keeper_dues": keeper_dues(in_real_games),
        "jobs": jobs,
        "public": directory.lines_of(listed[:GAMES_LISTED]),
        "has_games_to_find": bool(listed or words or to_join),
        "words": words,
        "to_join": to_join,
        "more": start + GAMES_LISTED if len(listed) > GAMES_LISTED else None,
    }
    return render(request, "presets/front.html", context)


def _preset(name: str | None) -> Preset:
    if name and name not in presets():
        raise Http404
    return presets()[name] if name else next(iter(presets().values()))


def _ask_for_emptied(preset: Preset, typed: dict[str, Any]) -> None:
    """The rules lean on each of the preset's settings, so an emptied one is taken for a slip."""
    errors = {}
    for key, usual in preset.settings.items():
        if typed[key] is not None and str(typed[key]).strip():
            continue
        if declared(key).family is SCRIPTS:
            errors[key] = [f"The rules need this. Open this page afresh to have the script of {preset.title} back."]
        else:
            errors[key] = [f"The rules need this. In {preset.title} it is {setting_in_words(key, usual)}."]
    if errors:
        raise Malformed({"settings": errors})


def _settings_sent(request: HttpRequest, preset: Preset, offered: dict[str, Any]) -> dict[str, Any]:
    settings = typed_settings(offered, request.POST, "settings.")
    for key, usual in preset.settings.items():
        # A field that was not sent at all has not been emptied.
        if settings[key] is None and f"settings.{key}" not in request.POST:
            settings[key] = usual
    return settings


def _start(request: HttpRequest, preset: Preset, values: dict[str, Any], settings: dict[str, Any]) -> HttpResponse:
    """Raises a DoorError."""
    _ask_for_emptied(preset, settings)
    asked = values | {"preset": preset.name, "settings": changed_settings(settings, preset.settings)}
    caller = caller_of(request, None, asked)
    game = found(caller, asked)
    # A move that is only rehearsed brings its own players, and stock seats would sway its votes.
    brings_its_players = "paused" in request.GET and game.paused_at is not None
    if game.practice and not brings_its_players:
        practice_games.fill(caller, game)
        return _to_practise(request, game)
    if "join" in request.POST:
        # With a key of its own, so that a double click joins once.
        door.act(game, caller_of(request, None, game.pk), join, {})
        messages.success(request, _how_friends_join(game))
    return redirect(game)


def _how_friends_join(game: Game) -> str:
    if game.visibility == Visibility.PRIVATE or directory.admission_to(game) is Admission.INVITATION:
        return "You are the game's first player. To bring in friends, make an invitation link on the Members tab."
    return "You are the game's first player. To bring in friends, send them this page's address."


@login_required
def new_game(request: HttpRequest) -> HttpResponse:
    preset = _preset(request.GET.get("preset"))
    inputs = {name: serializer_of(NewGame)().fields[name] for name in ASKED}
    values: dict[str, Any] = {"visibility": Visibility.PUBLIC.value, "paused": "paused" in request.GET}
    settings: dict[str, Any] = {ADMISSION.key: "open", FIRST_NUMBER.key: None} | preset.settings
    # One who moves a game in will claim their seat from among its players.
    joins = not values["paused"]
    error: DoorError | None = None
    if request.method == "POST":
        values, joins = form_data.read_form(inputs, request.POST), "join" in request.POST
        sent = _settings_sent(request, preset, settings)
        if "other_rules" in request.POST:
            # The other settings in the form were those of the rules that had been chosen before.
            settings[ADMISSION.key] = sent[ADMISSION.key]
        else:
            settings = sent
            try:
                return _start(request, preset, values, settings)
            except DoorError as refused:
                error = refused
    maker = Controls(None, error_messages(error.errors) if isinstance(error, Malformed) else None)
    asks = {control.name: control for control in maker.all(inputs, values)}
    admission, *others = setting_controls(maker, settings, "settings.")
    admission.widget = "radio"
    carriers = {key: f"Rule {rule.number}: {rule.title}" for rule in preset.rules for key in rule.settings}
    by_rule: dict[str, list[Control]] = {}
    for control in others:
        if control.widget != "duration":
            by_rule.setdefault(carriers.get(control.name.removeprefix("settings."), ""), []).append(control)
    context = {
        "preset": preset,
        "presets": presets().values(),
        "asks": asks,
        "admission": admission,
        "joining": Control("join", "checkbox", "Join it as a player", "You keep the game either way.", joins),
        "by_rule": by_rule.items(),
        "periods": [control for control in others if control.widget == "duration"],
        "problem": error
        and (" ".join(message for _, message in maker.errors) if isinstance(error, Malformed) else error.detail),
        "failed": error is not None,
    }
    return render(request, "presets/new_game.html", context, status=error.status if error else 200)


@login_required
def practise(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "presets/practice.html", {"presets": presets().values()})
    preset = _preset(request.POST.get("preset"))
    return _to_practise(request, practice_games.set_up(caller_of(request, None, preset.name), preset))


def _to_practise(request: HttpRequest, game: Game) -> HttpResponse:
    request.session[seat_key(game)] = practice_games.first_seat(game)
    messages.info(
        request,
        "This game is yours to try things in. Play each seat in turn, and move the clock to see what the clerk does.",
    )
    return redirect(game)


@require_POST
@game_page
def add_puppet(request: HttpRequest, seat: Visit) -> HttpResponse:
    name = request.POST.get("name", "")
    try:
        post = door.act(seat.game, caller_of(request, name, seat.game.pk), join, {})
    except DoorError as error:
        messages.error(request, error.for_players.replace("You are", f"{name} is"))
        return redirect(seat.game)
    request.session[seat_key(seat.game)] = str(post.author)
    return redirect_after(request, post)


@require_POST
@game_page
def try_it(request: HttpRequest, seat: Visit) -> HttpResponse:
    asked = {"proposal": request.POST.get("proposal") or None}
    copy = copy_for_practice(seat.game, caller_of(request, None, seat.game.pk, asked), asked)
    messages.info(request, copying.if_done)
    return redirect(f"{copy.get_absolute_url()}#latest")


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            if "file" not in request.FILES:
                raise Malformed.at("file", message="Choose a file.")
            file: Any = request.FILES["file"]
            game = import_as_keeper(caller_of(request, None, digest_of(file)), file)
        except Busy:
            # The answer is the job's own page.
            raise
        except DoorError as refused:
            error = refused
        else:
            return redirect(game.url("members"))
    context = {"problem": error and error.for_players, "most_megabytes": limits.IMPORT_BYTES // 1_000_000}
    return render(request, "presets/import.html", context, status=error.status if error else 200)
