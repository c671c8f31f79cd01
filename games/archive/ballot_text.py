"""A week's ballot as plain text, in the layout that Mornington Nomic used and that `parse-proposals` reads."""

import json
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.archive.readers import line_wraps
from games.archive.readers.ballots.quotations import SETTING
from games.archive.readers.source import indent, one_line
from games.engine.text.words import capitalised

Change = Mapping[str, Any]

WIDTH = 80
RULING = "-" * WIDTH
TYPES = {"enact": "Enactment", "repeal": "Repeal", "amend": "Amendment", "replace_everywhere": "Amendment"}


@dataclass(frozen=True)
class Entry:
    number: int
    title: str
    # Its author's prose. Beside changes it has no effect of its own, so it is written as a comment.
    text: str = ""
    changes: Sequence[Change] = ()
    # Once it is decided: "Adopted, with 3 for and 1 against."
    result: str = ""


def ballot_text(game_name: str, heading: str, entries: Iterable[Entry]) -> str:
    """`heading` is such as "Proposals for Voting on in Week 35"."""
    banner = "\n\n".join(_harmless(one_line(line)).center(WIDTH).rstrip() for line in (game_name.upper(), heading))
    return (
        "".join(f"{RULING}\n{block}\n" for block in [banner, *(f"\n{_entry(each)}\n" for each in entries)])
        + f"{RULING}\n"
    )


def instructions(change: Change) -> str:
    """A change in plain words, in paragraphs."""
    rule = f"Rule {change.get('rule')}"
    match change["kind"]:
        case "enact":
            number = f" {change['number']}" if change.get("number") else ""
            said = [f'Enact a new rule{number}, titled "{change["title"]}":', f'"{change["text"]}"']
        case "amend":
            said = _amendment(change, rule)
        case "repeal" | "transmute":
            said = [f"{change['kind'].capitalize()} {rule}."]
        case "renumber":
            said = [f"Renumber {rule} to {change['to']}."]
        case "replace_everywhere":
            said = [f'Replace "{change["old"]}" with "{change.get("new", "")}" throughout the ruleset.']
        case "adjust":
            said = [f"Add {change['amount']} to the {change['tracker']} of {change.get('member') or 'the game'}."]
        case "victory":
            said = [f"Declare {change['member']} the winner."]
        case _:
            said = [change["text"]]
    return "\n\n".join(said + _of_its_workings(change, rule if "rule" in change else "the new rule"))


def _amendment(change: Change, rule: str) -> list[str]:
    """It says that it is one change, since the edits of one apply all or none."""
    whole = [f'rename {rule} to "{change["title"]}".'] if change.get("title") else []
    whole += [f'amend {rule} to read:\n\n"{change["text"]}"'] if change.get("text") else []
    orders = [*whole, *(f"{_edit(edit)}." for edit in change.get("edits") or ())]
    first = [capitalised(order) if whole else f"In {rule}, {order}" for order in orders[:1]]
    return first + [f"In the same change, {order}" for order in orders[1:]]


def _edit(edit: Change) -> str:
    match edit["op"]:
        case "replace":
            return f'replace {"every occurrence of " if edit.get("all") else ""}"{edit["old"]}" with "{edit.get("new", "")}"'
        case "remove":
            return f'remove "{edit["old"]}"'
        case "remove_paragraph":
            return f'remove the paragraph beginning "{edit["starting"]}"'
        case "insert_after":
            return f'insert "{edit["text"]}" after "{edit["anchor"]}"'
    return f'append "{edit["text"]}"'


def _of_its_workings(change: Change, rule: str) -> list[str]:
    said = [
        f"Take the setting {key} from {rule}."
        if value is None
        else f"Set {key} in {rule} to {json.dumps(value, ensure_ascii=False)}."
        for key, value in sorted((change.get("settings") or {}).items())
    ]
    if change.get("category") is not None:
        said.append(f'File {rule} under "{change["category"]}".')
    if change.get("precedence") is not None:
        said.append(f"Let {rule} claim {'' if change['precedence'] else 'no '}precedence.")
    return said


def _entry(entry: Entry) -> str:
    kinds = [TYPES.get(change["kind"], "Other") for change in entry.changes]
    if len(kinds) > 1:
        kind = "Other, Multiple"
        blocks = [
            f"{at}. {_name(change)} [{kinds[at - 1]}]\n\n{_wrapped(instructions(change))}"
            for at, change in enumerate(entry.changes, 1)
        ]
    else:
        kind = kinds[0] if kinds else "Other"
        blocks = [_wrapped(instructions(entry.changes[0]) if kinds else entry.text)]
    for label, words in (("Comment", entry.text if kinds else ""), ("Result", entry.result)):
        # A brace of its own would end the comment early.
        blocks += [_wrapped(f"{{ {label}: {words.replace('{', '(').replace('}', ')')} }}")] if words else []
    heading = f"Proposal {entry.number} - {_harmless(one_line(entry.title))} [{kind}]"
    return "\n\n".join(filter(None, [heading, *blocks]))


def _name(change: Change) -> str:
    return f"Rule {change['rule']}" if "rule" in change else "A new rule" if change["kind"] == "enact" else "Besides"


def _harmless(text: str) -> str:
    """Nobody's words may pass for the ruling between two proposals."""
    return re.sub(r"(?<!\S)([-=])\1{19,}+(?!\S)", lambda found: found[1] * 19, text)


def _wrapped(text: str) -> str:
    lines = _harmless(text).split("\n")
    written = []
    for line, fenced in zip(lines, line_wraps.fenced_lines(lines), strict=True):
        item = line_wraps.ITEM.match(line.lstrip())
        hanging = " " * min(indent(line) + (item.end() if item else 0), WIDTH // 2)
        pieces = textwrap.wrap(
            line, WIDTH - 1, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
        )
        # A reader would not join these up again.
        stays_whole = fenced or line.startswith("|") or " | " in line or SETTING.match(line)
        written += [line] if stays_whole or not pieces else pieces
    # Nor for a proposal's heading, which begins at the margin.
    return re.sub(r"(?im)^(?=proposal\b)", " ", "\n".join(written))
