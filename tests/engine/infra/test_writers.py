import threading
import time

import pytest
from django.db import connection, connections

from games.engine.infra.writers import transaction_in_turn, writing_in_turn
from games.engine.models import Game
from games.thread.models import Bookmark
from tests.processes import eventually
from tests.table import Table


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues its writers by itself.")
def test_a_lone_write_is_not_starved_by_a_writer_that_never_pauses():
    Table("blank")
    transactions = []
    is_over = threading.Event()

    def write_without_a_break():
        while not is_over.is_set():
            with transaction_in_turn():
                transactions.append(Game.objects.update(name="Busy"))
                time.sleep(0.1)
        connections.close_all()

    busy = threading.Thread(target=write_without_a_break)
    busy.start()
    try:
        for _ in range(3):
            time.sleep(0.15)
            before = len(transactions)
            with writing_in_turn():
                Game.objects.update(name="Quiet")
            assert len(transactions) - before <= 2
    finally:
        is_over.set()
        busy.join()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor != "sqlite", reason="On PostgreSQL a writer holds only its own game.")
def test_a_reader_does_not_wait_for_a_writer_and_their_bookmark_moves_afterwards():
    table = Table("blank", practice=False).join("ada", "bob")
    browser = table.ada.client
    browser.get(table.url())
    table.bob.does("say", text="News.")
    is_writing, is_read = threading.Event(), threading.Event()

    def hold_the_database():
        with transaction_in_turn():
            is_writing.set()
            is_read.wait(15)
        connections.close_all()

    writer = threading.Thread(target=hold_the_database)
    writer.start()
    is_writing.wait()
    assert "News." in browser.get(table.url()).text
    assert writer.is_alive()
    is_read.set()
    writer.join()
    eventually(lambda: Bookmark.objects.get().post == table.game.last_post, within=20)
