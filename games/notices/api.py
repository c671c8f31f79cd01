from dataclasses import dataclass
from typing import Annotated, Any, cast

from django.conf import settings
from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.engine.models import Account, Due
from games.engine.schema.annotations import Ask, serializer_of
from games.notices import inbox
from games.notices.links import Feed, Feeds
from games.notices.mail.mailer import address_of
from games.notices.models import Mailbox, MailFrequency, NoticeKind
from games.rest.game_views import DueSerializer
from games.rest.pagination import PAGE, WholeList


class OwnView(generics.GenericAPIView[Any]):
    permission_classes = (IsAuthenticated,)
    pagination_class = WholeList

    @property
    def user(self) -> Account:
        return cast("Account", self.request.user)


class OwnDueSerializer(DueSerializer):
    url = serializers.SerializerMethodField(help_text="The path of the page to do it on.")
    paused = serializers.SerializerMethodField(help_text="If so, `until` will move on by the length of the pause.")

    class Meta(DueSerializer.Meta):
        fields = read_only_fields = (*DueSerializer.Meta.fields, "paused", "url")  # type: ignore[assignment]

    def get_url(self, due: Due) -> str:
        return due.game.url(*due.page)

    def get_paused(self, due: Due) -> bool:
        return due.game.paused_at is not None


class AllDues(OwnView):
    """What is due from the caller in all their games but the practice ones, most urgent first."""

    @extend_schema(operation_id="own_dues", responses=OwnDueSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.get_paginated_response(OwnDueSerializer(inbox.dues_of(self.user), many=True).data)


class NoticeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="notice.pk")
    game = serializers.CharField(source="notice.game.slug")
    kind = serializers.ChoiceField(NoticeKind.values, source="notice.kind")
    at = serializers.DateTimeField(source="notice.at")
    headline = serializers.CharField(source="notice.headline")
    post = serializers.IntegerField(source="notice.post", allow_null=True)
    excerpt = serializers.CharField(help_text="The beginning of that post, as plain text.")
    due = OwnDueSerializer(allow_null=True, help_text="What it tells of, while that is still owed.")
    url = serializers.CharField(help_text="The path of its page.")
    read = serializers.BooleanField(source="notice.read")


class WhichSerializer(serializers.Serializer[Any]):
    before = serializers.IntegerField(required=False, help_text="Start before this id.")
    unread = serializers.BooleanField(default=False, help_text="Only those not yet read.")


class Notices(OwnView):
    """The caller's inbox, newest first. Listing it marks nothing as read."""

    @extend_schema(parameters=[WhichSerializer], responses=NoticeSerializer(many=True))
    def get(self, request: Request) -> Response:
        asked = WhichSerializer().run_validation(request.query_params)
        dues = inbox.dues_of(self.user)
        which = (Q(pk__lt=asked["before"]) if "before" in asked else Q()) & (Q(read=False) if asked["unread"] else Q())
        notices = list(inbox.notices_of(self.user).filter(which)[: PAGE + 1])
        following = notices[PAGE:] and replace_query_param(request.build_absolute_uri(), "before", notices[PAGE - 1].pk)
        results = NoticeSerializer(inbox.opened(notices[:PAGE], dues), many=True).data
        return Response({"results": results, "next": following or None})


@dataclass(frozen=True)
class Reading:
    up_to: Annotated[int | None, Ask(least=1, help="The id of the newest to mark. Absent, all are.")] = None


class MarkRead(OwnView):
    """Mark notices as read. One that is read is not mailed."""

    @extend_schema(request=serializer_of(Reading), responses={204: None})
    def post(self, request: Request) -> Response:
        up_to = serializer_of(Reading)().to_internal_value(request.data).up_to
        inbox.mark_read(self.user, Q(pk__lte=up_to) if up_to else Q(read=False))
        return Response(status=204)


@dataclass(frozen=True)
class MailChoice:
    mail: MailFrequency


class MailSerializer(serializers.Serializer[Any]):
    mail = serializers.ChoiceField(MailFrequency.values)
    address = serializers.EmailField(allow_null=True, help_text="The confirmed address, without which none is sent.")
    site_sends_mail = serializers.BooleanField()


class Mail(OwnView):
    """How often the caller is sent their notices by mail."""

    serializer_class = MailSerializer

    def get(self, request: Request) -> Response:
        mail, address = Mailbox.of(self.user).mail, address_of(self.user)
        return Response(MailSerializer({"mail": mail, "address": address, "site_sends_mail": settings.SENDS_MAIL}).data)

    @extend_schema(request=serializer_of(MailChoice))
    def put(self, request: Request) -> Response:
        Mailbox.of(self.user).choose(serializer_of(MailChoice)().to_internal_value(request.data).mail)
        return self.get(request)


class FeedSerializer(serializers.Serializer[Feed]):
    game = serializers.CharField(source="game.slug")
    url = serializers.URLField()


class FeedsSerializer(serializers.Serializer[Feeds]):
    calendar = serializers.URLField(help_text="A secret link to the caller's deadlines, as iCalendar.")
    games = FeedSerializer(many=True, help_text="Atom feeds. A private game's link is secret.")


class OwnFeeds(OwnView):
    """The links to the caller's feeds."""

    serializer_class = FeedsSerializer

    def get(self, request: Request) -> Response:
        return Response(FeedsSerializer(Feeds.of(Mailbox.of(self.user), request)).data)


class RenewFeeds(OwnView):
    """Make new secret links. The old ones stop working."""

    @extend_schema(request=None, responses=FeedsSerializer)
    def post(self, request: Request) -> Response:
        mailbox = Mailbox.of(self.user)
        mailbox.renew_secret()
        return Response(FeedsSerializer(Feeds.of(mailbox, request)).data)
