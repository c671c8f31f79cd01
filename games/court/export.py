from games.court.models import Case, Opinion
from games.engine.record.export_sections import PLACE, Rows, Section, html_of, setting_rows

CASES = Rows(
    "cases",
    Case,
    "number post brought_at plaintiff defendants statement hidden stored_terms status judge late_judges until ruling "
    "appeal_post closed_post salary",
    key=("number",),
    shapes={
        "defendants": list[str],
        "stored_terms": setting_rows,
        "late_judges": list[str],
        "salary": list[str | None] | None,
    },
    derived={"html": html_of("statement")},
    vouched="number post plaintiff defendants stored_terms status judge until ruling appeal_post closed_post salary",
)
OPINIONS = Rows(
    "opinions",
    Opinion,
    "case judge on_appeal ruling post reason",
    key=PLACE,
    derived={"html": html_of("reason")},
    vouched="case judge on_appeal ruling post",
)

Section("court", 1, [CASES, OPINIONS, Rows("clarified", Opinion.clarifies.through, "opinion rule")])
