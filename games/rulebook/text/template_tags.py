"""The template tag that shows how a text has changed."""

from typing import Any

from django import template
from django.template import Context

from games.engine import limits
from games.engine.text import markup
from games.rulebook.text import diffs, redlines

register = template.Library()


@register.inclusion_tag("rulebook/redline.html", takes_context=True)
def redline(context: Context, old: str, new: str, *, brief: bool = False) -> dict[str, Any]:
    """Rendering is slow, so once a page has had its share, the rest of its changes are shown as they were typed."""
    page: Any = context.render_context.dicts[0]
    page["redlined"] = page.get("redlined", 0) + len(old) + len(new)
    shown = None
    if page["redlined"] <= limits.REDLINED_CHARACTERS:
        before, after = (redlines.Text(each, markup.rendered(each, context["game"])) for each in (old, new))
        # A table's short rows are filled out, so a few lines can be much work.
        page["redlined"] += max(len(before.html) + len(after.html) - len(old) - len(new), 0)
        shown = redlines.redline(before, after, brief=brief)
    runs = [] if shown and shown.shows_all else diffs.compare(*map(markup.without_needless_escapes, (old, new)))
    return {
        "html": shown and (shown.html if old else after.html),
        "is_new": not old,
        "runs": diffs.abridged(runs) if brief else runs,
    }
