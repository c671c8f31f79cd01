"""A game grown from one rule: adopted and rejected amendments, a tracker, and two open proposals that conflict."""

from typing import Any

from nomicsite.demo.stage import KEEPER, Stage

PLAYERS = ("ada", "bob", "cy", "dee")
TEA = "Tea is served at four. Each member begins with five biscuits, and may give them away.\n\nNobody may take the last biscuit."


def replace(rule: str, old: str, new: str, **more: Any) -> dict[str, Any]:
    return {"kind": "amend", "rule": rule, "edits": [{"op": "replace", "old": old, "new": new}], **more}


def put(stage: Stage, who: str, title: str, text: str, *changes: dict[str, Any], yes: str = "", no: str = "") -> None:
    number = stage.do(who, "propose", title=title, text=text, changes=list(changes))["number"]
    vote(stage, number, yes, no)


def vote(stage: Stage, number: int, yes: str, no: str = "") -> None:
    for choice, voters in (("yes", yes), ("no", no)):
        for voter in voters.split():
            stage.do(voter, "vote", proposal=number, choice=choice)


def play(stage: Stage) -> None:
    stage.found("Example: The Tea Room", "blank", days_ago=10, description="A quiet game with hardly any rules yet.")
    stage.do(KEEPER, "say", text="This example began with a single rule. Everything else in its rulebook was voted in.")
    for who in PLAYERS:
        stage.do(who, "join")
    biscuits = {"tracker.biscuits": {"start": 5, "min": 0, "transferable": True}}
    tea = {"kind": "enact", "title": "Tea", "text": TEA, "category": "Refreshments", "settings": biscuits}
    put(stage, "ada", "Let there be tea", "A game needs something to quarrel over.", tea, yes="ada bob cy")
    put(
        stage,
        "bob",
        "Abolish voting",
        "It only slows us down.",
        {"kind": "repeal", "rule": "1"},
        yes="bob",
        no="ada cy dee",
    )
    stage.wait(days=3)
    stage.do("cy", "transfer", tracker="biscuits", to=stage.name("dee"), amount=2, text="For your vote next time.")
    quicker = replace("1", "three days", "two days", settings={"proposals.period": "2 days"})
    put(
        stage,
        "cy",
        "Quicker votes",
        "Three days is long enough for the tea to go cold.",
        quicker,
        yes="cy dee ada",
        no="bob",
    )
    put(stage, "dee", "Later tea", "Some of us work.", replace("2", "at four", "at five, with milk"), yes="dee cy")
    stage.wait(days=6)
    put(
        stage,
        "bob",
        "The last biscuit",
        "Someone has to.",
        replace("2", "Nobody may", "Only the eldest member may"),
        yes="bob",
        no="cy",
    )
    morsel, crumb = (
        replace("2", "Nobody may take the last biscuit", f"Nobody may take the last {what}")
        for what in ("morsel", "crumb")
    )
    number = stage.do("ada", "propose", title="The last morsel", changes=[morsel])["number"]
    stage.do("ada", "edit-proposal", proposal=number, title="The last crumb", text="Be thorough.", changes=[crumb])
    vote(stage, number, yes="ada dee")
