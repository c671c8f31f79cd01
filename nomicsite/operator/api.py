from datetime import datetime
from typing import Annotated, Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine.deletion import expiry
from games.engine.deletion.deletion import delete_game
from games.engine.errors import Forbidden
from games.engine.models import Game
from games.engine.schema.annotations import Ask
from games.rest.pagination import WholeList, query_value
from nomicsite.operator import costs
from nomicsite.operator.costs import Cost

MOST_LISTED = 1000


class GameCostSerializer(serializers.ModelSerializer[Game]):
    posts = serializers.IntegerField(source="last_post")
    work_seconds = serializers.FloatField(help_text="How long its changes took in the last seven days.")
    size_in_bytes = serializers.IntegerField(help_text="Roughly, of its posts and pictures.")
    active_at = serializers.DateTimeField()
    expires_at = serializers.SerializerMethodField()

    class Meta:
        model = Game
        fields = ("slug", "name", "practice", "posts", "work_seconds", "size_in_bytes", "active_at", "expires_at")
        read_only_fields = fields

    def get_expires_at(self, game: Game) -> datetime | None:
        return expiry.expires_at(game)


class OperatorView(APIView):
    permission_classes = (IsAuthenticated,)
    tag = "operator"
    # As the admin asks for the same.
    needs: str

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not (request.user.is_staff and request.user.has_perm(self.needs)):
            raise Forbidden("Only the site's operator can do that.")


@extend_schema_view(
    get=extend_schema(
        operation_id="game_costs",
        parameters=[
            OpenApiParameter("by", str, enum=[cost.value for cost in Cost], description="By default, `work`."),
            OpenApiParameter("most", int, description=f"How many: {costs.LISTED}, or up to {MOST_LISTED:,}."),
        ],
    )
)
class GameCosts(OperatorView, generics.ListAPIView[Any]):
    """The games that cost the site most, private ones too."""

    serializer_class = GameCostSerializer
    pagination_class = WholeList
    needs = "games.view_game"

    def get_queryset(self) -> Any:
        by = query_value(self.request, "by", Cost)
        most = query_value(self.request, "most", Annotated[int, Ask(least=1, most=MOST_LISTED)])
        return costs.costliest(by or Cost.WORK, most or costs.LISTED)


class AnyGame(OperatorView):
    needs = "games.delete_game"

    @extend_schema(operation_id="delete_any_game", responses={204: None})
    def delete(self, request: Request, address: str) -> Response:
        """Delete the game with that slug. This cannot be undone."""
        delete_game(get_object_or_404(costs.all_games(), slug=address).pk)
        return Response(status=204)
