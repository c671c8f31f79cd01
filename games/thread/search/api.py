from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.engine import limits
from games.engine.errors import Malformed
from games.engine.models import Game
from games.rest.views import GameView, account_of
from games.thread.search.query import PAGE, Hit, Search, ration
from games.thread.search.sources import SOURCES
from games.thread.search.terms import Terms


class SearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=limits.LINE_CHARACTERS, help_text='Words, "a phrase", and -unwanted words.')
    kind = serializers.ChoiceField(list(SOURCES), required=False, help_text="Absent, each kind follows the last.")
    start = serializers.RegexField(
        rf"^({'|'.join(SOURCES)})-([1-9][0-9]{{0,17}})$", required=False, help_text="As `next` gives it."
    )


class HitSerializer(serializers.Serializer[Hit]):
    kind = serializers.ChoiceField(list(SOURCES))
    game = serializers.CharField(source="game.slug")
    number = serializers.CharField()
    title = serializers.CharField()
    excerpt = serializers.CharField(help_text="Plain text, from around the first match.")
    url = serializers.CharField(help_text="The path of its page.")


class HitsSerializer(serializers.Serializer[Any]):
    results = HitSerializer(many=True)
    next = serializers.URLField(
        allow_null=True, help_text="Follow it until it is null: a page before that can be empty."
    )


def _answer(request: Request, game: Game | None) -> Response:
    asked = SearchSerializer().run_validation(request.query_params)
    search = Search(Terms.read(asked["q"]), game, account_of(request))
    if not search.terms.wanted:
        raise Malformed.at("q", message="Give at least one word to look for.")
    kinds = [asked["kind"]] if "kind" in asked else list(SOURCES)
    first, _, key = asked.get("start", kinds[0]).partition("-")
    if first not in kinds:
        raise Malformed.at("start", message="It belongs to a search for another kind.")
    ration(search.reader, request.META.get("REMOTE_ADDR", ""))
    hits: list[Hit] = []
    following = None
    for kind in kinds[kinds.index(first) :]:
        found = search.of(SOURCES[kind], PAGE, int(key) if key and kind == first else None)
        hits += found.hits
        if found.before:
            following = replace_query_param(request.build_absolute_uri(), "start", f"{kind}-{found.before}")
            break
    return Response(HitsSerializer({"results": hits, "next": following}).data)


class SearchSite(generics.GenericAPIView[Any]):
    """Search the public games and the caller's own. Each kind comes newest first."""

    @extend_schema(operation_id="search_site", parameters=[SearchSerializer], responses=HitsSerializer)
    def get(self, request: Request) -> Response:
        return _answer(request, None)


class SearchGame(GameView):
    """Search one game. Each kind comes newest first."""

    @extend_schema(operation_id="search_game", parameters=[SearchSerializer], responses=HitsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _answer(request, self.game)
