from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0022_discord_channels'),
    ]

    operations = [
        migrations.AddIndex(
            model_name='post',
            index=models.Index(fields=['game', 'action', 'number'], name='posts_by_action'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('redacted__isnull', False)), fields=['game', 'number'], name='redacted_posts'),
        ),
    ]
