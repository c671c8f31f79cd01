from typing import Any

from rest_framework import serializers

from games.engine.models import Draw, Post
from games.engine.text.post_rendering import as_shown
from games.rest.stored_json import StoredField

WITHHELD: dict[str, Any] = {"text": "", "html": "", "input": {}, "salt": None}


class PostSerializer(serializers.ModelSerializer[Post]):
    author = serializers.CharField(source="author.name", allow_null=True, help_text="Null for the clerk.")
    via = serializers.CharField(allow_null=True, help_text="The bot that acted for the author, if one did.")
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

    class Meta:
        model = Post
        fields = (
            *("number", "author", "via", "at", "action", "headline", "input", "result", "text", "html", "notes"),
            *("reply_to", "hidden", "sealed", "redacted", "commitments", "facts", "salt", "digest", "hash"),
        )
        read_only_fields = fields

    def get_redacted(self, post: Post) -> bool:
        return bool(post.redacted)

    def to_representation(self, instance: Post) -> dict[str, Any]:
        return super().to_representation(as_shown(instance)) | (WITHHELD if instance.withheld else {})


class DrawSerializer(serializers.ModelSerializer[Draw]):
    options = serializers.ListField(child=serializers.CharField())
    picked = serializers.ListField(child=serializers.IntegerField(), help_text="Positions in the options, from 0.")

    class Meta:
        model = Draw
        fields = ("number", "post", "purpose", "options", "picked", "loaded", "secret", "commitment")
        read_only_fields = fields
