"""One whole round of aPTomic, with an overrule, and a second under way."""

from typing import Any

from games.rounds.references import fantasy_rule_numbered
from nomicsite.demo.stage import KEEPER, Stage


def judge(stage: Stage, number: str, verdict: str, reason: str = "", **more: Any) -> None:
    stage.wait(hours=2)
    rule = fantasy_rule_numbered(stage.game, number)
    stage.do(str(rule and rule.judge), "judge", fantasy_rule=number, verdict=verdict, reason=reason, **more)


def post(stage: Stage, who: str, text: str, **more: Any) -> str:
    stage.wait(hours=9)
    return str(stage.do(who, "post-fantasy-rule", text=text, **more)["number"])


def play(stage: Stage) -> None:
    stage.found(
        "Example: The Aviary Committee",
        "aptomic",
        days_ago=13.5,
        description="Rounds of fantasy rules about birds, each of which must obey all the rules before it.",
    )
    stage.do(
        KEEPER, "say", text="Welcome. This is an example game, and its players are made up. Read along, or join in."
    )
    stage.do("judy", "join")
    stage.wait(days=1)
    for who in ("ada", "bob", "cy", "dee"):
        stage.do(who, "join")
    first_round(stage)
    stage.wait(days=5.6)
    second_round(stage)


def first_round(stage: Stage) -> None:
    stage.do("judy", "set-theme", theme="Birds")
    judge(
        stage,
        post(stage, "ada", "Every fantasy rule names a bird, as this one names the **wren**."),
        "valid",
        "A tidy start.",
        style=1,
    )
    judge(
        stage, post(stage, "bob", "No rule may name a bird that an earlier rule has named, says the *heron*."), "valid"
    )
    repeat = post(stage, "cy", "The wren insists that all later rules be polite.")
    judge(stage, repeat, "inconsistent", "The wren has been had already.", conflicts_with=["0.2"], style=-1)
    kiwi = post(stage, "dee", "Each later rule must ask a question. Wouldn't the kiwi want it so?")
    judge(stage, kiwi, "inconsistent", "A kiwi is a fruit.", conflicts_with=["0.1"])
    stage.do(
        "bob", "say", text="> A kiwi is a fruit.\n\nIt is *also* a bird. Rule 8, anyone?", reply_to=stage.game.last_post
    )
    overrule = stage.do(
        "dee",
        "propose-overrule",
        fantasy_rule=kiwi,
        verdict="valid",
        text="It has feathers, a beak and a flag of its own.",
    )["number"]
    for who, choice in (("dee", "yes"), ("bob", "yes"), ("ada", "yes"), ("judy", "no"), ("cy", "abstain")):
        stage.do(who, "vote", proposal=overrule, choice=choice)
    stage.do("cy", "go-on-holiday")
    stage.wait(days=3)
    judge(
        stage,
        post(stage, "ada", "Who but the owl could keep every later rule under twenty words?"),
        "valid",
        "Neat.",
        style=3,
    )


def second_round(stage: Stage) -> None:
    judge(
        stage,
        post(
            stage, "bob", "This round is a recipe. Each rule adds one ingredient. Take some **flour**.", new_round=True
        ),
        "valid",
    )
    stage.do("ada", "set-theme", theme="A recipe that nobody should cook")
    judge(
        stage,
        post(stage, "judy", "Add **garlic**. Each ingredient must come later in the alphabet than the last."),
        "valid",
        style=2,
    )
    post(stage, "dee", "Fold in **honey**, and from now on say how each ingredient goes in.")
