from dataclasses import dataclass

from games.court.models import Case


@dataclass(frozen=True)
class CaseAdvanced:
    """It has been brought, ruled on, appealed or closed, as its status says. A corrected ruling closes it again."""

    case: Case
