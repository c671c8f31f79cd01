"""Adding, changing and testing an account's devices. They are no part of play, so these are not actions."""

from dataclasses import dataclass
from typing import Annotated, Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import constant_time_compare
from django.utils.http import urlsafe_base64_decode
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.actions.rate_limits import Rate
from games.engine.errors import Malformed, Refusal
from games.engine.models import Account
from games.engine.schema.annotations import Ask, serializer_of
from games.engine.time import clock
from games.push import encryption
from games.push.models import Device, Push, PushKind
from games.push.push_queue import send_at
from games.webhooks import addresses

CHANGES = Rate("new devices and tests", 30, 3600, "an hour")
# The curve's own base point, and sixteen zeros.
EXAMPLE_P256DH = "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU"
EXAMPLE_AUTH = "AAAAAAAAAAAAAAAAAAAAAA"


@dataclass(frozen=True)
class NewDevice:
    endpoint: Annotated[str, Ask(most=limits.PUSH_URL_CHARACTERS, example="https://push.example/abc")]
    p256dh: Annotated[str, Ask(help="The subscription's public key, in base64url.", example=EXAMPLE_P256DH)]
    auth: Annotated[str, Ask(help="Its secret, in base64url.", example=EXAMPLE_AUTH)]
    name: Annotated[str, Ask(most=limits.NAME_CHARACTERS)] = "A device"
    kinds: Annotated[list[PushKind] | None, Ask(help="Absent, it is sent every kind.")] = None


@dataclass(frozen=True)
class DeviceChoice:
    kinds: list[PushKind]


def is_signed_in(device: Device) -> bool:
    return device.user.is_active and constant_time_compare(device.session_hash, device.user.get_session_auth_hash())


def devices_of(user: Account) -> QuerySet[Device]:
    return user.devices.filter(session_hash=user.get_session_auth_hash()).order_by("pk")


def add(request: HttpRequest, user: Account, data: Any, *, in_place_of: str = "") -> Device:
    """It replaces any of theirs with the same endpoint, and the device whose cookie is `in_place_of`."""
    _check_push_is_on()
    asked: NewDevice = _read(NewDevice, data)
    try:
        addresses.check_url(asked.endpoint, settings.WEBHOOK_NETWORKS)
    except ValueError as error:
        raise Malformed.at("endpoint", message=str(error)) from None
    p256dh, auth = _decoded(asked.p256dh), _decoded(asked.auth)
    if not encryption.is_a_public_key(p256dh):
        raise Malformed.at("p256dh", message="The key must be an uncompressed point of the curve P-256, in base64url.")
    if len(auth) != encryption.AUTH_BYTES:
        raise Malformed.at("auth", message=f"The secret must be {encryption.AUTH_BYTES} bytes, in base64url.")
    CHANGES.spend(user.pk)
    with transaction.atomic():
        # Or two requests at once could both take the last place.
        get_user_model().objects.select_for_update(no_key=True).get(pk=user.pk)
        Device.objects.filter(cookie=in_place_of).delete()
        user.devices.exclude(pk__in=devices_of(user).exclude(endpoint=asked.endpoint)).delete()
        if user.devices.count() >= limits.DEVICES:
            raise Refusal(f"An account can have {limits.DEVICES} devices at the most. Remove one.", "too_many_devices")
        return user.devices.create(
            name=asked.name or NewDevice.name,
            kinds=PushKind.values if asked.kinds is None else _in_order(asked.kinds),
            endpoint=asked.endpoint,
            p256dh=p256dh,
            auth=auth,
            site_host=split_domain_port(request.get_host())[0],
            session_hash=user.get_session_auth_hash(),
            added_at=clock.now(),
            next_try_at=clock.now(),
        )


def choose(device: Device, data: Any) -> None:
    device.kinds = _in_order(_read(DeviceChoice, data).kinds)
    Device.objects.filter(pk=device.pk).update(kinds=device.kinds)


def send_a_test(device: Device) -> None:
    """One that is resting after a failure is tried at once."""
    _check_push_is_on()
    CHANGES.spend(device.user_id)
    now = clock.now()
    with transaction.atomic():
        Device.objects.filter(pk=device.pk, failures__gt=0).update(next_try_at=now, failures=0)
        Push.objects.create(device=device, at=now)
        send_at(now)


def _check_push_is_on() -> None:
    if not settings.SENDS_PUSH:
        raise Refusal("This site's operator has turned push off.", "push_is_off")


def _read(shape: type, data: Any) -> Any:
    try:
        return serializer_of(shape)().to_internal_value(data)
    except ValidationError as error:
        raise Malformed.of(error) from None


def _decoded(text: str) -> bytes:
    try:
        return urlsafe_base64_decode(text)
    except ValueError:
        return b""


def _in_order(kinds: list[PushKind]) -> list[str]:
    return [kind for kind in PushKind.values if kind in kinds]
