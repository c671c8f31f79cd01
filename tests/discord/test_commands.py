"""Reading a game from Discord, and what is for one reader's eyes alone."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from nomicsite.accounts.models import User
from tests.changes import enact, repeal
from tests.discord.club import MARKET, Club, linked
from tests.table import day
from tests.webhooks.hooks import work


def test_a_rule_is_found_by_number_or_title_and_says_if_it_is_repealed(club):
    rules = [enact("50", "See [the first](../1/). " + "Tea. " * 900, "Green tea"), enact("51", "Hot.", "Black tea")]
    club.table.keeper.does("correct-rules", changes=rules, reason="To begin with")
    assert club.stranger.types("rule", rule="tea") == {"50. Green tea": "50", "51. Black tea": "51"}
    long = club.stranger.runs("rule", rule="green")
    assert long.text.startswith("**Rule 50. Green tea**\n-# in force")
    assert long.text.endswith("…")
    assert long.components[0]["url"] == f"https://nomic.example.org{club.table.url('rules/50/')}"
    assert club.ada.runs("rule", rule="tea").text == "- Rule 50. Green tea\n- Rule 51. Black tea"
    assert "Changing the rules" in club.ada.runs("rule").text
    assert club.ada.runs("rule", rule="coffee").text == 'This game has no rule "coffee".'
    club.table.keeper.does("correct-rules", changes=[repeal("51")], reason="Too strong")
    assert "**repealed**" in club.ada.runs("rule", rule="51").text


def test_proposals_are_listed_read_and_voted_on(club):
    assert club.ada.runs("proposal").text == "No proposal is undecided."
    club.table.ada.proposes(enact("50"), title="Tea", text="It is *warm*.")
    listing = club.bob.runs("proposal")
    assert listing.text == f"- **Proposal 1.** Tea (closes <t:{day(3).timestamp():.0f}:R>)"
    club.bob.presses(listing, "Yes: proposal 1")
    read = club.bob.runs("proposal", proposal="tea").text
    for words in (
        "by ada, open",
        "   - A rule.",
        "> It is *warm*.",
        "would **pass**",
        "Your ballot: **Yes**",
    ):
        assert words in read
    for wrong in ("2", "9" * 30, "²", "coffee"):
        assert "proposal" in club.bob.runs("proposal", proposal=wrong).text


def test_a_hidden_proposals_words_are_in_no_answer(club):
    club.table.ada.proposes(enact("50", title="Rudeness"), title="Rudeness", text="Rudeness")
    club.table.keeper.does("hide", post=club.last_post.number, reason="No")
    answers = [club.bob.runs("proposal", proposal=1), club.bob.runs("proposal"), club.bob.runs("due")]
    assert "Rudeness" not in str([answers, club.bob.types("proposal", proposal=""), club.bob.does("vote").data])


def test_what_is_due_can_be_done_from_the_list(club):
    assert club.bob.runs("due").text == "Nothing is due from you."
    club.table.ada.proposes(title="Tea")
    due = club.bob.runs("due")
    assert f"[Vote on proposal 1](<https://nomic.example.org{club.table.url('proposals/1/')}>) (Tea)" in due.text
    club.bob.presses(due, "Abstain: proposal 1")
    assert club.bob.runs("due").text == "Nothing is due from you."


def test_a_weekly_ballot_is_voted_on_one_proposal_at_a_time(discord):
    club = Club(discord, preset="mornington-week-35")
    due = club.ada.runs("due")
    club.ada.presses(club.ada.picks(due, due.options[0]), "Yes")
    assert club.ada.runs("due").options == due.options[1:]


def test_a_refusal_is_for_the_player_alone_and_links_to_its_rule(club):
    club.table.ada.proposes()
    posted, eve = club.shown("made proposal 1"), linked(club.discord, club.channel, "eve")
    told = eve.presses(posted, "Yes")
    assert (told.only_for, told.buttons) == (eve.id, ["Rule 1"])
    assert told.text == "Only members play. Join the game first. See rule 1."
    assert club.stranger.presses(posted, "Yes").buttons == ["I am new: sign up", "I have an account: link it"]
    assert posted.buttons == ["Yes", "No", "Abstain"]


def test_the_banned_and_the_shut_cannot_play(club):
    club.table.keeper.does("ban", member="ada", reason="Abuse")
    User.objects.filter(username="bob").update(is_active=False)
    before = club.last_post
    assert "You are banned" in club.ada.runs("say", text="Hello").text
    assert "is shut" in club.bob.runs("say", text="Hello").text
    assert club.last_post == before


def test_a_secret_ballot_is_shown_only_to_its_voter(discord):
    club = Club(discord, {"proposals.secret_ballots": True})
    club.table.ada.proposes()
    told = club.bob.presses(club.shown("made proposal 1"), "Abstain")
    assert (told.only_for, "Your ballot is **Abstain**" in told.text) == (club.bob.id, True)
    assert "Your ballot: **Abstain**" in club.bob.runs("proposal", proposal=1).text
    assert club.shown("**bob** (via Discord) cast a secret ballot")
    others = [club.channel.text, *(each.runs("proposal", proposal=1).text for each in (club.ada, club.keeper))]
    assert "1 cast so far" in others[1]
    assert "abstain" not in "".join(others).lower()


def test_a_hand_is_shown_only_to_its_owner(discord):
    club = Club(discord, MARKET)
    drawn = club.ada.presses(club.ada.does("draw a card"), "Draw a card")
    own = [drawn, *(club.ada.runs("state", **asked) for asked in ({}, {"of": "ada"}, {"of": "card"}))]
    assert {(each.only_for, "Rank: 7,777" in each.text or "Rank: 7777" in each.text) for each in own} == {
        (club.ada.id, True)
    }
    assert len(club.ada.does("discard a card").options("Card")) == 1

    work()
    seen = [club.channel.text]
    for person in (club.bob, club.keeper, club.stranger):
        seen += [person.runs("state", **asked).text for asked in ({}, {"of": "ada"}, {"of": "card"})]
        assert person.types("do", action="perform:discard", with_="") == {}
    assert "777" not in "".join(seen)
    assert "1 face down" in seen[2]


def test_the_state_has_the_readers_own_first_and_the_leader_at_the_top(discord):
    club = Club(discord, MARKET)
    club.table.ada.does("perform", name="plant")
    lines = club.ada.runs("state").text.splitlines()
    assert lines[0].startswith("**ada** · ")
    assert [line.split()[1] for line in lines[-2:]] == ["bob", "ada"]
    assert "No one member or kind" in club.ada.runs("state", of="dragons").text


def test_the_state_of_a_game_with_no_values_is_only_its_members(club):
    assert club.ada.runs("state").text.splitlines() == ["**Members**", "- ada", "- bob"]


def test_an_endorsement_asks_whom(discord):
    club = Club(discord, {"proposals.endorsements": True})
    club.table.ada.proposes()
    form = club.bob.presses(club.shown("made proposal 1"), "Endorse a member")
    assert "endorsed ada on proposal 1" in form.submit(whom_you_endorse="ada").text


def test_a_secret_vote_in_a_poll_is_told_back_to_its_voter_alone(club):
    club.table.ada.does(
        "open-poll", title="Tea?", options=["Green", "Black"], closes_at=day(1).isoformat(), secret=True
    )
    form = club.bob.does("vote in a poll")
    assert "Sealed until the close: Option 2." in form.submit(poll=form.options("Poll")[0], option="black").text
    assert "Option 2" not in club.shown("cast a secret vote").text


def test_no_answer_takes_more_queries_in_a_busier_game(discord):
    club = Club(discord, MARKET)

    def grow(names):
        club.table.join(*names)
        for name in names:
            for action in ("plant", "draw"):
                club.table[name].does("perform", name=action)
            club.table[name].proposes(enact())
            club.table[name].does("vote", proposal=1, choice="yes")

    def counts():
        found = []
        for name, options in (*((each, {}) for each in ("due", "state", "proposal")), ("state", {"of": "crop"})):
            with CaptureQueriesContext(connection) as queries:
                club.ada.runs(name, **options)
                found.append(len(queries))
        return found

    grow(["cy"])
    before = counts()
    grow(["dee", "eve", "judy"])
    assert counts() == before
    assert min(before) > 2
