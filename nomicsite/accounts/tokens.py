from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request

from games.engine import limits
from games.engine.actions import seats
from games.engine.errors import Forbidden, Malformed
from games.engine.models import Game
from nomicsite.accounts.models import Token, User


def new_token(user: User, name: str, *, read_only: bool = False, game: str = "") -> str:
    return str(Token.objects.create(user=user, name=name, read_only=read_only, game=game)[1])


def token_asked_for(user: User, name: str, *, read_only: bool = False, game: str = "") -> str:
    """As `new_token`, for an account's own request. Raises Malformed."""
    tokens = Token.objects.filter(user=user)
    if tokens.filter(name=name).exists():
        raise Malformed.at("name", message="You have a token of that name. Revoke it, or choose another.")
    if tokens.count() >= limits.TOKENS:
        raise Malformed.at("name", message=f"An account can have {limits.TOKENS} tokens at the most. Revoke one.")
    if game and not _knows_of(user, game):
        raise Malformed.at("game", message=f'You can read no game with the address "{game}".')
    return new_token(user, name, read_only=read_only, game=game)


def revoke_tokens_for(game: Game) -> None:
    """Or they would work in the next game to take its address."""
    Token.objects.filter(game=game.slug).delete()


def _knows_of(user: User, slug: str) -> bool:
    game = Game.objects.filter(slug=slug).first()
    return game is not None and (
        seats.may_read(game, seats.own_member(game, user)) or game.members.filter(mandates__bot=user).exists()
    )


class BearerAuthentication(TokenAuthentication):
    def authenticate(self, request: Request) -> Any:
        """A token's limits are held here, so that no route can forget them."""
        found = super().authenticate(request)  # type: ignore[no-untyped-call]
        if found is None:
            return None
        token, view, reading = found[1], (request.parser_context or {})["view"], request.method in SAFE_METHODS
        if token.read_only and not reading:
            raise Forbidden("This token can only read.")
        slug = view.kwargs.get("slug")
        if not token.game or (slug == token.game and not getattr(view, "makes_a_game", False)):
            return found
        if reading and slug is None and IsAuthenticated not in view.permission_classes:
            # Such as the dictionary: it gets what anyone would.
            return None
        raise Forbidden(f'This token is limited to the game "{token.game}".')

    def authenticate_credentials(self, token: bytes) -> Any:
        # Knox would fail on bytes that are not text.
        if not token.isalnum():
            raise AuthenticationFailed("Invalid token.")
        return super().authenticate_credentials(token)  # type: ignore[no-untyped-call]


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
