"""Moves the sessions into Django's own table, so that nobody is signed out."""

from django.db import migrations

COLUMNS = "session_key, session_data, expire_date"


class Migration(migrations.Migration):
    dependencies = (("accounts", "0002_browser_zone"), ("sessions", "0001_initial"))

    operations = (
        migrations.RunSQL(
            f"INSERT INTO django_session ({COLUMNS}) SELECT {COLUMNS} FROM accounts_session",
            migrations.RunSQL.noop,
        ),
        migrations.DeleteModel(name="Session"),
    )
