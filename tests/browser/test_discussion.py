from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.engine.time import clock
from tests.browser.people import PHONE
from tests.table import Table

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_proposal_is_voted_on_argued_over_and_a_slip_is_mended(person, scripts):
    club = Table("blank", practice=False).join("ada", "bob", "cy")
    club.ada.proposes()
    bob = person("bob", java_script_enabled=scripts, **PHONE)
    bob.page.goto(club.url("proposals/1/"))
    bob.page.get_by_text("Add a comment").click()
    bob.writes("Comment", "Too dear.")
    bob.presses("No")
    bob.writes("Your post", "And ugyl.")
    bob.presses("Post")
    expect(bob.page.get_by_text("And ugyl.")).to_be_in_viewport()
    bob.follows("Edit")
    bob.writes("Your post", "And ugly.")
    bob.presses("Save the edit")
    expect(bob.page.locator("#discussion .post .prose")).to_have_text(["Too dear.", "And ugly."])
    assert club.proposal(1)["tally"]["no"] == 1

    ada = person("ada")
    ada.page.goto(club.url("proposals/"))
    ada.finds_no_barrier()
    ada.follows("2 new")
    ada.finds_no_barrier()
    ada.follows("edited")
    expect(ada.page.locator("del")).to_have_text("ugyl")
    ada.finds_no_barrier()


def test_a_reader_comes_back_to_a_summary_and_a_link_opens_a_fold(person):
    with clock.held_at(clock.now() - timedelta(hours=9)):
        club = Table("blank", practice=False).join("ada", "bob", "cy", "dee")
        club.bob.sees()
        club.ada.does("withdraw", proposal=club.ada.proposes(title="Hats"))
    bob = person("bob", **PHONE)
    bob.page.goto(club.url())
    expect(bob.page.get_by_role("link", name="Proposal 1, “Hats”, was withdrawn")).to_be_in_viewport()
    bob.finds_no_barrier()
    bob.presses("Dismiss")
    expect(bob.page.get_by_text("While you were away")).to_have_count(0)
    expect(bob.page.locator("#post-3")).to_be_hidden()
    bob.page.goto(club.url("posts/3/"))
    expect(bob.page.locator("#post-3")).to_be_visible()
    bob.page.goto(club.url("?show=talk"))
    bob.follows("One member")
    bob.finds_no_barrier()
