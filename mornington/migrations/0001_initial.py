import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('status', models.CharField(choices=[('entering', 'Entering'), ('playing', 'Playing'), ('won', 'Won'), ('lapsed', 'Lapsed')], default='entering', max_length=10)),
                ('document', models.JSONField()),
                ('turns_played', models.PositiveIntegerField(default=0)),
                ('changed_post', models.PositiveIntegerField()),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='mornington_matches', to='games.game')),
            ],
            options={
                'verbose_name': 'game of Mornington Crescent',
                'verbose_name_plural': 'games of Mornington Crescent',
                'ordering': ('number',),
                'constraints': [models.UniqueConstraint(fields=('game', 'number'), name='one_match_to_a_number')],
            },
        ),
        migrations.CreateModel(
            name='PlayedTurn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('post', models.PositiveIntegerField()),
                ('time', models.CharField(default='', max_length=20)),
                ('forced', models.BooleanField(default=False)),
                ('line', models.CharField(default='', max_length=2)),
                ('stations', models.JSONField(default=list)),
                ('actions', models.JSONField(default=list)),
                ('account', models.JSONField(default=list)),
                ('match', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='turns', to='mornington.match')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='games.member')),
            ],
            options={
                'ordering': ('number',),
                'constraints': [models.UniqueConstraint(fields=('match', 'number'), name='one_turn_to_a_number')],
            },
        ),
    ]
