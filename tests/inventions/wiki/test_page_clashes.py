from tests.filling import Form


def test_saving_again_after_a_clash_does_not_undo_a_renaming(hats):
    hats.ada.does("write-page", title="Prices", text="Hats: 3.")
    form = Form(hats.bob.client, hats.url("pages/1/edit/"))
    hats.ada.does("edit-page", page=1, revision=1, title="Tariff", text="Hats: 3.")
    assert form.press(text="Hats: 4.").status == 409
    form.press()
    page = hats.read("pages/1/")
    assert (page["title"], page["text"]) == ("Tariff", "Hats: 4.")


def test_a_page_is_not_restored_past_the_limit(hats, monkeypatch):
    monkeypatch.setattr("games.engine.limits.PAGES", 1)
    hats.ada.does("write-page", title="Old", text="Gone.")
    hats.keeper.does("remove-page", page=1, reason="Stale.")
    hats.ada.does("write-page", title="New", text="Here.")
    assert hats.keeper.is_refused("remove-page", page=1, restore=True, reason="Missed.").code == "too_many_pages"
