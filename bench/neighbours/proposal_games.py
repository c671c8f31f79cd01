"""Games with more proposals, revisions and entries than anyone would play. Each is a practice game kept by `KEEPER`."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any

from bench.neighbours.scenes import does, new_game

if TYPE_CHECKING:
    from games.engine.models import Game

KEEPER = "mallory"
WEEKLY = {"proposals.schedule": "weekly", "proposals.period": "P7D"}
CUSTOM = "Each member keeps the custom of the w0 hat. Whoever forgets it must say so at once, and is then forgiven."
AT_ONCE = 50


def _game(settings: dict[str, Any] | None = None, texts: list[str] | None = None) -> "Game":
    """Its rules have these texts, and are numbered from 100."""
    game = new_game(KEEPER, practice=True, settings=settings or {})
    does(game, KEEPER, "join")
    rules = [
        {"kind": "enact", "number": str(number), "title": "A custom", "text": text}
        for number, text in enumerate(texts or (), 100)
    ]
    for start in range(0, len(rules), AT_ONCE):
        does(game, KEEPER, "correct-rules", changes=rules[start : start + AT_ONCE], reason="To begin with.")
    return game


def _propose(game: "Game", *changes: dict[str, Any]) -> None:
    does(game, KEEPER, "propose", title="A proposal", changes=list(changes))


def _everywhere(old: str, new: str) -> dict[str, Any]:
    return {"kind": "replace_everywhere", "old": old, "new": new}


def _replacing(*pairs: tuple[str, str]) -> dict[str, Any]:
    return {"kind": "amend", "rule": "100", "edits": [{"op": "replace", "old": old, "new": new} for old, new in pairs]}


def next_deadline(game: "Game") -> str:
    game.refresh_from_db()
    return str(game.next_deadline_at)


def long_ballot(proposals: int) -> "Game":
    """Each of its proposals rewords all of 60 rules, and will be adopted at the next deadline."""
    game = _game(WEEKLY, [CUSTOM] * 60)
    for number in range(proposals):
        _propose(game, _everywhere(f"w{number}", f"w{number + 1}"))
    does(game, KEEPER, "advance-clock", to=next_deadline(game))
    for start in range(1, proposals + 1, AT_ONCE):
        numbers = range(start, min(start + AT_ONCE, proposals + 1))
        does(game, KEEPER, "vote-on-ballot", votes=dict.fromkeys(map(str, numbers), "yes"))
    return game


def waiting_proposals(proposals: int) -> "Game":
    """Their ballot opens at the next deadline. Each amends one of 60 rules."""
    game = _game(WEEKLY, [CUSTOM] * 60)
    for number in range(proposals):
        edit = {"op": "append", "text": f"This is clause {number}."}
        _propose(game, {"kind": "amend", "rule": str(100 + number % 60), "edits": [edit]})
    return game


def rival_edits(proposals: int = 40, edits: int = 9) -> "Game":
    """All of them edit one rule, and no two the same sentence."""
    game = _game(texts=[" ".join(f"Go to a{place}." for place in range(proposals * edits))])
    for number in range(proposals):
        _propose(
            game, _replacing(*((f"a{place}", f"b{place}") for place in range(number, proposals * edits, proposals)))
        )
    return game


def sweeping_proposals(proposals: int = 60) -> "Game":
    """Each changes another word of the same sentence, in all of 60 rules."""
    game = _game(texts=[f"The words are {' '.join(f'w{number}' for number in range(proposals))}."] * 60)
    for number in range(proposals):
        _propose(game, _everywhere(f"w{number}", f"x{number}"))
    return game


def much_amended_rule(revisions: int = 300) -> "Game":
    game = _game(texts=[" ".join(f"Each member keeps custom a{place}." for place in range(1500))])
    for start in range(0, revisions, 10):
        changes = [_replacing((f"a{place}", f"b{place}")) for place in range(start, start + 10)]
        does(game, KEEPER, "correct-rules", changes=changes, reason="For the sake of it.")
    return game


def long_ledger(entries: int = 73_000) -> "Game":
    """The entries are inserted in bulk, so the game would not verify."""
    from games.ledger.models import Entry

    game = _game({"tracker.points": {}})
    member = game.members.get()
    rows = (
        Entry(
            game=game,
            member=member,
            tracker="points",
            post=1,
            at=game.clock - timedelta(minutes=entries - place),
            rule="1",
            reason="Wages",
            change_millionths=1_000_000,
            millionths=place * 1_000_000,
        )
        for place in range(entries)
    )
    Entry.objects.bulk_create(rows, batch_size=1000)
    return game


def ruleset(first: int, rules: int = 2000) -> str:
    return "\n\n".join(f"# Rule {number}: A custom\n\n{CUSTOM * 6}" for number in range(first, first + rules))


def huge_rulebook(imports: int = 5) -> "Game":
    game = _game()
    for place in range(imports):
        does(game, KEEPER, "import-rules", text=ruleset(100 + 2000 * place))
    return game


def ready_for_imports() -> "Game":
    game = _game(WEEKLY, [CUSTOM] * 60)
    does(game, KEEPER, "advance-clock", to=next_deadline(game))
    return game


def ballot_to_import(proposals: int = 500) -> str:
    instruction = 'Replace "hat" with "cap" throughout the ruleset.'
    return "\n\n".join(f"Proposal {number} - Caps\n\n{instruction}" for number in range(1, proposals + 1))
