"""Berserker Nomic in its fourth turn, with the ballot open, a closed case and another under way."""

from typing import Any

from nomicsite.demo.stage import KEEPER, Stage

PLAYERS = ("ada", "bob", "cy", "dee", "eve")
CHOICES = {"y": "yes", "n": "no", "a": "abstain"}


def propose(stage: Stage, who: str, title: str, text: str, *changes: dict[str, Any], **more: Any) -> int:
    stage.wait(hours=11)
    return int(stage.do(who, "propose", title=title, text=text, changes=list(changes), **more)["number"])


def enact(title: str, category: str, text: str, **more: Any) -> dict[str, Any]:
    return {"kind": "enact", "title": title, "category": category, "text": text, **more}


def give(stage: Stage, who: str, to: str, amount: str, text: str) -> None:
    stage.do(who, "transfer", tracker="subers", to=stage.name(to), amount=amount, text=text)


def wait_for_the_clerk(stage: Stage) -> None:
    stage.now = stage.game.next_deadline_at or stage.now


def vote(stage: Stage, papers: dict[int, str]) -> None:
    """A letter for each player in order, when the debate has ended. Those at the end can be left off."""
    wait_for_the_clerk(stage)
    for at, who in enumerate(PLAYERS):
        if votes := {str(number): CHOICES[marks[at]] for number, marks in papers.items() if at < len(marks)}:
            stage.do(who, "vote-on-ballot", votes=votes)


def play(stage: Stage) -> None:
    stage.found(
        "Example: The Longhouse",
        "berserker",
        days_ago=39.6,
        description="Proposals are sent to a weekly ballot, and earn points for their authors.",
    )
    stage.do(KEEPER, "say", text="Welcome. This is an example game, and its players are made up.")
    for who in PLAYERS:
        stage.do(who, "join")
    wait_for_the_clerk(stage)
    for turn in (first_turn, second_turn, third_turn):
        turn(stage)
        wait_for_the_clerk(stage)
    fourth_turn(stage)


def first_turn(stage: Stage) -> None:
    shrubs = {"tracker.shrubs": {"type": "list", "start": ["laurel"], "transferable": True}}
    garden = enact("Shrubs", "Shrubbery", "Each player has a laurel, and may give any shrub away.", settings=shrubs)
    partners = [stage.name("cy"), stage.name("dee")]
    first = propose(stage, "ada", "Something to grow", "A longhouse needs a garden.", garden, shared_with=partners)
    repeal = {"kind": "repeal", "rule": "206"}
    second = propose(stage, "bob", "Defeat is its own punishment", "Nobody should pay for an idea.", repeal)
    give(stage, "eve", "ada", "250.50", "For the garden.")
    vote(stage, {first: "ynyyy", second: "nynay"})


def second_turn(stage: Stage) -> None:
    raised = {
        "kind": "amend",
        "rule": "390",
        "edits": [{"op": "replace", "old": "3 points", "new": "5 points"}],
        "settings": {"scoring.judge": "5"},
    }
    first = propose(stage, "cy", "A living wage for judges", "Judging is work, and 3 points is a tip.", raised)
    give(stage, "bob", "cy", "400", "No particular reason.")
    statement = "A gift of Subers made in return for a vote is allowed by rule 310."
    stage.do("dee", "call-for-judgment", statement=statement, defendants=[stage.name("bob")])
    judge = str(stage.game.cases.get().judge)
    stage.do(judge, "rule-on-case", case=1, ruling="false", reason="No rule provides for buying votes.")
    stage.do("bob", "appeal", case=1, argument="Rule 210 lets me give Subers, and does not ask why.")
    reasons = ("A gift is a gift, whatever is hoped of it.", "Rule 310 asks for a rule, and rule 210 is one.")
    for seat, reason in zip(stage.game.cases.get().panel, reasons, strict=True):
        stage.do(seat.judge.name, "rule-on-case", case=1, ruling="true", reason=reason, clarifies=["310"])
    vote(stage, {first: "yyynn"})


def third_turn(stage: Stage) -> None:
    skald = enact("The Skald", "Offices", "The player with the fewest points is the Skald, and sings of the rest.")
    first = propose(stage, "eve", "An office for the last", "It comes with no duties that anyone can enforce.", skald)
    give(stage, "cy", "dee", "600", "To settle the matter of case 1.")
    vote(stage, {first: "yynyy"})


def fourth_turn(stage: Stage) -> None:
    goal = {
        "kind": "amend",
        "rule": "208",
        "edits": [{"op": "replace", "old": "500 points", "new": "300 points"}],
        "settings": {"victory.when": "points >= 300"},
    }
    first = propose(stage, "dee", "A nearer goal", "At this pace we shall be here all winter.", goal)
    toll = enact("Tribute", "Currency", "Whoever wins a game gives a shrub to the Skald.")
    second = propose(stage, "bob", "Tribute", "A winner can afford it.", toll, shared_with=[stage.name("eve")])
    vote(stage, {first: "nny", second: "yya"})
    stage.do("eve", "call-for-judgment", statement="The Skald may sing in prose.")
