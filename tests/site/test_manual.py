import re
from pathlib import Path

from games.presets.catalogue import presets
from nomicsite.manual import contents

DOCS = Path(__file__).parents[2] / "docs"


def test_the_contents_list_every_page_of_the_docs_once(client):
    listed = re.findall(r'<li><a href="/manual/([a-z-]+)/"', client.get("/manual/").text)
    assert sorted(listed) == sorted(path.stem for path in DOCS.glob("*.md"))


def test_every_link_in_the_manual_leads_to_a_page_and_its_heading(client):
    pages = {f"/manual/{name}/": client.get(f"/manual/{name}/").text for name in contents.names()}
    links = [
        (here, *link.partition("#")[::2])
        for here, html in pages.items()
        for link in re.findall(r'href="(?!https?:)([^"]+)', html.partition("<article")[2].partition("</article>")[0])
    ]
    assert len(links) > len(pages)
    lost = [
        (here, there, anchor)
        for here, there, anchor in links
        if (there or here) not in pages or (anchor and f'id="{anchor}"' not in pages[there or here])
    ]
    assert lost == []


def test_only_listed_pages_are_served(client):
    assert client.get("/manual/no-such-page/").status_code == 404


def test_a_game_links_to_the_page_that_teaches_it(table):
    assert 'href="/manual/aptomic/"' in table.stranger.sees()
    assert {preset.manual for preset in presets().values()} <= set(contents.names())
