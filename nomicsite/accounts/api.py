"""The caller's own account: its tokens, and its deletion."""

from dataclasses import dataclass
from typing import Annotated, Any, cast

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import limits
from games.engine.schema.annotations import Ask, serializer_of
from games.rest.pagination import WholeList
from nomicsite.accounts.deletion import check_confirmation, delete_account
from nomicsite.accounts.models import Token, User
from nomicsite.accounts.tokens import token_asked_for


@dataclass(frozen=True)
class NewToken:
    name: Annotated[str, Ask(most=limits.NAME_CHARACTERS, help="What it is for.")]
    read_only: bool = False
    game: Annotated[str, Ask(help="The slug of the one game in which it works.")] = ""


@dataclass(frozen=True)
class Confirmation:
    name: Annotated[str, Ask(help="The account's name.")]
    password: Annotated[str, Ask(exact=True, help="If the account has one.")] = ""


class TokenSerializer(serializers.ModelSerializer[Token]):
    key = serializers.CharField(source="token_key", help_text="The token's beginning, by which to revoke it.")
    game = serializers.CharField(allow_blank=True, help_text="The slug of the one game in which it works, or blank.")

    class Meta:
        model = Token
        fields = ("key", "name", "read_only", "game", "created")
        read_only_fields = ("name", "read_only", "created")


class AccountView(APIView):
    permission_classes = (IsAuthenticated,)

    @property
    def user(self) -> User:
        return cast("User", self.request.user)


class Tokens(AccountView, generics.ListAPIView[Any]):
    """The caller's tokens."""

    serializer_class = TokenSerializer
    pagination_class = WholeList

    def get_queryset(self) -> Any:
        return Token.objects.filter(user=self.user.pk).order_by("created")

    @extend_schema(
        request=serializer_of(NewToken),
        responses={201: inline_serializer("MadeToken", {"token": serializers.CharField()})},
    )
    def post(self, request: Request) -> Response:
        """Make a token. It is shown this once."""
        asked = serializer_of(NewToken)().to_internal_value(request.data)
        return Response({"token": token_asked_for(self.user, **vars(asked))}, status=201)


class OneToken(AccountView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: str) -> Response:
        """Revoke a token."""
        get_object_or_404(Token, user=self.user, token_key=key).delete()
        return Response(status=204)


class Deletion(AccountView):
    @extend_schema(request=serializer_of(Confirmation), responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the caller's account. It resigns from its running games, which keep its name and its posts."""
        check_confirmation(self.user, **vars(serializer_of(Confirmation)().to_internal_value(request.data)))
        delete_account(self.user)
        return Response(status=204)
