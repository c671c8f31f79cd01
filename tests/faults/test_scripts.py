"""What scripts have set going outlasts the server that ran them."""

from datetime import datetime, timedelta

import pytest

from tests.faults.audit import audit
from tests.faults.crowd import Crowd

pytestmark = [pytest.mark.process, pytest.mark.slow]

SCRIPT = """
@action("Wind up")
def wind_up(me):
    after(hours(1), ring, me)
    ask("Any objection?", ring, me, objections=1, within=hours(2))
    ask("All agreed?", ring, me, within=hours(3))

def ring(winder: Member):
    winder.rings += 1
"""


def test_timers_and_motions_go_on_after_every_process_is_killed(site):
    crowd = Crowd(site.running(), settings={"tracker.rings": {}, "script.bell": SCRIPT})
    winder, first, *others = crowd.names
    wound = datetime.fromisoformat(crowd.does(winder, "perform", name="wind_up")["at"])
    crowd.does(first, "answer", motion=2, choice="yes")

    site.stop()
    site.step_clock(timedelta(minutes=90).total_seconds())
    site.running()
    for name in others:
        crowd.does(name, "answer", motion=2, choice="yes")
    assert [motion["status"] for motion in crowd.lists("motions/")] == ["open", "carried"]

    # This time nobody visits, so it is the new worker that closes the motion.
    site.stop()
    site.step_clock(timedelta(hours=1).total_seconds())
    site.running()
    clerks = [datetime.fromisoformat(post["at"]) for post in audit(crowd) if post["action"] == "script"]
    assert clerks == [wound + timedelta(hours=1), wound + timedelta(hours=2)]
    assert crowd.reads("scores/")[winder]["rings"] == 3
    assert "Traceback" not in site.said()
