from typing import Any

from django.db import migrations


def drop_dues_of_the_barred(apps: Any, _: object) -> None:
    """Release 0.1.0 asked for a fantasy rule from members who could not post one. The next verdict or rule asks again."""
    for due in apps.get_model("games", "Due").objects.filter(kind="eligibility").select_related("game", "member"):
        facts = due.game.noticeboard.get("current_round", {})
        barred, last = set(facts.get("waiting", ())), facts.get("last_valid")
        if last and not last["followed"]:
            barred.add(last["author"])
        if due.member is None:
            due.excused += sorted(barred.difference(due.excused))
            due.save(update_fields=["excused"])
        elif due.member.name in barred:
            due.delete()


class Migration(migrations.Migration):
    dependencies = (("games", "0002_more_kinds_of_notice"),)

    operations = (migrations.RunPython(drop_dues_of_the_barred, migrations.RunPython.noop, elidable=True),)
