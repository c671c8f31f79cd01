from games.court.models import LINKED_NAMES, Case
from games.engine.schema.references import Reference, refer_to
from games.engine.text.markup import link_numbers
from games.engine.text.words import capitalised
from games.pages.template_tags import excerpt

link_numbers(LINKED_NAMES, "[0-9]{1,9}", "case")
refer_to(
    Case,
    Reference(
        "case",
        find=lambda game, number: game.cases.select_related("plaintiff", "judge").filter(number=number).first(),
        key=lambda case: case.number,
        options=lambda seat: seat.game.cases.order_by("-number"),
        describe=lambda case: f"{capitalised(str(case))} ({case.status}): {excerpt(case.html)[:60]}",
        numbered=True,
    ),
)
