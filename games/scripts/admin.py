"""The keepers' lists of timers and motions."""

from typing import Any

from django.contrib import admin
from django.db.models import CharField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Cast
from django.http import HttpRequest

from games.engine.models import Deadline
from games.engine.text.words import capitalised
from games.members.clock_corrections import move_deadline
from games.pages.template_tags import badge
from games.pages.time_tags import when
from games.panel.admin import PanelAdmin
from games.panel.buttons import Button
from games.panel.site import panel
from games.scripts.models import Motion, Timer
from games.scripts.motions.actions import cancel_motion, with_its_question
from games.scripts.motions.life_cycle import motion_closes
from games.scripts.waiting.timers import cancel_timer, timer_ends, what_it_runs


class ScriptsAdmin(PanelAdmin):
    list_filter = (("game", admin.RelatedOnlyFieldListFilter),)
    sortable_by = ()


@admin.register(Timer, site=panel)
class TimerAdmin(ScriptsAdmin):
    list_display = ("timer", "game", "runs", "falls")
    fields = ("runs", "falls", "set_in")
    ordering = ("pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        subject = Cast(OuterRef("number"), CharField())
        running = Deadline.objects.filter(game=OuterRef("game"), kind=timer_ends.name, subject=subject)
        timers: QuerySet[Any] = super().get_queryset(request).annotate(at=Subquery(running.values("at")))
        return timers.defer("values")

    def timer(self, row: Timer) -> str:
        return capitalised(str(row))

    def runs(self, row: Timer) -> str:
        return what_it_runs(row.game.settings, row)

    def falls(self, row: Any) -> str:
        return when(row.at) or "When the scripts wake"

    def set_in(self, row: Timer) -> str:
        return f"Post {row.post}"

    def buttons(self, row: Any) -> list[Button]:
        cancel = Button("Cancel it", cancel_timer, {"timer": row.number})
        return [_to_move(timer_ends.name, row.number), cancel] if row.at else [cancel]


@admin.register(Motion, site=panel)
class MotionAdmin(ScriptsAdmin):
    list_display = ("motion", "game", "standing", "closing")
    fields = ("standing", "closing", "asked_by")
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("values")

    def motion(self, row: Motion) -> str:
        return with_its_question(row)

    @admin.display(description="status")
    def standing(self, row: Motion) -> str:
        return badge(row.status)

    def closing(self, row: Motion) -> str:
        return when(row.closes_at)

    def asked_by(self, row: Motion) -> str:
        return row.asker.name if row.asker else "The clerk"

    def buttons(self, row: Motion) -> list[Button]:
        if not row.is_open:
            return []
        return [_to_move(motion_closes.name, row.number), Button("Cancel it", cancel_motion, {"motion": row.number})]


def _to_move(kind: str, number: int) -> Button:
    return Button("Move it", move_deadline, {"deadline": f"{kind}:{number}"})
