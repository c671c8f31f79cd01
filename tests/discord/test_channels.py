"""Tying a channel, and the clerk's messages there."""

import pytest

from games.discord.models import DiscordChannel
from games.engine.deletion.deletion import delete_game
from games.notices.models import Notice
from nomicsite.accounts.deletion import delete_account
from tests.discord.club import Club, linked
from tests.discord.stand_in.people import Person
from tests.discord.stand_in.server import CAN_POST, MANAGE_CHANNELS, VIEW_CHANNEL
from tests.table import Table, day
from tests.webhooks.hooks import work


def hook_of(club):
    return club.table.game.webhooks.get()


def test_a_tied_channel_is_greeted_and_gets_each_post_with_nobody_mentioned(club):
    club.table.ada.does("say", text="@everyone Tea at 2031-03-04 16:00 UTC?\n" + "🫖" * 3000)
    said = club.shown("**ada**")
    assert "This channel is tied to **A test**" in club.channel.public[0].text
    assert said.text.startswith("**ada**\n> @\u200beveryone Tea at <t:1930406400:f>?\n> 🫖")
    assert said.text.endswith(f"post 4: <https://nomic.example.org/games/{club.table.slug}/posts/4/>")
    assert said.data["allowed_mentions"] == {"parse": []}


def test_a_deleted_games_channel_hears_no_more_and_can_be_tied_to_another_at_once(club):
    club.table.ada.does("say", text="Last words")
    delete_game(club.table.row.pk)
    work()
    assert not any("Last words" in message.text for message in club.channel.public)
    assert "not tied to a game" in club.ada.runs("due").text
    club.table = Table("blank", practice=False)
    club.tie()
    club.table.keeper.does("say", text="First words")
    assert club.shown("First words")


def test_only_a_keeper_who_manages_the_channel_can_tie_it(discord):
    club = Club(discord, tied=False)
    slug = club.table.slug
    club.ada.permissions |= MANAGE_CHANNELS
    assert club.ada.types("tie", game="") == {}
    assert "You keep no game of that name" in club.ada.runs("tie", game=slug).text
    assert "does not know you yet" in club.stranger.runs("tie", game=slug).text
    assert club.keeper.types("tie", game="test") == {f"A test ({slug})": slug}

    question = club.keeper.runs("tie", game=slug)
    club.keeper.permissions = CAN_POST
    assert "Manage Channels" in club.keeper.presses(question, "Tie it").text
    club.keeper.permissions, club.channel.bots_permissions = 1 << 3, VIEW_CHANNEL
    assert "The bot cannot post here" in club.keeper.runs("tie", game=slug).text
    assert "not tied to a game" in club.ada.runs("due").text
    assert not DiscordChannel.objects.exists()


def test_a_keeper_is_warned_before_a_private_game_is_shown(discord):
    club = Club(discord, members=(), tied=False, visibility="private")
    question = club.keeper.runs("tie", game=club.table.slug)
    assert "Everyone who can see this channel will read its posts" in question.text
    assert "Everyone who can see the channel will read its posts" in club.table.keeper.sees("discord/")
    assert club.keeper.presses(question, "Cancel").text == "Nothing has changed."
    assert not DiscordChannel.objects.exists()

    club.tie()
    club.table.keeper.does("say", text="Among ourselves")
    assert club.shown("Among ourselves")
    outsider = linked(discord, club.channel, "eve")
    for name in ("rule", "proposal", "state", "due"):
        assert "This game is private" in outsider.runs(name).text
        assert "does not know you yet" in club.stranger.runs(name).text
    assert outsider.types("rule", rule="") == {}


def test_a_game_that_becomes_private_under_the_question_is_not_tied(discord):
    club = Club(discord, tied=False)
    question = club.keeper.runs("tie", game=club.table.slug)
    club.table.keeper.does("describe-game", visibility="private")
    assert "read the warning" in club.keeper.presses(question, "Tie it").text


def test_a_game_that_becomes_private_later_sends_nothing_until_a_keeper_agrees(club):
    work()
    club.table.keeper.does("describe-game", visibility="private")
    club.table.ada.does("say", text="Among ourselves")
    work()
    assert len(club.channel.public) == 1
    assert "everyone in that Discord channel would read" in Notice.objects.get(kind="webhook").headline

    club.table.keeper.client.post(hook_of(club).get_absolute_url(), {"test": "yes"})
    club.table.ada.does("say", text="Out loud")
    assert club.shown("Out loud")
    assert "Among ourselves" not in club.channel.text


def test_a_channel_has_one_game_and_old_buttons_do_not_act_in_the_next(club):
    other = Table("blank", practice=False).join("ada")
    for table in (club.table, other):
        table.ada.proposes()
    posted = club.shown("made proposal 1")
    assert "Use /untie first" in club.keeper.runs("tie", game=other.slug).text
    assert "Manage Channels" in club.ada.runs("untie").text
    assert "untied" in Person(club.discord, "owner", club.channel, MANAGE_CHANNELS).runs("untie").text
    assert not club.table.game.webhooks.exists()

    club.tie(other.slug)
    assert "no longer tied to" in club.ada.presses(posted, "Yes").text
    assert other.proposal(1)["tally"]["yes"] == 0


def test_a_keeper_unties_a_channel_on_the_site_and_a_member_cannot(club):
    page, untie = club.table.url("discord/"), {"untie": club.channel.id}
    assert "#nomic" in club.table.ada.sees("members/")
    assert club.table.ada.client.post(page, untie).status_code == 403
    assert "#nomic is untied" in club.table.keeper.client.post(page, untie, follow=True).text
    assert "not tied to a game" in club.ada.runs("due").text


def test_a_tied_channel_goes_by_its_own_name_among_the_webhooks(club):
    channel = DiscordChannel.objects.get()
    for page in ("members/", "webhooks/", f"webhooks/{channel.pk}/"):
        assert f"#{channel.name} on Discord" in club.table.keeper.sees(page)


def test_a_thread_goes_by_its_channel(club):
    club.ada.channel = club.discord.channel("tea", parent=club.channel)
    assert "posted" in club.ada.runs("say", text="From a thread").text
    assert (club.last_post.text, club.last_post.via) == ("From a thread", "Discord")


def test_an_edited_proposals_buttons_move_to_its_new_revision(club):
    club.table.ada.proposes()
    first = club.shown("made proposal 1")
    club.table.ada.does("edit-proposal", proposal=1, title="Another")
    assert "has been edited since you read it" in club.bob.presses(first, "Yes").text
    second = club.shown("edited proposal 1")
    assert (first.buttons, second.buttons) == ([], ["Yes", "No", "Abstain"])
    assert "voted yes" in club.bob.presses(second, "Yes").text


@pytest.mark.parametrize("count", [2, 27])
def test_a_ballot_has_a_row_for_each_proposal_or_else_menus(club, count):
    text = "".join(f"Proposal {number} - Tea {number} [Enactment]\n\nTea.\n\n" for number in range(1, count + 1))
    club.table.keeper.does("import-proposals", text=text)
    ballot = club.shown("**keeper**")
    if count == 2:
        told = club.ada.presses(ballot, "Yes: proposal 2")
    else:
        told = club.ada.presses(club.ada.picks(ballot, "Proposal 27: Tea 27"), "Yes")
    assert f"voted yes on proposal {count}" in told.text


def test_a_hidden_posts_words_leave_the_channel_and_come_back(club):
    club.ada.runs("say", text="Something rude")
    said, number = club.shown("Something rude"), club.last_post.number
    club.table.keeper.does("hide", post=number, reason="Rude")
    assert club.shown("A keeper has hidden its words") is said
    assert "Something rude" not in club.channel.text
    club.table.keeper.does("unhide", post=number, reason="It was a quotation")
    assert club.shown("Something rude") is said


def test_a_message_that_was_deleted_in_discord_holds_nothing_up(club):
    club.table.ada.proposes()
    club.channel.messages.remove(club.shown("made proposal 1"))
    club.table.ada.does("withdraw", proposal=1)
    club.table.ada.does("say", text="Never mind")
    assert club.shown("Never mind")
    assert "made proposal 1" not in club.channel.text


def test_the_bot_keeps_to_discords_rate_and_loses_nothing(club, discord, time_machine):
    discord.rate = (2, 5)
    for word in ("one", "two", "three"):
        club.table.ada.does("say", text=word)
    work()
    assert (len(club.channel.public), discord.refusals) == (2, [])
    discord.windows[club.channel.id] = (day(0).timestamp() + 9, 2)
    for seconds, sent in ((5, 2), (8, 2), (9, 4)):
        time_machine.move_to(day(0).timestamp() + seconds, tick=False)
        work()
        assert len(club.channel.public) == sent
    assert [each["retry_after"] for each in discord.refusals] == [4]


def test_a_message_whose_answer_was_lost_is_not_shown_twice(club, time_machine, monkeypatch):
    work()
    club.table.ada.does("say", text="Once")
    with monkeypatch.context() as patched:
        patched.setattr("games.webhooks.tasks.end", lambda *_: None)
        work()
    time_machine.move_to(day(1), tick=False)
    work()
    assert hook_of(club).deliveries.latest("pk").tries == 2
    assert club.channel.text.count("Once") == 1


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda club: setattr(club.channel, "bots_permissions", 0), "The bot may not post in this channel"),
        (lambda club: club.discord.channels.clear(), "no such channel"),
        (lambda club: setattr(club.discord, "bot_token", "a.new.token"), "does not know the bot"),
    ],
)
def test_a_refusal_that_would_last_stops_the_channel_and_says_why(club, spoil, why):
    club.table.ada.does("say", text="Hello")
    spoil(club)
    work()
    assert why in club.table.keeper.sees("discord/")
    assert len(club.discord.refusals) == 1


def test_once_the_keys_are_gone_no_request_is_made(club, settings):
    settings.DISCORD, asked = None, len(club.discord.requests)
    work()
    assert (hook_of(club).stopped, len(club.discord.requests)) == ("The site's operator has turned Discord off.", asked)


def test_a_channel_outlasts_the_account_that_tied_it(club):
    club.table.keeper.does("name-keeper", member="ada")
    delete_account(club.table.owner)
    club.ada.runs("say", text="Still here")
    assert club.shown("Still here")
    assert "does not know you yet" in club.keeper.runs("due").text


def test_a_proposal_that_waits_for_a_ballot_gets_its_buttons_when_that_opens(discord, time_machine):
    club = Club(discord, preset="mornington")
    number = club.table.ada.proposes()
    assert club.shown(f"made proposal {number}").buttons == []
    while club.table.proposal(number)["status"] == "waiting":
        time_machine.move_to(club.table.game.next_deadline_at, tick=False)
    work()
    [ballot] = [message for message in club.channel.public if message.buttons]
    assert ballot.text.startswith("**The clerk**")
    assert f"voted yes on proposal {number}" in club.bob.presses(ballot, "Yes").text
