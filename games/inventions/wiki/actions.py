"""Pages of free Markdown, which any member may edit and revert."""

from dataclasses import dataclass
from typing import Annotated

from django.db.models import Max

from games.engine import limits
from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.record.post_words import HIDDEN
from games.engine.record.word_copies import WordCopy
from games.engine.schema.annotations import Ask, Prose
from games.engine.schema.references import Reference, refer_to
from games.engine.text import markup
from games.engine.text.words import capitalised
from games.inventions.models import Page, PageEdit

STALE = "stale_page"
RevisionRead = Annotated[
    int, Ask(least=1, label="The revision that you read", help="If it has been edited since, this is refused.")
]
Summary = Annotated[str, Ask(label="What you changed")]


def _label(page: Page) -> str:
    label = f"Page {page.number}: {page.title}"
    return f"{label} (removed)" if page.removed else label


markup.link_numbers("page", "[0-9]{1,9}", "page")
refer_to(
    Page,
    Reference(
        "page",
        find=lambda game, number: game.pages.filter(number=number).first(),
        key=lambda page: page.number,
        options=lambda seat: seat.game.pages.defer("text", "html").order_by("number"),
        describe=_label,
        numbered=True,
    ),
)


@dataclass(frozen=True)
class Edited:
    number: int
    revision: int


def _has_pages(seat: Seat) -> bool:
    return seat.game.pages.filter(removed=False).exists()


def _show_latest_edit(page: Page) -> None:
    shown = page.on_show
    page.title = shown.title if shown else HIDDEN
    page.text = shown.text if shown else ""
    page.html = shown.html if shown else ""
    page.save(update_fields=["title", "text", "html"])


def _revise(turn: Turn, page: Page, title: str, text: str, summary: str) -> Edited:
    page.revision += 1
    page.edited_at = turn.now
    page.save()
    # The whole page is in the post's input, where the hash covers it. The thread shows only what was done.
    post = turn.post
    post.input |= {"title": title, "text": text, "summary": summary}
    post.text = f"**{markup.literal(title)}**"
    if summary:
        post.text += f": {markup.literal(summary)}"
    page.edits.create(
        revision=page.revision,
        author=turn.actor,
        post=post.number,
        at=turn.now,
        title=title,
        summary=summary,
        text=text,
        html=markup.rendered(text, turn.game),
    )
    _show_latest_edit(page)
    return Edited(page.number, page.revision)


def _check_editable(turn: Turn, page: Page, revision: int) -> None:
    name = capitalised(str(page))
    if revision > page.revision:
        raise Malformed.at("revision", message=f"{name} has no revision {revision}.")
    if page.removed:
        raise turn.refusal(None, f"A keeper has removed {page}.", "removed")
    if revision < page.revision:
        last = page.edits.select_related("author").get(revision=page.revision)
        detail = f"{name} has changed since you read it: {last.author} made {last}. Nothing of yours was saved."
        raise turn.refusal(None, detail, STALE)


@action("Write a page")
def write_page(turn: Turn, title: str, text: Prose) -> Edited:
    """Start a page that any member can edit: a map, a price list, the minutes."""
    _check_page_limit(turn)
    last_number = turn.game.pages.aggregate(last=Max("number", default=0))["last"]
    page = Page(game=turn.game, number=last_number + 1)
    turn.did(f"wrote {page}")
    return _revise(turn, page, title, text, "")


@action("Save the page", offered=_has_pages)
def edit_page(
    turn: Turn, page: Page, revision: RevisionRead, text: Prose, title: str | None = None, summary: Summary = ""
) -> Edited:
    """Give a page a new text or title."""
    _check_editable(turn, page, revision)
    title = title or page.title
    if (page.title, page.text) == (title, text):
        raise turn.refusal(None, "That is what the page says already.", "no_change")
    turn.did(f"edited {page}, making revision {page.revision + 1}")
    return _revise(turn, page, title, text, summary)


@action("Revert a page", offered=_has_pages)
def revert_page(
    turn: Turn,
    page: Page,
    revision: RevisionRead,
    to: Annotated[int, Ask(least=1, label="The revision to go back to")],
    summary: Annotated[str, Ask(label="Why")] = "",
) -> Edited:
    """Put a page back as it was. That is a new revision, so nothing is lost."""
    wanted = page.edits.filter(revision=to).first()
    if wanted is None:
        raise Malformed.at("to", message=f"{capitalised(str(page))} has no revision {to}.")
    _check_editable(turn, page, revision)
    if wanted.hidden:
        raise turn.refusal(None, f"A keeper has hidden {wanted}.", "hidden")
    if wanted == page.on_show:
        raise turn.refusal(None, "That is what the page says already.", "no_change")
    turn.did(f"reverted {page} to {wanted}")
    return _revise(turn, page, wanted.title, wanted.text, summary)


@action("Remove or restore a page", by=Role.KEEPER, offered=lambda seat: seat.game.pages.exists())
def remove_page(
    turn: Turn, page: Page, reason: Prose, restore: Annotated[bool, Ask(label="Put it back instead")] = False
) -> None:
    """Take a page off the list and stop its editing. Its history can still be read."""
    if restore:
        _restore(turn, page)
    else:
        _remove(turn, page)


def _remove(turn: Turn, page: Page) -> None:
    if page.removed:
        raise turn.refusal(None, f"{capitalised(str(page))} is removed already.", "no_change")
    page.removed = True
    page.save(update_fields=["removed"])
    turn.did(f"removed {page}")
    turn.corrected(str(page), "listed", "removed")


def _restore(turn: Turn, page: Page) -> None:
    if not page.removed:
        raise turn.refusal(None, f"{capitalised(str(page))} is not removed.", "no_change")
    _check_page_limit(turn)
    page.removed = False
    page.save(update_fields=["removed"])
    turn.did(f"restored {page}")
    turn.corrected(str(page), "removed", "listed")


def _check_page_limit(turn: Turn) -> None:
    if turn.game.pages.filter(removed=False).count() >= limits.PAGES:
        raise turn.refusal(None, f"A game can have {limits.PAGES} pages. A keeper can remove one.", "too_many_pages")


def _reword(turn: Turn, edit: PageEdit, text: str) -> None:
    edit.text = text
    edit.save(update_fields=["text"])
    _show_latest_edit(edit.page)


WordCopy(PageEdit, "title", words="title")
WordCopy(PageEdit, "summary", words="summary")
WordCopy(PageEdit, _reword, words="text", html="html", flag="hidden")
