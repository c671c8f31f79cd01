"""Play through the stand-in alone, over HTTP. Once the game is founded, nothing is done or read in any other way."""

import pytest

from tests.discord.club import MARKET, Club, linked
from tests.table import DAY_ZERO, day

pytestmark = pytest.mark.slow


def joined(club, *names):
    people = [linked(club.discord, club.channel, name) for name in names]
    for person in people:
        form = person.does("join")
        assert "joined" in person.presses(form, form.buttons[0]).text
    return people


def test_a_proposal_from_its_posting_to_its_adoption(live_discord, time_machine):
    time_machine.move_to(DAY_ZERO)
    club = Club(live_discord, members=())
    ada, bob, cy = joined(club, "ada", "bob", "cy")

    words = 'Enact a rule titled "Tea" reading "Tea is served at four."'
    draft = ada.does("propose").submit({"Title": "Tea time", "Your argument": words})
    assert draft.text.endswith("   - Tea is served at four.")
    assert "made proposal 1" in ada.presses(draft, "Propose").text

    posted = club.shown("**ada** (via Discord) made proposal 1")
    assert "Tea is served at four." in posted.text
    assert "Vote on proposal 1" in bob.runs("due").text
    for person, choice in ((ada, "Yes"), (bob, "No"), (cy, "Yes")):
        assert f"voted {choice.lower()} on proposal 1" in person.presses(posted, choice).text
    assert "**2** yes (ada, cy)\n**1** no (bob)" in bob.runs("proposal", proposal=1).text
    assert "no rule" in bob.runs("rule", rule="tea").text

    time_machine.move_to(day(3.1))
    assert "> Tea is served at four." in bob.runs("rule", rule="tea").text
    assert club.shown("Proposal 1 is adopted, with 2 yes, 1 no")
    assert posted.buttons == []
    assert live_discord.refusals == []


def test_a_scripted_trade(live_discord):
    club = Club(live_discord, MARKET, members=())
    ada, bob, cy = joined(club, "ada", "bob", "cy")

    ada.presses(ada.does("plant"), "Plant")
    form = ada.does("offer a crop")
    [crop] = form.options("Crop")
    assert "Offer a crop" in form.submit(crop=crop, buyer="bob", price=3).text

    motion = club.shown("for 3 coins?")
    assert "Motion 1 was not put to you." in cy.presses(motion, "Yes").text
    assert "Motion 1 carries." in bob.presses(motion, "Yes").text
    assert "held by bob" in cy.runs("state", of="crop").text
    assert "Coins: 9" in ada.runs("state", of="ada").text
    assert "Coins: 7" in ada.runs("state", of="bob").text
    assert club.shown("**bob** (via Discord) said yes to motion 1")
    assert motion.buttons == []
    assert live_discord.refusals == []
