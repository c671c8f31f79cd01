"""An Excel workbook as CSV, sheet after sheet."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from games.archive.readers import bundles
from games.engine import limits
from games.engine.text.source import Unreadable

NOTE = "This is a workbook. Its sheets were read as CSV, but for any that are hidden."
NOT_A_WORKBOOK = (
    "This is a zip file or an office document, and no Excel workbook that the clerk can open. "
    "Save it as plain text, CSV or .xlsx, or paste its words."
)


def as_text(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(each.file_size for each in archive.infolist())
        if unpacked > limits.READ_BYTES:
            raise Unreadable(f"This is too large: unpacked, it can have {limits.READ_BYTES:,} bytes at the most.")
        # The library warns of each feature that it passes over, such as a sheet's drop-down lists.
        with warnings.catch_warnings(action="ignore"):
            return bundles.joined(list(_sheets(data)))
    except Unreadable:
        raise
    # A damaged file can raise almost anything, from the zip, the XML or a cell.
    except Exception as error:
        raise Unreadable(NOT_A_WORKBOOK) from error


def _sheets(data: bytes) -> Iterator[tuple[str, str]]:
    # It is slow to import, and few processes need it.
    import openpyxl  # noqa: PLC0415

    room = limits.READ_CHARACTERS
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        # Some programs state a sheet's size wrongly.
        sheet.reset_dimensions()
        written = io.StringIO()
        writer = csv.writer(written, lineterminator="\n")
        for row in sheet.iter_rows(values_only=True):
            room -= writer.writerow(map(_cell, row))
            if room < 0:
                raise Unreadable(f"This is too long: as CSV, it can have {limits.READ_CHARACTERS:,} characters.")
        if written.getvalue().strip(',"\n'):
            yield sheet.title, written.getvalue().rstrip(",\n")


def _cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            # Excel shows 15 digits, and hides the error in a sum such as 0.1 + 0.2.
            return f"{value:.15g}"
        case datetime.datetime():
            return value.isoformat(" ")
    return str(value)
