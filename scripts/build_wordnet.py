"""Builds Scrabble's word list from WordNet 3.0's database, such as Debian's `wordnet-base`.

    python scripts/build_wordnet.py [/usr/share/wordnet]

`scrabble/words/wordnet.py` describes the lines that it writes. The same database always gives the same bytes.
"""

import gzip
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).parent.parent / "scrabble" / "data"
PARTS = ("noun", "verb", "adj", "adv")
LETTERS = re.compile("[a-z]+")


def records(path: Path) -> Iterator[str]:
    """Each file begins with the licence, indented."""
    return (line for line in path.read_text(encoding="latin-1").splitlines() if not line.startswith(" "))


def senses(folder: Path, part: str) -> dict[str, list[tuple[str, str]]]:
    """Each lemma's spellings and definitions, the commonest sense first."""
    synsets = {}
    for line in records(folder / f"data.{part}"):
        head, _, gloss = line.partition(" | ")
        offset, _, _, count, *rest = head.split()
        spellings = [re.sub(r"\(\w+\)$", "", each) for each in rest[: 2 * int(count, 16) : 2]]
        synsets[offset] = spellings, re.split(r'[;:,]\s*"', gloss)[0].strip(" ;")
    found = defaultdict(list)
    for line in records(folder / f"index.{part}"):
        lemma, _, count, *rest = line.split()
        for spellings, definition in (synsets[offset] for offset in rest[-int(count) :]):
            found[lemma] += [(each, definition) for each in spellings if each.lower() == lemma]
    return found


def variants(lemma: str) -> list[str]:
    """The spellings under which WordNet looks for a phrase."""
    return [lemma, lemma.replace("_", "-"), lemma.replace("-", "_"), re.sub("[-_]", "", lemma), lemma.replace(".", "")]


def base_forms(exceptions: str, form: str) -> list[str]:
    """A few forms have two lines. WordNet reads whichever its search by halves meets first, so this searches alike."""
    top, bottom = 0, len(exceptions)
    while bottom - top > 1:
        middle = (top + bottom) // 2
        start = exceptions.find("\n", middle - 1) + 1 if middle > 1 else 0
        found, *bases = exceptions[start : exceptions.find("\n", start)].split(" ")
        if found == form:
            return bases
        top, bottom = (middle, bottom) if "" < found < form else (top, middle)
    return []


def lines(folder: Path, part: str) -> Iterator[str]:
    known, exceptions = senses(folder, part), (folder / f"{part}.exc").read_text()
    forms = re.findall("^[a-z]+(?= )", exceptions, re.MULTILINE)
    irregular = {form: bases for form in forms if (bases := base_forms(exceptions, form))}
    for form, bases in irregular.items():
        yield f"{form}\t{part}>\t{' '.join(dict.fromkeys(bases))}"
    for lemma in {*filter(LETTERS.fullmatch, known), *(base for bases in irregular.values() for base in bases)}:
        if found := [sense for variant in variants(lemma) for sense in known.get(variant, ())]:
            spelling, definition = next((sense for sense in found if sense[0].islower()), found[0])
            yield f"{lemma}\t{part}\t{'' if spelling.islower() else spelling}\t{definition}"


def licence(folder: Path) -> str:
    head = [line for line in (folder / "index.adv").read_text().splitlines() if line.startswith(" ")]
    return "".join(re.sub(r"^\s*\d+", "", line).strip() + "\n" for line in head)


def main(folder: Path) -> None:
    if not (folder / "index.noun").exists():
        sys.exit(f"There is no WordNet database in {folder}. On Debian, install wordnet-base.")
    everything = sorted(line for part in PARTS for line in lines(folder, part))
    packed = gzip.compress("\n".join(everything).encode(), mtime=0)
    (DATA / "wordnet.tsv.gz").write_bytes(packed)
    (DATA / "WORDNET-LICENSE").write_text(licence(folder))
    print(f"{len(everything):,} lines, {len(packed):,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet"))
