"""The actions that replace something. Their forms start from it as it stands, so the player first says which."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.discord.wire import limits
from games.discord.wire.components import Choice
from games.engine.actions.seats import Seat
from games.inventions.wiki.actions import edit_page
from games.proposals.actions import edit_proposal
from games.proposals.changes import ready_made
from games.proposals.vote_kinds import AMENDMENT
from games.proposals.voting.actions import own_undecided
from games.thread.edits.actions import edit_post, editable_talk
from games.thread.edits.versions import standing_version

# The input by which a proposal has its changes read from its words.
READ_TEXT = "read_text"


@dataclass(frozen=True)
class Edit:
    # The input that has the number of what is edited.
    subject: str
    choices: Callable[[Seat], list[Choice]]
    # The form's values, for the number of one of those choices.
    values: Callable[[Seat, int], dict[str, Any]]
    # Other inputs that go with the subject, and that the player is not asked for.
    fixed: tuple[str, ...] = ()


def _proposals(seat: Seat) -> list[Choice]:
    own = own_undecided(seat).filter(kind=AMENDMENT, hidden=False)
    return [(str(number), f"Proposal {number}: {title}") for number, title in own.values_list("number", "title")]


def _proposal(seat: Seat, number: int) -> dict[str, Any]:
    proposal = seat.game.proposals.get(number=number)
    written = seat.game.posts.get(number=max([proposal.post, *proposal.edit_posts])).input
    changes = list(proposal.changes.select_related("rule").order_by("position"))
    if written.get(READ_TEXT):
        # The rest came from its words, and will be read from them again.
        changes = changes[: len(written.get("changes") or ())]
    return {
        "title": proposal.title,
        "text": proposal.text,
        "changes": [ready_made.for_the_editor(change) for change in changes],
        "depends_on": proposal.depends_on,
        READ_TEXT: bool(written.get(READ_TEXT)),
    }


def _pages(seat: Seat) -> list[Choice]:
    pages = seat.game.pages.filter(removed=False).order_by("-edited_at", "number")
    return [(str(number), f"Page {number}: {title}") for number, title in pages.values_list("number", "title")]


def _page(seat: Seat, number: int) -> dict[str, Any]:
    page = seat.game.pages.get(number=number)
    return {"revision": page.revision, "title": page.title, "text": page.text}


def _posts(seat: Seat) -> list[Choice]:
    posts = editable_talk(seat).order_by("-number")[: limits.CHOICES]
    return [(str(post.number), f"Post {post.number}: {standing_version(post).text}") for post in posts]


def _post(seat: Seat, number: int) -> dict[str, Any]:
    return {"text": standing_version(seat.game.posts.get(number=number)).text}


EDITS = {
    edit_proposal.name: Edit("proposal", _proposals, _proposal),
    edit_page.name: Edit("page", _pages, _page, fixed=("revision",)),
    edit_post.name: Edit("post", _posts, _post),
}


def fixed_inputs(action_name: str) -> tuple[str, ...]:
    """If the player could change these, one thing's words would be saved over another's."""
    edit = EDITS.get(action_name)
    return (edit.subject, *edit.fixed) if edit else ()
