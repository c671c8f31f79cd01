"""Changes, as a proposal lists them."""

from games.rulebook.changes.base import kind_of


def try_on(book, change, target=None, manners=None):
    return kind_of(change).try_on(book, target, manners)


def enact(number=None, text="A rule.", title="A rule", **more):
    return {"kind": "enact", "title": title, "text": text, **({"number": number} if number else {}), **more}


def amend(rule, **fields):
    return {"kind": "amend", "rule": rule, **fields}


def replace(rule, old, new, **more):
    return amend(rule, edits=[{"op": "replace", "old": old, "new": new}], **more)


def repeal(rule):
    return {"kind": "repeal", "rule": rule}


def transmute(rule):
    return {"kind": "transmute", "rule": rule}


def renumber(rule, to):
    return {"kind": "renumber", "rule": rule, "to": to}
