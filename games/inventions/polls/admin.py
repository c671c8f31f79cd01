"""The keepers' lists of polls and boxes. Neither has a column for a vote or an entry."""

from django.contrib import admin

from games.inventions.admin import ClosingAdmin
from games.inventions.models import Box, Poll
from games.inventions.polls.box_actions import cancel_box
from games.inventions.polls.poll_actions import cancel_poll
from games.panel.buttons import Button
from games.panel.site import panel


@admin.register(Poll, Box, site=panel)
class QuestionAdmin(ClosingAdmin):
    fields = ("title", "author", "standing", "closing")

    def buttons(self, row: Poll | Box) -> list[Button]:
        if not row.is_open:
            return []
        cancel = cancel_poll if isinstance(row, Poll) else cancel_box
        return [Button("Cancel it", cancel, {row.noun: row.number})]
