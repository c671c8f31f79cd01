"""The example games. Each module here with a `play` function is one, played through the door."""

import importlib
import pkgutil
from types import ModuleType

from django.conf import settings
from django.db import transaction

from games.engine.models import Game
from nomicsite.demo.stage import Stage


def example_scripts() -> dict[str, ModuleType]:
    names = [found.name for found in pkgutil.iter_modules(__path__)]
    modules = {name.replace("_", "-"): importlib.import_module(f"{__name__}.{name}") for name in names}
    return {name: module for name, module in modules.items() if hasattr(module, "play")}


def add_examples() -> list[str]:
    added = []
    limited, settings.RATE_LIMITS = settings.RATE_LIMITS, False
    try:
        for name, script in example_scripts().items():
            slug = f"example-{name}"
            if not Game.objects.filter(slug=slug).exists():
                # Whole or not at all, or an interrupted run would leave half an example for good.
                with transaction.atomic():
                    script.play(Stage(slug))
                added.append(slug)
    finally:
        settings.RATE_LIMITS = limited
    return added
