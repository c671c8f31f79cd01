"""The parts of a change to a rule in plain words, as a ballot gives them and `parse-proposals` reads them back."""

import json

from games.engine.text.words import capitalised
from games.rulebook.changes.draft_rulebook import Change
from games.rulebook.text import passages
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
        orders.append(f"{of_edit(edit)}.")
    if not orders:
        return []
    first, *rest = orders
    opening = capitalised(first) if first_names_the_rule else f"In {rule}, {first}"
    return [opening, *(f"In the same change, {order}" for order in rest)]


def of_edit(edit: Edit) -> str:
    within = f" in {passages.in_words(edit['within'])}" if "within" in edit else ""
    passage = passages.in_words(edit["passage"]) + within if "passage" in edit else ""
    match edit["op"]:
        case "replace":
            return f'replace {_which(edit)}"{edit["old"]}"{within} with "{edit.get("new", "")}"'
        case "remove":
            return f'remove {_which(edit)}"{edit["old"]}"{within}'
        case "remove_paragraph":
            return f'remove the paragraph beginning "{edit["starting"]}"'
        case "insert_after":
            return f'insert "{edit["text"]}" after {_which(edit)}"{edit["anchor"]}"{within}'
        case "insert_before":
            return f'insert "{edit["text"]}" before {_which(edit)}"{edit["anchor"]}"{within}'
        case "replace_passage":
            return f'replace {passage} with "{edit["new"]}"'
        case "remove_passage":
            return f"remove {passage}"
        case "add_to_passage":
            where = edit["at"] if edit["at"] in ("before", "after") else f"at the {edit['at']} of"
            return f'insert "{edit["text"]}" {where} {passage}'
    text = edit["text"]
    runs_on = text.startswith(" ") if edit["op"] == "append" else text.endswith(" ")
    return f'{edit["op"]} the sentence "{text.strip()}"' if runs_on else f'{edit["op"]} "{text}"'


def _which(edit: Edit) -> str:
    if occurrence := edit.get("occurrence"):
        return f"the {passages.ordinal(occurrence)} occurrence of "
    return "every occurrence of " if edit.get("all") else ""


def of_details(change: Change, rule: str) -> list[str]:
    """A paragraph for each setting that the change gives, and one for each of its other details."""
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
    if change.get("settings_fit"):
        paragraphs.append(f"Let {rule} stand confirmed.")
    return paragraphs
