from typing import Any, cast

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine.jobs.models import Job
from games.engine.models import Account
from games.jobs import rights
from games.rest.pagination import WholeList
from games.rest.views import account_of, caller_of


class JobSerializer(serializers.ModelSerializer[Job]):
    game = serializers.CharField(source="game.slug", allow_null=True)
    error = serializers.CharField(
        source="error.detail", allow_null=True, help_text="Why it failed, or that its game has been deleted."
    )

    class Meta:
        model = Job
        fields = (
            "key",
            "kind",
            "title",
            "game",
            "status",
            "percent",
            "doing",
            "leads_to",
            "error",
            "started_at",
            "ended_at",
        )
        read_only_fields = fields


class Jobs(generics.ListAPIView[Any]):
    """The running jobs that the caller began, and those of the games that they keep."""

    serializer_class = JobSerializer
    pagination_class = WholeList
    permission_classes = (IsAuthenticated,)
    tag = "jobs"

    def get_queryset(self) -> Any:
        if getattr(self, "swagger_fake_view", False):
            return Job.objects.none()
        return rights.running_for(cast("Account", self.request.user))


class OneJob(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)
    tag = "jobs"

    @extend_schema(responses={200: JobSerializer})
    def get(self, request: Request, key: str) -> Response:
        """A job's progress. A 429 or 503 that a job causes gives this address as `job`."""
        return Response(JobSerializer(rights.job_for(account_of(request), key)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: str) -> Response:
        """Cancel a job. To cancel a game's catching up is to pause the game."""
        rights.cancel(rights.job_for(account_of(request), key), caller_of(request))
        return Response(status=204)
