"""For the editor: the rules as they will stand once the proposals that a new one depends on have taken effect."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from games.engine import limits
from games.engine.schema.annotations import AnyField
from games.engine.settings.definitions import Settings
from games.pages.controls import Control, Controls
from games.pages.query_strings import as_number
from games.pages.visits import Visit
from games.proposals.changes import dry_run
from games.proposals.models import Proposal
from games.proposals.procedure.dependency_input import open_to_build_on
from games.rulebook import numbers
from games.rulebook.changes import rule_storage
from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook
from games.rulebook.models import has_number


class Foundation:
    """`named` are those proposals' numbers, as a form or a draft has them. The door refuses any that make no sense."""

    def __init__(self, seat: Visit, named: list[Any] | None) -> None:
        self.seat = seat
        self.named = named or []
        typed = [as_number(str(each)) for each in self.named[: limits.DEPENDENCIES]]
        self.numbers = [number for number in typed if number]

    @cached_property
    def _book(self) -> DraftRulebook | None:
        return dry_run.draft_to_build_on(self.seat.game, self.numbers) if self.numbers else None

    @property
    def rules(self) -> Mapping[str, DraftRule]:
        """By number. It has all that those proposals would change, and may have others."""
        return self._book.rules if self._book else {}

    @cached_property
    def settings(self) -> Settings:
        return rule_storage.settings_of(self._book) if self._book else self.seat.settings

    def has_rule(self, number: str) -> bool:
        return number in self.rules or self.seat.game.rules.filter(has_number(number), in_force=True).exists()

    @property
    def new_rules(self) -> list[DraftRule]:
        """Those that are yet to be enacted."""
        new = [rule for rule in self.rules.values() if rule.key < 0]
        return sorted(new, key=lambda rule: numbers.order(rule.number))

    def control(self, maker: Controls, field: AnyField, edited: Proposal | None) -> Control | None:
        """None where there is nothing to depend on."""
        control = maker.one(field, self.named, "depends_on")
        offered = open_to_build_on(self.seat)
        if edited:
            offered = offered.filter(number__lt=edited.number)
        shown = offered | self.seat.game.proposals.filter(number__in=self.numbers)
        titles = shown.order_by("number").values_list("number", "title")
        control.choices = [(str(number), f"{number}. {title}", number in self.numbers) for number, title in titles]
        return control if control.choices or control.errors else None
