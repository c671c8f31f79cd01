"""Turns what a step says into an edit, as `propose` takes one."""

from typing import Any, TypeAlias

from games.engine.text.line_wraps import ITEM
from games.proposals.reader.grammar import Fields
from games.proposals.reader.quotations import Quotation
from games.proposals.reader.rule_names import Unclear
from games.rulebook.text.passages import ELLIPSIS, Unit

Edit: TypeAlias = dict[str, Any]

GAPS = {"paragraph": "\n\n", "item": "\n\n", "line": "\n"}
MOST_IN_A_RUN = 10


def edits_of(fields: Fields) -> list[Edit]:
    """A run, such as "the first two paragraphs", is taken from its inner end, so that no step upsets the next one's count."""
    if "passage.count" not in fields:
        return [edit_of(fields)]
    if fields["passage.count"] > MOST_IN_A_RUN:
        raise Unclear
    outermost = 1 if fields["passage.from"] == "start" else -1
    single = {name: value for name, value in fields.items() if name not in ("passage.count", "passage.from")}
    inner = range(outermost * fields["passage.count"], outermost, -outermost)
    removals = [edit_of({**single, "op": "remove", "passage.number": number}) for number in inner]
    return [*removals, edit_of({**single, "passage.number": outermost})]


def edit_of(fields: Fields) -> Edit:
    """Raises Unclear."""
    match fields["op"]:
        case "replace":
            edit = _replacement(fields)
        case "remove":
            edit = _removal(fields)
        case "break":
            edit = _paragraph_break(fields)
        case _:
            edit = _addition(fields)
    if within := _place(fields, "within"):
        if edit["op"] in ("append", "prepend"):
            return edit_of({name.replace("within.", "passage."): value for name, value in fields.items()})
        edit["within"] = within
    if fields.get("all") and (edit["op"] not in ("replace", "remove") or "occurrence" in fields):
        raise Unclear
    return edit


def upsets_the_count(earlier: Edit, later: Edit) -> bool:
    """With the first paragraph gone, "the second" may be counted before that step or after it."""
    moved, counted = earlier.get("passage", {}), later.get("passage") or later.get("within", {})
    shifts = earlier["op"] == "remove_passage" or earlier.get("at") in ("before", "after")
    if not (shifts and moved.get("number") and counted.get("number") and moved["unit"] == counted["unit"]):
        return False
    are_counted_together = "passage" not in later or earlier.get("within") == later.get("within")
    return bool(are_counted_together and counted["number"] / moved["number"] > 1)


def _sought(quotation: Quotation) -> str:
    if not quotation.on_one_line:
        raise Unclear
    return quotation.on_one_line


def _with_its_spaces(quotation: Quotation) -> str:
    """A space that is quoted beside a comma or a word is to go with it. One beside a bullet or a brace is only layout."""
    words = _sought(quotation)
    is_exact = quotation.is_in_quotation_marks and not quotation.is_a_block and not ITEM.match(words)
    before = " " * (is_exact and quotation.words.startswith(" "))
    after = " " * (is_exact and quotation.words.endswith(" ") and not words.endswith("."))
    return before + words + after


def _place(fields: Fields, name: str) -> dict[str, Any]:
    place = {key.partition(".")[2]: value for key, value in fields.items() if key.startswith(f"{name}.")}
    if place.get("unit") == "one":
        place["unit"] = _unit_of_the_new_words(fields)
    for key, value in place.items():
        if isinstance(value, Quotation):
            place[key] = _sought(Quotation(ELLIPSIS.sub("", value.on_one_line)))
    return place


def _unit_of_the_new_words(fields: Fields) -> str:
    """As in: add a paragraph before the one beginning "Hats"."""
    if fields["op"] != "add" or fields.get("new_unit") not in list(Unit):
        raise Unclear
    return str(fields["new_unit"])


def _which(fields: Fields) -> Edit:
    if fields.get("all"):
        return {"all": True}
    return {"occurrence": fields["occurrence"]} if "occurrence" in fields else {}


def _new_words(fields: Fields) -> str:
    if not fields["new"].as_markdown:
        raise Unclear
    return str(fields["new"].as_markdown)


def _replacement(fields: Fields) -> Edit:
    if "old" in fields:
        return {"op": "replace", "old": _sought(fields["old"]), "new": fields["new"].as_markdown, **_which(fields)}
    return {"op": "replace_passage", "passage": _place(fields, "passage"), "new": _new_words(fields)}


def _removal(fields: Fields) -> Edit:
    if "old" in fields:
        return {"op": "remove", "old": _with_its_spaces(fields["old"]), **_which(fields)}
    passage = _place(fields, "passage")
    if passage["unit"] == "paragraph" and "starting" in passage and not _place(fields, "within"):
        return {"op": "remove_paragraph", "starting": passage["starting"]}
    return {"op": "remove_passage", "passage": passage}


def _paragraph_break(fields: Fields) -> Edit:
    if "anchor" not in fields:
        raise Unclear
    anchor = _sought(fields["anchor"])
    if fields["at"] == "before":
        return {"op": "replace", "old": f" {anchor}", "new": f"\n\n{anchor}", **_which(fields)}
    return {"op": "replace", "old": f"{anchor} ", "new": f"{anchor}\n\n", **_which(fields)}


def _addition(fields: Fields) -> Edit:
    at, unit, words = fields["at"], fields.get("new_unit"), _new_words(fields)
    if "anchor" in fields:
        anchor = _sought(fields["anchor"])
        if fields.get("all"):
            return _beside_each(anchor, at, _beside_words(fields, words))
        return {"op": f"insert_{at}", "text": _beside_words(fields, words), "anchor": anchor, **_which(fields)}
    if passage := _place(fields, "passage"):
        if unit == "paragraph" and passage["unit"] == "paragraph":
            at = {"start": "before", "end": "after"}.get(at, at)
        return {"op": "add_to_passage", "passage": passage, "at": at, "text": words}
    gap = " " if unit == "sentence" else ""
    return {"op": "append", "text": gap + words} if at == "end" else {"op": "prepend", "text": words + gap}


def _beside_each(anchor: str, at: str, words: str) -> Edit:
    first, second = (words, anchor) if at == "before" else (anchor, words)
    is_joined = first[-1].isspace() or first[-1] in "(-/" or second[0].isspace() or second[0] in ",;:.)-/'’"
    return {"op": "replace", "old": anchor, "new": first + " " * (not is_joined) + second, "all": True}


def _beside_words(fields: Fields, words: str) -> str:
    """They may begin a new paragraph, or be new rows for a table."""
    written: str = fields["new"].words
    gap = GAPS.get(fields.get("new_unit", ""), "")
    if fields["at"] == "before":
        return words + (gap or "\n" * min(2, len(written) - len(written.rstrip("\n"))))
    opening = "\n" * (len(written) - len(written.lstrip("\n")))
    are_rows = opening and all(line.startswith("|") for line in written.lstrip("\n").split("\n"))
    return written if are_rows else (gap or opening) + words
