import pytest
from playwright.sync_api import expect

from tests.archive import samples
from tests.browser.people import PHONE
from tests.table import Table

pytestmark = pytest.mark.browser


def test_a_keeper_uploads_a_ruleset_and_confirms_its_preview(person):
    table = Table("blank", practice=False)
    keeper = person("keeper", **PHONE)
    keeper.page.goto(table.url("rules/"))
    keeper.follows("Bring in rules")
    upload = {"name": "rules.txt", "mimeType": "text/plain", "buffer": f"\n{samples.LOGICAL}".encode("utf-16")}
    keeper.page.get_by_label("Or choose a text file").set_input_files(upload)
    keeper.presses("Preview")
    expect(keeper.page.locator(".remarks")).to_contain_text("A kettle is no pot.")
    keeper.finds_no_barrier()
    keeper.presses("Bring in the rules")
    expect(keeper.page.locator("#rule-2040")).to_contain_text("Cups cost as follows")
