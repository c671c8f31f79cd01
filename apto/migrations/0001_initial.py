import datetime
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='AptoGame',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('status', models.CharField(choices=[('signing_up', 'Signing Up'), ('playing', 'Playing'), ('won', 'Won'), ('lapsed', 'Lapsed')], default='signing_up', max_length=12)),
                ('opened_at', models.DateTimeField()),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='apto_games', to='games.game')),
                ('winner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='games.member')),
            ],
            options={
                'ordering': ('number',),
                'constraints': [models.UniqueConstraint(fields=('game', 'number'), name='one_apto_game_to_a_number')],
            },
        ),
        migrations.CreateModel(
            name='Card',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('says', models.JSONField()),
                ('spent', models.BooleanField(default=False)),
                ('apto', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='cards', to='apto.aptogame')),
                ('holder', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='games.member')),
            ],
            options={
                'ordering': ('number',),
                'constraints': [models.UniqueConstraint(fields=('apto', 'number'), name='one_card_to_a_number')],
            },
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField(default=0)),
                ('points', models.BigIntegerField(default=0)),
                ('rolls', models.PositiveIntegerField(default=0)),
                ('rolled_at', models.DateTimeField(null=True)),
                ('wait', models.DurationField(default=datetime.timedelta)),
                ('apto', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='players', to='apto.aptogame')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='games.member')),
            ],
            options={
                'ordering': ('pk',),
                'constraints': [models.UniqueConstraint(fields=('apto', 'member'), name='one_apto_player_to_a_member')],
            },
        ),
        migrations.CreateModel(
            name='Square',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('event', models.PositiveIntegerField(null=True)),
                ('says', models.JSONField(null=True)),
                ('given_in', models.PositiveIntegerField(null=True)),
                ('given_index', models.PositiveIntegerField(null=True)),
                ('apto', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='squares', to='apto.aptogame')),
                ('fantasy_rule', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.fantasyrule')),
            ],
            options={
                'ordering': ('position',),
                'constraints': [models.UniqueConstraint(fields=('apto', 'position'), name='one_square_to_a_position')],
            },
        ),
        migrations.CreateModel(
            name='Claim',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('roll', models.PositiveIntegerField()),
                ('claimed', models.BooleanField()),
                ('answer', models.BooleanField(null=True)),
                ('scored', models.PositiveIntegerField(null=True)),
                ('fantasy_rule', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.fantasyrule')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='claims', to='apto.player')),
                ('square', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='apto.square')),
            ],
            options={
                'ordering': ('pk',),
            },
        ),
    ]
