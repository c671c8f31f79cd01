"""The API's routes for offices and elections."""

from typing import Any

from rest_framework import serializers

from games.inventions.api import InventionList, OneByNumber, voters_field
from games.inventions.models import Election, with_votes
from games.inventions.offices.holders import office_holdings
from games.rest.pagination import AfterNumber


class OfficeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField(source="office.title")
    rule = serializers.CharField()
    elected = serializers.BooleanField(source="office.is_elected")
    holder = serializers.CharField(source="tenure.member.name", allow_null=True)
    term_ends_at = serializers.DateTimeField(source="tenure.ends_at", allow_null=True)
    election = serializers.IntegerField(source="election.number", allow_null=True, help_text="The one that is running.")


class Offices(InventionList):
    """The offices in force, and who holds them."""

    serializer_class = OfficeSerializer

    def read(self) -> Any:
        return office_holdings(self.game)


class ElectionSerializer(serializers.ModelSerializer[Election]):
    status = serializers.CharField(help_text="standing, voting, decided, lapsed or cancelled.")
    winner = serializers.CharField(source="winner.name", allow_null=True)
    candidates = serializers.ListField(source="voters", child=serializers.CharField())
    voters = voters_field("Who voted for each candidate.")

    class Meta:
        model = Election
        fields = ("number", "office", "title", "post", "status", "closes_at", "candidates", "voters", "winner")
        read_only_fields = fields


class Elections(InventionList):
    """The elections to offices, oldest first."""

    serializer_class = ElectionSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return with_votes(self.game.elections.all())


class OneElection(OneByNumber):
    """An election, with its candidates."""

    serializer_class = ElectionSerializer
    list_view = Elections
