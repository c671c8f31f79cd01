from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.engine.errors import DoorError
from games.engine.models import Account
from games.push import browsers, devices, encryption
from games.push.models import PushKind


@never_cache
@login_required
def own_devices(request: HttpRequest) -> HttpResponse:
    user, cookie = cast("Account", request.user), browsers.cookie_of(request)
    chosen, fault, status = PushKind.values, "", 200
    if request.method == "POST":
        chosen = request.POST.getlist("kinds")
        asked = {name: request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")}
        try:
            device = devices.add(
                request, user, asked | {"kinds": chosen, "name": browsers.name_of(request)}, in_place_of=cookie
            )
        except DoorError as error:
            fault, status = error.for_players, error.status
        else:
            messages.success(request, "Notices will now come to this device.")
            response: HttpResponse = redirect("devices")
            browsers.remember(response, device)
            return response
    own = list(devices.devices_of(user))
    # With push off, this one is listed with the others, so that it can still be removed.
    here = next((device for device in own if device.cookie == cookie and settings.SENDS_PUSH), None)
    context = {
        "public_key": encryption.public_key() if settings.SENDS_PUSH else "",
        "here": here,
        "others": [device for device in own if device != here],
        "kinds": PushKind.choices,
        "chosen": here.kinds if here else chosen,
        "fault": fault,
    }
    response = render(request, "push/devices.html", context, status=status)
    if here:
        browsers.remember(response, here)
    return response


@login_required
@require_POST
def one_device(request: HttpRequest, number: int) -> HttpResponse:
    device = get_object_or_404(devices.devices_of(cast("Account", request.user)), pk=number)
    if "remove" in request.POST:
        device.delete()
        messages.success(request, f"No more notices will go to {device}.")
        return redirect("devices")
    devices.choose(device, {"kinds": request.POST.getlist("kinds")})
    if "test" in request.POST:
        devices.send_a_test(device)
        messages.success(request, f"A test is on its way to {device}.")
    else:
        messages.success(request, "Your choice is saved.")
    return redirect("devices")
