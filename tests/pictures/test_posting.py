import base64
import io
import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.archive.exports import exporter, verification
from games.archive.exports.verification import InvalidExport
from games.engine import limits
from games.pictures import tasks
from games.pictures.models import PictureFile
from games.presets.imports import import_for_accounts
from games.webhooks.discord_text import with_whole_links
from nomicsite.accounts.deletion import delete_account
from tests.changes import enact
from tests.pictures.photos import flag, opened, saved, send, upload
from tests.table import Table

GREEN = saved(flag(left=(0, 200, 0)))


@pytest.fixture
def club(db):
    return Table("blank", practice=False).join("ada", "bob")


def shows(table, name, client=None):
    """Whether each of its addresses gives the picture to that reader, or else to someone signed out."""
    client = client or Client()
    found = {client.get(table.url(f"pictures/{size}{name}.webp")).status_code for size in ("", "small/")}
    assert found in ({200}, {404})
    return found == {200}


def posted(player, file=None):
    """Gives the picture's name and its post's number."""
    name, markdown = upload(player, file)
    player.does("say", text=f"Look: {markdown}")
    return name, player.table.game.last_post


@pytest.mark.slow
def test_a_picture_is_its_senders_alone_until_it_is_posted(club):
    name, markdown = upload(club.ada)
    assert [shows(club, name, each.client) for each in (club.ada, club.bob, club.keeper)] == [True, False, False]
    assert "not in the game" in club.bob.errs("say", text=markdown)["text"]
    club.ada.does("say", text=markdown)
    assert shows(club, name)
    assert f'src="{club.url(f"pictures/small/{name}.webp")}" width="60" height="40"' in club.bob.sees()
    assert club.read(f"posts/{club.game.last_post}/")["input"]["pictures"] == [name]
    fetched = Client().get(f"/api/v1{club.url()}pictures/{name}.webp", headers={"Accept": "image/webp"})
    assert (fetched["Content-Type"], opened(fetched.content).size) == ("image/webp", (60, 40))


def test_feeds_and_discord_get_a_pictures_whole_address(club):
    name, _ = posted(club.ada)
    feed = Client().get(club.url("feed.atom")).text
    assert f'src="http://testserver{club.url()}pictures/small/{name}.webp"' in feed
    assert "ada: Look: [picture]" in feed
    linked = with_whole_links(f"![a](picture:{name})", f"https://example.org{club.url()}")
    assert linked == f"![a](https://example.org{club.url('pictures/')}{name}.webp)"


def test_the_api_takes_a_form_too_and_names_what_is_wrong(club):
    address = f"/api/v1{club.url()}pictures/"
    assert club.ada.api.post(address, {"file": io.BytesIO(saved())}, format="multipart").json()["width"] == 60
    assert "field called file" in club.ada.api.post(address, {"other": "x"}, format="multipart").text
    assert "SVG" in send(club.ada, b"<svg/>").json()["errors"]["file"][0]
    assert "25,000,000 bytes" in send(club.ada, bytes(limits.PICTURE_BYTES + 1)).text
    assert club.ada.api.post(address, b"x", content_type="image/png", CONTENT_LENGTH="30000001").status_code == 413


def test_a_picture_is_hidden_and_shown_with_its_post(club):
    name, number = posted(club.ada)
    club.keeper.does("hide", post=number, reason="Rude.")
    assert not any(shows(club, name, each.client) for each in (club.ada, club.keeper))
    assert "not in the game" in club.ada.errs("say", text=f"![](picture:{name})")["text"]
    club.keeper.does("unhide", post=number, reason="It was a flag.")
    assert shows(club, name)


def test_a_keeper_is_told_where_else_a_hidden_picture_shows(club):
    name, number = posted(club.ada)
    club.bob.does("say", text=f"> ![](picture:{name})")
    club.keeper.does("hide", post=number, reason="Rude.")
    assert f"still shown by post {number + 1}." in club.said()
    club.keeper.does("hide", post=number + 1, reason="Rude.")
    assert not shows(club, name)


def test_a_private_games_pictures_are_for_its_readers_and_no_other_game_can_borrow_them(club):
    name, _ = posted(club.ada)
    club.keeper.does("describe-game", visibility="private")
    assert [shows(club, name, each) for each in (club.bob.client, club.stranger.client, None)] == [True, False, False]
    assert club.stranger.api.get(f"/api/v1{club.url()}pictures/{name}.webp").status_code == 404
    other = Table("blank", practice=False)
    assert "text" in other.ada.errs("say", text=f"![](picture:{name})")
    assert not shows(other, name, club.ada.client)


@pytest.mark.slow
def test_a_sealed_picture_waits_for_its_box_and_cannot_be_guessed(db):
    table = Table("blank").join("ada", "bob")
    table.ada.does("open-box", title="Draw a bird", closes_at=(table.game.now() + timedelta(days=1)).isoformat())
    name, markdown = upload(table.ada)
    table.ada.does("seal", box=1, text=markdown)
    assert not shows(table, name, table.keeper.client)
    assert name not in json.dumps(table.read("export/"))
    assert "text" in table.bob.errs("say", text=markdown)
    table.wait(days=1)
    assert shows(table, name)


@pytest.mark.slow
def test_rules_and_pages_show_pictures_and_a_lost_one_can_be_amended_away(db):
    table = Table("aptomic").join("ada")
    name, markdown = upload(table.ada)
    proposal = table.ada.proposes(enact(text=f"This is the map. {markdown} Stay on it.", number="90"))
    proposed_in = table.game.last_post
    image = f'<a class="picture" href="{table.url(f"pictures/{name}.webp")}"'
    assert image in table.ada.sees(f"proposals/{proposal}/")
    table.carry(proposal)
    assert all(image in table.ada.sees(page) for page in ("rules/", "rules/90/"))
    table.keeper.does("hide", post=proposed_in, reason="Rude.")
    assert not shows(table, name)
    table.ada.proposes(
        {"kind": "amend", "rule": "90", "edits": [{"op": "replace", "old": markdown, "new": "It is lost."}]}
    )
    assert "<del><a" in table.ada.sees(f"proposals/{proposal + 1}/")
    assert not shows(table, name)
    other, markdown = upload(table.ada, GREEN)
    table.ada.does("write-page", title="Map", text=markdown)
    assert other in table.ada.sees("pages/1/")
    assert shows(table, other)


def test_without_scripts_a_picture_goes_with_its_form_and_a_bad_one_loses_nothing(club):
    def file(name, content):
        made = io.BytesIO(content)
        made.name = name
        return made

    client, before = club.ada.client, club.game.last_post
    files = [file("flag.png", saved()), file("logo.svg", b"<svg/>")]
    refused = client.post(club.url(), {"text": "Our flag.", "picture-for.text": files})
    assert (refused.status_code, club.game.last_post) == (400, before)
    assert "Our flag.\n\n![Picture](picture:" in refused.text
    assert "logo.svg was not added. This is not a JPEG" in refused.text
    assert client.post(club.url(), {"text": "Ours.", "picture-for.text": file("a.png", saved())}).status_code == 302
    assert "<img " in club.game.posts.latest("number").html


def test_an_account_has_only_so_much_room(club, monkeypatch):
    name, _ = posted(club.ada)
    monkeypatch.setattr(limits, "ACCOUNT_PICTURE_BYTES", len(PictureFile.objects.get().whole))
    assert upload(club.ada)[0] == name
    assert send(club.ada, GREEN).json()["code"] == "too_many_pictures"
    assert PictureFile.objects.count() == 1
    assert send(club.bob).status_code == 201


def test_what_is_never_posted_is_erased_and_what_is_posted_outlasts_its_account(club, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    kept, _ = posted(club.ada)
    upload(club.ada, saved(flag((10, 10))))
    waiting, markdown = upload(club.bob, GREEN)
    delete_account(club.ada.caller.user)
    time_machine.shift(limits.UNPOSTED_PICTURE_KEPT - timedelta(seconds=1))
    tasks.sweep()
    assert set(PictureFile.objects.values_list("name", flat=True)) == {kept, waiting}
    time_machine.shift(1)
    assert "waited over 30 days" in club.bob.errs("say", text=markdown)["text"]
    tasks.sweep()
    assert [each.name for each in PictureFile.objects.all()] == [kept]
    assert shows(club, kept)


@pytest.fixture
def one_shown_and_one_hidden(club):
    shown, _ = posted(club.ada)
    hidden, number = posted(club.bob, GREEN)
    club.keeper.does("hide", post=number, reason="Rude.")
    return shown, hidden, number


@pytest.mark.slow
def test_a_practice_copy_has_the_pictures_on_show_and_takes_no_more_room(club, one_shown_and_one_hidden):
    shown, hidden, _ = one_shown_and_one_hidden
    copy = Table.of(club.keeper.api.post(f"/api/v1{club.url()}copies/", {}, format="json").json()["slug"])
    assert (shows(copy, shown), shows(copy, hidden), PictureFile.objects.count()) == (True, False, 2)
    assert f'src="{copy.url("pictures/")}' in copy.keeper.sees()
    whole = exporter.export(copy.game, secrets=True)
    verification.verify(whole)
    assert hidden not in json.dumps(whole)


@pytest.mark.slow
def test_pictures_move_to_another_site_with_their_game(club, one_shown_and_one_hidden):
    shown, hidden, number = one_shown_and_one_hidden
    download, whole = club.read("export/"), exporter.export(club.game, secrets=True)
    assert hidden not in json.dumps(download)
    PictureFile.objects.all().delete()
    moved = Table.of(club.cy.api.post("/api/v1/imports/", download, format="json").json()["slug"])
    assert (shows(moved, shown), shows(moved, hidden)) == (True, False)
    restored = Table.of(import_for_accounts(whole, "restored").slug)
    assert not shows(restored, hidden)
    restored.keeper.does("unhide", post=number, reason="It was a flag.")
    assert shows(restored, hidden)


@pytest.mark.parametrize(
    ("doctor", "fault"),
    [
        (lambda rows: rows[0].update(file=base64.b64encode(saved(kind="WEBP")).decode()), "post 4 has been altered"),
        (lambda rows: rows.clear(), "post 4 is missing"),
        (lambda rows: rows.append(rows[0] | {"name": "another"}), "no post shows the picture another"),
    ],
)
def test_verify_finds_a_picture_that_was_swapped_dropped_or_slipped_in(club, doctor, fault):
    posted(club.ada)
    export = club.read("export/")
    doctor(export["sections"]["pictures"]["pictures"])
    export["checksum"] = verification.checksum(export)
    with pytest.raises(InvalidExport, match=fault):
        verification.verify(export)


def test_a_large_download_is_sent_from_a_file_and_is_the_same(club, monkeypatch):
    posted(club.ada)
    held = Client().get(club.url("export/"))
    monkeypatch.setattr("games.archive.exports.views.SHORT_CHARACTERS", 100)
    streamed = Client().get(club.url("export/"))
    assert (streamed.streaming, streamed.getvalue()) == (True, held.content)
    assert streamed["Content-Disposition"] == held["Content-Disposition"]


def test_an_edit_can_add_a_picture_which_is_hidden_with_the_post(club):
    club.ada.does("say", text="Look.")
    number = club.game.last_post
    name, markdown = upload(club.ada)
    club.ada.does("edit-post", post=number, text=markdown)
    assert shows(club, name)
    club.keeper.does("hide", post=number, reason="Rude.")
    assert not shows(club, name)


def test_a_picture_in_a_comment_on_a_secret_ballot_is_public(db):
    table = Table("blank", {"proposals.secret_ballots": True}).join("ada", "bob", "cy")
    name, markdown = upload(table.bob)
    table.bob.does("vote", proposal=table.ada.proposes(), choice="no", comment=markdown)
    assert shows(table, name)
    verification.verify(table.read("export/"))
