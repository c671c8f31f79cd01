from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0003_django_sessions'),
    ]

    operations = [
        migrations.AlterModelOptions(
            name='user',
            options={'verbose_name': 'account'},
        ),
    ]
