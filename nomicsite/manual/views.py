from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from nomicsite.manual import contents as manual_contents

# Pages that a release had, each with the page and the heading that now hold it.
MOVED = {"mornington-code": ("routes", "mornington-crescent")}


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/contents.html", {"parts": manual_contents.contents()})


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name in MOVED:
        new_name, anchor = MOVED[name]
        return redirect(reverse("manual-page", args=[new_name], fragment=anchor), permanent=True)
    part = manual_contents.part_with(name)
    if part is None:
        raise Http404
    return render(request, "manual/page.html", {"page": manual_contents.page(name), "part": part})
