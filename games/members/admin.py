"""The keepers' lists and chores that concern people and time."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet

from games.engine.models import Deadline, Member, Standing
from games.members.admission.actions import admit, decline
from games.members.clock_corrections import move_deadline, retry_deadline, waive_deadline
from games.members.moderation import ban, unban
from games.pages.template_tags import badge
from games.pages.time_tags import time_left, when
from games.panel.admin import PanelAdmin
from games.panel.buttons import Button
from games.panel.desk import KeeperTask, finds_keeper_tasks
from games.panel.keeper_dues import TALLIES
from games.panel.site import panel

OWN_GAMES = ("game", admin.RelatedOnlyFieldListFilter)


def _for_applicant(member: Member) -> list[Button]:
    return [Button(each.title, each, {"member": member.name}) for each in (admit, decline)]


def _for_deadline(deadline: Deadline) -> list[Button]:
    actions = (retry_deadline, waive_deadline) if deadline.failed_post else (move_deadline,)
    return [Button(each.title, each, {"deadline": f"{deadline.kind}:{deadline.subject}"}) for each in actions]


def _failed(games: Any) -> QuerySet[Deadline]:
    return Deadline.objects.filter(game__in=games).exclude(failed_post=None)


# Applicants need no tally, since each is a due of its own.
TALLIES.add(lambda games: _failed(games).values_list("game"))


@finds_keeper_tasks
def _failed_deadlines(games: Any) -> Iterator[KeeperTask]:
    for deadline in _failed(games).select_related("game"):
        yield KeeperTask(
            deadline.game,
            f"A deadline failed, in post {deadline.failed_post}.",
            deadline.label,
            _for_deadline(deadline),
        )


@finds_keeper_tasks
def _applicants(games: Any) -> Iterator[KeeperTask]:
    for member in Member.objects.filter(game__in=games, standing=Standing.ASKING).select_related("game").order_by("pk"):
        yield KeeperTask(member.game, f"{member} is asking to join.", "", _for_applicant(member))


@admin.register(Member, site=panel)
class MemberAdmin(PanelAdmin):
    list_display = ("name", "game", "presence", "role", "joined")
    fields = ("presence", "role", "joined")
    list_filter = ("standing", OWN_GAMES)
    search_fields = ("name",)
    ordering = ("game", "folded_name")
    sortable_by = ()

    @admin.display(description="status")
    def presence(self, member: Member) -> str:
        return badge("banned" if member.banned else member.status)

    def role(self, member: Member) -> str:
        return "Keeper" if member.keeper else "Player" if member.joined_post else "Visitor"

    def joined(self, member: Member) -> str:
        return when(member.joined_at) or "Never"

    def buttons(self, row: Member) -> list[Button]:
        discipline = unban if row.banned else ban
        return (_for_applicant(row) if row.standing == Standing.ASKING else []) + [
            Button(discipline.title, discipline, {"member": row.name})
        ] * (not row.keeper)


@admin.register(Deadline, site=panel)
class DeadlineAdmin(PanelAdmin):
    list_display = ("what_happens", "game", "falls", "time_left")
    fields = ("falls",)
    list_filter = (OWN_GAMES,)
    sortable_by = ()

    def what_happens(self, deadline: Deadline) -> str:
        return deadline.label

    @admin.display(description="when")
    def falls(self, deadline: Deadline) -> str:
        return badge("failed") if deadline.failed_post else when(deadline.at)

    def time_left(self, deadline: Deadline) -> str:
        return time_left(deadline.at, deadline.game)

    def buttons(self, row: Deadline) -> list[Button]:
        return _for_deadline(row)
