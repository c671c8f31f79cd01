"""The pages on which a proposal is written or edited, and on which a keeper corrects the rules."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.engine.actions import rate_limits
from games.engine.actions.definitions import ADMISSION
from games.engine.errors import DoorError, Forbidden, Malformed, Refusal, error_messages
from games.engine.models import Post
from games.engine.settings.definitions import Settings
from games.pages.forms import next_of, preview_of, redirect_after
from games.pages.query_strings import query_number
from games.pages.sent_forms import mark_taken
from games.pages.visits import Visit, game_page, show
from games.proposals import drafts
from games.proposals.actions import edit_proposal, propose
from games.proposals.changes import display, ready_made
from games.proposals.changes.validation import validated
from games.proposals.editor.form import GIVEN_AT_A_PRESS, STARTERS, Editor
from games.proposals.editor.words import Words
from games.proposals.models import Change
from games.proposals.recipes.definitions import gallery
from games.proposals.recipes.editor import RecipeEditor
from games.proposals.schedules import turns
from games.proposals.settings import SCHEDULE
from games.proposals.vote_kinds import AMENDMENT
from games.proposals.voting.actions import check_own
from games.proposals.voting.opening import next_number
from games.rulebook.changes import previews
from games.rulebook.changes.base import every_kind, rule_kinds
from games.rulebook.changes.corrections import correct_rules, is_moving_in, try_corrections
from games.rulebook.changes.mismatches import mismatches

INVENTIONS = ("action.", "kind.", "office.", "recipe.", "script.")


def _count_a_preview(seat: Visit) -> None:
    """Working changes out takes time, so it is done only for someone who is signed in, and only so often."""
    if seat.own is None:
        raise Forbidden("You are signed out. Sign in, in another tab, and then send this again.")
    rate_limits.PREVIEWS.spend(seat.own.user_id)


def _check_may_work(form: Editor) -> None:
    seat = form.seat
    _count_a_preview(seat)
    form.action.check_right(seat)
    if not (seat.is_member or seat.as_self.is_keeper):
        raise seat.refusal(ADMISSION, "Only members preview and propose changes. Join the game first.", "not_a_member")


def _preview(form: Editor, asked: list[dict[str, Any]]) -> dict[str, Any]:
    """Raises a DoorError. The other fields may still be empty."""
    game = form.seat.game
    if not asked:
        return {}
    if error := form.unnamed_setting_error:
        raise error
    if form.action is correct_rules:
        given, recorded = correct_rules.checked(game, {"changes": asked, "reason": "-"})
        book, outcomes = try_corrections(game, given["changes"])
        warnings = previews.warnings(game.settings, book, outcomes, drift=False)
    else:
        given, recorded = propose.checked(game, {"changes": asked, "title": "-"})
        number = form.edited.number if form.edited else next_number(game)
        _, outcomes, warnings = validated(game, given["changes"], number, depends_on=form.foundation.numbers)
    shown = []
    for position, (change, outcome) in enumerate(zip(recorded["changes"], outcomes, strict=True), 1):
        shown.append(display.shown(form.settings, position, change, outcome))
    at_odds = mismatches([step for outcome in outcomes for step in outcome.steps])
    return {"shown": shown, "warnings": warnings, "at_odds": [each.warning for each in at_odds]}


def _preview_of_the_words(form: Editor, words: Words) -> dict[str, Any]:
    if not (words.read and (words.are_in_use or words.say_something_new)):
        return {}
    try:
        preview = _preview(form, words.read.changes)
    except DoorError as error:
        return {"problem": error_messages(error.errors)[0][1] if isinstance(error, Malformed) else error.detail}
    boxes = map(words.argument_box, words.read.changes)
    return preview | {"shown": list(zip(preview["shown"], words.read.changes, boxes, strict=True))}


def _to_finish(error: Malformed) -> str:
    path, message = error_messages(error.errors)[0]
    parts = path.split(".")
    unfinished = f"change {int(parts[1]) + 1}" if len(parts) > 1 else "the changes"
    return f"Finish {unfinished}, and the preview is shown here. {message}"


def _buttons(form: Editor) -> dict[str, list[tuple[str, str]]]:
    """The name and label of each kind of change that the game's rules allow, grouped as the page shows them."""
    proposed = form.settings
    offered = [kind for kind in form.kinds.values() if kind.is_offered(form.seat.settings, proposed)]
    return {
        "of_a_rule": [(kind.name, kind.label) for kind in offered if kind.takes("rule")],
        "other_kinds": [(kind.name, kind.label) for kind in offered if not kind.takes("rule")],
    }


def _folds_inventions(settings: Settings) -> bool:
    """Those who have rounds or a sub-game to play need not meet things and scripts until their game has some."""
    has_a_game = any(key.endswith(".enabled") and value for key, value in settings.stored.items())
    return has_a_game and not any(key.startswith(INVENTIONS) for key in settings.stored)


def _edit(
    request: HttpRequest, seat: Visit, form: Editor, done: Callable[[Post], HttpResponse], **context: Any
) -> HttpResponse:
    if request.method == "POST":
        form.read(request.POST)
    words = Words(form)
    form.rearrange(request)
    sending = request.POST.get("send")
    drifting = []
    try:
        _check_may_work(form)
        # The reading has a button of its own. The form's can be pressed with the reading out of sight.
        if sending == "yes" and words.are_partly_unread:
            context["is_partly_unread"] = True
            sending = None
        words.apply(is_sending=bool(sending))
        context["words"] = words
        form.error = form.error or form.overtaken_error
        if sending == "fit":
            for row in form.rows:
                row.claim_that_its_settings_fit()
        if sending == "match":
            form.make_the_ticked_edits()
        if sending and form.action is not correct_rules:
            drifting = [row.values.get("rule") for row in form.rows if row.drifts]
        context["is_idle"] = bool(sending) and sending != "anyway" and words.seem_to_ask_for_a_change
        if sending and not form.error and not context["is_idle"] and (not drifting or sending == "anyway"):
            form.gather()
            if post := form.submit(request):
                return done(post)
        context["reading"] = _preview_of_the_words(form, words)
        context |= _preview(form, form.gather()["changes"])
    except DoorError as error:
        context["unfinished"] = _to_finish(error) if isinstance(error, Malformed) else error.detail
        if (sending or "preview" in request.POST) and "HX-Request" not in request.headers:
            form.error = form.error or error
    argument = form.values.get("text")
    context["argument"] = preview_of(argument, seat) if argument else ""
    context["form"] = form
    if "HX-Request" in request.headers:
        return render(request, "proposals/editor_preview.html", context | {"game": seat.game, "is_live": True})
    context |= {
        "drifting": [] if form.error else drifting,
        "rules": seat.game.rules.headings(),
        **_buttons(form),
        "starters": sorted(STARTERS.values(), key=lambda starter: starter.is_example),
        "given_at_a_press": GIVEN_AT_A_PRESS.items(),
        "folds_inventions": _folds_inventions(form.settings),
        "gallery": gallery(),
        "next": next_of(request),
    }
    status = form.status if sending or "save" in request.POST else 200
    return show(request, seat, "proposals/editor.html", context, tab="proposals", status=status)


def _to_its_page(post: Post) -> HttpResponse:
    return redirect(post.game.url("proposal", post.result["number"]))


@game_page
def new_proposal(request: HttpRequest, seat: Visit) -> HttpResponse:
    if seat.own is None and request.method != "POST":
        return redirect_to_login(request.get_full_path())
    own = drafts.of(seat)
    draft = own.filter(pk=query_number(request, "draft") or 0).first()
    values = drafts.as_opened(draft) if draft else ready_made.asked_for(request, seat.game)
    form = RecipeEditor(seat, propose, values, every_kind())
    if "save" in request.POST:
        form.read(request.POST)
        try:
            _count_a_preview(seat)
            Words(form).apply(is_sending=False)
            draft = drafts.save(seat, form.gather(), draft)
        except DoorError as error:
            form.error = error
        else:
            mark_taken(request)
            messages.success(request, "Your draft is saved. Only you can see it.")
            return redirect(f"{request.path}?draft={draft.pk}")

    def done(post: Post) -> HttpResponse:
        if draft:
            own.filter(pk=draft.pk).delete()
        return _to_its_page(post)

    return _edit(request, seat, form, done, heading="Propose a change", draft=draft, bar=_why_not(seat))


def _why_not(seat: Visit) -> str:
    try:
        propose.check_in_play(seat)
    except DoorError as error:
        return error.detail
    reason = turns.why_not_now(seat)
    return seat.refusal(SCHEDULE, reason).detail if reason else ""


@game_page
def edit(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    if seat.own is None and request.method != "POST":
        return redirect_to_login(request.get_full_path())
    proposal = get_object_or_404(seat.game.proposals, number=number, kind=AMENDMENT, hidden=False)
    # One that was sent is left to the door, which hands the draft back with its refusal.
    if request.method != "POST":
        try:
            edit_proposal.check_in_play(seat)
            check_own(seat, proposal)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return redirect(proposal)
    values = {
        "proposal": number,
        "title": proposal.title,
        "text": proposal.text,
        "changes": [ready_made.for_the_editor(change) for change in proposal.changes.select_related("rule")],
    }
    form = RecipeEditor(seat, edit_proposal, values, every_kind())
    return _edit(request, seat, form, _to_its_page, heading=f"Edit {proposal}")


@game_page
def correct(request: HttpRequest, seat: Visit) -> HttpResponse:
    if seat.own is None and request.method != "POST":
        return redirect_to_login(request.get_full_path())
    if request.method != "POST":
        correct_rules.check_right(seat.as_self)
    asked = {
        "proposal__game": seat.game,
        "proposal__number": query_number(request, "proposal"),
        "position": query_number(request, "change"),
    }
    waiting = Change.objects.filter(**asked).select_related("proposal", "rule").first()
    moving_in = is_moving_in(seat.game)
    values: dict[str, Any] = {"reason": "Moving the game in."} if moving_in else {}
    if waiting:
        values = {"proposal": waiting.proposal.number, "change": waiting.position, "reason": f"Carrying out {waiting}."}
        if waiting.rule and waiting.rule.in_force:
            values["changes"] = [{"kind": "amend", "rule": waiting.rule.number}]
            if waiting.effects is None and not waiting.proposal.hidden:
                values["changes"] = [ready_made.for_the_editor(waiting)]
        elif waiting.kind.makes_a_rule and not waiting.proposal.hidden:
            values["changes"] = [waiting.asked]
    form = RecipeEditor(seat, correct_rules, values, rule_kinds())
    context = {
        "heading": "Correct the rules",
        "moving_in": moving_in,
        "settling": display.of_decided(waiting) if waiting and not waiting.proposal.hidden else None,
    }
    return _edit(request, seat, form, lambda post: redirect_after(request, post), **context)


@game_page
def discard_draft(request: HttpRequest, seat: Visit, key: int) -> HttpResponse:
    if request.method == "POST" and drafts.of(seat).filter(pk=key).delete()[0]:
        messages.success(request, "The draft is discarded.")
    return redirect(seat.game.url("proposals"))
