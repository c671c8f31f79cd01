import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0020_push'),
    ]

    operations = [
        migrations.CreateModel(
            name='SpooledValue',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('spool', models.CharField(max_length=20)),
                ('number', models.PositiveIntegerField()),
                ('packed', models.BinaryField()),
                ('job', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.job')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('job', 'spool', 'number'), name='one_value_to_a_number')],
            },
        ),
    ]
