from datetime import UTC, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from games.engine.schema.annotations import Ask, ScriptText
from games.engine.schema.fields import Script, for_message
from games.engine.settings.definitions import Family, Setting, Settings
from games.language.errors import did_you_mean

ZONE_NAMES = available_timezones() - {"localtime"} | {"UTC"}


def _zone_named(name: str) -> ZoneInfo:
    if name not in ZONE_NAMES:
        hint = did_you_mean(name, ZONE_NAMES) or " Give its name, such as Europe/London."
        raise ValueError(f"There is no time zone called {for_message(name)}.{hint}")
    return ZoneInfo(name)


SCRIPTS = Family[Script]("script", ScriptText, "Script", "A few lines that tell the clerk what the rule's words mean.")
TIME_ZONE = Setting[ZoneInfo](
    "game.time_zone",
    Annotated[ZoneInfo, Ask(parse=_zone_named, example="Europe/London")],
    "The time zone of the game's calendar",
    "Such as Europe/London. Scripts' days and weeks go by it. Without it, they go by UTC.",
)


def zone_of(settings: Settings) -> tzinfo:
    return settings.get(TIME_ZONE) or UTC


def has_scripts(settings: Settings) -> bool:
    return any(key.startswith(f"{SCRIPTS.prefix}.") for key in settings.stored)
