"""What Discord refuses, from its developer documentation. It shares no constant with the site."""

import re

EPHEMERAL, SUPPRESS_EMBEDS, SUPPRESS_NOTIFICATIONS = 1 << 6, 1 << 2, 1 << 12
PING, COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 1, 2, 3, 4, 5
# By the interaction's type, the types of response that it can have.
RESPONSES = {PING: {1}, COMMAND: {4, 5, 9}, COMPONENT: {4, 5, 6, 7, 9}, AUTOCOMPLETE: {8}, MODAL_SUBMIT: {4, 5, 6, 7}}


class Invalid(AssertionError):
    pass


def need(holds, what):
    if not holds:
        raise Invalid(what)


def sized(value, least, most, what):
    """Text is counted in UTF-16, which is the stricter reading."""
    need(isinstance(value, str | list), f"{what} is missing")
    size = len(value.encode("utf-16-le")) // 2 if isinstance(value, str) else len(value)
    need(least <= size <= most, f"{what} has a length of {size}, and must have {least} to {most}")
    need(not (least and isinstance(value, str) and value.isspace()), f"{what} is blank")


def distinct(values, what):
    need(len(set(values)) == len(values), f"{what} must differ: {values}")


def check_commands(commands):
    sized(commands, 0, 100, "the list of commands")
    distinct([each["name"] for each in commands], "commands' names")
    for command in commands:
        options = command.get("options", [])
        sized(options, 0, 25, "a command's options")
        distinct([each["name"] for each in options], "options' names")
        for each in (command, *options):
            need(re.fullmatch(r"[-_'a-z0-9]{1,32}", each["name"]), f"{each['name']} is no name")
            sized(each["description"], 1, 100, f"the description of {each['name']}")
        required = [each.get("required", False) for each in options]
        need(required == sorted(required, reverse=True), "required options must come first")
        for option in options:
            need(not (option.get("autocomplete") and option.get("choices")), "autocomplete excludes choices")
            need(1 <= option.get("max_length", 1) <= 6000, "max_length is 1 to 6000")
        permissions = command.get("default_member_permissions")
        need(permissions is None or (isinstance(permissions, str) and permissions.isdecimal()), "permissions are text")


def check_message(message, flags_allowed):
    content, embeds, rows = message.get("content", ""), message.get("embeds", []), message.get("components", [])
    need(content.strip() or embeds or rows, "a message cannot be empty")
    sized(content, 0, 2000, "content")
    need(not message.get("flags", 0) & ~flags_allowed, f"flags {message.get('flags')} cannot be set here")
    sized(str(message.get("nonce", "")), 0, 25, "nonce")
    sized(embeds, 0, 10, "embeds")
    for embed in embeds:
        sized(embed.get("title", ""), 0, 256, "an embed's title")
        sized(embed.get("description", ""), 0, 4096, "an embed's description")
    sized(rows, 0, 5, "rows")
    for row in rows:
        need(row["type"] == 1, "a message's components go in rows")
        sized(row["components"], 1, 5, "a row")
        for each in row["components"]:
            need(each["type"] == 2 or (each["type"] == 3 and len(row["components"]) == 1), "a menu needs a whole row")
            (_check_button if each["type"] == 2 else _check_menu)(each)
    distinct([each["custom_id"] for row in rows for each in row["components"] if "custom_id" in each], "custom ids")


def _check_button(button):
    sized(button.get("label"), 1, 80, "a button's label")
    need(button["style"] in range(1, 6), "a button's style")
    if button["style"] == 5:
        need("custom_id" not in button and re.match("https?://", button.get("url", "")), "a link has only a URL")
        sized(button["url"], 1, 512, "a link")
    else:
        need("url" not in button, "only a link has a URL")
        sized(button.get("custom_id"), 1, 100, "a custom id")


def _check_menu(menu, in_a_modal=False):
    options = menu["options"]
    sized(menu.get("custom_id"), 1, 100, "a custom id")
    sized(options, 1, 25, "a menu's options")
    sized(menu.get("placeholder", ""), 0, 150, "a placeholder")
    distinct([each["value"] for each in options], "a menu's values")
    for option in options:
        sized(option["label"], 1, 100, "an option's label")
        sized(option["value"], 1, 100, "an option's value")
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    need(0 <= least <= most <= len(options) and most, "min_values and max_values must fit the options")
    need(sum(each.get("default", False) for each in options) <= most, "too many options are chosen")
    need(not (in_a_modal and menu.get("required", True) and least == 0), "a required menu needs a min_values of 1")


def check_modal(modal):
    sized(modal["custom_id"], 1, 100, "a modal's custom id")
    sized(modal["title"], 1, 45, "a modal's title")
    sized(modal["components"], 1, 5, "a modal's components")
    for each in modal["components"]:
        if each["type"] == 10:
            sized(each["content"], 1, 4000, "a text display")
            continue
        need(each["type"] == 18, "a modal's inputs go in labels")
        sized(each["label"], 1, 45, "a label")
        sized(each.get("description", ""), 0, 100, "a label's description")
        inner = each["component"]
        need(inner["type"] in (3, 4) and "disabled" not in inner, "a label holds a menu or a text input")
        _check_menu(inner, in_a_modal=True) if inner["type"] == 3 else _check_text_input(inner)
    distinct([each["component"]["custom_id"] for each in modal["components"] if "component" in each], "custom ids")


def _check_text_input(box):
    sized(box["custom_id"], 1, 100, "a custom id")
    need(box["style"] in (1, 2), "a text input's style")
    need(1 <= box.get("max_length", 1) <= 4000, "max_length is 1 to 4000")
    sized(box.get("value", ""), 0, box.get("max_length", 4000), "a text input's value")


def check_response(interaction, response):
    kind, data = response["type"], response.get("data", {})
    need(
        kind in RESPONSES[interaction["type"]],
        f"type {kind} cannot answer an interaction of type {interaction['type']}",
    )
    need(kind not in (6, 7) or "message" in interaction, "there is no message to update")
    if kind in (4, 7):
        check_message(data, EPHEMERAL | SUPPRESS_EMBEDS | SUPPRESS_NOTIFICATIONS)
    elif kind == 5:
        need(not data.get("flags", 0) & ~EPHEMERAL, "a deferral can only be ephemeral")
    elif kind == 9:
        check_modal(data)
    elif kind == 8:
        sized(data["choices"], 0, 25, "suggestions")
        for choice in data["choices"]:
            sized(choice["name"], 1, 100, "a suggestion's name")
            sized(choice["value"], 1, 100, "a suggestion's value")
