import pytest

from tests.table import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return Table("blank").join("ada", "bob", "cy")


def test_any_member_edits_and_reverts_and_each_edit_is_a_post(table):
    table.ada.does("write-page", title="Prices", text="Hats: **3**. See rule 1. <script>")
    table.bob.does("edit-page", page=1, revision=1, text="Hats: 4", summary="Dearer")
    assert table.said() == "edited page 1, making revision 2\n**Prices**: Dearer"
    assert "<ins>4</ins>" in table.cy.sees("pages/1/revisions/2/")
    assert table.cy.is_refused("revert-page", page=1, revision=1, to=1).code == "stale_page"
    assert table.cy.is_refused("revert-page", page=1, revision=2, to=2).code == "no_change"
    assert table.cy.is_refused("edit-page", page=1, revision=2, text="Hats: 4").code == "no_change"
    assert list(table.cy.errs("revert-page", page=1, revision=2, to=9)) == ["to"]
    assert list(table.cy.errs("edit-page", page=1, revision=9, text="Later")) == ["revision"]
    assert table.cy.does("revert-page", page=1, revision=2, to=1) == {"number": 1, "revision": 3}
    assert "<strong>3</strong>" in table.read("pages/1/")["html"]
    assert "&lt;script&gt;" in table.cy.sees("pages/1/")
    assert [each["author"] for each in table.read("pages/1/revisions/")["results"]] == ["ada", "bob", "cy"]
    assert table.stranger.is_refused("edit-page", page=1, revision=3, text="Mine").code == "not_a_member"


def test_an_edit_of_a_stale_page_is_refused_with_its_draft_and_what_it_missed(table):
    table.ada.does("write-page", title="Prices", text="Hats: 3")
    table.bob.does("edit-page", page=1, revision=1, text="Hats: 4")
    draft = {"title": "Prices", "text": "Hats: 3. Boots: 9"}
    refused = table.cy.client.post(table.url("pages/1/edit/"), draft | {"revision": 1})
    assert refused.status_code == 409
    assert all(part in refused.text for part in ("Boots: 9", "<ins>4</ins>", 'name="revision" value="2"'))
    assert table.read("pages/1/")["text"] == "Hats: 4"
    assert table.cy.client.post(table.url("pages/1/edit/"), draft | {"revision": 2}).status_code == 302


def test_a_hidden_edit_gives_way_to_the_one_before_and_a_keeper_can_remove_the_page(table):
    table.ada.does("write-page", title="Prices", text="Hats: 3")
    table.bob.does("edit-page", page=1, revision=1, title="Rude", text="Ruder", summary="Rudest")
    post = table.game.last_post
    table.keeper.does("hide", post=post, reason="Abuse.")
    pages = [table.cy.sees(path) for path in ("house/", "pages/1/", "pages/1/edit/", "pages/1/revisions/2/")]
    assert "Rude" not in str([pages, table.read("pages/1/"), table.read("pages/1/revisions/")])
    assert table.read("pages/1/")["text"] == "Hats: 3"
    assert [len(table.read(f"search/?kind=page&q={word}")["results"]) for word in ("hats", "ruder")] == [1, 0]
    assert table.cy.is_refused("revert-page", page=1, revision=2, to=2).code == "hidden"
    table.keeper.does("unhide", post=post, reason="A mistake.")
    assert table.read("pages/1/")["title"] == "Rude"
    table.keeper.does("remove-page", page=1, reason="Done with.")
    assert table.cy.is_refused("edit-page", page=1, revision=2, text="More").code == "removed"
    assert table.keeper.is_refused("remove-page", page=1, reason="Again.").code == "no_change"
    table.keeper.does("remove-page", page=1, restore=True, reason="Wanted after all.")
    assert table.cy.does("edit-page", page=1, revision=2, text="More")["revision"] == 3
