from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.schema.annotations import serializer_of
from games.rest.pagination import AfterKey
from games.rest.views import GameView, ReadMany, ReadOne
from games.webhooks import management
from games.webhooks.models import Delivery, Webhook


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    host = serializers.CharField(help_text="The rest of the address is never shown again.")
    stopped = serializers.CharField(help_text="Why it has stopped, or empty.")

    class Meta:
        model = Webhook
        fields: tuple[str, ...] = ("id", "host", "format", "sends", "for_game", "stopped", "next_try_at")
        read_only_fields = fields


class MadeWebhookSerializer(WebhookSerializer):
    secret = serializers.CharField(help_text="For checking signatures. It is shown this once.")

    class Meta(WebhookSerializer.Meta):
        fields = (*WebhookSerializer.Meta.fields, "secret")


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    message_id = serializers.CharField(help_text="Its webhook-id header.")

    class Meta:
        model = Delivery
        fields = ("id", "message_id", "post", "notice", "progress", "tries", "last_tried_at", "status", "fault")
        read_only_fields = fields


class WebhookView(GameView):
    permission_classes = (IsAuthenticated,)

    @property
    def hook(self) -> Webhook:
        return get_object_or_404(management.in_care_of(self.seat), pk=self.kwargs["number"])


class Webhooks(WebhookView, ReadMany):
    """The caller's own, and for a keeper the game's."""

    serializer_class = WebhookSerializer

    def read(self) -> Any:
        return management.in_care_of(self.seat)

    @extend_schema(request=serializer_of(management.NewWebhook), responses={201: MadeWebhookSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Have each new post, or the caller's notices, sent to an address."""
        return Response(MadeWebhookSerializer(management.add(self.seat, request.data)).data, status=201)


class OneWebhook(WebhookView, ReadOne):
    """A webhook in the caller's care."""

    serializer_class = WebhookSerializer

    def read(self, **_: Any) -> Webhook:
        return self.hook

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **_: Any) -> Response:
        """Remove a webhook."""
        management.remove(self.hook)
        return Response(status=204)


class Test(WebhookView):
    @extend_schema(request=None, responses={202: WebhookSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        """Try what is waiting at once, or else send a test. This starts a stopped webhook again."""
        management.try_now(self.seat, self.hook)
        return Response(WebhookSerializer(self.hook).data, status=202)


class Deliveries(WebhookView, ReadMany):
    """The log, oldest first."""

    serializer_class = DeliverySerializer
    pagination_class = AfterKey

    def read(self) -> Any:
        return self.hook.deliveries.all()
