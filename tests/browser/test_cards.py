import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.secrets.cards import FACES, Cards

pytestmark = pytest.mark.browser


def hand(player):
    return player.page.locator(".hand summary")


@pytest.mark.slow
def test_three_accounts_draw_give_and_play_cards_that_only_their_holders_see(person):
    cards = Cards(practice=False)
    ada, bob, cy = person("ada", **PHONE), person("bob"), person("cy", java_script_enabled=False)
    for player in (ada, bob, cy):
        player.page.goto(cards.url("state/"))
    cy.follows("Draw a card")
    cy.presses("Draw a card")
    for player, name in ((ada, "ada"), (bob, "bob"), (cy, "cy")):
        expect(hand(player)).to_have_count(1)
        assert [face for face in FACES if face in player.page.content()] == [cards.face(name)]

    adas, bobs, cys = cards.face("ada"), cards.face("bob"), cards.face("cy")
    hand(ada).tap()
    ada.finds_no_barrier()
    hand(bob).click()
    bob.follows("Give it away")
    bob.page.get_by_label("To", exact=True).select_option("ada")
    bob.presses("Give a thing")

    # Ada's page was left open, and the card that she chose is still the chosen one.
    expect(hand(ada)).to_contain_text([adas, bobs])
    ada.page.get_by_role("button", name="Play a card").tap()
    expect(hand(ada)).to_contain_text([bobs])
    expect(ada.page.locator(".is-success")).to_contain_text(adas)

    hand(cy).click()
    cy.presses("Play a card")
    expect(bob.page.get_by_role("region", name="Table: Card")).to_contain_text(cys)
    assert {face for face in FACES if face in bob.page.content()} == {adas, cys}
