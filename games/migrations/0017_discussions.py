import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ('games', '0016_pictures'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='DiscussionBookmark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('topic', models.CharField(max_length=100)),
                ('post', models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='DiscussionPost',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('post', models.PositiveIntegerField()),
                ('topic', models.CharField(max_length=100)),
                ('part', models.CharField(choices=[('opening', 'Opening'), ('comment', 'Comment'), ('move', 'Move'), ('edit', 'Edit')], max_length=10)),
            ],
        ),
        migrations.AddField(
            model_name='bookmark',
            name='away_after',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='bookmark',
            name='away_until',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='mailbox',
            name='next_summary_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='post',
            name='about',
            field=models.CharField(default='', max_length=100),
        ),
        migrations.AddField(
            model_name='post',
            name='edited_by',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='post',
            name='edits',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name='notice',
            name='kind',
            field=models.CharField(choices=[('due', 'Due'), ('reminder', 'Reminder'), ('verdict', 'Verdict'), ('outcome', 'Outcome'), ('case', 'Case'), ('mention', 'Mention'), ('reply', 'Reply'), ('admitted', 'Admitted'), ('declined', 'Declined'), ('win', 'Win'), ('role', 'Role'), ('round', 'Round'), ('webhook', 'Webhook'), ('fault', 'Fault'), ('away', 'Away')], max_length=10),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(condition=models.Q(('edits__isnull', False)), fields=['game', 'edits'], name='edits_of_a_post'),
        ),
        migrations.AddField(
            model_name='discussionbookmark',
            name='game',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.game'),
        ),
        migrations.AddField(
            model_name='discussionbookmark',
            name='user',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='discussionpost',
            name='author',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.member'),
        ),
        migrations.AddField(
            model_name='discussionpost',
            name='game',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='discussion_posts', to='games.game'),
        ),
        migrations.AddConstraint(
            model_name='discussionbookmark',
            constraint=models.UniqueConstraint(fields=('user', 'game', 'topic'), name='one_bookmark_to_a_topic'),
        ),
        migrations.AddIndex(
            model_name='discussionpost',
            index=models.Index(fields=['game', 'post'], name='discussions_of_a_post'),
        ),
        migrations.AddConstraint(
            model_name='discussionpost',
            constraint=models.UniqueConstraint(fields=('game', 'topic', 'post'), name='once_in_a_discussion'),
        ),
    ]
