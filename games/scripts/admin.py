"""The keepers' lists of timers and motions."""

from django.contrib import admin

from games.panel.admin import PanelAdmin
from games.panel.buttons import Button
from games.panel.site import panel
from games.scripts.models import Motion, Timer
from games.scripts.motions.actions import cancel_motion
from games.scripts.timers import cancel_timer


class ScriptsAdmin(PanelAdmin):
    list_filter = (("game", admin.RelatedOnlyFieldListFilter),)
    ordering = ("-pk",)
    sortable_by = ()


@admin.register(Timer, site=panel)
class TimerAdmin(ScriptsAdmin):
    list_display = ("__str__", "game", "function", "post")
    fields = ("function", "post")

    def buttons(self, row: Timer) -> list[Button]:
        return [Button(cancel_timer.title, cancel_timer, {"timer": row.number})]


@admin.register(Motion, site=panel)
class MotionAdmin(ScriptsAdmin):
    list_display = ("__str__", "game", "status", "closes_at")
    fields = ("asker", "function", "status", "closes_at")

    def buttons(self, row: Motion) -> list[Button]:
        return [Button(cancel_motion.title, cancel_motion, {"motion": row.number})] if row.is_open else []
