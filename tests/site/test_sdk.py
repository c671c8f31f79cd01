import re
from pathlib import Path

from games import sdk

MANUAL = Path(__file__).parents[2] / "docs" / "sub-games.md"


def test_every_name_can_be_imported():
    assert [name for name in sdk.__all__ if getattr(sdk, name) is None] == []


def test_the_manual_lists_every_name_and_no_other():
    _, _, section = MANUAL.read_text().partition("## What `games.sdk` offers")
    assert set(re.findall(r"`(\w+)`", section)) == set(sdk.__all__)
