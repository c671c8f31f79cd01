"""A secret thing is seen by its owner, and by nobody else in any way."""

import json
import re

import pytest

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from tests.hiding.readers import download, every_page, every_route, hide, sent_to_discord
from tests.lengths import length
from tests.secrets.cards import FACES, SCRIPT, SETTINGS, Cards

MARKS = (*FACES, "Vortex")


def marks_in(texts):
    return {mark: where for where, text in texts.items() for mark in MARKS if mark in text}


@pytest.mark.slow
@pytest.mark.soak
def test_marked_cards_are_on_no_page_or_route_but_their_owners(db, mailoutbox):
    cards = Cards(practice=False).hide_secrets_everywhere()
    cards.keeper.does("make-thing", kind="card", fields={"name": "Vortex"}, reason="One was missing")
    for who in length(["keeper", "ada"], ["keeper", "ada", "cy", "stranger"]):
        texts = every_page(cards, who) | every_route(cards, who)
        for mark in MARKS:
            texts[f"a search for {mark}"] = json.dumps(cards[who].reads(f"search/?q={mark}")["results"])
        assert marks_in(texts).keys() == ({cards.face("ada")} if who == "ada" else set()), marks_in(texts)
    mail = "".join(each.body for each in mailoutbox)
    assert not marks_in({"download": download(cards).decode(), "Discord": sent_to_discord(cards), "mail": mail})


def all_that_a_bystander_reads(cards):
    """Less the digests and hashes, which are salted, and so differ in any two games."""
    routes = ("posts/", "draws/", "things/", "kinds/", "scores/", "ledger/", "deadlines/", "motions/1/", "actions/")
    read = [cards.keeper.reads(route) for route in routes]
    text = json.dumps([read, json.loads(download(cards))], sort_keys=True, indent=1)
    return re.sub("[0-9a-f]{32,64}", "", text).replace(cards.slug, "").splitlines()


@pytest.mark.slow
def test_games_that_differ_only_in_their_secrets_look_the_same(db):
    games = [Cards().hide_secrets_everywhere(), Cards(("A", "Bb", "Ccc", "Dddd", "E")).hide_secrets_everywhere()]
    # Whichever cards were drawn, one game burns a card that a value refers to, and the other does not.
    for cards, place in zip(games, (0, 1), strict=True):
        wielded = cards.card("ada")
        cards.press("ada", "draw")
        hand = sorted((each["number"] for each in cards.hand("ada")), key=lambda number: number != wielded)
        cards.press("ada", "burn", card=hand[place])
        cards.ada.does("give-thing", thing=cards.card("ada"), to="bob")
    assert all_that_a_bystander_reads(games[0]) == all_that_a_bystander_reads(games[1])


def test_anothers_card_is_like_one_that_does_not_exist(cards):
    number = cards.card("ada")
    for who in ("bob", "keeper"):
        for path in (
            f"things/{number}/",
            f"things/{number}/history/",
            f"things/{number}/?as_of={cards.game.last_post}",
        ):
            assert cards[who].api.get(f"/api/v1/games/{cards.slug}/{path}").status_code == 404
        assert cards[who].client.get(cards.url(f"things/{number}/")).status_code == 404

    def answers(thing):
        found = [cards.bob.errs("perform", name=name, inputs={"card": thing}) for name in ("play", "wield", "burn")]
        found.append(cards.bob.errs("give-thing", thing=thing, to="nobody at all"))
        found.append(cards.keeper.errs("destroy-thing", thing=thing, reason="Why not"))
        found.append(cards.keeper.errs("update", tracker="weapon", member="bob", value=thing, reason="Why not"))
        return json.dumps(found).replace(str(thing), "N")

    assert answers(number) == answers(99)
    assert cards.bob.sees("house/wield/").count("(thing ") == 1


def test_a_value_that_refers_to_one_is_read_only_by_its_owner(cards):
    number = cards.card("ada")
    cards.press("ada", "wield", card=number)
    assert "ada wields a Card." in cards.said()
    for who, expected in (("ada", number), ("bob", None)):
        assert cards[who].reads("scores/")["ada"]["weapon"] == expected
        assert cards[who].reads("things/?kind=altar")["results"][0]["fields"] == {"offering": expected}
    cards.press("ada", "play", card=number)
    assert cards.bob.reads("scores/")["ada"]["weapon"] == number


def test_a_post_tells_only_of_kinds_counts_and_holders(cards):
    assert cards.said().splitlines()[1:] == ["What was drawn is sealed.", "1 secret Card dealt to bob."]
    cards.bob.does("give-thing", thing=cards.card("bob"), to="ada")
    assert cards.said() == "gave a secret Card to ada"
    assert cards.read(f"posts/{cards.game.last_post}/")["input"] == {"to": "ada"}
    assert {"name": "card", "title": "Card", "held": {"ada": 2}, "unowned": 3} in cards.read("kinds/")["results"]


def test_a_new_owner_is_not_told_where_it_has_been_and_the_old_one_loses_sight_of_it(cards):
    number, before = cards.card("bob"), cards.game.last_post
    cards.bob.does("give-thing", thing=number, to="cy")
    assert [each["owner"] for each in cards.cy.reads(f"things/{number}/history/")["results"]] == ["cy"]
    assert "Came to cy" in cards.cy.sees(f"things/{number}/")
    assert cards.hand("bob") == []
    assert cards.cy.reads(f"things/?as_of={before}")["results"] == []
    assert cards.bob.reads(f"things/{number}/?as_of={before}")["owner"] == "bob"


def test_no_refusal_or_fault_gives_a_number_away(cards):
    assert cards.ada.is_refused("perform", name="peek").detail.startswith(
        "This would change your coins in a way that its rule does not allow."
    )
    fault = cards.ada.is_refused("perform", name="slip")
    assert fault.code == "script_fault"
    assert re.findall(r"\d+", fault.detail.partition(". ")[2].partition("See rule")[0]) == ["0"]


def test_nothing_is_previewed_tried_or_rehearsed(cards):
    cards.hide_secrets_everywhere()
    assert "cannot be shown beforehand" in cards.ada.sees("house/peek/")
    assert "cannot be shown beforehand" in cards.cy.reads("motions/1/")["if_carried"][0]

    spy = "def spy():\n    say(f'{[card.name for card in Card.all()]} {member(\"ada\").weapon}')"
    opened = SETTINGS["kind.card"] | {"secret": False}
    for settings in ({"script.spy": spy}, {"script.spy": spy, "kind.card": opened}):
        changes = [{"kind": "amend", "rule": "1", "settings": settings}]
        data = {"function": "spy", "member": "ada", "changes": changes}
        tried = cards.bob.api.post(f"/api/v1/games/{cards.slug}/scripts/try/", data, format="json").json()
        assert tried["changes"][-1] == 'The clerk says: "none"'

    teller = '@when("member said")\ndef tell(member, text):\n    say(Card.first().name)'
    cards.amend({"script.cards": SCRIPT + teller})
    posts = door.rehearse(cards.row, cards.bob.caller, ACTIONS["say"], {"text": "Hello"})
    assert [post.text for post in posts] == ["Hello"]


def test_a_timer_and_a_motion_work_on_what_they_were_given(cards):
    offered = cards.face("bob")
    cards.hide_secrets_everywhere()
    cards.cy.does("answer", motion=1, choice="yes")
    assert cards.face("cy") == offered
    cards.wait(days=1)
    assert cards.face("ada") == "Vortex"
    assert not marks_in({"thread": cards.keeper.sees(), "download": download(cards).decode()})


def test_what_a_script_makes_public_is_public_even_in_a_download_and_can_be_hidden(cards):
    face, number = cards.face("ada"), cards.card("ada")
    cards.press("ada", "boast", card=number)
    cards.press("ada", "play", card=number)
    assert f"ada's Card (thing {number}) is revealed: rank {len(face)}." in cards.said()
    assert face in cards.said()
    assert cards.bob.reads("scores/")["ada"]["motto"] == face
    assert marks_in({"download": download(cards).decode()}).keys() == {face}
    hide(cards, cards.game.posts.get(sealed_input__inputs__name=face).number)
    texts = {route: json.dumps(cards.read(route)) for route in ("scores/", "things/", "posts/")}
    assert not marks_in(texts | {"download": download(cards).decode()})


def test_a_keeper_sees_only_by_revealing_in_public(cards):
    face = cards.face("ada")
    cards.keeper.does("reveal-things", kind="card", owner="ada", reason="Ada has left us")
    assert cards.game.posts.get(action="reveal-things").badge == "correction"
    assert [each["fields"]["name"] for each in cards.cy.reads("things/")["results"]] == [face]
    assert cards.keeper.is_refused("reveal-things", kind="card", owner="ada", reason="Again").code == "no_change"
    assert "no secret kind" in cards.keeper.errs("reveal-things", kind="hat", reason="Why not")["kind"]
    cards.keeper.does("reveal-things", kind="card", reason="The game is over")
    assert len(cards.cy.reads("things/")["results"]) == len(FACES)


def test_a_keepers_own_secret_thing_cannot_be_changed_by_hand(cards):
    cards.keeper.does("join")
    number = cards.keeper.does("make-thing", kind="card", owner="keeper", fields={"name": "Vortex"}, reason="Mine")[
        "number"
    ]
    made = cards.game.last_post
    assert cards.face("keeper") == "Vortex"
    assert "Vortex" not in json.dumps(cards.bob.reads("posts/"))
    assert cards.keeper.is_refused("edit-thing", thing=number, fields={"rank": 9}, reason="Better").code == "secret"
    assert cards.keeper.is_refused("undo", post=made, reason="No").code == "secret"


def test_secrecy_follows_the_rules_and_outlasts_a_repeal(cards):
    card = SETTINGS["kind.card"]
    played = cards.card("ada")
    cards.press("ada", "play", card=played)

    def seen():
        return [each["number"] for each in cards.cy.reads("things/?kind=card")["results"]]

    cards.amend({"kind.card": None})
    assert seen() == [played]
    assert "reveal-things" in cards.keeper.offers
    cards.amend({"kind.card": card | {"secret": False}})
    assert seen() == [1, 2, 3, 4, 5]
    assert marks_in({"download": download(cards).decode()}).keys() == set(FACES)
    cards.amend({"kind.card": card})
    assert seen() == [played]


def test_a_secret_kind_cannot_be_open(cards):
    change = {"kind": "amend", "rule": "1", "settings": {"kind.card": {"secret": True, "open": True}}}
    [message] = cards.ada.errs("propose", title="Open", text="Why not?", changes=[change]).values()
    assert "cannot be kept by hand" in message
