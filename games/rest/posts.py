from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.engine.models import Draw, Post
from games.engine.record import seals
from games.engine.text.post_rendering import as_shown
from games.rest.stored_json import StoredField

WITHHELD: dict[str, Any] = {"text": "", "html": "", "input": {}, "salt": None}


class SealSerializer(serializers.Serializer[Any]):
    salt = serializers.CharField()
    input = StoredField(help_text="The part of the post's input that was sealed, which its `digest` does not cover.")


class PostSerializer(serializers.ModelSerializer[Post]):
    author = serializers.CharField(source="author.name", allow_null=True, help_text="Null for the clerk.")
    via = serializers.CharField(allow_null=True, help_text="The bot that acted for the author, or Discord.")
    headline = serializers.CharField(help_text="What the author did, to follow their name.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What followed from it.")
    input = StoredField()
    result = StoredField()
    commitments = serializers.ListField(child=serializers.CharField())
    facts = StoredField(help_text="What its hash vouches for in the tables.")
    salt = serializers.CharField(allow_null=True)
    redacted = serializers.SerializerMethodField(
        help_text="Whether words that it quotes from a hidden post are left out. Only a download can then check its hash."
    )

    about = serializers.SerializerMethodField(help_text='What it is about, such as "proposal 12". No hash covers this.')
    edits = serializers.IntegerField(allow_null=True, help_text="For an edit, the talk that it edits.")
    edited_by = serializers.IntegerField(
        allow_null=True, help_text="The edit whose text now stands in place of its own."
    )
    seal = serializers.SerializerMethodField(help_text="What was under its seal, once that has been opened.")

    class Meta:
        model = Post
        fields = (
            *("number", "author", "via", "at", "action", "headline", "input", "result", "text", "html", "notes"),
            *("reply_to", "hidden", "sealed", "redacted", "commitments", "facts", "salt", "digest", "hash", "seal"),
            *("about", "edits", "edited_by"),
        )
        read_only_fields = fields

    def get_about(self, post: Post) -> str | None:
        return post.about or None

    def get_redacted(self, post: Post) -> bool:
        return bool(post.redacted)

    @extend_schema_field(SealSerializer(allow_null=True))
    def get_seal(self, post: Post) -> dict[str, Any] | None:
        if not post.unsealed:
            return None
        return SealSerializer({"salt": post.seal_salt, "input": post.opened_input}).data

    def to_representation(self, instance: Post) -> dict[str, Any]:
        shown = super().to_representation(as_shown(instance))
        if instance.withheld:
            return shown | WITHHELD
        if shown["seal"]:
            shown["input"] = shown["input"] | shown["seal"]["input"]
        return shown


class DrawSerializer(serializers.ModelSerializer[Draw]):
    options = serializers.ListField(child=serializers.CharField())
    picked = serializers.ListField(child=serializers.IntegerField(), help_text="Positions in the options, from 0.")

    digest = serializers.CharField(
        required=False,
        help_text="Only a draw that was made sealed has one. Until it is unsealed, its outcome is empty.",
    )

    class Meta:
        model = Draw
        fields = ("number", "post", "purpose", "options", "picked", "loaded", "secret", "commitment", "digest")
        read_only_fields = fields

    def to_representation(self, instance: Draw) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if instance.sealed:
            return shown | seals.NO_DRAW
        if not instance.digest:
            # Version 1 of the record hashes all that the API gives of a draw.
            del shown["digest"]
        return shown
