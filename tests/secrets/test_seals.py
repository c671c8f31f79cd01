"""What is sealed is still covered by the hashes, and can be checked once it is opened."""

import hashlib
import json
from datetime import UTC, datetime, timedelta

import pytest

from games.archive.exports.exporter import as_file, export
from games.archive.exports.verification import InvalidExport, checksum, verify
from games.presets.practice_copies import copy_for_practice
from tests.hiding.readers import download, hide, imported
from tests.secrets.cards import FACES, Cards
from tests.table import Table


def sha(value):
    return hashlib.sha256(
        json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    ).hexdigest()


def check_as_the_manual_says(table):
    """With the API's output and the standard library alone. Gives how many seals and sealed draws were open."""
    draws, previous, opened = table.read("draws/")["results"], "", 0
    for post in table.read("posts/")["results"]:
        sealed = post["seal"]["input"] if post["seal"] else {}
        given = {name: value for name, value in post["input"].items() if name not in sealed}
        assert post["digest"] == sha({"salt": post["salt"], "text": post["text"], "input": given})
        if post["seal"]:
            opened += 1
            salt = post["salt"] + post["seal"]["salt"]
            assert post["facts"]["sealed input"] == sha({"salt": salt, "text": "", "input": sealed})
        own = []
        for draw in (each for each in draws if each["post"] == post["number"]):
            whole = {name: value for name, value in draw.items() if name not in ("post", "digest")}
            own.append({name: draw[name] for name in ("number", "commitment", "digest")} if "digest" in draw else whole)
            if "digest" in draw and draw["secret"]:
                opened += 1
                assert draw["digest"] == sha(whole)
        since = datetime.fromisoformat(post["at"]) - datetime(1970, 1, 1, tzinfo=UTC)
        record = {"previous": previous, "at": since // timedelta(microseconds=1), "draws": own}
        record["version"] = 2 if "sealed input" in post["facts"] else 1
        copied = "number author via action headline notes digest result reply_to commitments facts"
        previous = sha(record | {name: post[name] for name in copied.split()})
        assert post["hash"] == previous
    return opened


def test_a_reader_can_check_the_record_before_and_after_it_is_unsealed(cards):
    assert check_as_the_manual_says(cards) == 0
    assert verify(json.loads(download(cards))).sealed_draws == 2
    cards.press("cy", "show_all")
    assert check_as_the_manual_says(cards) == len(FACES) + 2 + 2
    assert cards.read("posts/?after=4")["results"][0]["input"]["inputs"] == {"name": "Zephyr", "rank": 6}
    assert "Zephyr" in cards.keeper.sees("posts/5/record/")
    assert json.loads(download(cards)) == export(cards.game, secrets=True)
    hide(cards, 5)
    assert b"Zephyr" not in download(cards)
    found = verify(json.loads(download(cards)))
    assert (found.sealed_posts, found.sealed_draws) == (0, 0)


def test_what_a_run_makes_and_draws_after_unsealing_stays_secret(cards):
    cards.press("ada", "deal_again", name="Vortex")
    assert len(cards.bob.reads("things/")["results"]) == len(FACES)
    assert cards.face("ada") == "Vortex"
    assert [bool(draw["secret"]) for draw in cards.read("draws/")["results"]] == [True, True, True, False]
    assert b"Vortex" not in download(cards)
    for secrets in (True, False):
        verify(export(cards.game, secrets=secrets))


def test_a_trigger_can_unseal_what_its_action_sealed_and_deal_again(db):
    script = (
        '@action("Write")\ndef write(me, name: Text):\n    Card(name=name)\n'
        '@when("action used")\ndef again(member, name):\n    unseal()\n    Card(name="Vortex")'
    )
    kind = {"secret": True, "fields": [{"name": "name", "type": "text"}]}
    table = Table("blank", {"kind.card": kind, "script.it": script}).join("ada")
    table.ada.does("perform", name="write", inputs={"name": "Zephyr"})
    assert [each["title"] for each in table.read("things/")["results"]] == ["Zephyr"]
    file = json.loads(download(table))
    assert [each["number"] for each in file["sections"]["state"]["things"]] == [1]
    assert verify(file).sealed_posts == 1


def _first_sealed(sections):
    return next(post for post in sections["thread"]["posts"] if post["sealed_input"])


@pytest.mark.parametrize(
    ("alter", "message"),
    [
        (lambda s: _first_sealed(s)["sealed_input"]["sealed_words"].__setitem__(0, "Ace"), "What was sealed in post 5"),
        (lambda s: _first_sealed(s).update(seal_salt="", sealed_input={}), "the secret things of post 5"),
        (lambda s: s["state"]["things"][0]["fields"].update(rank=1), "the secret things of post 5"),
        (lambda s: s["state"]["things"].pop(), "the secret things of post 11"),
        (lambda s: s["state"]["things"][0].update(secrecy="public"), "changes to things of post 5"),
        (lambda s: s["thread"]["draws"][0]["options"].reverse(), "Draw 1 does not match its digest"),
        (lambda s: s["thread"]["draws"][0].update(secret=""), "Draw 1 is sealed"),
    ],
)
def test_an_altered_secret_is_found_out(cards, alter, message):
    file = export(cards.game, secrets=True)
    alter(file["sections"])
    with pytest.raises(InvalidExport, match=message):
        verify(file | {"checksum": checksum(file)})


def test_an_export_keeps_the_secrets_and_plays_on(db):
    cards = Cards().hide_secrets_everywhere()
    whole = as_file(cards.game, secrets=True)
    moved = imported(whole.encode())
    assert export(moved.game, secrets=True)["sections"] == json.loads(whole)["sections"]
    moved.wait(days=1)
    assert moved.ada.reads("things/?kind=card")["results"][0]["title"] == "Vortex"
    assert moved.read("things/?kind=card")["results"] == []


def test_a_download_plays_on_without_them(db):
    moved = imported(download(Cards().hide_secrets_everywhere()))
    assert "Its secret things were left behind" in moved.said()
    moved.cy.does("answer", motion=1, choice="yes")
    assert "was secret, and was left behind" in moved.said()
    moved.wait(days=1)
    moved.cy.does("perform", name="write", inputs={"name": "Ace", "rank": 1})
    moved.cy.does("perform", name="show_all")
    assert [each["title"] for each in moved.read("things/?kind=card")["results"]] == ["Ace"]
    assert verify(export(moved.game, secrets=True)).sealed_draws == 2


def test_a_practice_copy_has_only_its_makers_secrets(db):
    cards = Cards(practice=False).hide_secrets_everywhere()
    copy = Table.of(copy_for_practice(cards.game, cards.bob.caller, {}).slug, owner="bob")
    whole = as_file(copy.game, secrets=True)
    assert [mark for mark in (*FACES, "Vortex") if mark in whole] == [cards.face("bob")]
    assert verify(json.loads(whole)).sealed_draws == 2
    [card] = copy.bob.reads("things/?kind=card")["results"]
    assert card == cards.hand("bob")[0]
    assert copy.ada.reads("things/?kind=card")["results"] == []
    copy.bob.does("perform", name="play", inputs={"card": card["number"]})
    verify(export(copy.game, secrets=False))
