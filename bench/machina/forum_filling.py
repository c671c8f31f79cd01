"""Makes one topic of the [name, text] pairs on standard input, and prints its addresses and each name's session."""

import json
import sys

import django


def fill(posts: list[list[str]]) -> dict[str, object]:
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.urls import reverse
    from machina.core.db.models import get_model

    call_command("migrate", verbosity=0)
    forums, topics, replies = (
        get_model(*name.split(".")) for name in ("forum.Forum", "forum_conversation.Topic", "forum_conversation.Post")
    )
    users = {name: User.objects.create_user(name) for name in sorted({name for name, _ in posts})}
    forum = forums.objects.create(name="Nomics", type=forums.FORUM_POST)
    topic = topics.objects.create(
        forum=forum, poster=users[posts[0][0]], subject="A game", type=topics.TOPIC_POST, status=topics.TOPIC_UNLOCKED
    )
    made = [replies(topic=topic, poster=users[name], subject="Re: A game", content=text) for name, text in posts]
    # Saving one sets the topic's counts, and gives its author a profile.
    replies.objects.bulk_create(made[: -len(users)], batch_size=500)
    for post in made[-len(users) :]:
        post.save()
    connection.cursor().execute("VACUUM ANALYZE")

    def session(user: User) -> str:
        client = Client()
        client.force_login(user)
        return str(client.session.session_key)

    parts = [forum.slug, forum.pk, topic.slug, topic.pk]
    return {
        "page": reverse("forum_conversation:topic", args=parts),
        "reply": reverse("forum_conversation:post_create", args=parts),
        "sessions": {name: session(user) for name, user in users.items()},
    }


if __name__ == "__main__":
    django.setup()
    json.dump(fill(json.load(sys.stdin)), sys.stdout)
