"""The forms with which values and things are kept by hand. Each has a control to suit its value's type."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict

from games.engine.actions.definitions import Action
from games.engine.errors import Malformed, Refusal, error_messages
from games.engine.models import Member, Post
from games.ledger.declarations.value_types import Holds
from games.pages.controls import Control
from games.pages.forms import ActionForm
from games.state.by_hand import conflicts
from games.state.by_hand.actions import destroy_thing, edit_thing, make_thing, update
from games.state.by_hand.undo import undo
from games.state.kinds import Kind
from games.state.models import ThingVersion
from games.state.pages.snapshot import Snapshot
from games.state.pages.value_controls import as_sent, as_typed, control_for, member_choices, select

# Before a control's name: what it held when the form was first shown.
WAS = "was."


class HandForm(ActionForm, ABC):
    """`typed` is what each control holds, by its name, which is also the path of its errors."""

    def __init__(self, request: HttpRequest, state: Snapshot, action: Action, initial: dict[str, str]) -> None:
        super().__init__(state.seat, action)
        self.state = state
        self.typed = {"reason": ""} | initial
        if request.method == "POST":
            self.typed = {name: _text(request.POST, name) for name in self.typed}
            self.values = self.gathered() | {"reason": self.typed["reason"]}

    @abstractmethod
    def gathered(self) -> dict[str, Any]:
        """The action's inputs, but for the reason."""

    def own_controls(self) -> list[Control]:
        return []

    @cached_property
    def _errors(self) -> list[tuple[str, str]]:
        return error_messages(self.error.errors) if isinstance(self.error, Malformed) else []

    def errors_at(self, name: str) -> list[str]:
        """Each is given once, and those that no control takes are shown above the form."""
        found = [error for error in self._errors if f"{error[0]}.".startswith(f"{name}.")]
        self._errors = [error for error in self._errors if error not in found]
        return [message for _, message in found]

    def plain_control(self, name: str, widget: str, label: str, help: str = "") -> Control:
        return Control(name, widget, label, help, self.typed[name], errors=self.errors_at(name))

    @cached_property
    def _drawn(self) -> tuple[list[Control], list[tuple[str, str]]]:
        controls = self.own_controls()
        reason = self.plain_control("reason", "line", "Why", "Such as the rule that calls for it. Everyone sees this.")
        reason.required = True
        return [*controls, reason], self._errors


def _text(data: QueryDict, name: str) -> str:
    return data.get(name, "").replace("\r\n", "\n")


class ValueForm(HandForm):
    def __init__(self, request: HttpRequest, state: Snapshot, member: Member | None, name: str) -> None:
        self.member = member
        self.name = name
        self.tracker = state.values.trackers[name]
        self.is_number = self.tracker.holds is Holds.NUMBER
        value = "" if self.is_number else as_typed(state.values.value(member, name))
        super().__init__(request, state, update, {"amount": "", "value": value})

    @property
    def _which(self) -> dict[str, Any]:
        return {"tracker": self.name} | ({"member": self.member.name} if self.member else {})

    @property
    def check_url(self) -> str:
        return f"{super().check_url}?{urlencode(self._which)}"

    def gathered(self) -> dict[str, Any]:
        given = self._which
        if not self.is_number:
            return given | {"value": as_sent(self.tracker, self.typed["value"])}
        return given | {name: self.typed[name] for name in ("amount", "value") if self.typed[name].strip()}

    def own_controls(self) -> list[Control]:
        label = "Or set it to" if self.is_number else "Set it to"
        value = control_for(self.state, self.tracker, "value", label, self.typed["value"], self.errors_at("value"))
        if not self.is_number:
            return [value]
        return [self.plain_control("amount", "number", "Add", "A minus sign takes away."), value]


class ThingForm(HandForm):
    kind: Kind

    def own_controls(self) -> list[Control]:
        controls = []
        for field in self.kind.fields or ():
            name = f"fields.{field.name}"
            controls.append(control_for(self.state, field, name, field.label, self.typed[name], self.errors_at(name)))
        owner = select(self.plain_control("owner", "menu", "Owner"), member_choices(self.state))
        return [*controls, owner]

    def typed_fields(self) -> dict[str, Any]:
        return {name: as_sent(field, self.typed[f"fields.{name}"]) for name, field in self.kind.by_name.items()}


class NewThingForm(ThingForm):
    def __init__(self, request: HttpRequest, state: Snapshot, kind_name: str) -> None:
        self.kind_name = kind_name
        self.kind = state.things.kinds[kind_name]
        initial = {"owner": str(state.seat.name) if state.seat.is_member else ""}
        for name, field in self.kind.by_name.items():
            # The link from a board's empty square says where that is.
            initial[f"fields.{name}"] = request.GET.get(name) or as_typed(field.starting_value())
        super().__init__(request, state, make_thing, initial)

    def gathered(self) -> dict[str, Any]:
        return {"kind": self.kind_name, "owner": self.typed["owner"] or None, "fields": self.typed_fields()}


class ChangeThingForm(ThingForm):
    """It sends only what was changed in it, so as not to put back what another member has changed meanwhile."""

    def __init__(self, request: HttpRequest, state: Snapshot, thing: ThingVersion) -> None:
        self.thing = thing
        self.kind = state.things.kinds.get(thing.kind) or Kind()
        values = state.things.values(thing)
        shown = {"owner": thing.owner.name if thing.owner else ""}
        for name, field in self.kind.by_name.items():
            shown[f"fields.{name}"] = as_typed(values.get(name, field.starting_value()))
        at_first = {WAS + name: typed for name, typed in shown.items()}
        action = destroy_thing if "destroy" in request.POST else edit_thing
        super().__init__(request, state, action, shown | at_first)

    def submit(self, request: HttpRequest) -> Post | None:
        """The door would only say that there is no such thing."""
        if not self.thing.destroyed:
            return super().submit(request)
        self.error = Refusal(f"{conflicts.destruction(self.state.game, self.thing)} Nothing was done.", "changed_since")
        return None

    def _is_changed(self, name: str) -> bool:
        return self.typed[name] != self.typed[WAS + name]

    def gathered(self) -> dict[str, Any]:
        given: dict[str, Any] = {"thing": self.thing.number}
        if self.action is destroy_thing:
            return given
        if self._is_changed("owner"):
            given["owner"] = self.typed["owner"] or None
        changed = {name: value for name, value in self.typed_fields().items() if self._is_changed(f"fields.{name}")}
        return given | {"fields": changed}

    def own_controls(self) -> list[Control]:
        at_first = [
            Control(name, "hidden", "", value=typed) for name, typed in self.typed.items() if name.startswith(WAS)
        ]
        return [*at_first, *super().own_controls()]


class UndoForm(HandForm):
    def __init__(self, request: HttpRequest, state: Snapshot, post: int) -> None:
        self.post = post
        super().__init__(request, state, undo, {})

    def gathered(self) -> dict[str, Any]:
        return {"post": self.post}
