from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Max, Q


def end_leavers_invitations(apps: Any, _: object) -> None:
    """In release 0.1.0 those who left kept their invitations. One that they have been given since stands."""
    members = apps.get_model("games", "Member").objects
    leavers = members.filter(standing="left", invited=True).annotate(
        resigned=Max("posts__number", filter=Q(posts__action="resign"), default=0),
        welcomed=Max("posts__number", filter=Q(posts__action__in=["accept-invitation", "step-down"]), default=0),
    )
    for member in leavers:
        if member.welcomed <= max(member.resigned, member.joined_post or 0):
            members.filter(pk=member.pk).update(invited=False)


def drop_links_to_visitors_seats(apps: Any, _: object) -> None:
    """An import by release 0.1.0 made a link for everyone who had ever posted."""
    invitations = apps.get_model("games", "Invitation").objects
    invitations.filter(seat__isnull=False, seat__joined_post=None, seat__keeper=False).delete()


class Migration(migrations.Migration):
    dependencies = (("games", "0005_webhook_without_an_account"),)

    operations = (
        migrations.CreateModel(
            name="JoinLinkRenewal",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("post", models.PositiveIntegerField()),
            ],
        ),
        migrations.RunPython(end_leavers_invitations, migrations.RunPython.noop, elidable=True),
        migrations.RunPython(drop_links_to_visitors_seats, migrations.RunPython.noop, elidable=True),
    )
