"""The addresses that release 0.1.0 gave to sub-games and to queued tasks, which keep working.

New code imports from `games.sdk`. Nothing is imported here until it is asked for, since a sub-game's `apps.py` runs
before Django can load any model.
"""

import functools
import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# The old module, the names that it had, and the module that has them now. "old:new" is a name that has changed.
ALIASES = (
    ("games.engine.actions", "action Action Role", "games.engine.actions.definitions"),
    (
        "games.engine.annotations",
        "Ask Count Delay Exact Interval Period Prose",
        "games.engine.schema.annotations",
    ),
    ("games.engine.deadlines", "deadline DeadlineKind Priority", "games.engine.time.deadlines"),
    ("games.engine.door", "act rehearse Caller", "games.engine.actions.door"),
    ("games.engine.dues", "DueKind", "games.engine.time.dues"),
    ("games.engine.events", "on", "games.engine.listeners"),
    ("games.engine.formulas", "Formula", "games.language.formulas"),
    ("games.engine.loading", "import_modules", "games.engine.infra.autodiscovery"),
    ("games.engine.markup", "link_numbers", "games.engine.text.markup"),
    ("games.engine.noticeboard", "notice:summary Notice:Summary Facts", "games.engine.summaries"),
    ("games.engine.references", "refer_to Reference", "games.engine.schema.references"),
    ("games.engine.seats", "Seat", "games.engine.actions.seats"),
    ("games.engine.sections", "Rows Section", "games.engine.record.export_sections"),
    ("games.engine.settings", "Family Mechanism Setting Settings", "games.engine.settings.definitions"),
    ("games.engine.turn", "Turn", "games.engine.actions.turn"),
    ("games.members.events", "PostVeiled:PostHiddenOrShown", "games.members.events"),
    ("games.pages.frame", "Card Offer Tab", "games.pages.navigation"),
    ("games.pages.visiting", "game_page show Visit", "games.pages.visits"),
    # A row in django-q2's queue names its task by such an address.
    ("games.engine.worker", "sweep wake", "games.engine.infra.tasks"),
    ("games.notices.sending", "send start", "games.notices.mail.mailer"),
    ("games.notices.worker", "remind sweep", "games.notices.tasks"),
    ("games.webhooks.sending", "send", "games.webhooks.tasks"),
)


def _find(module: str, name: str) -> Any:
    for old_module, names, new_module in ALIASES:
        for each in names.split() if old_module == module else ():
            old_name, _, new_name = each.partition(":")
            if old_name == name:
                return getattr(importlib.import_module(new_module), new_name or name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _GoneModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = functools.partial(_find, module.__name__)


class _KeptModule(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _GoneModule().exec_module(module)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if all(name != old_module for old_module, _, _ in ALIASES):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _GoneModule())
        spec.loader = _KeptModule(name, spec.origin)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
