from games.engine.record.export_sections import Rows, Section, html_of
from games.rounds.models import Eligibility, FantasyRule, Overrule, Round

ROUNDS = Rows(
    "rounds",
    Round,
    "number started_at started_post opening_period theme judge judge_resigned stand_in stand_in_serves ended_at "
    "declared_post winner tied next_judge",
    key=("number",),
    shapes={"tied": list[str]},
    vouched="number started_at opening_period judge judge_resigned stand_in stand_in_serves ended_at "
    "winner tied next_judge",
)
FANTASY_RULES = Rows(
    "fantasy_rules",
    FantasyRule,
    "round position author post posted_at text began_the_round extension penalty judging_period judge judging_ends_at "
    "verdict_given too_late by_default overruled verdict_post reason style",
    key=("round", "position"),
    derived={"html": html_of("text"), "reason_html": html_of("reason")},
    vouched="position posted_at began_the_round extension penalty judging_period judge judging_ends_at "
    "too_late by_default overruled",
    vouched_in_latest="round",
)
ELIGIBILITY = Rows(
    "eligibility",
    Eligibility,
    "round member since since_post resigned_at resigned_post until granted",
    vouched="member since since_post resigned_at resigned_post until granted",
    vouched_in_latest="round",
)


Section(
    "rounds",
    1,
    [
        ROUNDS,
        ELIGIBILITY,
        FANTASY_RULES,
        Rows("conflicts", FantasyRule.conflicts_with.through, "from_fantasyrule to_fantasyrule"),
        Rows("overrules", Overrule, "proposal fantasy_rule verdict"),
    ],
)
