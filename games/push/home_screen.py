"""The two files by which a browser installs the site, and shows its notices."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# The masthead's colour.
BAIZE = "#173f34"


@require_safe
@cache_control(max_age=86_400)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"mark-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    app = {
        "id": "/",
        "name": "Nomicsite",
        "description": "Games whose players vote to change the rules",
        "start_url": reverse("front"),
        "scope": "/",
        "display": "standalone",
        "theme_color": BAIZE,
        "background_color": BAIZE,
        "icons": icons,
        "shortcuts": [{"name": "Inbox", "url": reverse("inbox")}],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, since a worker reaches only the pages below its own address."""
    script = Path(str(finders.find("js/service-worker.js")))
    return HttpResponse(script.read_bytes(), content_type="text/javascript; charset=utf-8")
