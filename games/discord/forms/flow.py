"""A form from its opening to the door. One that fits a single pop-up is sent as soon as it is filled in."""

from collections.abc import Mapping
from typing import Any

from games.discord import outcomes
from games.discord.changes import change_lines
from games.discord.forms import offers
from games.discord.forms.drafts import Draft
from games.discord.forms.edits import READ_TEXT
from games.discord.forms.layout import Layout
from games.discord.forms.modals import modal_for
from games.discord.forms.review import review
from games.discord.handlers import pressed
from games.discord.visitors import Visitor
from games.discord.wire import components
from games.discord.wire.components import Component, button, custom_id
from games.discord.wire.interactions import Interaction
from games.discord.wire.replies import Message, Modal
from games.engine.actions import door, rate_limits
from games.engine.errors import DoorError, Forbidden, Malformed, StillWorking, error_messages
from games.proposals.changes.fields import as_stored, read_changes
from games.proposals.in_words import read_words
from games.thread.talk import say
from games.webhooks.discord_text import plain

VERBS = ("open", "filled", "send", "plain")


class DraftGone(Forbidden):
    def __init__(self) -> None:
        super().__init__("That form has been sent or discarded, or is over a day old. Begin again with /do.")


def way_back(interaction: Interaction, error: Exception) -> list[Component]:
    """A failure takes the place of a form's message, so it needs a button that leads to the draft again."""
    if interaction.verb not in VERBS or isinstance(error, DraftGone | StillWorking):
        return []
    return [components.row(button("Back to the form", custom_id("open", *interaction.arguments[:1])))]


def new_draft(visitor: Visitor, key: str, values: Mapping[str, Any]) -> Draft:
    game = visitor.playing_seat.game
    first = offers.first_values(key) | dict(values)
    return Draft(visitor.interaction.id, visitor.account.pk, game.pk, key, game.last_post, first)


def layout_of(visitor: Visitor, draft: Draft) -> Layout:
    seat = visitor.playing_seat
    return Layout(seat, offers.action_for(seat, draft.key), draft.values, draft.errors)


def begin(
    visitor: Visitor, key: str, values: Mapping[str, Any], filled: Mapping[str, list[str]] | None = None
) -> Message | Modal:
    """It starts with `values`, as the door takes them, and with `filled`, as if that had been typed in it."""
    offers.check_may_begin(visitor.playing_seat, key)
    draft = new_draft(visitor, key, values)
    layout = layout_of(visitor, draft)
    if filled:
        draft.values = layout.values_with(filled)
        layout = layout_of(visitor, draft)
    draft.save()
    if layout.asks_nothing or layout.parts[0].is_new:
        return review(draft, layout)
    return modal_for(draft, layout.action, layout.parts[0])


def send(visitor: Visitor, draft: Draft) -> Message:
    """After a refusal the draft is kept, and shown with what was wrong."""
    game = visitor.playing_seat.game
    draft.errors = []
    draft.values = layout_of(visitor, draft).values_with({})
    layout = layout_of(visitor, draft)
    try:
        post = door.act(game, visitor.caller(draft.id, draft.seen), layout.action, layout.for_the_door(draft.values))
    except StillWorking:
        draft.discard()
        raise
    except DoorError as error:
        if error.code == "stale_form":
            draft.seen = game.last_post
        return _with_its_fault(visitor, draft, error)
    draft.discard()
    return outcomes.done(post)


def _with_its_fault(visitor: Visitor, draft: Draft, error: DoorError) -> Message:
    draft.errors = error_messages(error.errors) if isinstance(error, Malformed) else [("", error.detail)]
    draft.save()
    extra = outcomes.rule_links(visitor.game, error)
    if error.code == "typed_move" and draft.key == say.name:
        extra.append(button("Post it as plain talk", custom_id("plain", draft.id)))
    return review(draft, layout_of(visitor, draft), ["-# Nothing has been sent."], extra)


def _own_draft(visitor: Visitor) -> Draft:
    draft = Draft.find(visitor.interaction.arguments[0])
    if draft is None or draft.user != visitor.account.pk:
        raise DraftGone
    visitor.check_game(str(draft.game))
    return draft


@pressed("open", replaces=True)
def open_a_part(visitor: Visitor) -> Message | Modal:
    draft = _own_draft(visitor)
    layout = layout_of(visitor, draft)
    wanted = visitor.interaction.picked or [":".join(visitor.interaction.arguments[1:])]
    for part in layout.parts:
        if part.name in wanted:
            return modal_for(draft, layout.action, part)
    return review(draft, layout)


@pressed("filled", replaces=True)
def take_a_part(visitor: Visitor) -> Message:
    draft = _own_draft(visitor)
    draft.errors = []
    draft.values = layout_of(visitor, draft).values_with(visitor.interaction.filled)
    draft.save()
    layout = layout_of(visitor, draft)
    if len(layout.parts) <= 1:
        return send(visitor, draft)
    if READ_TEXT in layout.action.fields:
        return _rehearsed(visitor, draft, layout)
    return review(draft, layout)


def _rehearsed(visitor: Visitor, draft: Draft, layout: Layout) -> Message:
    """A proposal's author sees what the clerk has made of it before anyone else does."""
    game = visitor.playing_seat.game
    try:
        rate_limits.PREVIEWS.spend(draft.user)
        data = layout.for_the_door(draft.values)
        post, *_ = door.rehearse(game, visitor.caller(draft.id), layout.action, data)
    except DoorError as error:
        return _with_its_fault(visitor, draft, error)
    changes = list(post.input.get("changes", ()))
    if data.get(READ_TEXT):
        changes += as_stored(read_changes(game, read_words(game, data["text"], data["title"]).changes))
    lines = change_lines(game.settings, changes) or ["None that the clerk would make."]
    warnings = [f"⚠️ {plain(warning)}" for warning in post.result["warnings"]]
    return review(draft, layout, [*warnings, "**Its changes**", *lines])


@pressed("send", replaces=True)
def send_as_it_is(visitor: Visitor) -> Message:
    return send(visitor, _own_draft(visitor))


@pressed("plain", replaces=True)
def send_as_plain_talk(visitor: Visitor) -> Message:
    draft = _own_draft(visitor)
    draft.values["plain"] = True
    return send(visitor, draft)


@pressed("discard", replaces=True)
def discard(visitor: Visitor) -> Message:
    _own_draft(visitor).discard()
    return Message(["Discarded. Nothing was sent."])
