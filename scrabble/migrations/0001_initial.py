import django.db.models.deletion
import scrabble.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Exchange',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField()),
                ('wait', models.DurationField()),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='tile_exchanges', to='games.game')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='games.member')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('game', 'member'), name='one_exchange_to_a_member')],
            },
        ),
        migrations.CreateModel(
            name='ScrabbleGame',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('rows', models.JSONField(default=scrabble.models.empty_board)),
                ('started_at', models.DateTimeField()),
                ('ended_at', models.DateTimeField(null=True)),
                ('ended_post', models.PositiveIntegerField(null=True)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='scrabble_games', to='games.game')),
            ],
            options={
                'ordering': ('number',),
                'constraints': [models.UniqueConstraint(fields=('game', 'number'), name='one_scrabble_game_to_a_number')],
            },
        ),
        migrations.CreateModel(
            name='Award',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('for_last', models.BooleanField()),
                ('size', models.PositiveIntegerField(default=0)),
                ('tiles', models.CharField(default='', max_length=100)),
                ('stands', models.BooleanField(default=True)),
                ('fantasy_rule', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.fantasyrule')),
                ('scrabble', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='awards', to='scrabble.scrabblegame')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('fantasy_rule', 'for_last'), name='one_award_to_a_reason')],
            },
        ),
        migrations.CreateModel(
            name='Hand',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('tiles', models.CharField(default='', max_length=100)),
                ('score', models.BigIntegerField(default=0)),
                ('owed', models.PositiveIntegerField(default=0)),
                ('passed', models.BooleanField(default=False)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='games.member')),
                ('scrabble', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='hands', to='scrabble.scrabblegame')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('scrabble', 'member'), name='one_hand_to_a_member')],
            },
        ),
        migrations.CreateModel(
            name='Play',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('post', models.PositiveIntegerField()),
                ('words', models.JSONField()),
                ('laid', models.JSONField()),
                ('score', models.IntegerField()),
                ('withdrawn', models.BooleanField(default=False)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='games.member')),
                ('scrabble', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='plays', to='scrabble.scrabblegame')),
            ],
            options={
                'ordering': ('number',),
                'constraints': [models.UniqueConstraint(fields=('scrabble', 'number'), name='one_play_to_a_number')],
            },
        ),
    ]
