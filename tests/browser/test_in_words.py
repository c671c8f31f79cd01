import pytest
from playwright.sync_api import expect

from tests.changes import enact
from tests.table import Table

pytestmark = pytest.mark.browser


@pytest.mark.slow
def test_a_pasted_proposal_is_read_as_it_is_typed(person):
    table = Table("agoran", practice=False).join("ada")
    table.keeper.does("correct-rules", changes=[enact("50", "Red hats are worn.", "Hats")], reason="To begin.")
    ada = person("ada")
    ada.page.goto(table.url("proposals/new/"))
    ada.writes(
        "Your argument",
        'Title: Manners\nAdoption index: 2\n\nAmend R50 by replacing "worn" with "doffed".\n\nIt is only polite.',
    )
    reading = ada.page.locator("#reading")
    expect(reading.locator("ins")).to_contain_text("doffed")
    expect(reading.locator(".not-understood")).to_contain_text("It is only polite.")
    expect(ada.page.get_by_label("Title", exact=True)).to_have_value("Manners")
    expect(ada.page.get_by_label("Adoption index")).to_have_value("2")
    ada.finds_no_barrier()
    ada.writes("Your argument", 'Amend R50 by replacing "worn" with "doffed".\n\n[It is only polite.]')
    expect(reading.locator(".not-understood")).to_have_count(0)
    ada.presses("Put forward these changes")
    expect(ada.page.get_by_role("heading", level=1)).to_contain_text("Manners")
    assert [change["kind"] for change in table.read("proposals/")["results"][-1]["changes"]] == ["amend"]
