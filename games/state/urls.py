from django.urls import path

from games.state import api as routes
from games.state.pages import overview, thing_views, value_views

pages = [
    path("state/", overview.overview, name="state"),
    # Release 0.1.0 had its standings here, and its notices link to them.
    path("scores/", overview.overview, name="scores"),
    path("state/by-hand/", value_views.by_hand, name="by-hand"),
    path("state/values/<slug:name>/", value_views.value, name="value"),
    path("state/undo/<number:number>/", value_views.undo_page, name="undo"),
    path("ledger/", value_views.ledger, name="ledger"),
    path("kinds/<slug:name>/", thing_views.kind_page, name="kind"),
    path("kinds/<slug:name>/board/", thing_views.board_region, name="board"),
    path("kinds/<slug:name>/new/", thing_views.new_thing, name="make-thing"),
    path("kinds/<slug:name>.csv", thing_views.kind_file, name="kind-file"),
    path("things/<number:number>/", thing_views.thing_page, name="thing"),
]
api = [
    path("kinds/", routes.KindList.as_view(), name="kinds"),
    path("things/", routes.ThingList.as_view(), name="things"),
    path("things/<number:number>/", routes.OneThing.as_view(), name="thing"),
    path("things/<number:number>/history/", routes.ThingHistory.as_view(), name="thing-history"),
]
