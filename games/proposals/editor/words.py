"""What the editor makes of a proposal's own words.

While there are no other changes, those that the words give are the proposal's, and they follow the words as they are typed.
Once there are others, the words' changes become cards like them, which the author edits directly.
"""

import re
from functools import cached_property
from typing import Any, NamedTuple

from games.engine.errors import Malformed
from games.engine.record import facts
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import value_in_words
from games.proposals import in_words
from games.proposals.editor.form import Editor
from games.proposals.editor.rows import Row
from games.proposals.procedure.fields import authors_fields
from games.proposals.reader.ballots import ReadProposal

ASKS_FOR_A_CHANGE = re.compile(
    r"\b(?:amend|repeal|enact|transmute|new rule|rules? [0-9]+)\b"
    # These are common words, so they count only as an order that opens a line.
    r"|^(?:add|append|insert|create|edit|change|replace|remove|delete|rename|give|award|fix|update|set|take)\b",
    re.IGNORECASE | re.MULTILINE,
)


class ArgumentBox(NamedTuple):
    value: str
    is_ticked: bool


class Words:
    def __init__(self, form: Editor) -> None:
        """The form has been read, and no button has yet added to it."""
        self.form = form
        self.had_rows = bool(form.rows)
        self.error = ""
        # The names of the controls that their headers have filled in.
        self.filled: set[str] = set()
        if form.data:
            self.is_declined = "only_argument" in form.data
        else:
            self.is_declined = form.values.get("read_text") is False and not form.rows

    @cached_property
    def _read(self) -> ReadProposal | None:
        text, title = self.form.values.get("text"), self.form.values.get("title")
        if "read_text" not in self.form.action.fields or not isinstance(text, str) or not text.strip():
            return None
        try:
            return in_words.read_words(self.form.seat.game, text, str(title or ""), self.form.edited)
        except Malformed as error:
            self.error = error.detail
            return None

    @cached_property
    def read(self) -> ReadProposal | None:
        """None unless the clerk understands some instruction in them."""
        return self._read if self._read and self._read.is_understood_at_all else None

    @property
    def change_nothing(self) -> bool:
        """Whether there are words, and nothing in them or beside them that the clerk could do."""
        return bool(self._read) and not self.read and not self.form.rows

    @property
    def doubts(self) -> list[str]:
        """Why the clerk did not understand some of them, unless their author has called those argument."""
        if self._read and (self.change_nothing or self.are_partly_unread):
            return self._read.doubts
        return []

    @property
    def seem_to_ask_for_a_change(self) -> bool:
        return self.change_nothing and bool(self.doubts or ASKS_FOR_A_CHANGE.search(self.form.values["text"]))

    def argument_box(self, change: dict[str, Any]) -> ArgumentBox:
        """For words that were not understood: the box by which their author says that they ask for nothing."""
        value = facts.digest(change)
        return ArgumentBox(value, change["kind"] == "by_hand" and value in self.form.data.getlist("argument"))

    @property
    def _changes(self) -> list[dict[str, Any]]:
        changes = self.read.changes if self.read else []
        return [change for change in changes if not self.argument_box(change).is_ticked]

    @property
    def digest(self) -> str:
        """Of what they would do. A new rule's title is left out, since it may only follow the proposal's."""
        changes = self.read.changes if self.read else []
        return facts.digest([{**each, "title": ""} if each["kind"] == "enact" else each for each in changes])

    @cached_property
    def taken(self) -> str:
        """The digest that they had when their changes became cards."""
        if self.form.data:
            return str(self.form.data.get("words_taken", ""))
        return self.digest if self.had_rows else ""

    @property
    def are_in_use(self) -> bool:
        return bool(self.read) and not self.form.rows and not self.is_declined

    @property
    def are_partly_unread(self) -> bool:
        return self.are_in_use and any(change["kind"] == "by_hand" for change in self._changes)

    @property
    def say_something_new(self) -> bool:
        """Whether they give changes that are not among the cards, and were never taken for them."""
        return bool(self.read and self.form.rows) and self.digest != self.taken and not self.is_declined

    @property
    def fields(self) -> dict[str, Any]:
        return in_words.fields_in(self.form.seat.settings, self.read.headers) if self.read else {}

    @property
    def fields_in_words(self) -> list[tuple[str, object]]:
        declared = authors_fields(self.form.seat.settings)
        return [(title_of(name, declared[name]), value_in_words(value)) for name, value in self.fields.items()]

    def as_rows(self) -> list[Row]:
        return [Row.of(self.form.seat.game, change, self.form.foundation.rules) for change in self._changes]

    def apply(self, *, is_sending: bool) -> None:
        """Does what a button asks of them, and gives the form's values what they say."""
        form, button = self.form, self.form.data.get("use_words")
        if self.read and self.read.has_its_own_title and not form.values.get("title"):
            form.values["title"] = self.read.title
            self.filled.add("title")
        has_a_first_card = bool(form.rows) and not self.had_rows and not self.is_declined
        # Only a card can ask its author whether a rule's settings still fit its new words.
        needs_cards = is_sending and self.are_in_use and any(row.drifts for row in self.as_rows())
        # The action would read all of the words again, and so would a draft when it is opened.
        leaves_some_out = self.are_in_use and self.read and self._changes != self.read.changes
        is_kept = is_sending or "save" in form.data
        takes_them = bool(self.read) and bool(
            button or has_a_first_card or needs_cards or (leaves_some_out and is_kept)
        )
        if takes_them:
            if button == "instead":
                form.rows = []
            form.put_first(self.as_rows())
            self.taken = self.digest
        if self.fields and (takes_them or self.are_in_use):
            typed = form.values.get("fields") or {}
            self.filled |= {f"fields.{name}" for name, value in self.fields.items() if typed.get(name) != value}
            form.values["fields"] = typed | self.fields
        form.values.pop("read_text", None)
        if self.read and not form.rows:
            form.values["read_text"] = self.are_in_use
