"""The form on a page that is made for one action."""

from typing import Any

from django.http import HttpRequest

from games.engine.actions.definitions import Action
from games.pages.forms import ActionForm
from games.pages.visits import Visit


def form_for(request: HttpRequest, seat: Visit, action: Action, **initial: Any) -> ActionForm:
    """The form as it was sent, or a fresh one if the page is only being opened."""
    if request.method == "POST":
        return ActionForm.sent(request, seat, action)
    return ActionForm(seat, action, initial)
