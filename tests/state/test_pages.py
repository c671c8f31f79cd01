import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.state.pages import regions
from tests.forms import hidden_inputs
from tests.state.island import WHY, Island
from tests.table import Table


def squares(page):
    return dict(re.findall(r'data-at="([^"]+)" aria-label="[^:]+: ([^"]+)"', page))


def rows(page):
    return re.findall(r'<th scope="row"><a data-opens href="[^"]+">([^<]+)', page)


def bring_in(island, count):
    lines = [f"Plot {each},{('ada', 'bob')[each % 2]},{each % 40 + 1},{each // 40 + 1}" for each in range(count)]
    island.keeper.does("import-things", kind="plot", text="\n".join(["name,owner,x,y", *lines]))


def test_aptomic_has_no_state_tab_until_it_has_some_state(db):
    table = Table("aptomic")
    assert table.url("state/") not in table.keeper.sees()
    table.amend({"kind.hat": {}})
    assert table.url("state/") in table.keeper.sees()


def test_the_tab_says_what_each_value_allows(island):
    page = island.ada.sees("state/")
    assert "a whole number, starting as 10, never below 0." in page
    assert "a whole number, starting as 0, and it can go below zero." in page


def test_the_tab_and_the_thread_take_no_more_queries_for_more_things(island):
    def queries(path):
        client = island.ada.client
        client.get(island.url(path))
        with CaptureQueriesContext(connection) as made:
            client.get(island.url(path))
        return len(made)

    thread = queries("")
    island.plot(x=20, y=20)
    bring_in(island, 3)
    few = queries("state/")
    bring_in(island, 900)
    assert (queries("state/"), queries("")) == (few, thread)


def test_a_board_is_sent_by_region_with_the_members_who_stand_on_it(db):
    island = Island({"tracker.x": {"start": 2}, "tracker.y": {"start": 2}})
    island.plot(name="Meadow", x=3, y=2)
    island.plot("bob", name="Far field", x=40, y=40)
    near = squares(island.ada.sees("state/"))
    assert (len(near), near["3,2"], near["2,2"]) == (121, "ada&#x27;s Meadow", "ada, bob and cy")
    far = squares(island.ada.sees("kinds/plot/board/?plot.x=99&plot.y=99&plot.span=3"))
    assert (len(far), far["40,40"]) == (9, "bob&#x27;s Far field")


def test_there_is_a_board_for_each_value_of_the_field_board(db):
    fields = [{"name": "x"}, {"name": "y"}, {"name": "board", "type": "choice", "choices": ["land", "sea"]}]
    island = Island({"kind.plot": {"open": True, "fields": fields}})
    island.plot(board="land")
    island.plot("bob", board="sea")
    assert squares(island.ada.sees("state/"))["0,0"] == "ada&#x27;s Plot 1"
    assert squares(island.ada.sees("state/?plot.board=sea"))["0,0"] == "bob&#x27;s Plot 2"


@pytest.mark.parametrize(("centre", "shown"), [(None, (4, 6)), (1, (1, 3)), (99, (7, 9))])
def test_a_view_stays_on_its_board(centre, shown):
    assert regions.Stretch(1, 9).window(centre, 3) == regions.Stretch(*shown)


@pytest.mark.parametrize(
    ("query", "listed"),
    [
        ("by=name", ["alder", "Birch", "Cedar"]),
        ("by=x", ["Cedar", "alder", "Birch"]),
        ("by=x&reverse=yes", ["Birch", "alder", "Cedar"]),
        ("is.crop=rye", ["alder"]),
        ("is.ripe=false&owner=bob", ["Cedar"]),
        ("owner=-", ["alder"]),
        ("q=BIR", ["Birch"]),
    ],
)
def test_a_kinds_table_sorts_and_filters(island, query, listed):
    island.plot("bob", name="Birch", x=10, ripe=True)
    island.plot(None, name="alder", x=9, crop="rye")
    island.plot("bob", name="Cedar", x=2)
    assert rows(island.ada.sees(f"kinds/plot/?{query}")) == listed


def test_a_long_table_is_paged(island):
    bring_in(island, 60)
    assert rows(island.ada.sees("kinds/plot/?page=2")) == [f"Plot {each}" for each in range(50, 60)]


def test_a_things_words_stay_text_in_pages_and_spreadsheets(island):
    island.plot(name="=1+<b>2</b>")
    for path in ("state/", "kinds/plot/", "things/1/"):
        assert "=1+&lt;b&gt;2&lt;/b&gt;" in island.bob.sees(path)
    [row] = csv.DictReader(io.StringIO(island.bob.sees("kinds/plot.csv").lstrip("\ufeff")))
    assert row["name"] == "'=1+<b>2</b>"


def test_the_past_can_be_read_and_not_changed(island):
    island.plot(name="Meadow")
    then = island.game.last_post
    island.by_hand("bob", "edit-thing", thing=1, fields={"name": "Marsh"})
    page = island.ada.sees(f"state/?as_of={then}")
    assert rows(page) == ["Meadow"]
    assert "is-editable" not in page
    assert "Undo" not in page


def test_a_form_shows_a_bad_value_beside_its_field_and_keeps_the_rest(island):
    typed = {"fields.name": "Meadow", "fields.x": "99", "fields.y": "1", "fields.crop": "rye", "fields.ripe": "no"}
    response = island.ada.client.post(island.url("kinds/plot/new/"), typed | {"reason": WHY})
    assert response.status_code == 400
    assert re.search(r'name="fields.x"[^>]*aria-invalid="true"', response.text)
    assert "This cannot be above 40." in response.text
    assert 'value="Meadow"' in response.text
    assert not island.state()["things"]


def test_a_form_that_was_left_open_shows_the_other_members_change(island):
    path = "state/values/coins/?member=cy"
    left_open = hidden_inputs(island.ada.sees(path))
    island.update("coins", "cy", by="bob", value=4)
    response = island.ada.client.post(island.url(path), left_open | {"value": "3", "reason": WHY})
    assert "bob has just changed cy" in response.text
    assert island.value("coins", "cy") == 4


def test_a_things_form_does_not_put_back_a_field_that_another_member_changed(island):
    island.plot(name="Meadow")
    hidden = hidden_inputs(island.ada.sees("things/1/"))
    shown = {name.removeprefix("was."): value for name, value in hidden.items() if name.startswith("was.")}
    island.by_hand("bob", "edit-thing", thing=1, fields={"ripe": True})
    island.ada.client.post(island.url("things/1/"), hidden | shown | {"fields.x": "5", "reason": WHY})
    fields = island.thing(1)["fields"]
    assert (fields["x"], fields["ripe"]) == (5, True)


def propose_kind(island, controls):
    form = hidden_inputs(island.ada.sees("proposals/new/?start=kind"))
    form["changes.0.names.kind.unnamed"] = ""
    path = "changes.0.settings.kind.unnamed"
    typed = {f"{path}.{name}": value for name, value in controls.items()}
    response = island.ada.client.post(island.url("proposals/new/"), form | typed | {"title": "Hats", "send": "yes"})
    assert response.status_code == 302
    return island.proposal(1)["changes"][0]["settings"]


def test_the_form_for_a_kind_names_its_fields_and_gives_a_number_a_floor(island):
    controls = {
        "title": "Top hat",
        "fields.0.title": "Brim width",
        "fields.1.title": "Debt",
        "fields.1.below_zero": "yes",
        "fields.2.title": "",
    }
    fields = [{"name": "brim_width", "title": "Brim width", "min": 0}, {"name": "debt", "title": "Debt"}]
    assert propose_kind(island, controls) == {"kind.top_hat": {"title": "Top hat", "fields": fields}}


@pytest.mark.parametrize(("title", "heading"), [("Days to ripen", "Days to ripen"), ("Owner", "wait")])
def test_a_download_of_things_is_headed_by_titles_that_cannot_be_mistaken(hats, title, heading):
    hats.amend({"kind.crop": {"fields": [{"name": "wait", "title": title}]}})
    assert hats.ada.sees("kinds/crop.csv").lstrip("\ufeff").splitlines() == [f"number,owner,{heading}"]
