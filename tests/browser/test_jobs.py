import pytest
from playwright.sync_api import expect

from games.engine.jobs.models import Job
from tests.archive.conftest import long_work  # noqa: F401
from tests.browser.people import PHONE
from tests.jobs.worker import work_to_the_end
from tests.table import Table

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_long_download_is_cancelled_tried_again_and_fetched(person, long_work):  # noqa: F811
    table = Table("blank", practice=False).join("ada")
    keeper = person("keeper", **PHONE)
    page = keeper.page
    page.goto(table.url("members/"))
    keeper.follows("Download the game")
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    keeper.finds_no_barrier()
    keeper.follows("Go to the front page")
    keeper.finds_no_barrier()
    keeper.follows("Making the download")
    keeper.presses("Cancel")
    expect(page.get_by_text("No file was made.")).to_be_in_viewport()
    keeper.finds_no_barrier()

    keeper.follows("Try again")
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    work_to_the_end(Job.objects.latest("pk"))
    expect(page.get_by_text("The file is ready.")).to_be_in_viewport()
    with page.expect_download() as download:
        keeper.follows("Download it")
    assert download.value.suggested_filename == f"{table.slug}-export.json"
