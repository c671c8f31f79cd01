"""What every page knows of the court."""

from games.court.models import Stage
from games.engine.models import Game
from games.engine.summaries import Facts, summary


@summary
def the_court(game: Game) -> Facts:
    if not game.cases.exists():
        return {}
    pending = game.cases.exclude(status=Stage.CLOSED).select_related("plaintiff", "judge").order_by("number")
    return {
        "pending": [
            {
                "number": case.number,
                "status": case.status,
                "ruling": case.ruling,
                "judge": case.judge and case.judge.name,
                "parties": case.parties,
            }
            for case in pending.defer("statement", "html")
        ]
    }
