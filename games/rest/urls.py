from django.urls import path
from django.views.generic import TemplateView

from games.engine.actions.definitions import ACTIONS
from games.rest import action_views, game_views, openapi_view

site_api = [
    path("schema/", openapi_view.SchemaView.as_view(), name="schema"),
    path("", TemplateView.as_view(template_name="api.html"), name="docs"),
]
api = [
    path("", game_views.OneGame.as_view(), name="game"),
    path("settings/", game_views.SettingsInForce.as_view(), name="settings"),
    path("deadlines/", game_views.Deadlines.as_view(), name="deadlines"),
    path("due/", game_views.Dues.as_view(), name="due"),
    path("draws/", game_views.Draws.as_view(), name="draws"),
    path("actions/", action_views.Offers.as_view(), name="actions"),
    *(
        path(f"actions/{name}/", action_views.view_of(action).as_view(), name=f"action-{name}")
        for name, action in ACTIONS.items()
    ),
]
