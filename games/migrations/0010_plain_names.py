import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0009_discord_forum_posts")]

    operations = [
        migrations.RenameModel("Chore", "ScheduledAction"),
        migrations.RenameModel("Floor", "ScheduleState"),
        migrations.RenameModel("Letter", "QueuedMail"),
        migrations.RenameModel("Postbag", "MailLock"),
        migrations.RenameModel("Sitting", "ClosedBallot"),
        migrations.RenameModel("Watch", "NotifiedDue"),
        migrations.RenameField("Game", "noticeboard", "summaries"),
        migrations.AlterField(
            "ClosedBallot",
            "game",
            models.ForeignKey(
                "games.game", django.db.models.deletion.CASCADE, related_name="closed_ballots", db_index=False
            ),
        ),
        migrations.AlterField(
            "ScheduledAction",
            "game",
            models.ForeignKey(
                "games.game", django.db.models.deletion.CASCADE, related_name="scheduled_actions", db_index=False
            ),
        ),
    ]
