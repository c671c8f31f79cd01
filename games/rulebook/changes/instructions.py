"""The parts of a change to a rule in plain words, as a ballot gives them and `parse-proposals` reads them back."""

import json

from games.engine.text.words import capitalised
from games.rulebook.changes.draft_rulebook import Change
from games.rulebook.text.edits import Edit


def of_amendment(change: Change, rule: str) -> list[str]:
    """The paragraphs say that they are one change, since the edits of one change apply all or none."""
    orders = []
    if change.get("title"):
        orders.append(f'rename {rule} to "{change["title"]}".')
    if change.get("text"):
        orders.append(f'amend {rule} to read:\n\n"{change["text"]}"')
    first_names_the_rule = bool(orders)
    for edit in change.get("edits") or ():
        orders.append(f"{_of_edit(edit)}.")
    if not orders:
        return []
    first, *rest = orders
    opening = capitalised(first) if first_names_the_rule else f"In {rule}, {first}"
    return [opening, *(f"In the same change, {order}" for order in rest)]


def _of_edit(edit: Edit) -> str:
    match edit["op"]:
        case "replace":
            every = "every occurrence of " if edit.get("all") else ""
            return f'replace {every}"{edit["old"]}" with "{edit.get("new", "")}"'
        case "remove":
            return f'remove "{edit["old"]}"'
        case "remove_paragraph":
            return f'remove the paragraph beginning "{edit["starting"]}"'
        case "insert_after":
            return f'insert "{edit["text"]}" after "{edit["anchor"]}"'
    return f'append "{edit["text"]}"'


def of_details(change: Change, rule: str) -> list[str]:
    """A paragraph for each setting that the change gives, and one each for a category and a claim to precedence."""
    paragraphs = []
    settings = change.get("settings") or {}
    for key, value in sorted(settings.items()):
        if value is None:
            paragraphs.append(f"Take the setting {key} from {rule}.")
        else:
            paragraphs.append(f"Set {key} in {rule} to {json.dumps(value, ensure_ascii=False)}.")
    if change.get("category") is not None:
        paragraphs.append(f'File {rule} under "{change["category"]}".')
    if change.get("precedence") is not None:
        claim = "precedence" if change["precedence"] else "no precedence"
        paragraphs.append(f"Let {rule} claim {claim}.")
    return paragraphs
