from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine.actions import door, seats
from games.engine.errors import Forbidden
from games.engine.models import Game, Mandate, Member, Standing
from games.members.admission import join_link
from games.members.admission.actions import accept_invitation
from games.members.admission.watchers import watchers_of
from games.members.bots import mandates_in
from games.members.models import Invitation
from games.rest.action_views import ONCE
from games.rest.game_views import GameSerializer
from games.rest.views import ReadMany, ReadOne, account_of, caller_of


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


class Watchers(Members):
    """Those who can read a private game by invitation, and neither play in it nor keep it."""

    def read(self) -> Any:
        return watchers_of(self.game)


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


class JoinLinkSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()
    url = serializers.CharField(help_text="The path of its page.")


class JoinLink(ReadOne):
    """For keepers: the link for asking to join. Only a game whose members need approval has one."""

    serializer_class = JoinLinkSerializer
    permission_classes = (IsAuthenticated,)

    def read(self, **_: Any) -> dict[str, str] | None:
        if not self.seat.is_keeper:
            raise Forbidden("Only a keeper of this game can see its link for asking to join.")
        if not join_link.needs_approval(self.game):
            return None
        token = join_link.token_of(self.game)
        return {"token": token, "url": reverse("join-link", args=[token])}


class JoinRequestSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="The game's.")
    asking = serializers.BooleanField(help_text="Whether the caller is waiting for a keeper's answer.")
    slug = serializers.CharField(allow_null=True, help_text="The game's, once the caller can read it.")


class JoinRequest(APIView):
    """A private game's link for asking to join. The game's other routes are closed until a keeper admits the caller."""

    permission_classes = (IsAuthenticatedOrReadOnly,)

    @extend_schema(responses=JoinRequestSerializer)
    def get(self, request: Request, token: str) -> Response:
        return Response(self._as_it_stands(self._game(token)))

    @extend_schema(request=None, responses={201: JoinRequestSerializer}, parameters=[ONCE])
    def post(self, request: Request, token: str) -> Response:
        """Ask to join."""
        post = door.act(self._game(token), caller_of(request), join_link.ask_to_join, {"token": token})
        return Response(self._as_it_stands(post.game), status=201)

    def _game(self, token: str) -> Game:
        if game := join_link.game_of(token):
            return game
        raise Http404

    def _as_it_stands(self, game: Game) -> dict[str, Any]:
        user = account_of(self.request)
        own = seats.own_member(game, user) if user else None
        return {
            "name": game.name,
            "asking": own is not None and own.standing == Standing.ASKING,
            "slug": game.slug if seats.may_read(game, own) else None,
        }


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
