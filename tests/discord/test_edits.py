"""A form that replaces something starts from it as it stands."""

import pytest

from games.discord.wire import limits

COINS = {"tracker.coins": {"start": 3, "transferable": True}, "proposals.period": "2 days"}


def shown(form):
    return {label: each["component"].get("value") for label, each in form.inputs.items()}


def asked_by(club, number):
    return [change.asked for change in club.table.game.proposals.get(number=number).changes.order_by("position")]


def test_a_players_only_post_opens_with_its_latest_words(club):
    club.bob.runs("say", text="Not Ada's")
    club.ada.runs("say", text="Helo")
    form = club.ada.runs("do", action="edit-post")
    assert shown(form) == {"Your post": "Helo"}
    form.submit(your_post="Hello")
    assert shown(club.ada.runs("do", action="edit-post")) == {"Your post": "Hello"}


def test_with_nothing_to_edit_the_player_is_told_so(club):
    club.table.bob.proposes()
    assert "There is no proposal that you can edit now." in club.ada.runs("do", action="edit-proposal").text


def test_one_of_several_pages_is_picked_and_an_edit_made_meanwhile_is_not_lost(club):
    for title in ("Map", "Prices"):
        club.table.bob.does("write-page", title=title, text=f"The {title.lower()}.")
    question = club.ada.runs("do", action="edit-page")
    assert (question.only_for, question.options) == (club.ada.id, ["Page 1: Map", "Page 2: Prices"])
    form = club.ada.picks(question, "Page 2")
    assert (shown(form)["Title"], shown(form)["Text"], "Page" in form.inputs) == ("Prices", "The prices.", False)
    form.submit(text="Tea is 2 coins.")
    assert club.table.read("pages/2/")["text"] == "Tea is 2 coins."

    form = club.ada.runs("do", action="edit-page", with_="Map")
    club.table.bob.does("edit-page", page=1, revision=1, text="Bob's map.")
    assert "Nothing has been sent" in form.submit(text="Ada's map.").text
    assert club.table.read("pages/1/")["text"] == "Bob's map."


def test_a_post_that_is_hidden_once_it_is_listed_does_not_open(club):
    for text in ("Polite", "Rude"):
        club.ada.runs("say", text=text)
    question = club.ada.runs("do", action="edit-post")
    club.table.keeper.does("hide", post=club.last_post.number, reason="Manners")
    assert "There is no such post" in club.ada.picks(question, question.options[0]).text


def test_a_text_that_is_too_long_for_a_box_stays_whole(club):
    text = "a" * (limits.INPUT_TEXT + 1)
    club.table.bob.does("write-page", title="Long", text=text)
    club.ada.runs("do", action="edit-page").submit(title="Longer")
    page = club.table.read("pages/1/")
    assert (page["title"], page["text"]) == ("Longer", text)


@pytest.mark.parametrize(
    "change",
    [
        {"kind": "enact", "title": "Coins", "text": "Everyone has coins.\n\nThree each.", "settings": COINS},
        {
            "kind": "amend",
            "rule": 1,
            "text": "Be kind.",
            "settings": {"script.hi": '@action("Hi")\ndef hi(me):\n    say("Hi")'},
        },
        {"kind": "repeal", "rule": 1},
    ],
)
def test_a_proposal_whose_title_is_edited_keeps_its_changes(club, change):
    club.table.ada.does("propose", title="First", text="Because.", changes=[change])
    before = asked_by(club, 1)
    form = club.ada.runs("do", action="edit-proposal")
    assert (shown(form)["Title"], shown(form)["Your argument"]) == ("First", "Because.")
    club.ada.presses(form.submit(title="Second"), "Save the new revision")
    assert (club.table.proposal(1)["title"], asked_by(club, 1)) == ("Second", before)


def test_a_proposal_in_words_is_read_from_its_new_words_and_not_twice(club):
    club.ada.presses(club.ada.does("propose").submit(title="Hats", your_argument="New rule: Hats are worn."), "Propose")
    draft = club.ada.runs("do", action="edit-proposal").submit(your_argument="New rule: Caps are worn.")
    club.ada.presses(draft, "Save the new revision")
    assert [each["text"] for each in asked_by(club, 1)] == ["Caps are worn."]
