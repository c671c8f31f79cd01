"""The folder that the site's scripts are served from, whose name changes whenever any of them does.

A script imports another by a relative address, which keeps the folder and drops any query string.
"""

import hashlib
from pathlib import Path


def named_for(static: Path) -> str:
    digest = hashlib.sha256()
    for script in sorted(static.rglob("*.js")):
        digest.update(script.relative_to(static).as_posix().encode())
        digest.update(script.read_bytes())
    return f"scripts-{digest.hexdigest()[:10]}"
