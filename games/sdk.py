"""All that a sub-game may use. `sdk.pyi` lists the names, and docs/sub-games.md explains them.

Each name is imported when it is first asked for, since a sub-game's `apps.py` runs before Django can load any model.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__package__, __file__)
