import re

import pytest

from tests.table import Table


@pytest.fixture
def club(db):
    table = Table("blank", practice=False).join("ada", "bob", "cy", "dee", "eve")
    table.ada.proposes()
    return table


def numbers(page):
    return [int(number) for number in re.findall(r'<article id="post-(\d+)"', page)]


def folds(page):
    return re.findall(r'<details class="fold"[^>]*><summary><span>([^<]*)', page)


def test_the_thread_is_filtered_alike_on_its_page_and_in_the_api(club):
    start = club.game.last_post
    club.ada.does("say", text="Vote!")
    club.bob.does("vote", proposal=1, choice="yes")
    club.cy.does("vote", proposal=1, choice="no", comment="Never.")
    club.bob.does("say", text="Why?")
    for query, wanted in (("show=talk", [1, 3, 4]), ("show=moves", [2, 3]), ("show=mine", [2, 4]), ("by=CY", [3])):
        listed = [post["number"] for post in club.bob.reads(f"posts/?after={start}&{query}")["results"]]
        shown = [number for number in numbers(club.bob.sees(f"?{query}")) if number > start]
        assert listed == shown == [start + place for place in wanted]
    assert numbers(club.bob.sees("?show=nonsense")) == numbers(club.bob.sees())
    assert numbers(club.bob.sees("?by=nobody")) == []
    assert club.bob.api.get(f"/api/v1/games/{club.slug}/posts/?by=nobody").status_code == 400


def test_a_filtered_page_leaves_the_bookmark_where_it_was(club):
    club.bob.sees()
    club.ada.does("say", text="Vote!")
    club.bob.sees("?show=moves")
    assert f"First unread (#{club.game.last_post})" in club.bob.sees()


def test_runs_of_joins_and_of_votes_are_folded_but_a_comment_is_not(club):
    club.vote(1, yes=["ada", "bob"], no=["cy"])
    club.dee.does("vote", proposal=1, choice="no", comment="Never.")
    club.vote(1, yes=["eve"])
    page = club.stranger.sees()
    assert folds(page) == [
        "ada, bob, cy and 2 others joined the game",
        "ada and bob voted yes on proposal 1; cy voted no on proposal 1",
    ]
    assert numbers(page) == list(range(1, club.game.last_post + 1))
    assert page.index("Never.") > page.rindex("</details>", 0, page.index('id="composer"'))


def test_a_fold_does_not_give_a_vote_that_has_been_changed_nor_hide_the_first_unread(club):
    club.vote(1, yes=["ada", "bob"], no=["ada"])
    assert folds(club.stranger.sees())[-1] == "ada and bob voted on proposal 1"
    club.vote(1, no=["cy"])
    assert re.search(r'</details>\s*<article id="post-\d+" class="post brief unread"', club.stranger.sees())


def test_the_filters_are_offered_from_the_tenth_post_or_while_one_is_chosen(club):
    while club.game.last_post < 9:
        club.ada.does("say", text="Vote!")
    assert "?show=moves" not in club.bob.sees()
    assert "?show=moves" in club.bob.sees("?show=talk")
    club.ada.does("say", text="Vote!")
    assert "?show=moves" in club.bob.sees()
