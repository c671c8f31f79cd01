"""Mornington Nomic: a short game while the ballot of week 35 is open, and a second under the rules that it passed."""

from nomicsite.demo.stage import KEEPER, Stage

FIRST_GAME = [
    ("ada", "Brixton (VC) [LV+2] [Claiming Hat: Overground]"),
    ("bob", "Walthamstow Central (VC)"),
    ("ada", "Green Park (VC) [LV+3] [Parks and Greens Cascade]"),
    ("bob", "King's Cross St. Pancras (VC) [LV+3]"),
    ("ada", "Euston (VC) [LV-2]"),
    ("bob", "Finsbury Park (PD) [LV-2]"),
    ("ada", "Mornington Crescent (NT) [LV-2]"),
]
SECOND_GAME = [
    ("bob", "Shoreditch (EL) [LV+3] [Dropping Red on Whitechapel]"),
    ("cy", "Kensington (Olympia) (DS) [Claiming Hat: Overground]"),
    ("ada", "Brixton (VC)"),
    ("bob", "Whitechapel (EL) [LV-2] [Exchanging 1 Gold for 2 Silver]"),
    ("cy", "Notting Hill Gate (DS) [Dropping Blue on High Street Kensington]"),
    ("ada", "Victoria (VC) [LV+1]"),
    ("bob", "Moorgate (HC) [LV+2] [Dropping Package at Liverpool Street]"),
    ("cy", "Bond Street (CN) [LV+1] [Claiming Hat: A to Z] [Blocking Oxford Circus]"),
]


def play_game(stage: Stage, homes: dict[str, str], turns: list[tuple[str, str]]) -> None:
    for who, home in homes.items():
        stage.do(who, "mornington-enter", home=home)
    stage.do(next(iter(homes)), "mornington-start")
    for who, text in turns:
        stage.wait(hours=3)
        stage.do(who, "mornington-move", text=text)


def play(stage: Stage) -> None:
    stage.found(
        "Example: Mind the Gap",
        "mornington-week-35",
        days_ago=8.3,
        description="Mornington Crescent on the Tube map, with rules that change every week.",
    )
    stage.do(KEEPER, "say", text="Welcome to this example, whose players are made up. The **Map** is where we play.")
    for who in ("ada", "bob", "cy"):
        stage.do(who, "join")
    play_game(stage, {"ada": "Vauxhall", "bob": "Seven Sisters"}, FIRST_GAME)
    stage.do("bob", "say", text="Four turns! I am voting for proposal 230.")
    for number in range(224, 235):
        stage.do("bob", "vote", proposal=number, choice="no" if number in (228, 229) else "yes")
    stage.do("ada", "vote", proposal=229, choice="yes")
    stage.wait(days=6)
    closure = {"mornington.closures": ["Temple on Sunday", "Chancery Lane on Sunday", "Shoreditch on Saturday"]}
    edit = {"op": "insert_after", "anchor": "Chancery Lane on Sunday", "text": "; Shoreditch on Saturday"}
    stage.do(
        "cy",
        "propose",
        title="Shoreditch rests on Saturday",
        text="One of the short hours that rule 1065 leaves open. {Gold comes too easily there.}",
        changes=[{"kind": "amend", "rule": "1065", "edits": [edit], "settings": closure}],
    )
    play_game(stage, {"bob": "Wapping", "cy": "Notting Hill Gate", "ada": "Pimlico"}, SECOND_GAME)
