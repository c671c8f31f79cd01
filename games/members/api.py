from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import door
from games.engine.errors import Forbidden
from games.engine.models import Mandate, Member, Standing
from games.members.bots import mandates_in
from games.members.joining import accept_invitation
from games.members.models import Invitation
from games.rest.acting import ONCE
from games.rest.game import GameSerializer
from games.rest.views import ReadMany, caller_of


class MemberSerializer(serializers.ModelSerializer[Member]):
    status = serializers.ChoiceField(["active", "on_holiday", "inactive", "left", "asking", "visitor"])

    class Meta:
        model = Member
        fields = ("name", "status", "keeper", "claimable", "joined_at")
        read_only_fields = fields


class Members(ReadMany):
    """All who have ever been members, in the order of joining."""

    serializer_class = MemberSerializer

    def read(self) -> Any:
        return self.game.members.filter(standing__in=[Standing.MEMBER, Standing.LEFT]).order_by("joined_post", "pk")


class Applicants(Members):
    """Those who are asking to join."""

    def read(self) -> Any:
        return self.game.members.filter(standing=Standing.ASKING).order_by("pk")


class Keepers(Members):
    """Those who keep the game."""

    def read(self) -> Any:
        return self.game.members.filter(keeper=True).order_by("pk")


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    seat = serializers.CharField(source="seat.name", allow_null=True, help_text="The seat that it claims, if any.")

    class Meta:
        model = Invitation
        fields = ("post", "seat", "token", "expires_at")
        read_only_fields = fields


class Invitations(ReadMany):
    """For keepers: the invitations that are still good."""

    serializer_class = InvitationSerializer
    permission_classes = (IsAuthenticated,)

    def read(self) -> Any:
        if not self.seat.is_keeper:
            raise Forbidden("Only a keeper of this game can see its invitations.")
        return self.game.invitations.filter(expires_at__gt=self.seat.now).select_related("seat").order_by("pk")


class Acceptance(APIView):
    """Join by an invitation. This works for a private game, whose other routes are closed until then."""

    permission_classes = (IsAuthenticated,)

    @extend_schema(request=None, responses={201: GameSerializer}, parameters=[ONCE])
    def post(self, request: Request, token: str) -> Response:
        game = get_object_or_404(Invitation, token=token).game
        return Response(
            GameSerializer(door.act(game, caller_of(request), accept_invitation, {"token": token}).game).data,
            status=201,
        )


class MandateSerializer(serializers.ModelSerializer[Mandate]):
    member = serializers.CharField(source="member.name")
    bot = serializers.CharField(source="bot.username")

    class Meta:
        model = Mandate
        fields = ("member", "bot", "as_keeper", "post")
        read_only_fields = fields


class Bots(ReadMany):
    """Which accounts may act for which members."""

    serializer_class = MandateSerializer

    def read(self) -> Any:
        return mandates_in(self.game)
