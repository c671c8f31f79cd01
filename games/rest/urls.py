from django.urls import path
from django.views.generic import TemplateView

from games.engine.actions import ACTIONS
from games.rest import acting, describing, game

site_api = [
    path("schema/", describing.SchemaView.as_view(), name="schema"),
    path("", TemplateView.as_view(template_name="api.html"), name="docs"),
]
api = [
    path("", game.OneGame.as_view(), name="game"),
    path("settings/", game.SettingsInForce.as_view(), name="settings"),
    path("deadlines/", game.Deadlines.as_view(), name="deadlines"),
    path("due/", game.Dues.as_view(), name="due"),
    path("draws/", game.Draws.as_view(), name="draws"),
    path("actions/", acting.Offers.as_view(), name="actions"),
    *(
        path(f"actions/{name}/", acting.view_of(action).as_view(), name=f"action-{name}")
        for name, action in ACTIONS.items()
    ),
]
