"""`/do` and `/say`: forms that are made from the actions' own declarations."""

import pytest
from django.core.management import call_command

from games.discord.forms import offers
from games.discord.forms.drafts import Draft
from games.discord.forms.layout import Layout
from games.discord.forms.modals import modal_for
from games.engine.actions import seats
from games.engine.actions.definitions import ACTIONS
from games.engine.models import Game
from tests.discord.club import MARKET, Club, linked
from tests.discord.stand_in import rules
from tests.discord.stand_in.people import Form
from tests.discord.stand_in.server import CAN_POST, MANAGE_CHANNELS
from tests.table import Table, day


def test_what_is_suggested_is_what_the_member_may_do_now(discord):
    club = Club(discord, MARKET)
    assert list(club.ada.types("do", action=""))[:2] == ["Plant", "Draw a card"]
    assert "ban" in club.keeper.types("do", action="ban").values()
    assert "ban" not in club.ada.types("do", action="ban").values()
    assert "Only a keeper" in club.ada.runs("do", action="ban").text
    for _ in range(2):
        club.table.ada.does("perform", name="plant")
    assert club.ada.types("do", action="plant") == {}
    assert "Offer a crop" in club.ada.types("do", action="offer")
    assert "Seed costs 4 coins." in club.ada.runs("do", action="Plant").text
    assert "No one action is called" in club.ada.runs("do", action="fly away").text


def test_an_action_with_no_inputs_is_described_and_confirmed_and_can_have_a_comment(club):
    asked = club.ada.does("resign")
    assert (asked.only_for, asked.buttons[1:]) == (club.ada.id, ["Add a comment", "Discard"])
    assert club.table.status("ada") == "active"
    assert club.ada.presses(asked, "Add a comment").submit(comment="Farewell") is asked
    assert (club.table.status("ada"), club.last_post.text, club.last_post.via) == ("left", "Farewell", "Discord")


def test_a_refused_form_keeps_what_was_typed_and_marks_what_was_wrong(club):
    refused = club.ada.does("roll").submit(dice="a bucketful", what_it_decides="For the last biscuit")
    assert "⚠️ Dice: " in refused.text
    again = club.ada.presses(refused, "Fill it in")
    assert again.inputs["What it decides"]["component"]["value"] == "For the last biscuit"
    assert "rolled" in again.submit(dice="2d6").text
    assert club.last_post.text == "For the last biscuit"


def test_a_form_whose_draft_is_gone_hands_its_words_back(club, time_machine):
    form = club.ada.runs("say")
    time_machine.move_to(day(1.1), tick=False)
    told = form.submit(your_post="A day's thought")
    assert "over a day old" in told.text
    assert told.text.endswith("A day's thought")


def test_a_draft_is_its_writers_alone(club):
    form = club.ada.runs("say")
    form.person = club.bob
    assert "Begin again" in form.submit(your_post="As Ada").text
    assert club.last_post.action == "join"


def test_a_time_is_in_the_players_own_zone(club):
    type(club.table.owner).objects.filter(username="ada").update(time_zone="Asia/Tokyo")
    form = club.ada.does("open a poll")
    assert "In Asia/Tokyo time." in form.inputs["It closes at"]["description"]
    told = form.submit(the_question="Tea?", options="Green\nBlack", it_closes_at="2031-03-05 09:00")
    assert "poll 1" in told.text
    assert club.table.read("polls/1/")["closes_at"] == "2031-03-05T00:00:00Z"


def test_a_scripts_choices_arrive_whole_however_long_and_however_many_are_picked(discord):
    mottoes = ["a" * 150, "b" * 150, "c"]
    script = f'@action("Adopt mottoes")\ndef adopt(me, mottoes: some_of({mottoes})):\n    say("Adopted.")'
    club = Club(discord, {"script.mottoes": script})
    form = club.bob.does("adopt")
    form.submit(mottoes=form.options("Mottoes")[1:])
    assert club.table.game.posts.get(action="perform").input["inputs"] == {"mottoes": mottoes[1:]}


def test_more_choices_than_a_menu_holds_are_typed_or_searched_for(discord):
    club = Club(discord, {"tracker.coins": {"start": 10, "transferable": True}})
    club.table.join(*(f"player{number}" for number in range(30)))
    form = club.ada.runs("do", action="transfer")
    assert "Too many for a menu" in form.inputs["To"]["description"]
    form.submit(what=form.options("What")[0], to="PLAYER29", amount=1)
    [pick] = club.ada.types("do", action="transfer", with_="player28").values()
    club.ada.runs("do", action="transfer", with_=pick, and_="coins").submit(amount=2)
    scores = club.table.read("scores/")
    assert [scores[name]["coins"] for name in ("ada", "player28", "player29")] == [7, 12, 11]


def test_a_list_of_changes_is_built_part_by_part_with_a_rules_settings(club):
    ada = club.ada
    draft = ada.does("propose").submit(title="Coins")
    assert "None that the clerk would make" in draft.text
    kinds = ada.picks(draft, "Add to Changes")
    kinds.submit(kind=next(label for label in kinds.options("Kind") if "nact" in label))
    ada.presses(draft, "Fill it in").submit({"The rule's title": "Coins", "Text": "Everyone has coins."})
    settings = next(label for label in draft.options if "Settings" in label)
    ada.picks(draft, settings).submit(settings="coins, please")
    assert "Settings: Write these as JSON" in draft.text
    ada.presses(draft, "Fill it in").submit(settings='{"tracker.coins": {"start": 3}}')
    assert "   - Everyone has coins." in draft.text
    ada.presses(draft, "Propose")
    [change] = club.last_post.input["changes"]
    assert (change["title"], float(change["settings"]["tracker.coins"]["start"])) == ("Coins", 3)


def test_an_entry_is_removed_by_emptying_its_kind(club):
    draft = club.ada.does("propose").submit(title="Less")
    kinds = club.ada.picks(draft, "Add to Changes")
    kinds.submit(kind=next(label for label in kinds.options("Kind") if "epeal" in label))
    club.ada.picks(draft, "Changes 1: Kind").submit(kind=[])
    club.ada.presses(draft, "Propose")
    assert club.table.proposal(1)["changes"] == []


def test_a_form_from_before_the_game_moved_on_is_refused_once(discord):
    club = Club(discord, {"tracker.coins": {"open": True}})
    form = club.ada.runs("do", action="update")
    club.table.bob.does("update", tracker="coins", member="ada", value=5, reason="Found")
    draft = form.submit(which_value=form.options("Which value")[0], member="ada", new_value=7, why="Earned")
    assert "Nothing was done" in draft.text
    club.ada.presses(draft, ACTIONS["update"].title)
    assert club.table.read("scores/")["ada"]["coins"] == 7


def test_talk_that_reads_as_a_move_which_cannot_be_made_can_go_as_plain_talk(discord):
    club = Club(discord, {"game.start_delay": "0"}, preset="aptomic")
    refused = club.ada.runs("say", text="**ZZZZZZZ** h8")
    assert "Nothing has been sent" in refused.text
    club.ada.presses(refused, "Post it as plain talk")
    assert club.last_post.text == "**ZZZZZZZ** h8"


def test_every_part_of_every_actions_form_fits_discord(table):
    """The stories above see only a few of them. Every required input must be there, or the action is out of reach."""
    seat = seats.seat_of(table.game, table.owner)
    for action in ACTIONS.values():
        layout = Layout(seat, action, offers.first_values(action.name), [])
        for part in layout.parts:
            modal = modal_for(Draft("9" * 20, 1, 1, action.name, 1, {}), action, part)
            rules.check_modal(modal.response(in_place=False)["data"])
            rules.check_message(modal.if_late.body(), rules.SUPPRESS_EMBEDS)
        asked = {each.control.name.partition(".")[0] for each in layout.inputs}
        assert {name for name, field in action.fields.items() if field.required} <= asked, action.name


@pytest.mark.slow
def test_in_the_example_games_do_reaches_whatever_the_api_offers_and_every_command_answers(discord):
    call_command("demo", verbosity=0)
    people = {}
    for game in Game.objects.all():
        channel = discord.channel(game.slug)
        keeper = game.members.filter(keeper=True, user__isnull=False).first()
        player = game.members.current().filter(keeper=False, user__isnull=False).first()
        for member in filter(None, (keeper, player)):
            name = member.user.username
            person = people[name] = people.get(name) or linked(discord, channel, name, CAN_POST | MANAGE_CHANNELS)
            person.channel = channel
            if member is keeper:
                question = person.runs("tie", game=game.slug)
                person.presses(question, question.buttons[0])
            for command in ("due", "state", "rule", "proposal"):
                assert person.runs(command).only_for == person.id
            for number in list(person.types("proposal", proposal="").values())[:5]:
                assert f"Proposal {number}." in person.runs("proposal", proposal=number).text
            api = Table.of(game.slug, name)[name].api
            for offer in api.get(f"/api/v1/games/{game.slug}/actions/").json()["results"]:
                opened = person.runs("do", action=person_key(person, offer))
                if not isinstance(opened, Form) and opened.text.endswith("do you want to edit?"):
                    opened = person.picks(opened, opened.options[0])
                assert isinstance(opened, Form) or "Discard" in opened.buttons, (offer["title"], opened.text)


def person_key(person, offer):
    """The suggestion that they get for typing its title."""
    wanted = f"perform:{offer['inputs'][0]['choices'][0]}" if offer["name"] == "perform" else offer["name"]
    assert wanted in person.types("do", action=offer["title"]).values(), offer["title"]
    return wanted
