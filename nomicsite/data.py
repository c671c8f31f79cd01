"""The data folder, and the secret key that is made in it."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
KEY_FILE = "secret-key"
SQLITE_FILE = "nomicsite.sqlite3"


def folder() -> Path:
    if named := os.environ.get("NOMICSITE_DATA_DIR"):
        return Path(named).expanduser().resolve()
    if (PACKAGE.parent / "manage.py").exists():
        return PACKAGE.parent / "data"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "nomicsite"


def secret_key(folder: Path) -> str:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / KEY_FILE
    if not path.exists():
        # Linked into place whole, so that processes which start together all read the same key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def stored_key() -> str | None:
    try:
        return (folder() / KEY_FILE).read_text().strip()
    except OSError:
        return None


def shipped(name: str) -> Path:
    """The wheel has `templates`, `static` and the docs inside the package, and a checkout has them beside it."""
    return PACKAGE / name if (PACKAGE / name).exists() else PACKAGE.parent / name
