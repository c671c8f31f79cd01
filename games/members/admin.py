"""The keepers' lists and tasks that concern people and time."""

from django.contrib import admin

from games.engine.models import Deadline, Member, Standing
from games.members.admission.actions import admit, decline
from games.members.clock_corrections import move_deadline, retry_deadline, waive_deadline
from games.members.moderation import ban, unban
from games.pages.template_tags import badge
from games.pages.time_tags import time_left, when
from games.panel.admin import PanelAdmin
from games.panel.buttons import Button
from games.panel.keeper_tasks import KeeperTask, keeper_task
from games.panel.site import panel

OWN_GAMES = ("game", admin.RelatedOnlyFieldListFilter)


def _for_applicant(member: Member) -> list[Button]:
    return [Button(each.title, each, {"member": member.name}) for each in (admit, decline)]


def _for_deadline(deadline: Deadline) -> list[Button]:
    which = {"deadline": f"{deadline.kind}:{deadline.subject}"}
    if deadline.failed_post:
        return [Button("Try it again", retry_deadline, which), Button("Waive it", waive_deadline, which)]
    return [Button("Move it", move_deadline, which)]


@keeper_task(Deadline.objects.exclude(failed_post=None))
def _failed_deadline(deadline: Deadline) -> KeeperTask:
    words = f"A deadline failed, in post {deadline.failed_post}."
    return KeeperTask(deadline.game, words, deadline.label, _for_deadline(deadline))


# Each applicant is a due of its own already.
@keeper_task(Member.objects.filter(standing=Standing.ASKING).order_by("pk"), is_counted=False)
def _applicant(member: Member) -> KeeperTask:
    return KeeperTask(member.game, f"{member} is asking to join.", "", _for_applicant(member))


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
        buttons = _for_applicant(row) if row.standing == Standing.ASKING else []
        if row.keeper:
            return buttons
        who = {"member": row.name}
        if row.banned:
            return [*buttons, Button("Lift their ban", unban, who)]
        return [*buttons, Button("Ban them", ban, who)]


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
