"""Someone at Discord's client, who can do only what that would let them."""

import secrets
from dataclasses import dataclass

from tests.discord.stand_in import rules
from tests.discord.stand_in.rules import EPHEMERAL, need
from tests.discord.stand_in.server import CAN_POST, Message, snowflake
from tests.processes import eventually


@dataclass
class Form:
    person: "Person"
    data: dict
    # The message whose button opened it.
    opened_from: Message | None

    @property
    def inputs(self):
        return {each["label"]: each for each in self.data["components"] if "label" in each}

    @property
    def text(self):
        return "\n".join(each["content"] for each in self.data["components"] if "content" in each)

    def options(self, label):
        return [each["label"] for each in self.inputs[label]["component"]["options"]]

    def submit(self, answers=None, **named):
        """Inputs go by their labels, and a menu's options by theirs. One that is not named stays as it was shown."""
        answers = (answers or {}) | {name.replace("_", " ").capitalize(): value for name, value in named.items()}
        need(set(answers) <= set(self.inputs), f"the form has only {list(self.inputs)}")
        components = []
        for each in self.data["components"]:
            sent = {"type": each["type"], "id": len(components) + 1}
            if "component" in each:
                sent["component"] = _filled(each["component"], answers.get(each["label"]))
            components.append(sent)
        data = {"custom_id": self.data["custom_id"], "components": components}
        return self.person.send(rules.MODAL_SUBMIT, data, self.opened_from)


def _filled(box, answer):
    sent = {"type": box["type"], "custom_id": box["custom_id"]}
    if box["type"] == 4:
        value = box.get("value", "") if answer is None else str(answer)
        need(value or not box.get("required", True), f"{box['custom_id']} is required")
        rules.sized(value, 0, box.get("max_length", 4000), box["custom_id"])
        need(box["style"] == 2 or "\n" not in value, "a short input takes one line")
        return sent | {"value": value}
    values = [each["value"] for each in box["options"] if each.get("default")]
    if answer is not None:
        by_label = {each["label"]: each["value"] for each in box["options"]}
        values = [by_label[label] for label in ([answer] if isinstance(answer, str) else answer)]
    rules.sized(values, box.get("min_values", 1), box.get("max_values", 1), box["custom_id"])
    return sent | {"values": values}


class Person:
    def __init__(self, discord, name, channel, permissions=CAN_POST):
        self.discord, self.name, self.channel, self.permissions = discord, name, channel, permissions
        self.id = snowflake()
        # Their last interaction, and the type of the site's first response to it.
        self.sent, self.response_type = None, None

    def interaction(self, kind, data, on=None):
        channel = self.channel
        made = {
            "id": snowflake(),
            "application_id": self.discord.application,
            "type": kind,
            "data": data,
            "token": secrets.token_urlsafe(24),
            "version": 1,
            "guild_id": self.discord.guild,
            "channel_id": channel.id,
            "channel": {
                "id": channel.id,
                "name": channel.name,
                "type": 11 if channel.parent else 0,
                "parent_id": channel.parent and channel.parent.id,
            },
            "member": {"user": {"id": self.id, "username": self.name}, "permissions": str(self.permissions)},
            "app_permissions": str(channel.bots_permissions),
        }
        return made | {"message": {"id": on.id, "flags": EPHEMERAL if on.only_for else 0}} if on else made

    def send(self, kind, data, on=None):
        """Gives a Form, the suggestions by name, or the message that they end up looking at."""
        self.sent = self.interaction(kind, data, on)
        response, message = self.discord.interact(self.sent, self.channel, on)
        self.response_type = response["type"]
        if response["type"] == 9:
            return Form(self, response["data"], on)
        if response["type"] == 8:
            return {each["name"]: each["value"] for each in response["data"]["choices"]}
        eventually(lambda: not message.is_loading, within=60)
        return message

    def _command(self, name, options, focused=None):
        need(name in self.discord.commands, f"/{name} is not registered")
        declared = {each["name"]: each for each in self.discord.commands[name]["options"]}
        options = {key.rstrip("_"): str(value) for key, value in options.items()}
        for key, each in declared.items():
            need(focused or key in options or not each["required"], f"{key} is required")
        for key, value in options.items():
            need(value or focused, f"{key} is empty")
            rules.sized(value, 0, declared[key].get("max_length", 6000), key)
        need(not focused or declared[focused]["autocomplete"], f"{focused} has no suggestions")
        given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        given = [each | {"focused": True} if each["name"] == focused else each for each in given]
        return {"id": snowflake(), "name": name, "type": 1, "options": given}

    def runs(self, name, /, **options):
        return self.send(rules.COMMAND, self._command(name, options))

    def types(self, name, /, **options):
        """The last option is the one being typed."""
        return self.send(rules.AUTOCOMPLETE, self._command(name, options, list(options)[-1].rstrip("_")))

    def does(self, words, **options):
        """`/do`, with the first action that is suggested for these words."""
        return self.runs("do", action=next(iter(self.types("do", action=words).values())), **options)

    def _can_see(self, message):
        need(message in self.channel.messages and message.only_for in (None, self.id), "they cannot see that message")

    def presses(self, message, label):
        self._can_see(message)
        need(label in message.buttons, f"its buttons are {message.buttons}: {message.text}")
        button = next(each for each in message.components if each.get("label") == label)
        return self.send(rules.COMPONENT, {"custom_id": button["custom_id"], "component_type": 2}, message)

    def picks(self, message, words):
        """The first option of its menus that begins with these words."""
        self._can_see(message)
        for menu in message.components:
            for option in menu.get("options", []):
                if option["label"].startswith(words):
                    data = {"custom_id": menu["custom_id"], "component_type": 3, "values": [option["value"]]}
                    return self.send(rules.COMPONENT, data, message)
        raise rules.Invalid(f"its options are {message.options}")
