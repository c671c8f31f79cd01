"""Files as one clean text, with a note of how each was read where that is not plain."""

import email
import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import IO

from bs4 import UnicodeDammit

from games.archive.readers import bundles, web_pages, workbooks
from games.engine import limits
from games.engine.text.source import Unreadable, cleaned

# It logs a warning for each empty or damaged file, of which the sender is told anyway.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

ZIP = b"PK\x03\x04"
SIGNATURES = {
    b"%PDF-": "a PDF file",
    b"\xd0\xcf\x11\xe0": "an older Word or Excel file",
    b"{\\rtf": "a word processor's document",
    b"bplist00": "Safari's archive of a web page",
}
# How Chrome and Internet Explorer begin a web page that is saved as one file.
WEB_ARCHIVES = (b"From: <Saved by", b'From: "Saved by')
UNMARKED_UTF_16 = "This is a binary file, or UTF-16 text with no byte-order mark. Save it as UTF-8, or paste its words."


@dataclass(frozen=True)
class Decoded:
    text: str
    notes: list[str] = field(default_factory=list)


def decoded_files(files: Iterable[tuple[str, IO[bytes]]]) -> Decoded:
    """Takes each with its name, and reads no more than shows that they are too large. Raises Unreadable."""
    texts: list[tuple[str, str]] = []
    notes = []
    room = limits.READ_BYTES
    for name, file in files:
        if len(texts) == limits.READ_FILES:
            raise Unreadable(f"There can be {limits.READ_FILES} files at the most.")
        data = file.read(room + 1)
        room -= len(data)
        if room < 0:
            raise Unreadable(f"{name}: This is too large: files can have {limits.READ_BYTES:,} bytes in all.")
        try:
            read = decoded(data)
        except Unreadable as error:
            raise Unreadable(f"{name}: {error}") from None
        texts.append((name, read.text))
        notes += [f"{name}: {note}" for note in read.notes]
    return Decoded(bundles.joined(texts), notes)


def decoded(data: bytes) -> Decoded:
    for signature, kind in SIGNATURES.items():
        if data.startswith(signature):
            raise Unreadable(f"This is {kind}, not plain text. Save it as plain text, or paste its words.")
    if data.startswith(ZIP):
        return Decoded(cleaned(workbooks.as_text(data), keep_tabs=True), [workbooks.NOTE])
    if data.startswith(WEB_ARCHIVES):
        data = _page_in(data)
    dammit = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = dammit.unicode_markup or "", dammit.original_encoding or "utf-8"
    if text.count("\0") > len(text) / 100:
        raise Unreadable(UNMARKED_UTF_16)
    read = as_typed(text)
    if not encoding.startswith("utf") or dammit.contains_replacement_characters:
        advice = "If any letter looks wrong, save it as UTF-8 and choose it again."
        read.notes.append(f"This was not Unicode, and was read as {encoding.capitalize()}. {advice}")
    return Decoded(cleaned(read.text, keep_tabs=True), read.notes)


def as_typed(text: str) -> Decoded:
    """HTML becomes Markdown, and any other text stays as it is."""
    if web_pages.is_html(text):
        return Decoded(web_pages.as_markdown(text), [web_pages.NOTE])
    return Decoded(text)


def _page_in(archive: bytes) -> bytes:
    for part in email.message_from_bytes(archive).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            return page
    return archive
