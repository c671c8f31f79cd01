"""Release 0.1.0 copied words into hashed notes, entries and votes. The file here is a game in which it did each."""

import importlib
import json
import lzma
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.archive.exports.verification import verify
from tests.factories import UserFactory
from tests.hiding.readers import download, hide, imported, places_with, shown, unhide
from tests.inventions.house import has
from tests.polling import poll

FILE = lzma.decompress((Path(__file__).parent / "copied-by-0.1.0.json.xz").read_bytes())
# Each word with the post that gave it. The next post repeats it.
POSTS = {"Rudemotto": 6, "Rudesecond": 8, "Rudeitem": 10, "Rudeoption": 12, "Rudename": 14}


@pytest.fixture
def old(db):
    UserFactory(username="keeper")
    return imported(FILE, "old")


@pytest.fixture
def hidden(old):
    for post in POSTS.values():
        hide(old, post)
    return old


@pytest.mark.slow
def test_each_word_goes_with_its_own_post_and_comes_back(old):
    for word, post in POSTS.items():
        assert word in json.dumps(old.read(f"posts/{post + 1}/"))
        hide(old, post)
        assert places_with(word, old) == []
        assert old.read(f"posts/{post + 1}/")["redacted"]
        unhide(old, post)
        assert word in old.keeper.sees(f"posts/{post + 1}/record/")
    assert not any(post["redacted"] for post in old.read("posts/")["results"])


def test_the_rest_of_each_post_and_value_stays(hidden):
    posts = {post["number"]: post for post in hidden.read("posts/")["results"]}
    assert posts[7]["notes"] == ["It was (hidden), and is now Onward."]
    assert posts[9]["notes"] == ["Motto: was (hidden), now Upward."]
    assert posts[11]["headline"] == "gave ada an item of bag: (hidden)"
    assert (posts[13]["text"], posts[13]["input"]) == ("Option 1.", {"poll": 1, "option": "Option 1", "place": 1})
    assert has(hidden, "ada", "bag") == ["rope", "(hidden)"]


def test_an_open_page_is_sent_the_posts_that_quoted_it(old):
    address = old.row.url("thread")
    shown = old.keeper.client.get(address).text
    hide(old, POSTS["Rudemotto"])
    news = poll(old.keeper.client, address, shown, first_post="1").text
    assert "It was (hidden), and is now Onward." in news


def test_later_play_does_not_bring_a_hidden_word_back(hidden):
    hidden.ada.does("transfer", tracker="bag", to="bob", item="(hidden)")
    hidden.keeper.does("set-tracker", tracker="bag", member="bob", value="(hidden), map", rule="2", reason="Found")
    assert has(hidden, "bob", "bag") == ["(hidden)", "map"]
    assert places_with("Rudeitem", hidden) == []


@pytest.mark.slow
def test_a_download_keeps_them_so_that_it_verifies_and_its_import_hides_them(hidden):
    file = download(hidden)
    assert all(word.encode() in file for word in POSTS)
    assert verify(json.loads(file)).last_hash == hidden.game.last_hash
    assert "Rude" not in str(shown(imported(file)))


@pytest.mark.slow
def test_upgrading_hides_the_copies_of_what_was_hidden_before(hidden):
    hidden.game.posts.update(redacted=None)
    assert "Rude" in hidden.keeper.sees()
    loader = MigrationLoader(connection)
    key = next(key for key in loader.disk_migrations if key[1].endswith("_redacted_posts"))
    migration = importlib.import_module(f"games.migrations.{key[1]}")
    migration.redact_what_is_hidden_already(loader.project_state().apps, None)
    assert "Rude" not in str(shown(hidden))
