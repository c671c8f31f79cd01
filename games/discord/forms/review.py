"""A form so far, as a private message, with buttons to go on with it and to send it."""

from collections.abc import Sequence

from games.discord.forms.drafts import Draft
from games.discord.forms.layout import Input, Layout, Part
from games.discord.forms.modals import description_lines
from games.discord.wire import components, limits
from games.discord.wire.components import Component, Look, button, custom_id
from games.discord.wire.replies import Message
from games.webhooks.discord_text import cut, plain

VALUE_CHARACTERS = 200


def review(draft: Draft, layout: Layout, remarks: Sequence[str] = (), extra: Sequence[Component] = ()) -> Message:
    """`remarks` are what the clerk has to say of it, and are never cut for the sake of its values."""
    lines = [f"**{plain(layout.action.title)}**"]
    if layout.asks_nothing:
        lines += description_lines(layout.action)
    title = ""
    for part in layout.parts:
        said = [] if part.is_new else [_line(each) for each in part.inputs if each.given]
        if said and part.title != title:
            title = part.title
            lines.append(f"__{plain(title)}__")
        lines += said
    problems = [f"{each.label}: {message}" for each in layout.inputs for message in each.control.errors]
    ending = [f"⚠️ {plain(problem)}" for problem in [*layout.other_errors, *problems]]
    return Message(lines, _rows(draft, layout, extra), [*ending, *remarks])


def _line(each: Input) -> str:
    labels = dict(each.choices or ())
    value = ", ".join(labels.get(given, given) for given in each.given)
    return f"- {plain(each.label)}: {plain(cut(value, VALUE_CHARACTERS))}"


def _needs_work(part: Part) -> bool:
    if any(each.control.errors or (each.is_required and not each.given) for each in part.inputs):
        return True
    return part.follows_a_kind and any(each.field and each.field.required and not each.given for each in part.inputs)


def _rows(draft: Draft, layout: Layout, extra: Sequence[Component]) -> list[Component]:
    unfinished = next(filter(_needs_work, layout.parts), None)
    buttons = [button(layout.action.title, custom_id("send", draft.id), Look.PLAIN if unfinished else Look.GREEN)]
    if unfinished:
        buttons.insert(0, button("Fill it in", custom_id("open", draft.id, unfinished.name), Look.PRIMARY))
    elif layout.parts:
        label = "Add a comment" if layout.asks_nothing else "Change it"
        buttons.append(button(label, custom_id("open", draft.id, layout.parts[0].name)))
    rows = [components.row(*buttons, *extra, button("Discard", custom_id("discard", draft.id)))]
    if len(layout.parts) > 1:
        choices = [(part.name, _menu_label(part)) for part in layout.parts]
        rows += components.menu_rows(custom_id("open", draft.id), "Fill in or change…", choices, limits.ROWS - 1)
    return rows


def _menu_label(part: Part) -> str:
    inputs = ", ".join(each.label for each in part.inputs)
    if not part.title:
        return inputs
    # The end of a long title says the most.
    title = " › ".join(part.title.split(" › ")[-3:])
    return f"Add to {title}" if part.is_new else f"{title}: {inputs}"
