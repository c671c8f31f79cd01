"""`/rule`."""

from games.discord import matching
from games.discord.handlers import Option, command
from games.discord.visitors import Visitor
from games.discord.wire import components
from games.discord.wire.components import Choice
from games.discord.wire.replies import Message
from games.engine.schema.fields import for_message
from games.webhooks.discord_text import plain
from games.webhooks.payloads import quoted_lines


def _headings(visitor: Visitor) -> list[Choice]:
    return [(rule.number, f"{rule.number}. {rule.title}") for rule in visitor.seat.game.rules.headings()]


@command("rule", "Read a rule", Option("rule", "Its number, or words of its title", choices=_headings))
def show_rule(visitor: Visitor) -> Message:
    game, typed = visitor.seat.game, visitor.interaction.options.get("rule", "").strip()
    headings = _headings(visitor)
    rule = typed and (game.rules.numbered(typed) or game.rules.numbered(matching.meant(typed, headings) or typed))
    if not rule:
        lines = [f"- Rule {plain(label)}" for _, label in matching.matching(typed, headings)]
        none = f'This game has no rule "{plain(for_message(typed))}".' if typed else "This game has no rules."
        return Message(lines or [none], [components.row(components.link("The rulebook", game.url("rulebook")))])
    facts = ["in force" if rule.in_force else "**repealed**", f"revision {rule.revision}"]
    if not rule.mutable:
        facts.append("immutable")
    lines = [f"**Rule {plain(rule.number)}. {plain(rule.title)}**", f"-# {', '.join(facts)}"]
    link = components.link("Its whole text, settings and history", rule.get_absolute_url())
    return Message([*lines, *quoted_lines(rule.text, game)], [components.row(link)])
