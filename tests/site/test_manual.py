import re
from pathlib import Path

from games.presets.catalogue import presets
from nomicsite.manual import contents

DOCS = Path(__file__).parents[2] / "docs"
NAMES = sorted(path.stem for path in DOCS.glob("*.md"))
PAGES_OF_0_1_0 = """
    amending api apto aptomic architecture berserker bots court export figures growing hosting inventions judging
    keeping limits mornington-code mornington moving-in notices playing presets record rights scrabble settings
    sub-games tutorial
"""
LONGEST_WAY_IN_WORDS = 600


def test_the_contents_list_every_page_of_the_docs_once(client):
    listed = re.findall(r'<a href="/manual/([a-z-]+)/"', client.get("/manual/").text)
    assert sorted(listed) == NAMES


def test_each_of_four_readers_has_a_short_way_in():
    parts = contents.contents()
    assert [part.readers for part in parts] == ["players", "keepers", "operators", "programmers"]
    for part in parts:
        text, _, _ = (DOCS / f"{part.way_in.name}.md").read_text().partition(contents.LOOK_UP_HEADING)
        assert len(text.split()) <= LONGEST_WAY_IN_WORDS


def test_every_page_of_release_0_1_0_is_still_at_its_address(client):
    answers = {name: client.get(f"/manual/{name}/", follow=True) for name in PAGES_OF_0_1_0.split()}
    assert [name for name, answer in answers.items() if answer.status_code != 200] == []
    moved = answers["mornington-code"]
    assert moved.redirect_chain == [("/manual/routes/#mornington-crescent", 301)]
    assert 'id="mornington-crescent"' in moved.text


def test_every_link_from_a_template_leads_to_a_page_and_its_heading():
    templates = " ".join(path.read_text() for path in (DOCS.parent / "templates").rglob("*.html"))
    links = re.findall(r"'manual-page' '([a-z-]+)' %}#?([a-z-]*)", templates)
    assert len(links) > 10
    for name, anchor in links:
        assert name in NAMES
        assert not anchor or f'id="{anchor}"' in contents.page(name).html


def test_every_link_in_the_manual_leads_to_a_page_and_its_heading(client):
    pages = {f"/manual/{name}/": client.get(f"/manual/{name}/").text for name in NAMES}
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
    assert {preset.manual for preset in presets().values()} <= set(NAMES)
