"""The fields that stand between two rows of dashes above a text, as site generators keep them.

---
rule: 101
type: immutable
---
"""

import re
import textwrap
from dataclasses import dataclass, field

from games.archive.readers.rulesets import labels
from games.archive.readers.rulesets.labels import Label
from games.engine.text.source import Line, indent, one_line

FENCES = ("---", "+++")
FIELD = re.compile(r"(?P<name>[A-Za-z][\w -]{0,30}?) ?(?::| =)(?: ++(?P<value>.*))?")
NUMBER_FIELDS = ("rule", "number", "rulenumber", "ruleno", "no", "num", "id")
MUTABILITY_FIELDS = ("type", "mutability", "status", "kind")
SWITCH = {"true": True, "yes": True, "false": False, "no": False}
REPEALED = re.compile(r"repealed|rejected|withdrawn|void", re.IGNORECASE)


@dataclass
class FrontMatter:
    lines: list[Line] = field(default_factory=list)
    # By name, in small letters alone. Each has the line that names it, and any that are indented below that.
    fields: dict[str, list[Line]] = field(default_factory=dict)
    _used: set[str] = field(default_factory=set)

    def value(self, *names: str) -> str:
        """Of the first of these fields that it has."""
        name = next((each for each in names if each in self.fields), None)
        if name is None:
            return ""
        self._used.add(name)
        first, *rest = self.fields[name]
        value = one_line(" ".join([_value_on(first), *(line.text for line in rest)]))
        return value[1:-1] if len(value) > 1 and value[0] == value[-1] in "\"'" else value

    @property
    def label(self) -> Label:
        title = self.value("title", "name")
        titled = labels.label_of(title) if re.match(r"(?i)rule\b|[0-9.]+[.:] ", title) else None
        titled = titled or labels.unnumbered(title)
        stated = self.value(*NUMBER_FIELDS)
        numbered = labels.label_of(stated) or labels.label_of(f"Rule {stated}") or titled
        revision = self.value("revision", "rev")
        return Label(
            numbered.number,
            titled.title or numbered.title,
            int(revision) if re.fullmatch("[0-9]{1,6}", revision) else numbered.revision,
            titled.mutable if self._mutable is None else self._mutable,
        )

    @property
    def _mutable(self) -> bool | None:
        if (immutable := SWITCH.get(self.value("immutable").lower())) is not None:
            return not immutable
        if (mutable := SWITCH.get(self.value("mutable").lower())) is not None:
            return mutable
        return labels.mutability_of(" ".join(self.value(name) for name in MUTABILITY_FIELDS))

    @property
    def is_repealed(self) -> bool:
        return bool(REPEALED.fullmatch(self.value("status", "state")) or SWITCH.get(self.value("repealed").lower()))

    @property
    def text(self) -> list[Line]:
        """A file that is all fields keeps its rule's words in one."""
        if "text" not in self.fields:
            return []
        self._used.add("text")
        first, *rest = self.fields["text"]
        block = textwrap.dedent("\n".join(line.text for line in rest)).split("\n")
        return [Line(first.number, _value_on(first)), *map(Line, (line.number for line in rest), block)]

    @property
    def unused(self) -> list[Line]:
        """The fields that nothing has asked for."""
        return [line for name, lines in self.fields.items() if name not in self._used for line in lines]


def _value_on(line: Line) -> str:
    found = FIELD.fullmatch(line.text)
    value = (found and found["value"]) or ""
    # These only say that the value follows.
    return "" if re.fullmatch("[|>][-+]?", value) else value


def fields_from(lines: list[Line], start: int) -> FrontMatter:
    """As many fields as follow one another from that place."""
    matter = FrontMatter()
    last: list[Line] | None = None
    for at in range(start, len(lines)):
        line = lines[at]
        if found := FIELD.fullmatch(line.text):
            last = matter.fields.setdefault(re.sub("[^a-z]", "", found["name"].lower()), [])
        elif last is None or (line.text and not indent(line.text) and not line.text.startswith("- ")):
            break
        last.append(line)
        matter.lines.append(line)
    return matter


def fenced_at(lines: list[Line], start: int) -> FrontMatter | None:
    """Its `lines` include its two rows of dashes."""
    if lines[start].text not in FENCES:
        return None
    matter = fields_from(lines, start + 1)
    end = start + len(matter.lines) + 1
    if not matter.fields or end >= len(lines) or lines[end].text != lines[start].text:
        return None
    matter.lines = lines[start : end + 1]
    return matter


def cut(lines: list[Line]) -> list[tuple[FrontMatter, list[Line]]]:
    """Each front matter with the lines below it. Past the top of the text, one counts only if it numbers a rule."""
    pieces: list[tuple[FrontMatter, list[Line]]] = [(FrontMatter(), [])]
    top = next((at for at, line in enumerate(lines) if line.text), 0)
    at = 0
    while at < len(lines):
        matter = fenced_at(lines, at)
        if matter and (at == top or matter.label.number):
            pieces.append((matter, []))
            at += len(matter.lines)
        else:
            pieces[-1][1].append(lines[at])
            at += 1
    return [(matter, body) for matter, body in pieces if matter.fields or any(line.text for line in body)]
