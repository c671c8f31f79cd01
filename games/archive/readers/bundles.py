"""Several files, or a workbook's sheets, in one text. Each begins with `==> its name <==`, as `tail` prints them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine.text.source import Line, one_line

MARK = re.compile(r"==> (.{1,300}) <==")


@dataclass
class File:
    name: str
    # The line that names it.
    mark: Line
    lines: list[Line] = field(default_factory=list)


def joined(texts: Sequence[tuple[str, str]]) -> str:
    """One text alone needs no name."""
    if len(texts) == 1:
        return texts[0][1]
    return "\n".join(f"==> {one_line(name)[-300:] or '-'} <==\n{text.rstrip()}\n" for name, text in texts)


def files_in(lines: list[Line]) -> list[File]:
    """Whatever comes before the first name is a file with none."""
    files = [File("", Line(1, ""))]
    for line in lines:
        if mark := MARK.fullmatch(line.text):
            files.append(File(mark[1], line))
        else:
            files[-1].lines.append(line)
    return [file for file in files if any(line.text for line in file.lines)]
