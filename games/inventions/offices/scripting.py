"""`holder` and `appoint`, by which scripts read and fill offices."""

from collections.abc import Mapping
from typing import Any

from games.engine.actions.turn import Turn
from games.engine.settings.definitions import Settings
from games.inventions.models import Stage
from games.inventions.offices import elections
from games.inventions.offices.definitions import OFFICES, offices_in_force
from games.inventions.offices.holders import holders
from games.language.errors import Fault
from games.language.run import values
from games.language.run.values import Ref, Value
from games.language.types import MEMBER, Type, text_among
from games.language.vocabulary import Effect, Signature
from games.members.events import Appointed
from games.scripts.extensions import ADDITIONS, Addition
from games.scripts.world.draft import CALLS, Draft
from games.scripts.world.player_words import member_ref
from games.scripts.world.posts import ScriptPosts


def _vocabulary(settings: Settings) -> dict[str, Any]:
    offices = offices_in_force(settings)
    # With no office at all, no text will do.
    office = text_among(list(offices)) if offices else Type("name of an office, of which this game has none")
    functions = {
        "holder": Signature({"office": office}, MEMBER, Effect.READS, "the $office"),
        "appoint": Signature(
            {"office": office, "member": MEMBER}, effect=Effect.CHANGES, words="$member becomes the $office"
        ),
    }
    return {"offices": {name: each.title for name, each in offices.items()}, "functions": functions}


class Appointments:
    """The offices as one run leaves them."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.offices = offices_in_force(draft.reader.game.settings)
        self.before = {name: member_ref(member) for name, member in holders(draft.reader.game).items()}
        self.after: dict[str, Ref | None] = dict(self.before)

    def office_named(self, name: Value) -> str:
        if values.as_text(name) not in self.offices:
            raise Fault("This names an office that the game does not have.")
        return "".join(name)

    @property
    def changed(self) -> dict[str, Ref | None]:
        return {name: holder for name, holder in self.after.items() if holder != self.before.get(name)}

    def in_words(self) -> list[str]:
        return [
            f"{holder.key if holder else 'Nobody'} is now {self.offices[name].title}."
            for name, holder in self.changed.items()
        ]

    def carry_out(self, turn: Turn) -> None:
        for line, (name, holder) in zip(self.in_words(), self.changed.items(), strict=True):
            turn.store(ScriptPosts).note(self.draft.cause, line)
            elections.vacate(turn, name)
            election = elections.running_election(turn.game, name)
            member = self.draft.reader.holder(holder)
            if member is None:
                elections.open_election(turn, name)
                continue
            if election:
                elections.end_election(turn, election, Stage.CANCELLED)
            elections.install(turn, name, member)
            turn.emit(Appointed(member, f"now {self.offices[name].title}", ("house",)))


def _holder(draft: Draft, given: Mapping[str, Value]) -> Value:
    appointments = draft.deeds(Appointments)
    return appointments.after.get(appointments.office_named(given["office"]))


def _appoint(draft: Draft, given: Mapping[str, Value]) -> None:
    """None leaves the office vacant, and if it is elected, an election is then called."""
    appointments = draft.deeds(Appointments)
    holder = given["member"]
    if holder is not None and values.as_ref(holder, MEMBER) not in draft.reader.members:
        raise Fault("Only a current member can be appointed.")
    draft.budget.spend(len(draft.reader.members))
    draft.budget.spend_changes()
    appointments.after[appointments.office_named(given["office"])] = holder


ADDITIONS["offices"] = Addition(OFFICES, _vocabulary)
CALLS["holder"] = _holder
CALLS["appoint"] = _appoint
