"""A backup is a gzipped tar of three files: a manifest, the secret key, and the database at one moment."""

import json
import os
import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Callable
from gzip import BadGzipFile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from games.engine.text.words import stamp
from games.engine.time import clock
from nomicsite.backups import postgresql, sqlite
from nomicsite.data import KEY_FILE

FORMAT = 1
MANIFEST, DATABASE = "manifest.json", "database"
PARTS = (MANIFEST, KEY_FILE, DATABASE)


def _migrations() -> list[str]:
    return sorted(".".join(key) for key in MigrationRecorder(connection).applied_migrations())


def location() -> str:
    """Where the site's database is, in words."""
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite file {database['NAME']}"
    return f"the PostgreSQL database {database['NAME']} on {database['HOST'] or 'this machine'}"


def save_as(name: str, folder: Path | None = None) -> Path:
    """Under a name that says when, among the site's own backups unless a folder is given."""
    folder = folder or settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return save(folder / f"{name}-{clock.now():%Y%m%dT%H%M%S.%fZ}.tar.gz")


def save(path: Path) -> Path:
    if path.exists() or not path.parent.is_dir():
        raise CommandError(f"{path} is there already." if path.exists() else f"There is no folder {path.parent}.")
    if not (migrations := _migrations()):
        raise CommandError(f"There is no site in {location()}. Check NOMICSITE_DATA_DIR and DATABASE_URL.")
    manifest = {"format": FORMAT, "at": stamp(clock.now()), "database": connection.vendor, "migrations": migrations}
    # Made beside its place and moved there whole, so that a full disk leaves nothing that looks like a backup.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as name:
        folder = Path(name)
        (sqlite.dump if connection.vendor == "sqlite" else postgresql.dump)(folder / DATABASE)
        (folder / KEY_FILE).write_text(settings.SECRET_KEY)
        (folder / MANIFEST).write_text(json.dumps(manifest))
        with tarfile.open(folder / "whole", "w:gz", compresslevel=6) as archive:
            for part in PARTS:
                (folder / part).chmod(0o600)
                archive.add(folder / part, part)
        _put_in_place(folder / "whole", path)
    return path


def _put_in_place(draft: Path, path: Path) -> None:
    draft.chmod(0o600)
    with draft.open("rb") as written:
        os.fsync(written.fileno())
    draft.replace(path)


def restore(path: Path, tell: Callable[[str], None]) -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as name:
        folder = Path(name)
        manifest = _unpacked(path, folder)
        _check_fits(manifest)
        if connection.vendor == "sqlite" and (aside := sqlite.set_aside_if_damaged()):
            tell(f"The site's database was damaged, and is now {aside}.")
        if _migrations():
            tell(f"The site as it was is in {save_as('before-restoring')}.")
        else:
            tell(f"Creating a site in {location()}, which had none.")
        (sqlite.load if connection.vendor == "sqlite" else postgresql.load)(folder / DATABASE)
        key = (folder / KEY_FILE).read_text()
        _put_in_place(folder / KEY_FILE, settings.DATA_DIR / KEY_FILE)
    tell(f"Restored the site as of {manifest['at']}.")
    if os.environ.get("NOMICSITE_SECRET_KEY", "") not in ("", key):
        tell(f"NOMICSITE_SECRET_KEY is not the backup's key. Set it to what is in {settings.DATA_DIR / KEY_FILE}.")


def _unpacked(path: Path, folder: Path) -> dict[str, Any]:
    """Gives the manifest. Only the three parts are read, whatever else the file holds."""
    with path.open("rb") as file:
        try:
            with tarfile.open(fileobj=file, mode="r:gz") as archive:
                for part in PARTS:
                    with (folder / part).open("wb") as written:
                        shutil.copyfileobj(archive.extractfile(part), written)  # type: ignore[arg-type]
                # gzip compares its checksum only at the very end.
                while archive.fileobj.read(65_536):
                    pass
            manifest = json.loads((folder / MANIFEST).read_bytes())
            return {name: manifest[name] for name in ("format", "at", "database", "migrations")}
        except (tarfile.TarError, BadGzipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, AttributeError):
            raise CommandError(f"{path} is damaged, or is not a backup of Nomicsite. Nothing was changed.") from None


def _check_fits(manifest: dict[str, Any]) -> None:
    known = {".".join(key) for key in MigrationLoader(None).disk_migrations}
    if manifest["format"] != FORMAT or not known.issuperset(manifest["migrations"]):
        raise CommandError("This backup is from a newer Nomicsite. Upgrade first. Nothing was changed.")
    if manifest["database"] != connection.vendor:
        raise CommandError(
            f"This is a backup of {manifest['database']}, and the site is on {connection.vendor}. "
            "To move a game between the two, use export and import."
        )
