from django import template

from games.engine.models import Due
from games.scripts.motions.life_cycle import open_motions

register = template.Library()


@register.filter
def motion_question(due: Due) -> str:
    """Empty for a motion that is too old to be in the summary."""
    return str(open_motions.of(due.game).get(due.subject, ""))
