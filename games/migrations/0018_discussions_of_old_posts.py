from typing import Any

from django.db import migrations


def file_the_old_posts(apps: Any, _: Any) -> None:
    from games.thread.discussions.filing import file_all_posts

    for game in apps.get_model("games", "Game").objects.all():
        file_all_posts(game, apps.get_model("games", "DiscussionPost"))
    # What a reader has read in the thread is not new to them in a discussion.
    read = apps.get_model("games", "DiscussionBookmark")
    bookmarks = apps.get_model("games", "Bookmark").objects.all()
    read.objects.bulk_create(read(game_id=each.game_id, user_id=each.user_id, topic="", post=each.post) for each in bookmarks)


class Migration(migrations.Migration):
    dependencies = [("games", "0017_discussions")]

    operations = [migrations.RunPython(file_the_old_posts, migrations.RunPython.noop, elidable=True)]
