"""A browser keeps a file for a day, so an upgrade must give each changed one a new address."""

import re
from urllib.parse import urljoin

from django.conf import settings

from nomicsite import script_folder

IMPORT = re.compile(r'(?:from |import |import\()"(\.[^"]+)"')


def test_every_script_that_a_page_imports_is_in_the_folder_of_this_version(table, client):
    waiting = re.findall(r'<script type="module" src="([^"]+)"', table.ada.sees())
    fetched = set()
    while waiting:
        address = waiting.pop()
        assert address.startswith(f"/static/{settings.SCRIPT_FOLDER}/")
        script = client.get(address)
        assert script.status_code == 200, address
        fetched.add(address)
        imported = {urljoin(address, each) for each in IMPORT.findall(script.getvalue().decode())}
        waiting += imported - fetched
    assert {"morph.js", "idiomorph.js", "turndown.js"} <= {address.rpartition("/")[2] for address in fetched}


def test_a_server_that_lists_its_files_once_has_all_that_a_page_needs(table, client, settings):
    needed = re.findall(r'"(/static/[^"]+)"', table.ada.sees())
    settings.WHITENOISE_AUTOREFRESH = False
    assert {address.partition("?")[0].rpartition(".")[2] for address in needed} >= {"css", "js", "svg"}
    assert [address for address in [*needed, "/static/js/forms.js"] if client.get(address).status_code != 200] == []


def test_the_folder_is_renamed_when_only_an_imported_script_changes(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "page.js").write_text('import "./parts/part.js";')
    (tmp_path / "parts/part.js").write_text("let version = 1;")
    before = script_folder.named_for(tmp_path)
    (tmp_path / "page.css").write_text("p { margin: 0; }")
    assert script_folder.named_for(tmp_path) == before
    (tmp_path / "parts/part.js").write_text("let version = 2;")
    assert script_folder.named_for(tmp_path) != before
