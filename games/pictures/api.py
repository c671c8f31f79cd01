from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import limits
from games.engine.errors import Malformed
from games.engine.text import picture_names
from games.pictures import uploads
from games.pictures.views import picture_response
from games.rest.action_views import ACT_FOR, PLAY_AS
from games.rest.views import GameView, account_of


class UploadSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    markdown = serializers.CharField(help_text="Put this in any text of the game, to show the picture there.")
    width = serializers.IntegerField()
    height = serializers.IntegerField()
    waits_until = serializers.DateTimeField(help_text="It is erased if it has not been posted by then.")


class Pictures(GameView):
    permission_classes = (IsAuthenticated,)
    parser_classes = (MultiPartParser,)

    @extend_schema(
        request={
            "application/octet-stream": OpenApiTypes.BINARY,
            "multipart/form-data": {
                "type": "object",
                "properties": {"file": {"type": "string", "format": "binary"}},
                "required": ["file"],
            },
        },
        responses={201: UploadSerializer},
        parameters=[PLAY_AS, ACT_FOR],
    )
    def post(self, request: Request, slug: str) -> Response:
        """Send a picture, as the whole body or as a form's `file`. Only the caller can see it until it is posted."""
        upload = uploads.take(self.seat, account_of(request), _file_in(request))
        width, height = picture_names.size_in(upload.name)
        answer = vars(upload) | {"markdown": uploads.markdown_of(upload), "width": width, "height": height}
        address = self.game.url("api:picture", upload.name)
        return Response(UploadSerializer(answer).data, status=201, headers={"Location": address})


def _file_in(request: Request) -> bytes:
    file = request.stream
    if request.content_type.startswith(MultiPartParser.media_type):
        file = request.FILES.get("file")
    if file is None:
        raise Malformed.at("file", message="Send the picture as the whole body, or as a form's field called file.")
    return bytes(file.read(limits.PICTURE_BYTES + 1))


class OnePicture(GameView):
    """A picture that a post shows, or one of the caller's own that waits to be posted."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client may well ask for an image, and must then still get any error as JSON."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "image/webp"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, name: str) -> HttpResponse:
        return picture_response(request, self.game, account_of(request), name, "whole")
