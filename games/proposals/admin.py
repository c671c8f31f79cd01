"""The keepers' lists and tasks that concern proposals and rules."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.engine.text.words import capitalised
from games.pages.template_tags import badge
from games.panel.admin import PanelAdmin
from games.panel.buttons import Button
from games.panel.keeper_tasks import KeeperTask, keeper_task
from games.panel.site import panel
from games.proposals.changes.display import of_decided
from games.proposals.corrections import correct_outcome, declare, settle_change
from games.proposals.models import Change, ChangeStatus, Proposal, Status
from games.proposals.procedure.corrections import correct_field
from games.proposals.procedure.fields import FIELDS
from games.proposals.vote_kinds import AMENDMENT
from games.proposals.voting.display.outcome_reasons import label_of, with_deciding_action
from games.rulebook.changes.corrections import confirm_rule, correct_rules
from games.rulebook.models import Rule


@keeper_task(
    Change.objects.filter(status=ChangeStatus.NEEDS_KEEPER).select_related("rule").order_by("proposal", "position"),
    game_field="proposal__game",
)
def _waiting_change(change: Change) -> KeeperTask:
    named = {"proposal": change.proposal.number, "change": change.position}
    detail = f"{change.kind.describe()}. {change.problem}"
    if change.kind.is_for_a_keeper:
        detail = change.kind.in_full()
    buttons = [
        Button("Edit the rules for it", correct_rules, named),
        Button("Settle it otherwise", settle_change, named),
    ]
    shown = of_decided(change)
    return KeeperTask(
        change.proposal.game,
        f"{capitalised(str(change))} could not be made by the clerk.",
        "" if change.proposal.hidden else detail,
        buttons,
        template="proposals/offer_at_the_desk.html" if shown.offered else "",
        subject=shown,
    )


@keeper_task(Proposal.objects.filter(status=Status.WAITING).exclude(counted_as="").order_by("number"))
def _vote_to_declare(proposal: Proposal) -> KeeperTask:
    button = Button("Declare its outcome", declare, {"proposal": proposal.number, "outcome": proposal.counted_as})
    return KeeperTask(
        proposal.game,
        f"The vote on {proposal} is counted.",
        f"By the clerk's count: {Status(proposal.counted_as).label.lower()}.",
        [button],
    )


@keeper_task(Rule.objects.filter(unconfirmed=True, in_force=True))
def _unconfirmed_rule(rule: Rule) -> KeeperTask:
    buttons = [
        Button("Confirm them", confirm_rule, {"rule": rule.number}, is_complete=True),
        Button("Correct them", correct_rules, {"add": "amend", "which": rule.number}),
    ]
    return KeeperTask(rule.game, f"Rule {rule.number} has new words. Do its settings still fit?", "", buttons)


@admin.register(Proposal, site=panel)
class ProposalAdmin(PanelAdmin):
    list_display = ("name", "standing", "game", "title", "author")
    empty_value_display = "someone elsewhere"
    fields = ("title", "author", "standing")
    list_filter = ("status", ("game", admin.RelatedOnlyFieldListFilter))
    list_select_related = ("author",)
    search_fields = ("title",)
    ordering = ("-pk",)
    sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Proposal]:
        return with_deciding_action(super().get_queryset(request))

    @admin.display(description="proposal")
    def name(self, proposal: Proposal) -> str:
        return capitalised(str(proposal))

    @admin.display(description="status")
    def standing(self, proposal: Proposal) -> str:
        return badge(label_of(proposal))

    def buttons(self, row: Proposal) -> list[Button]:
        action = declare if row.counted_as else correct_outcome
        actions = [action]
        if row.kind == AMENDMENT and row.game.settings.all_of(FIELDS):
            actions.append(correct_field)
        return [Button(each.title, each, {"proposal": row.number}) for each in actions]
