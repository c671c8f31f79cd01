from django.urls import path

from games.pages import deletion, drafts, views

pages = [
    path("actions/<slug:name>/", views.action_page, name="action"),
    path("check-draft/", drafts.check_draft, name="check-draft"),
    path("preview/", views.preview, name="preview"),
    path("clock/", views.clock, name="clock"),
    path("delete/", deletion.deletion_page, name="delete-game"),
    path("seat/", views.take_seat, name="take-seat"),
]
