from games.engine.schema.references import Reference, refer_to
from games.engine.text.markup import link_numbers
from games.rulebook import numbers
from games.rulebook.models import Rule

link_numbers("rules?", numbers.CITED, "rule")
refer_to(
    Rule,
    Reference(
        "rule",
        find=lambda game, number: game.rules.filter(in_force=True).numbered(number),
        key=lambda rule: rule.number,
        options=lambda seat: seat.game.rules.headings(),
        describe=lambda rule: f"{rule.number}. {rule.title}",
    ),
)
