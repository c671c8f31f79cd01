import gzip
import io
import json
from datetime import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games.archive.exports import verification
from games.archive.exports.exporter import export
from games.engine import limits
from games.engine.models import Game
from games.engine.record import hashes
from games.engine.record.export_sections import SECTIONS
from games.engine.record.game_tables import game_tables
from games.engine.time import clock
from games.presets.imports import import_for_accounts
from nomicsite.demo import add_examples
from tests.changes import enact, replace
from tests.filling import Form
from tests.table import Table, day


def command(*words):
    call_command(*words, stdout=(out := io.StringIO()))
    return out.getvalue()


def resealed(made):
    return made | {"checksum": verification.checksum(made)}


@pytest.fixture
def played(table):
    table.judged("ada")
    table.judge(table.bob.posts("See rule 4."), "inconsistent", conflicts_with=["0.1"], reason="A *clash*.")
    table.judy.posts()
    table.vote(
        table.bob.proposes(replace("7a", "three days", "a day"), enact(settings={"tracker.gold": {"start": 2}})),
        yes=["ada"],
    )
    table.ada.does("say", text="A remark to be kept.")
    return table


@pytest.fixture
def file(played, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(command("export", played.slug))
    return path


def stored(game):
    """Every column that is no key, with links to the game made alike."""
    rows = {
        table.__name__: [
            {name: value for name, value in row.items() if name != "id" and not name.endswith("_id")}
            for row in table.objects.filter(**{path: game}).order_by("pk").values()
        ]
        for table, path in game_tables().items()
    }
    own = (
        game.settings_in_force,
        game.summaries,
        game.next_deadline_at,
        game.last_post,
        game.last_hash,
        game.draws_made,
    )
    return json.loads(json.dumps([rows, own], default=str).replace(f"/games/{game.slug}/", "/"))


@pytest.mark.slow
def test_every_example_imports_to_the_same_export_and_the_same_tables(db):
    add_examples()
    with clock.held_at(clock.now()):
        for game in list(Game.objects.all()):
            made = export(game, secrets=True)
            copy = import_for_accounts(made, "a-copy-of-" + game.slug)
            assert export(copy, secrets=True)["sections"] == made["sections"], game.slug
            assert stored(Game.objects.get(pk=copy.pk)) == stored(Game.objects.get(pk=game.pk)), game.slug


@pytest.mark.slow
def test_an_imported_game_plays_on_with_a_new_seed_and_still_verifies(played, file):
    assert played.game.seed not in file.read_text()
    command("import", file, "--slug", "again")
    copy = Table.of("again")
    for path in ("posts/", "members/", "rules/", "proposals/", "rounds/", "settings/"):
        assert json.dumps(copy.read(path)).replace("/again/", f"/{played.slug}/") == json.dumps(played.read(path))
    copy.wait(days=7)
    assert (copy.verdict("0.3"), copy.read("scores/")["ada"]) == ("valid", {"gold": 2})
    found = verification.verify(export(copy.game, secrets=True))
    assert found.seeded_in == [1, played.game.last_post + 1]
    assert found.draws > played.game.draws_made


def test_verify_gives_the_last_hash(played, file):
    assert played.game.last_hash in command("verify", file)


def test_a_taken_address_is_refused(file):
    with pytest.raises(CommandError, match="Give another with --slug"):
        command("import", file)
    with pytest.raises(CommandError, match="no game with the address 'nowhere'"):
        command("export", "nowhere")


def setting(*path, to):
    def change(made):
        for step in path[:-1]:
            made = made[step]
        made[path[-1]] = to

    return change


def thread(*path, to):
    return setting("sections", "thread", *path, to=to)


def hash_again(post, before, draws):
    at, hashed = datetime.fromisoformat(post["at"]), {name: post[name] for name in verification.HASHED}
    post["hash"] = hashes.post_hash(previous=before["hash"], at=at, draws=draws, **hashed)


def end_in_the_year_9000(made):
    *_, before, last = made["sections"]["thread"]["posts"]
    last["at"] = "9000-01-01T00:00:00Z"
    hash_again(last, before, [])


DOCTORED = [
    (end_in_the_year_9000, "at cannot be"),
    (thread("posts", -1, "text", to="Something else."), "do not match their digest"),
    (thread("posts", -1, "author", to="bob"), "does not match its hash"),
    (thread("posts", -1, "salt", to=""), "do not match their digest"),
    (thread("draws", 0, "picked", to=[1]), "does not match its hash"),
    (lambda made: made["sections"]["thread"]["posts"].pop(2), "Post 3 is missing"),
    (thread("posts", to=7), "not of the right type"),
    (lambda made: made["sections"].pop("thread"), "lacks 'thread'"),
    (setting("version", to=2), "newer Nomicsite"),
    (setting("sections", "rounds", "version", to=2), "newer Nomicsite"),
    (setting("sections", "chess", to={"version": 1}), "section chess"),
    (setting("sections", "rounds", "fantasy_rules", 0, "text", to="Better."), "FR 0.1 is not what was posted"),
    (setting("sections", "rounds", "fantasy_rules", 0, "judge", to="nobody"), 'judge cannot be "nobody"'),
    (setting("sections", "thread", "members", 0, "standing", to="splendid"), "standing cannot be"),
    (setting("sections", "rounds", "fantasy_rules", 0, "html", to="<script>"), "html is missing or does not belong"),
    (setting("sections", "rounds", "eligibility", 1, "member", to="ada"), "are the same"),
    (setting("sections", "rounds", "rounds", 0, "number", to=2**70), "number cannot be"),
    (setting("sections", "rounds", "rounds", 0, "theme", to="a\0"), "theme cannot be"),
    (setting("sections", "rulebook", "rules", 0, "text", to="I win."), "not as its history leaves it"),
    (setting("sections", "rulebook", "rules", 0, "unconfirmed", to="soon"), "unconfirmed cannot be"),
    (setting("sections", "proposals", "changes", 0, "asked", to={"kind": "win"}), "not what was proposed"),
    (setting("sections", "clock", "deadlines", 0, "kind", to="doom"), "kind cannot be"),
    (setting("sections", "clock", "dues", 0, "page", to=["nowhere"]), "leads to no page"),
    (setting("game", "clock", to="yesterday"), "clock cannot be"),
    (setting("game", "clock", to="2031-03-03T12:00:00"), "clock cannot be"),
    (thread("posts", to=[]), "has no posts"),
    (lambda made: (draws := made["sections"]["thread"]["draws"]).append(draws[0] | {"post": 999}), "to no post"),
    (setting("sections", "apto", "version", to="one"), "has no version"),
    (setting("sections", "apto", "dice", to=[]), "which this site does not know"),
    (setting("sections", "apto", "cards", to=None), "lacks its list of cards"),
]


@pytest.mark.slow
def test_a_doctored_file_is_refused_with_the_reason_and_nothing_is_stored(file, tables_stated_anew):
    sound = file.read_text()
    for change, reason in DOCTORED:
        made = json.loads(sound)
        change(made)
        file.write_text(json.dumps(resealed(made)))
        with pytest.raises(CommandError, match=reason):
            command("import", file, "--slug", "doctored")
    assert Game.objects.count() == 1


def test_an_older_section_is_upgraded(db, monkeypatch):
    made = export(Table("blank").join("ada").game, secrets=True)
    made["sections"]["apto"]["deck"] = made["sections"]["apto"].pop("cards")
    with pytest.raises(verification.InvalidExport, match="deck"):
        import_for_accounts(resealed(made), "again")

    def upgrade(section):
        return {name.replace("deck", "cards"): rows for name, rows in section.items()}

    monkeypatch.setitem(vars(SECTIONS["apto"]), "version", 2)
    monkeypatch.setitem(vars(SECTIONS["apto"]), "upgrades", {1: upgrade})
    assert import_for_accounts(resealed(made), "again").members.filter(name="ada").exists()


def test_a_draw_that_was_rigged_and_hashed_again_is_found_out(db):
    table = Table("blank").join("ada")
    table.ada.does("roll", dice="1d6", reason="For luck.")
    made = export(table.game, secrets=True)
    (*_, before, last), [draw] = made["sections"]["thread"]["posts"], made["sections"]["thread"]["draws"]
    draw["picked"] = [(draw["picked"][0] + 1) % 6]
    hash_again(last, before, [hashes.draw_record(draw)])
    with pytest.raises(verification.InvalidExport, match="does not follow from its secret"):
        verification.verify(resealed(made))


def test_a_damaged_file_is_refused_with_the_reason(file):
    sound = file.read_bytes()
    for damaged, reason in [
        (sound[:5000], "cut short"),
        (b"", "not JSON"),
        (b"\xff\x00\x01", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"version": 1.5}', "only whole numbers"),
        (gzip.compress(sound)[:10] + b"\xff" * 50, "gzip file is damaged"),
        (b'{"rules": []}', "not the download of a game"),
        (sound.replace(b'"verdict_given": "inconsistent"', b'"verdict_given": "valid"'), "checksum is wrong"),
        (gzip.compress(sound)[:-900] + b"x" * 900, "damaged|not JSON"),
    ]:
        file.write_bytes(damaged)
        with pytest.raises(CommandError, match=reason):
            command("verify", file)


def test_a_file_saved_another_way_is_still_sound(file):
    text = file.read_text()
    for saved in (text.encode("utf-16"), text.replace("\n", "\r\n").encode("utf-8-sig"), gzip.compress(text.encode())):
        file.write_bytes(saved)
        assert command("verify", file).startswith("Sound")


@pytest.mark.slow
def test_a_readers_download_has_no_secrets_and_still_verifies_and_imports(db, tmp_path):
    table = Table("blank", {"proposals.secret_ballots": True}).join("ada", "bob")
    table.vote(table.ada.proposes(), abstain=["bob"])
    table.ada.proposes(enact(text="Poppycock"), title="Poppycock")
    table.keeper.does("hide", post=table.game.last_post, reason="Rude.")
    box = table.ada.does("open-box", title="Bids", closes_at=day(1).isoformat())["number"]
    table.bob.does("seal", box=box, text="Nine florins")
    whole = command("export", table.slug)
    download = table.ada.client.get(table.url("export/")).content.decode()
    assert download == table.ada.api.get(f"/api/v1/games/{table.slug}/export/").content.decode()
    for secret in ("abstain", "Poppycock", "florins"):
        assert secret in whole
        assert secret not in download
    (tmp_path / "download.json").write_text(download)
    assert "as hidden or sealed: 3 posts" in command("verify", tmp_path / "download.json")
    copy = Table.of(import_for_accounts(json.loads(download), "again").slug)
    copy.wait(days=3)
    verification.verify(export(copy.game, secrets=False))


def test_in_the_browser_players_become_seats_and_no_time_is_lost(db, time_machine):
    time_machine.move_to(day(0), tick=False)
    table = Table("blank", practice=False).join("ada", "bob")
    number = table.ada.proposes()
    upload = SimpleUploadedFile("game.json", table.bob.client.get(table.url("export/")).content)
    time_machine.move_to(day(30), tick=False)
    response = table.bob.client.post("/games/import/", {"file": upload})
    copy = Table.of(response.url.split("/")[2], "bob")
    assert list(copy.game.members.exclude(user=None).values_list("name", "keeper")) == [("bob (2)", True)]
    assert copy.ada.is_refused("go-on-holiday")

    links = {each["seat"]: each["token"] for each in copy.bob.reads("invitations/")["results"]}
    strangers = copy.cy.sees()
    assert "Ask a keeper for the link to your seat" in strangers
    assert links["ada"] not in strangers
    copy.cy.client.post(f"/invitations/{links['ada']}/")
    claiming = Form(copy.bob.client, copy.url(), "claim")
    assert "Join the game" not in claiming.page
    assert f'<option value="{links["bob"]}">bob</option>' in claiming.page
    assert "claimed their seat" in claiming.press(token=links["bob"]).page
    assert copy.dee.client.post(f"/invitations/{links['ada']}/").status_code == 404
    copy.bob.does("resume")
    copy.cy.does("vote", proposal=number, choice="yes")
    proposal = copy.bob.reads(f"proposals/{number}/")
    assert (proposal["ballots"][0]["member"], proposal["closes_at"]) == ("ada", "2031-04-05T12:00:00Z")
    verification.verify(export(copy.game, secrets=False))


@pytest.mark.slow
def test_the_api_imports_a_packed_file_and_refuses_a_bomb(played, file, monkeypatch):
    def sent(body):
        return played.keeper.api.post("/api/v1/imports/", gzip.compress(body), content_type="application/gzip")

    assert sent(file.read_bytes()).status_code == 201
    monkeypatch.setattr(limits, "IMPORT_BYTES", 1_000_000)
    assert "Unpacked, this is over 1,000,000" in sent(b" " * 1_000_001).json()["errors"]["file"][0]


def test_an_export_is_read_from_a_snapshot_outside_any_transaction(transactional_db):
    table = Table("blank").join("ada")
    assert verification.verify(export(table.game, secrets=True)).posts == table.game.last_post
    table.ada.does("say", text="The connection is as it was.")
