"""A house action that a script declares, with `@action`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from games.engine.errors import Refusal
from games.engine.models import Member
from games.engine.schema.fields import StrictSerializer
from games.engine.settings.definitions import Settings
from games.inventions.house_actions.playable import Chooser, Chosen, Playable
from games.inventions.house_actions.waits import Wait
from games.language import tree
from games.language.check.secrets import offers_a_secret
from games.language.describe import outline
from games.language.describe.grammar import spaced
from games.language.errors import Stop
from games.language.program import opening_requires
from games.language.run.values import Items, Ref, Value
from games.scripts import inputs, runs
from games.scripts.programs import program_of, rule_of
from games.scripts.world.draft import Cause, Draft
from games.scripts.world.player_words import member_ref

VALUES_IN_A_HEADLINE = 5


class Scripted(Playable):
    def __init__(self, settings: Settings, function: tree.Function, button: tree.Button) -> None:
        self.settings = settings
        self.function = function
        self.name = function.name
        self.title = button.title
        self.office = button.who
        key = f"group {button.group}" if button.group else function.name
        self.wait = Wait(key, button.every, button.per, button.times, is_shared=bool(button.group))

    @cached_property
    def rule(self) -> str | None:  # type: ignore[override]
        return rule_of(self.settings, self.name)

    @property
    def why_stopped(self) -> str | None:
        mistake = program_of(self.settings).stopped.get(self.name)
        return str(mistake) if mistake else None

    @property
    def description(self) -> str:
        return outline.as_text(outline.outline_with_callees(program_of(self.settings), self.name))

    @property
    def is_sealed(self) -> bool:
        return self.name in program_of(self.settings).findings.sealed

    @property
    def has_secret_choices(self) -> bool:
        return self.is_sealed and offers_a_secret(program_of(self.settings).findings, self.function)

    @property
    def help(self) -> str:
        return self.function.help

    def _inputs(self, chooser: Chooser) -> inputs.Inputs:
        return inputs.Inputs(chooser.reader, chooser.budget, self.function, chooser.member)

    @property
    def has_conditions(self) -> bool:
        return bool(opening_requires(self.function))

    def unmet(self, chooser: Chooser) -> Refusal | None:
        opening = opening_requires(self.function)
        if not opening or chooser.member is None or chooser.is_spent:
            return None

        def work(draft: Draft) -> None:
            try:
                runs.runner_in(draft).run(opening, {"me": member_ref(chooser.member)})
            except Stop as stop:
                stop.function = stop.function or self.name
                raise

        cause = runs.cause_of(self.settings, self.name, chooser.member)
        outcome = runs.try_out(chooser.reader, cause, work, chooser.budget, has_secrets=True)
        # Other buttons may have used up the page's steps, and pressing this one has steps of its own.
        return None if chooser.is_spent else outcome.refusal

    @property
    def needs_a_choice(self) -> bool:
        return not self.why_stopped and bool(inputs.required_menus(program_of(self.settings), self.function))

    def nothing_to_choose(self, chooser: Chooser) -> Refusal | None:
        if not self.needs_a_choice or chooser.member is None or chooser.is_spent:
            return None
        try:
            name = self._inputs(chooser).first_empty_menu()
        except Refusal:
            # Its own page says why its choices cannot be listed.
            return None
        return self._empty_menu(name) if name else None

    def inputs(self, chooser: Chooser) -> StrictSerializer | None:
        if len(self.function.parameters) == 1 or self.why_stopped or chooser.member is None:
            return None
        asked = self._inputs(chooser)
        # Any refusal must come now, and not while a form is being drawn.
        for name in asked.parameters:
            asked.options(name)
        return asked.serializer

    def inputs_that_take(self, chooser: Chooser, things: Sequence[Ref]) -> dict[Ref, str]:
        asked = self._inputs(chooser)
        takers: dict[Ref, str] = {}
        for thing in things:
            for name in asked.takes(thing.type):
                options = asked.options(name)
                if options is None or thing in options:
                    takers.setdefault(thing, name)
        return takers

    @property
    def takes_one_value(self) -> bool:
        inputs = self.function.parameters[1:]
        return len(inputs) == 1 and program_of(self.settings).findings.types[inputs[0]].name != "list"

    def choose(self, chooser: Chooser, given: Any, post: int | None = None) -> Chosen:
        values = self._inputs(chooser).read(given, post)
        recorded = {name: inputs.as_recorded(value) for name, value in values.items()}
        if self.is_sealed:
            return Chosen(values, recorded)
        draft = Draft(chooser.reader, Cause(self.title, self.rule), chooser.budget, can_refuse=True)
        public = []
        typed = {}
        for name, value in values.items():
            items: list[Value] = list(value) if isinstance(value, Items) else [value]
            cited = [draft.cited_value(item) for item in items]
            if None in cited:
                typed[name] = ", ".join(items)
            elif len(items) > VALUES_IN_A_HEADLINE:
                public.append(f"{len(items)} {spaced(name)}")
            elif items:
                public.append(f"{spaced(name)}: {', '.join(filter(None, cited))}")
        return Chosen(values, recorded, f" ({'; '.join(public)})" if public else "", typed)

    def work(self, chooser: Chooser, member: Member, chosen: Chosen) -> tuple[Cause, runs.Work]:
        cause = runs.cause_of(self.settings, self.name, member)
        return cause, runs.calling(self.name, [member_ref(member)], dict(chosen.values))
