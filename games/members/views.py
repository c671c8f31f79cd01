from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.engine.actions import seats
from games.engine.models import Game, Standing
from games.members.admission import join_link
from games.members.admission.abandoned_seats import is_abandoned
from games.members.admission.actions import accept_invitation
from games.members.admission.seat_claims import seats_to_claim
from games.members.admission.watchers import watchers_of
from games.members.models import Invitation
from games.members.settings import KEEPER_TITLE
from games.pages.forms import ActionForm, redirect_after
from games.pages.visits import Visit, account_of, game_page, show


@game_page
def members(request: HttpRequest, seat: Visit) -> HttpResponse:
    everyone = list(seat.game.members.order_by("joined_post", "pk"))
    abandoned = {member for member in everyone if is_abandoned(seat.game, member)}
    keeps = seat.as_self.is_keeper
    invitations = (
        seat.game.invitations.filter(expires_at__gt=seat.now).select_related("seat").order_by("pk") if keeps else ()
    )
    context = {
        "members": [member for member in everyone if member.is_member],
        "former": [member for member in everyone if member.standing == Standing.LEFT],
        "asking": [member for member in everyone if member.standing == Standing.ASKING],
        "keepers": [member for member in everyone if member.keeper and member not in abandoned],
        "abandoned": abandoned,
        "watchers": watchers_of(seat.game),
        "keeps": keeps,
        "unclaimed": keeps and seats_to_claim(seat.game).exists(),
        "needs_approval": join_link.needs_approval(seat.game),
        "link_for_asking": request.build_absolute_uri(_path_for_asking(seat.game)) if keeps else None,
        "keeper_title": seat.settings.get(KEEPER_TITLE),
        "invitations": [
            (request.build_absolute_uri(each.get_absolute_url()), each.expires_at, each.seat) for each in invitations
        ],
    }
    return show(request, seat, "members/members.html", context, tab="members")


def _path_for_asking(game: Game) -> str:
    if join_link.has_join_link(game):
        return reverse("join-link", args=[join_link.token_of(game)])
    return game.get_absolute_url()


def ask(request: HttpRequest, token: str) -> HttpResponse:
    """Its template is given the game's name, and not the game, since its reader may see no more than that."""
    game, user = join_link.game_of(token), account_of(request)
    if game is None:
        return render(request, "members/join_link.html", status=404)
    own = seats.own_member(game, user) if user else None
    if request.method != "POST" and seats.may_read(game, own):
        return redirect(game)
    asking = own is not None and own.standing == Standing.ASKING
    form = ActionForm(Visit(game, game.now(), own, own), join_link.ask_to_join, {"token": token})
    if request.method == "POST":
        if user is None:
            return redirect_to_login(request.path)
        if form.submit(request):
            return redirect(request.path)
    context = {"name": game.name, "asking": asking, "form": form}
    return render(request, "members/join_link.html", context, status=form.status)


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """An outsider can see this, even of a private game."""
    found = Invitation.objects.select_related("game").filter(token=token, game__deleted_at=None).first()
    if found is None or found.expires_at <= found.game.now():
        return render(request, "members/invitation.html", status=404)
    game, user = found.game, account_of(request)
    own = seats.own_member(game, user) if user else None
    if own and own.is_member:
        return redirect(game)
    form = ActionForm(
        Visit(game, game.now(), own, own),
        accept_invitation,
        {"token": token, "only_watch": "only_watch" in request.POST},
    )
    if request.method == "POST":
        if user is None:
            return redirect_to_login(request.path)
        if post := form.submit(request):
            return redirect_after(request, post)
    return render(
        request,
        "members/invitation.html",
        {"invited_to": game, "claiming": found.seat, "form": form},
        status=form.status,
    )
