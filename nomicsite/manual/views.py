from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from nomicsite.manual import contents as manual_contents


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/contents.html", {"parts": manual_contents.contents()})


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual_contents.names():
        raise Http404
    return render(request, "manual/page.html", {"page": manual_contents.page(name)})
