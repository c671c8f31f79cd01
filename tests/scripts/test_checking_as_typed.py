import pytest

from tests.changes import enact
from tests.table import Table

CONTROL = "changes.0.settings.script.unnamed"


@pytest.mark.parametrize("text", ["points", "nonsense"])
def test_a_script_is_not_taken_for_another_setting_that_has_the_same_text(db, text):
    table = Table("blank").join("ada")
    table.ada.proposes(enact(settings={"tracker.points": {}, "victory.when": "points > 9", "victory.rank": "points"}))
    table.carry(1)
    found = table.ada.client.post(table.url("check-script/"), {"script": CONTROL, CONTROL: text}).json()
    assert [(fault["setting"].partition(".")[0], fault["line"]) for fault in found["faults"]] == [("script", 1)]


def test_a_script_that_is_not_yet_begun_is_not_called_faulty(db):
    table = Table("blank").join("ada")
    found = table.ada.client.post(table.url("check-script/"), {"script": CONTROL, CONTROL: ""}).json()
    assert (found["faults"], found["html"]) == ([], "")
    assert "me" in found["names"]
