"""An export's file as text, which is kept out of memory in numbered chunks."""

import codecs
import functools
import json
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any, Protocol

from games.archive.exports.errors import InvalidExport, Unreadable

GZIP = b"\x1f\x8b"
READ_BYTES = 2**18
CHUNK_CHARACTERS = 2**18
CHUNKS_REMEMBERED = 8


class Chunks(Protocol):
    def __getitem__(self, number: int, /) -> str: ...


class Text:
    """It can be pickled if its chunks can."""

    def __init__(self, chunks: Chunks, count: int) -> None:
        self._given = chunks, count
        self._count = count
        self._remembered = functools.lru_cache(CHUNKS_REMEMBERED)(chunks.__getitem__)
        # It is called all through any long reading, and may raise to end that.
        self.on_reading: Callable[[], None] = lambda: None

    def _chunk(self, number: int) -> str:
        self.on_reading()
        return self._remembered(number)

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, self._given

    def __iter__(self) -> Iterator[str]:
        return map(self._chunk, range(self._count))

    def between(self, start: int, end: int) -> str:
        pieces = []
        for number in range(start // CHUNK_CHARACTERS, (end - 1) // CHUNK_CHARACTERS + 1):
            offset = number * CHUNK_CHARACTERS
            pieces.append(self._chunk(number)[max(0, start - offset) : end - offset])
        return "".join(pieces)


def chunks_of(file: IO[bytes], most_unzipped: int) -> Iterator[str]:
    """The file may be packed with gzip, and in any of JSON's encodings. Raises InvalidExport."""
    held = ""
    for text in _decoded(_unpacked(file, most_unzipped)):
        held += text
        while len(held) >= CHUNK_CHARACTERS:
            yield held[:CHUNK_CHARACTERS]
            held = held[CHUNK_CHARACTERS:]
    if held:
        yield held


def _unpacked(file: IO[bytes], most: int) -> Iterator[bytes]:
    """A file that is cut short is unpacked as far as it goes, so that the reader can say where it breaks off."""
    block = file.read(READ_BYTES)
    if not block.startswith(GZIP):
        yield block
        yield from iter(lambda: file.read(READ_BYTES), b"")
        return
    unzipper = zlib.decompressobj(wbits=31)
    size = 0
    while block and not unzipper.eof:
        try:
            unzipped = unzipper.decompress(block, READ_BYTES)
        except zlib.error:
            raise InvalidExport("This gzip file is damaged.") from None
        size += len(unzipped)
        if size > most:
            raise InvalidExport(
                f"Unpacked, this is over {most:,} bytes. The site's operator can import it, unpacked, on the command line."
            )
        yield unzipped
        block = unzipper.unconsumed_tail or file.read(READ_BYTES)


def _decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    blocks = filter(None, blocks)
    block = next(blocks, b"")
    decoder = codecs.getincrementaldecoder(json.detect_encoding(block))("surrogatepass")
    bytes_read = 0
    while True:
        bytes_read += len(block)
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            position = bytes_read - len(error.object) + error.start
            byte = f"byte {error.object[error.start]:#04x} in position {position}"
            raise Unreadable(f"'{error.encoding}' codec can't decode {byte}: {error.reason}") from None
        yield text
        if not block:
            return
        block = next(blocks, b"")
