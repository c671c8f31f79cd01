from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.schema.annotations import serializer_of
from games.notices.api import OwnView
from games.push import devices, encryption
from games.push.models import Device, PushKind


class DeviceSerializer(serializers.ModelSerializer[Device]):
    host = serializers.SerializerMethodField(help_text="Its push service. The rest of the address is never shown.")
    kinds = serializers.ListField(child=serializers.ChoiceField(PushKind.values))
    fault = serializers.CharField(help_text="Why the last message did not reach its push service, or empty.")

    class Meta:
        model = Device
        fields = ("id", "name", "host", "kinds", "added_at", "reached_at", "fault")

    def get_host(self, device: Device) -> str:
        return urlsplit(device.endpoint).hostname or ""


class PushKeySerializer(serializers.Serializer[Any]):
    public_key = serializers.CharField(allow_null=True, help_text="In base64url. Null if the site sends no push.")


class PushKey(OwnView):
    """The key with which to subscribe to this site's messages (RFC 8292)."""

    serializer_class = PushKeySerializer

    def get(self, request: Request) -> Response:
        return Response({"public_key": encryption.public_key() if settings.SENDS_PUSH else None})


class Devices(OwnView):
    """The devices to which the caller's notices are pushed."""

    @extend_schema(operation_id="own_devices", responses=DeviceSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.get_paginated_response(DeviceSerializer(devices.devices_of(self.user), many=True).data)

    @extend_schema(request=serializer_of(devices.NewDevice), responses={201: DeviceSerializer})
    def post(self, request: Request) -> Response:
        """Have notices sent to a Web Push subscription."""
        return Response(DeviceSerializer(devices.add(request, self.user, request.data)).data, status=201)


class DeviceView(OwnView):
    @property
    def device(self) -> Device:
        return get_object_or_404(devices.devices_of(self.user), pk=self.kwargs["number"])


class OneDevice(DeviceView):
    @extend_schema(request=serializer_of(devices.DeviceChoice), responses=DeviceSerializer)
    def put(self, request: Request, **_: Any) -> Response:
        """Choose which kinds of notice a device is sent."""
        device = self.device
        devices.choose(device, request.data)
        return Response(DeviceSerializer(device).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **_: Any) -> Response:
        """Send a device nothing more."""
        self.device.delete()
        return Response(status=204)


class DeviceTest(DeviceView):
    @extend_schema(request=None, responses={202: DeviceSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        """Send a device a test."""
        device = self.device
        devices.send_a_test(device)
        return Response(DeviceSerializer(device).data, status=202)
