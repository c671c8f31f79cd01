import contextlib
import itertools
from datetime import date

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.pages import downloads as files
from games.pages.poll_middleware import NO_KEY
from games.pages.query_strings import query_number
from games.pages.visits import Visit, game_page, show
from games.rulebook import numbers, past_rulebooks, sub_rules
from games.rulebook.changes.previews import Comparison
from games.rulebook.models import Revision, Rule
from games.rulebook.pages import blame, downloads, outlines
from games.rulebook.pages.carried_settings import carried_by
from games.rulebook.text import redlines
from games.rulebook.unconfirmed import waiting_changes

LINES_LISTED = 100
FORMATS = {"txt": ("text/plain", downloads.as_text), "md": ("text/markdown", downloads.as_markdown)}


def _post_asked(request: HttpRequest, seat: Visit) -> int | None:
    with contextlib.suppress(ValueError):
        return past_rulebooks.last_post_of(seat.game, date.fromisoformat(request.GET.get("date", "")))
    post = query_number(request, "post")
    return None if post is None else min(post, seat.game.last_post)


@game_page
def rulebook(request: HttpRequest, seat: Visit) -> HttpResponse:
    post = _post_asked(request, seat)
    search = request.GET.get("q", "")
    book = seat.game.rules.filter(in_force=True) if post is None else past_rulebooks.as_of(seat.game, post)
    outline = outlines.by_category(outlines.outline_of(book, search))
    part = Paginator(outlines.in_parts(outline), 1).get_page(query_number(request, "part"))
    in_force = seat.settings if post is None else None
    categories = []
    for name, filed in itertools.groupby(outlines.read(book.defer("text"), part[0]), lambda each: each[0].category):
        listed = [rule for _, rule in filed]
        depths = sub_rules.depths(rule.number for rule in listed)
        categories.append((name, [(rule, carried_by(rule, in_force), depths[rule.number]) for rule in listed]))
    ends_todays_book = post is None and not search and not part.has_next()
    context = {
        "categories": categories,
        "waiting": waiting_changes(seat.game) if post is None else {},
        "count": len(outline),
        "part": part,
        "search": search,
        "post": post,
        "post_at": seat.game.posts.filter(number=post).values_list("at", flat=True).first() if post else None,
        "repealed": past_rulebooks.repealed(seat.game) if ends_todays_book else (),
    }
    return show(request, seat, "rulebook/rulebook.html", context, tab="rulebook")


@game_page
def download(request: HttpRequest, seat: Visit, ending: str) -> HttpResponseBase:
    if ending not in FORMATS:
        raise Http404
    media_type, write = FORMATS[ending]
    post = _post_asked(request, seat)
    if post is None:
        name = f"rules.{ending}"
        post = seat.game.last_post
    else:
        name = f"rules-at-post-{post}.{ending}"
    return files.streamed(seat.game, name, write(seat.game, post), media_type)


def rule_asked_for(request: HttpRequest, seat: Visit, number: str) -> Rule:
    """With `post`, the rule that had the number then, since a number can be used again."""
    post = query_number(request, "post")
    rule = (None if post else seat.game.rules.numbered(number)) or past_rulebooks.once_numbered(seat.game, number, post)
    if rule is None:
        raise Http404
    return rule


def start_of_a_range(seat: Visit, number: str) -> str:
    """A post that says "rules 3-5" links here, and means rule 3 unless there has been a rule 3-5."""
    first, _, last = number.partition("-")
    if first and last and not past_rulebooks.once_numbered(seat.game, number):
        return first
    return ""


def _brief_history(rule: Rule) -> QuerySet[Revision]:
    return rule.history.only("rule", "revision", "event", "date", "post", "has_wording")


def _traced(rule: Rule, last: Revision) -> str | None:
    """Its text, with each sentence a link to the change that gave it its words. None while that is not yet known."""
    origins = blame.origins_of(rule, last)
    if origins is None:
        return None
    lines = _brief_history(rule).in_bulk({origin.key for origin in origins})
    first = rule.history.filter(has_wording=True).values_list("pk", flat=True).first()
    address = rule.game.url("compare", rule.number)
    links = {}
    for origin in set(origins):
        line = lines[origin.key]
        look = SafeString("" if origin.key == first else ' class="later"')
        opening = format_html(
            '<a href="{}?post={}&amp;to={}" title="{}"{}>', address, last.post, origin.place, line.line, look
        )
        links[origin] = (opening, f"<sup>{line.revision}</sup></a>")
    return redlines.traced(redlines.Text(last.text, last.html), [links[origin] for origin in origins])


@game_page
def one_rule(request: HttpRequest, seat: Visit, number: str) -> HttpResponse:
    if first := start_of_a_range(seat, number):
        return redirect(seat.game.url("rule", first))
    rule = rule_asked_for(request, seat, number)
    count = rule.history.count()
    end = min(count, (query_number(request, "before") or count + 1) - 1) or count
    start = max(end - LINES_LISTED, 0)
    lines = list(enumerate(_brief_history(rule)[start:end], start + 1))
    last = rule.history.filter(has_wording=True).latest("pk")
    traced = _traced(rule, last)
    above, below = sub_rules.family_of(seat.game, rule.number) if rule.in_force else ([], [])
    depths = sub_rules.depths(each.number for each in below)
    context = {
        "rule": rule,
        "above": above,
        "below": [(each, depths[each.number]) for each in below],
        "was": "" if numbers.same(number, rule.number) else number,
        "carried": carried_by(rule, seat.settings),
        "waiting": waiting_changes(seat.game).get(rule.pk),
        "lines": lines,
        "earlier": start and start + 1,
        "has_later": end < count,
        "worded": [(place, line) for place, line in lines if line.has_wording],
        "traced": traced,
        "pin": last.post,
    }
    if traced is None:
        context["watch"] = NO_KEY
    return show(request, seat, "rulebook/rule.html", context, tab="rulebook")


@game_page
def compare(request: HttpRequest, seat: Visit, number: str) -> HttpResponse:
    """Two lines of a rule's history, by their places in it. With no `from`, what the one line did."""
    rule = rule_asked_for(request, seat, number)
    lines = enumerate(rule.history.only("rule", "post", "has_wording"), 1)
    worded = {place: line for place, line in lines if line.has_wording}
    later = query_number(request, "to") or max(worded)
    earlier = query_number(request, "from") or max((place for place in worded if place < later), default=None)
    if (after := query_number(request, "after")) is not None:
        # All that has changed since that post.
        earlier = max((place for place, line in worded.items() if line.post <= after and place < later), default=None)
    if later not in worded or earlier not in (None, *worded):
        return redirect(rule)
    before = rule.history.get(pk=worded[earlier].pk) if earlier else None
    revised = rule.history.get(pk=worded[later].pk)
    context = {"rule": rule, "before": before, "after": revised, "comparison": Comparison(before, revised)}
    return show(request, seat, "rulebook/compare.html", context, tab="rulebook")
