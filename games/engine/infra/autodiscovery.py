"""Importing every module of a feature or a sub-game, so that what they declare is registered."""

import importlib
import pkgutil

# Routes are read once every action has registered.
LATER = {"urls", "migrations", "management"}
# In the order in which they were imported, which is the lowest layer first.
PACKAGES: list[str] = []


def import_modules(package: str) -> None:
    """Imports all of a feature or sub-game, so that its actions, settings, deadlines and listeners register."""
    if package not in PACKAGES:
        PACKAGES.append(package)
    _import_all_in(package)


def _import_all_in(package: str) -> None:
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}."):
        if module.name.rpartition(".")[2] in LATER:
            continue
        if module.ispkg:
            _import_all_in(module.name)
        else:
            importlib.import_module(module.name)


def package_position(module: str) -> int:
    """A module that is in none of the packages comes after them all."""
    for position, package in enumerate(PACKAGES):
        if f"{module}.".startswith(f"{package}."):
            return position
    return len(PACKAGES)
