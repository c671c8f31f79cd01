import contextlib
from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.pages import downloads as files
from games.pages.query_strings import query_number
from games.pages.visits import Visit, game_page, show
from games.rulebook import downloads, past_rulebooks
from games.rulebook.carried_settings import carried_by
from games.rulebook.changes.previews import Comparison
from games.rulebook.models import Revision, Rule
from games.rulebook.text import diffs, redlines
from games.rulebook.unconfirmed import waiting_changes

FORMATS = {"txt": ("text/plain", downloads.as_text), "md": ("text/markdown", downloads.as_markdown)}


def _post_asked(request: HttpRequest, seat: Visit) -> int | None:
    with contextlib.suppress(ValueError):
        return past_rulebooks.last_post_of(seat.game, date.fromisoformat(request.GET.get("date", "")))
    post = query_number(request, "post")
    return None if post is None else min(post, seat.game.last_post)


@game_page
def rulebook(request: HttpRequest, seat: Visit) -> HttpResponse:
    post, search = _post_asked(request, seat), request.GET.get("q", "")
    rules = past_rulebooks.matching(past_rulebooks.as_of(seat.game, post), search)
    in_force = seat.settings if post is None else None
    context = {
        "categories": [
            (name, [(rule, carried_by(rule, in_force)) for rule in listed])
            for name, listed in past_rulebooks.by_category(rules)
        ],
        "waiting": waiting_changes(seat.game) if post is None else {},
        "count": len(rules),
        "search": search,
        "post": post,
        "post_at": seat.game.posts.filter(number=post).values_list("at", flat=True).first() if post else None,
        "repealed": past_rulebooks.repealed(seat.game) if post is None and not search else (),
    }
    return show(request, seat, "rulebook/rulebook.html", context, tab="rulebook")


@game_page
def download(request: HttpRequest, seat: Visit, ending: str) -> HttpResponse:
    if ending not in FORMATS:
        raise Http404
    (media_type, write), post = FORMATS[ending], _post_asked(request, seat)
    name = f"rules{'' if post is None else f'-at-post-{post}'}.{ending}"
    return files.download(seat.game, name, write(seat.game, past_rulebooks.as_of(seat.game, post), post), media_type)


def _rule(request: HttpRequest, seat: Visit, number: str) -> Rule:
    """With `post`, the rule that had the number then, since a number can be used again."""
    post = query_number(request, "post")
    rule = (None if post else seat.game.rules.numbered(number)) or past_rulebooks.once_numbered(seat.game, number, post)
    if rule is None:
        raise Http404
    return rule


def _lines(rule: Rule) -> list[tuple[int, Revision]]:
    return list(enumerate(rule.history.all(), 1))


def _traced(rule: Rule, worded: list[tuple[int, Revision]]) -> str:
    """Its text, with each sentence a link to the change that gave it its words."""
    address, last = rule.game.url("compare", rule.number), worded[-1][1]
    links = [
        (
            format_html(
                '<a href="{}?post={}&amp;to={}" title="{}"{}>',
                address,
                last.post,
                place,
                line.line,
                SafeString(' class="later"' if at else ""),
            ),
            f"<sup>{line.revision}</sup></a>",
        )
        for at, (place, line) in enumerate(worded)
    ]
    origins = diffs.origins([line.text for _, line in worded])
    return redlines.traced(redlines.Text(last.text, rule.html), [links[origin] for _, origin in origins])


@game_page
def one_rule(request: HttpRequest, seat: Visit, number: str) -> HttpResponse:
    rule = _rule(request, seat, number)
    lines = _lines(rule)
    worded = [(place, line) for place, line in lines if line.has_wording]
    context = {
        "rule": rule,
        "was": number if number.lower() != rule.number else "",
        "carried": carried_by(rule, seat.settings),
        "waiting": waiting_changes(seat.game).get(rule.pk),
        "lines": lines,
        "worded": worded,
        "traced": _traced(rule, worded),
        "pin": worded[-1][1].post,
    }
    return show(request, seat, "rulebook/rule.html", context, tab="rulebook")


@game_page
def compare(request: HttpRequest, seat: Visit, number: str) -> HttpResponse:
    """Two lines of a rule's history, by their places in it. With no `from`, what the one line did."""
    rule = _rule(request, seat, number)
    worded = {place: line for place, line in _lines(rule) if line.has_wording}
    later = query_number(request, "to") or max(worded)
    earlier = query_number(request, "from") or max((place for place in worded if place < later), default=None)
    if later not in worded or earlier not in (None, *worded):
        return redirect(rule)
    before = worded[earlier] if earlier else None
    context = {"rule": rule, "before": before, "after": worded[later], "comparison": Comparison(before, worded[later])}
    return show(request, seat, "rulebook/compare.html", context, tab="rulebook")
