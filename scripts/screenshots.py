"""Takes the README's pictures from a temporary site with the example games. It needs Chromium on PATH."""

import io
import shutil
import sys
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from bench.hosting import serving, temporary_site
from bench.talk import session_of

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
WIDTH, HEIGHT, SCALE = 1240, 940, 1.125
MOST_BYTES = 600_000


class Picture(NamedTuple):
    name: str
    reader: str
    path: str
    scheme: Literal["light", "dark"] = "light"


PICTURES = [
    Picture("rule", "example-ada", "/games/example-spice/rules/2/"),
    Picture("state", "example-ada", "/games/example-spice/state/", "dark"),
    Picture("thread", "example-ada", "/games/example-aptomic/"),
    Picture("proposal", "example-cy", "/games/example-blank/proposals/6/", "dark"),
    Picture("scrabble", "example-bob", "/games/example-side-games/scrabble/", "dark"),
    Picture("mornington", "example-ada", "/games/example-mornington/mornington/"),
]


def take(browser: Browser, site: str, picture: Picture, session: str) -> Path:
    context = browser.new_context(
        viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=SCALE, color_scheme=picture.scheme
    )
    context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
    page = context.new_page()
    response = page.goto(site + picture.path, wait_until="networkidle")
    if not (response and response.ok):
        sys.exit(f"{picture.path} did not load.")
    file = FOLDER / f"{picture.name}.webp"
    Image.open(io.BytesIO(page.screenshot())).convert("RGB").save(file, quality=85, method=6)
    context.close()
    return file


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        sys.exit("There is no Chromium on PATH.")
    FOLDER.mkdir(exist_ok=True)
    with temporary_site():
        from nomicsite.demo import add_examples

        add_examples()
        sessions = {picture: session_of(picture.reader) for picture in PICTURES}
        with serving("web") as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
            files = [take(browser, f"http://127.0.0.1:{server.port}", *each) for each in sessions.items()]
    size = sum(file.stat().st_size for file in files)
    print(f"{len(files)} pictures in {FOLDER}, {size // 1000} kB in all.")
    if size > MOST_BYTES:
        sys.exit(f"That is more than {MOST_BYTES // 1000} kB.")


if __name__ == "__main__":
    main()
