"""The rulebook as a file."""

from collections.abc import Sequence

from games.engine.models import Game
from games.engine.text import markup
from games.rulebook.carried_settings import carried_by
from games.rulebook.models import Revision, Wording
from games.rulebook.past_rulebooks import by_category


def _histories(game: Game, post: int | None) -> dict[int, list[str]]:
    lines = Revision.objects.filter(rule__game=game, post__lte=post if post is not None else game.last_post)
    histories: dict[int, list[str]] = {}
    for line in lines.only("rule", "revision", "event", "date"):
        histories.setdefault(line.rule_id, []).append(line.line)
    return histories


def as_text(game: Game, rules: Sequence[Wording], post: int | None) -> str:
    histories = _histories(game, post)
    return (
        "\n\n".join(
            "\n".join([rule.heading, rule.text, *histories[getattr(rule, "rule_id", rule.pk)]]) for rule in rules
        )
        + "\n"
    )


def as_markdown(game: Game, rules: Sequence[Wording], post: int | None) -> str:
    parts = [f"# {markup.literal(game.name)}"]
    categories = by_category(rules)
    for category, listed in categories:
        if len(categories) > 1:
            parts.append(f"## {markup.literal(category or 'Other rules')}")
        for rule in listed:
            parts += [
                f"### {rule.number}. {markup.literal(rule.title)}{'' if rule.mutable else ' (immutable)'}",
                rule.text,
            ]
            if carried := carried_by(rule, None):
                parts.append(
                    "\n".join(f"> {markup.literal(each.label)}: {markup.literal(each.words)}  " for each in carried)
                )
    return "\n\n".join(parts) + "\n"
