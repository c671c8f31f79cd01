from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.engine.actions import rate_limits
from games.engine.actions.definitions import ADMISSION
from games.engine.errors import DoorError, Forbidden, Malformed, Refusal, flattened
from games.engine.models import Post
from games.ledger.trackers import TRACKERS
from games.pages.forms import after, next_of, preview_of
from games.pages.query_strings import number_in
from games.pages.visits import Visit, game_page, show
from games.proposals import drafts
from games.proposals.actions import edit_proposal, propose
from games.proposals.changes import display
from games.proposals.changes.kinds import VARIANTS
from games.proposals.changes.validation import validated
from games.proposals.editor.form import OF_A_RULE, STARTERS, Editor
from games.proposals.kinds import AMENDMENT
from games.proposals.models import Change
from games.proposals.schedules import turns
from games.proposals.settings import MAY_ADJUST, SCHEDULE
from games.proposals.voting.actions import check_own
from games.rulebook.changes import draft_rulebook, previews
from games.rulebook.changes.corrections import correct_rules, tried

EVERY_KIND = tuple(VARIANTS.variants)


def _ration(seat: Visit) -> None:
    """Working changes out takes time, so it is done only for someone who is signed in, and only so often."""
    if seat.own is None:
        raise Forbidden("You are signed out. Sign in, in another tab, and then send this again.")
    rate_limits.PREVIEWS.spend(seat.own.user_id)


def _check_may_work(form: Editor) -> None:
    seat = form.seat
    _ration(seat)
    form.action.check_right(seat)
    if not (seat.is_member or seat.as_self.is_keeper):
        raise seat.refusal(ADMISSION, "Only members preview and propose changes. Join the game first.", "not_a_member")


def _preview(form: Editor) -> dict[str, Any]:
    """Raises a DoorError. The other fields may still be empty."""
    game, correcting = form.seat.game, form.action is correct_rules
    asked = form.gather()["changes"]
    if not asked:
        return {}
    if error := form.want_of_a_name:
        raise error
    checker, blank = (correct_rules, "reason") if correcting else (propose, "title")
    given, recorded = checker.checked(game, {"changes": asked, blank: "-"})
    if correcting:
        book, outcomes = tried(game, given["changes"])
        warnings = previews.warnings(game.settings, book, outcomes, drift=False)
    else:
        _, outcomes, warnings = validated(game, given["changes"], None)
    return {
        "shown": [
            display.shown(at, *pair) for at, pair in enumerate(zip(recorded["changes"], outcomes, strict=True), 1)
        ],
        "warnings": warnings,
    }


def _to_finish(error: Malformed) -> str:
    path, message = flattened(error.errors)[0]
    at = path.split(".")[1:2]
    return f"Finish {f'change {int(at[0]) + 1}' if at else 'the changes'}, and the preview is shown here. {message}"


def _other_kinds(form: Editor) -> list[str]:
    """Those that are not of one rule, less any that the game's rules would refuse."""
    allowed = form.seat.settings.get(MAY_ADJUST)
    adjustable = [name for name in form.settings.all_of(TRACKERS) if allowed is None or name in allowed]
    lacking = {"adjust": not adjustable, "victory": allowed is not None}
    return [kind for kind in form.kinds if kind not in OF_A_RULE and not lacking.get(kind)]


def _edit(
    request: HttpRequest, seat: Visit, form: Editor, done: Callable[[Post], HttpResponse], **context: Any
) -> HttpResponse:
    if request.method == "POST":
        form.read(request.POST)
    form.rearrange(request)
    sending, drifting = request.POST.get("send"), []
    try:
        _check_may_work(form)
        form.error = form.error or form.overtaken
        if sending and form.action is not correct_rules:
            drifting = [row.values.get("rule") for row in form.rows if row.drifts]
        if sending and not form.error and (not drifting or sending == "anyway"):
            form.gather()
            if post := form.submit(request):
                return done(post)
        context |= _preview(form)
    except DoorError as error:
        context["unfinished"] = _to_finish(error) if isinstance(error, Malformed) else error.detail
        if (sending or "preview" in request.POST) and "HX-Request" not in request.headers:
            form.error = form.error or error
    context |= {
        "form": form,
        "argument": preview_of(form.values.get("text", ""), seat) if form.values.get("text") else "",
    }
    if "HX-Request" in request.headers:
        return render(request, "proposals/editor_preview.html", context | {"game": seat.game})
    context |= {
        "drifting": [] if form.error else drifting,
        "rules": seat.game.rules.headings(),
        "of_a_rule": [(kind, VARIANTS.variants[kind].record.label) for kind in OF_A_RULE],  # type: ignore[attr-defined]
        "other_kinds": [(kind, VARIANTS.variants[kind].record.label) for kind in _other_kinds(form)],  # type: ignore[attr-defined]
        "starters": STARTERS.values(),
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
    draft = own.filter(pk=number_in(request, "draft") or 0).first()
    form = Editor(seat, propose, draft.content if draft else {}, EVERY_KIND)
    if "save" in request.POST:
        form.read(request.POST)
        try:
            _ration(seat)
            draft = drafts.save(seat, form.gather(), draft)
        except DoorError as error:
            form.error = error
        else:
            messages.success(request, "Your draft is saved. Only you can see it.")
            return redirect(f"{request.path}?draft={draft.pk}")

    def done(post: Post) -> HttpResponse:
        own.filter(pk=draft.pk if draft else 0).delete()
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
        # A rule may have been renumbered since.
        "changes": [
            change.asked | ({"rule": change.rule.number} if change.rule else {})
            for change in proposal.changes.select_related("rule")
        ],
    }
    form = Editor(seat, edit_proposal, values, EVERY_KIND)
    return _edit(request, seat, form, _to_its_page, heading=f"Edit {proposal}")


@game_page
def correct(request: HttpRequest, seat: Visit) -> HttpResponse:
    if seat.own is None and request.method != "POST":
        return redirect_to_login(request.get_full_path())
    if request.method != "POST":
        correct_rules.check_right(seat.as_self)
    asked = {
        "proposal__game": seat.game,
        "proposal__number": number_in(request, "proposal"),
        "position": number_in(request, "change"),
    }
    waiting = Change.objects.filter(**asked).select_related("proposal", "rule").first()
    values: dict[str, Any] = {}
    if waiting:
        values = {"proposal": waiting.proposal.number, "change": waiting.position, "reason": f"Carrying out {waiting}."}
        if waiting.rule and waiting.rule.in_force:
            values["changes"] = [{"kind": "amend", "rule": waiting.rule.number}]
        elif waiting.asked["kind"] == "enact" and not waiting.proposal.hidden:
            values["changes"] = [waiting.asked]
    form = Editor(seat, correct_rules, values, draft_rulebook.KINDS)
    context = {
        "heading": "Correct the rules",
        "settling": display.of_decided(waiting) if waiting and not waiting.proposal.hidden else None,
    }
    return _edit(request, seat, form, lambda post: after(request, post), **context)


@game_page
def discard_draft(request: HttpRequest, seat: Visit, key: int) -> HttpResponse:
    if request.method == "POST" and drafts.of(seat).filter(pk=key).delete()[0]:
        messages.success(request, "The draft is discarded.")
    return redirect(seat.game.url("proposals"))
