"""One part of a form, as a pop-up."""

from django.utils import timezone

from games.discord.forms.drafts import Draft
from games.discord.forms.layout import Input, Part, token
from games.discord.wire import components, limits
from games.discord.wire.components import Component, Look, custom_id
from games.discord.wire.replies import Message, Modal
from games.engine.actions.definitions import Action
from games.engine.schema.fields import TextField
from games.engine.settings.definitions import SettingsField
from games.webhooks.discord_text import length, plain

LONG = ("prose", "lines", "script", "checkboxes")


def description_lines(action: Action) -> list[str]:
    """A script's description is an outline, whose indents Discord keeps only in a list."""
    first, *rest = action.description.splitlines() or [""]
    indented = [" " * (len(line) - len(line.lstrip())) + f"- {plain(line)}" for line in rest if line.strip()]
    return [plain(first), *indented] if first else indented


def modal_for(draft: Draft, action: Action, part: Part) -> Modal:
    inputs = [_labelled(each) for each in part.inputs if not each.is_too_long]
    above = [f"**{plain(part.title)}**"] if part.title else description_lines(action)
    if too_long := [each.label for each in part.inputs if each.is_too_long]:
        above = [f"{plain(', '.join(too_long))}: this is too long to change in Discord, so it stays as it is."]
    if above and len(inputs) < limits.MODAL_INPUTS:
        inputs.insert(0, components.text("\n".join(above)))
    opener = components.button("Open the form", custom_id("open", draft.id, part.name), Look.PRIMARY)
    if_late = Message([f"**{plain(action.title)}**: its form is ready."], [components.row(opener)])
    return Modal(custom_id("filled", draft.id), action.title, inputs, if_late)


def _labelled(each: Input) -> Component:
    box = _menu(each) if each.has_a_menu else _text_box(each)
    hint = " ".join(filter(None, [*each.control.errors, _how_to_type(each) or each.control.help]))
    return components.labelled(each.label, hint, box | {"required": each.is_required})


def _menu(each: Input) -> Component:
    choices = [(token(value), label) for value, label in each.choices or ()]
    menu = components.menu(token(each.control.name), choices, [token(value) for value in each.given])
    return menu | {"min_values": int(each.is_required), "max_values": len(choices) if each.takes_several else 1}


def _text_box(each: Input) -> Component:
    text = "\n".join(each.given)
    is_json = isinstance(each.field, SettingsField)
    most = each.field.most if isinstance(each.field, TextField) else limits.INPUT_TEXT
    most = min(max(most, length(text)), limits.INPUT_TEXT)
    is_long = each.control.widget in LONG or is_json or "\n" in text
    return components.text_input(token(each.control.name), text, is_long=is_long, most=most)


def _how_to_type(each: Input) -> str:
    """For an input that a browser has a better widget for."""
    if each.choices == []:
        return "There is none to choose."
    if each.choices and not each.has_a_menu:
        several = ", one to a line" if each.takes_several else ""
        return f"Too many for a menu. Type the name or number{several}, such as {each.choices[0][0]}."
    if isinstance(each.field, SettingsField):
        return 'As JSON, such as {"proposals.period": "3 days"}.'
    if each.control.widget == "time":
        return f"Such as {timezone.localtime():%Y-%m-%d} 18:00. {each.control.help}"
    if each.control.widget == "duration":
        return f"Such as 3 days. {each.control.help}"
    return ""
