"""The rulebook as a file, a part at a time."""

from collections import defaultdict
from collections.abc import Iterator

from games.engine.models import Game
from games.engine.text import markup
from games.rulebook import past_rulebooks
from games.rulebook.models import Revision, Wording, line_of_history
from games.rulebook.pages import outlines
from games.rulebook.pages.carried_settings import carried_by


def _histories(rules: list[int], post: int) -> dict[int, list[str]]:
    lines = Revision.objects.filter(rule__in=rules, post__lte=post)
    histories = defaultdict(list)
    for rule, revision, event, day in lines.values_list("rule", "revision", "event", "date"):
        histories[rule].append(line_of_history(revision, event, day))
    return histories


def as_text(game: Game, post: int) -> Iterator[str]:
    book = past_rulebooks.as_of(game, post)
    for place, part in enumerate(outlines.in_parts(outlines.outline_of(book))):
        rules = [rule for _, rule in outlines.read(Revision.objects.defer("html"), part)]
        histories = _histories([rule.rule_id for rule in rules], post)
        entries = ["\n".join([rule.heading, rule.text, *histories[rule.rule_id]]) for rule in rules]
        gap = "\n" if place else ""
        yield gap + "\n\n".join(entries) + "\n"


def as_markdown(game: Game, post: int) -> Iterator[str]:
    outline = outlines.by_category(outlines.outline_of(past_rulebooks.as_of(game, post)))
    has_categories = len({heading.category for heading in outline}) > 1
    text = f"# {markup.literal(game.name)}\n"
    category = None
    for part in outlines.in_parts(outline):
        blocks = []
        for heading, rule in outlines.read(Revision.objects.defer("html"), part):
            if has_categories and heading.category != category:
                category = heading.category
                blocks.append(f"## {markup.literal(category or 'Other rules')}")
            blocks += _in_markdown(rule)
        yield text + "".join(f"\n{block}\n" for block in blocks)
        text = ""


def _in_markdown(rule: Wording) -> Iterator[str]:
    yield f"### {rule.number}. {markup.literal(rule.title)}{'' if rule.mutable else ' (immutable)'}"
    yield rule.text
    if carried := carried_by(rule, None):
        yield "\n".join(f"> {markup.literal(each.label)}: {markup.literal(each.words)}  " for each in carried)
