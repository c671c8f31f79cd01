from datetime import timedelta

from games.engine.schema.annotations import Count, Delay, Interval
from games.engine.settings.definitions import Mechanism, Setting

START_DELAY = Setting[timedelta]("game.start_delay", Delay, "Wait before play starts", "Time for friends to join.")
MEMBERS_TO_START = Setting[int]("game.members_to_start", Count, "Members needed to start")
KEEPER_TITLE = Setting[str]("game.keeper_title", str, "What a keeper is called")
ALLOW_HOLIDAYS = Setting[bool]("members.holidays", bool, "Members may go on holiday")
INACTIVE_AFTER = Setting[timedelta]("members.inactive_after", Interval, "Silence that makes a member inactive")

HOLIDAYS = Mechanism("holidays", (ALLOW_HOLIDAYS,))
INACTIVITY = Mechanism("inactivity", (INACTIVE_AFTER,))
