from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_no_dues_while_barred"),
    ]

    operations = [
        migrations.AddField(
            model_name="floor",
            name="held_back",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
