from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import get_user_model
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature, Signer
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games.engine.models import Account
from games.notices import inbox, links
from games.notices.mail.mailer import address_of
from games.notices.models import Mailbox, MailFrequency
from games.pages.poll_middleware import account_watch_key
from games.pages.query_strings import query_number
from games.panel.keeper_tasks import keeper_dues

PAGE = 30


@never_cache
@login_required
def own_inbox(request: HttpRequest) -> HttpResponse:
    user, before = cast("Account", request.user), query_number(request, "before")
    if request.method == "POST":
        inbox.mark_read(user, Q(read=False))
        return redirect("inbox")
    watch = account_watch_key(user.pk)
    dues = inbox.dues_of(user)
    notices = list(inbox.notices_of(user).filter(Q() if before is None else Q(pk__lt=before))[: PAGE + 1])
    shown = notices[:PAGE]
    inbox.mark_read(user, Q(pk__in=[notice.pk for notice in shown]))
    context = {"dues": dues, "items": inbox.opened(shown, dues), "older": shown[-1].pk if notices[PAGE:] else None}
    context["keeper_dues"] = keeper_dues(inbox.seats_of(user).filter(keeper=True).select_related("game"))
    context["absences"] = inbox.absences_of(user) if before is None else []
    context["is_out_of_reach"] = bool(dues) and _is_out_of_reach(user)
    return render(request, "notices/inbox.html", context | {"watch": watch})


def _is_out_of_reach(user: Account) -> bool:
    """They have neither mail nor a device, and could turn a device on."""
    if not settings.SENDS_PUSH or user.devices.exists():
        return False
    return not (settings.SENDS_MAIL and address_of(user))


@never_cache
@login_required
def mail_and_feeds(request: HttpRequest) -> HttpResponse:
    user = cast("Account", request.user)
    mailbox = Mailbox.of(user)
    if request.method == "POST":
        if "renew" in request.POST:
            mailbox.renew_secret()
            messages.success(request, "Your secret links are new, and the old ones no longer work.")
        elif request.POST.get("mail") in MailFrequency.values:
            mailbox.choose(request.POST["mail"])
            messages.success(request, "Your choice is saved.")
        else:
            messages.error(request, "Choose how often to be sent mail.")
        return redirect("mail-and-feeds")
    context = {
        "sends_mail": settings.SENDS_MAIL,
        "address": address_of(user),
        "mailbox": mailbox,
        "choices": MailFrequency.choices,
        "links": links.Feeds.of(mailbox, request),
    }
    return render(request, "notices/mail_and_feeds.html", context)


# A mail program posts this with no cookie, as RFC 8058 has it. A GET only asks, since scanners follow links.
@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    try:
        reader = get_object_or_404(get_user_model(), pk=Signer(salt=links.UNSUBSCRIBE).unsign(key))
    except BadSignature:
        raise Http404 from None
    mailbox = Mailbox.of(reader)
    if request.method == "POST":
        mailbox.choose(MailFrequency.NEVER)
    return render(
        request, "notices/unsubscribe.html", {"reader": reader, "stopped": mailbox.mail == MailFrequency.NEVER}
    )
