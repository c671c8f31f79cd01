"""Each declared copy of a player's words is blanked with its post, and comes back exactly as the action wrote it."""

import pytest

from games.engine.record.word_copies import WORD_COPIES
from tests.hiding.readers import hide, unhide
from tests.rights import scene as scenes
from tests.rights.story import tell


def rows():
    return {copy.table: list(copy.table._base_manager.order_by("pk").values()) for copy in WORD_COPIES}


@pytest.mark.slow
def test_hiding_every_post_and_showing_it_again_leaves_each_copy_as_it_was(db):
    with scenes.staged() as scene:
        tell(scene)
        before = rows()
        assert all(before.values())
        posts = scene.game.posts.filter(hidden=False, author__isnull=False).exclude(badge="correction")
        numbers = list(posts.order_by("number").values_list("number", flat=True))
        for number in numbers:
            if not scene.game.posts.get(number=number).hidden:
                hide(scene, number)
        assert rows() != before
        for number in numbers:
            if scene.game.posts.get(number=number).hidden:
                unhide(scene, number)
        assert rows() == before
