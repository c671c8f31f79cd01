from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_redacted_posts"),
    ]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="starts_a_forum_post",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="webhook",
            name="forum_post",
            field=models.CharField(default="", max_length=20),
        ),
    ]
