from typing import Any

from django.db import migrations, models


def redact_what_is_hidden_already(apps: Any, _: Any) -> None:
    from games.archive.redaction import redact

    hidden = apps.get_model("games", "Post").objects.filter(changed_by__isnull=False, hidden=True)
    for game in apps.get_model("games", "Game").objects.filter(pk__in=hidden.values("game")):
        redact(game)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_manners_of_changes")]

    operations = [
        migrations.AddField(model_name="post", name="redacted", field=models.JSONField(null=True)),
        migrations.RunPython(redact_what_is_hidden_already, migrations.RunPython.noop, elidable=True),
    ]
