"""What would keep someone from using the page that a browser has open."""

from axe_playwright_python.base import AXE_SCRIPT

# Only these rules of axe's depend on the colours or the width, so later looks need not repeat the rest.
BY_COLOUR = ["color-contrast", "link-in-text-block"]
BY_WIDTH = ["scrollable-region-focusable", "link-name"]
TWO_LOOKS = [(1280, "light", None), (390, "dark", BY_COLOUR + BY_WIDTH)]
EVERY_LOOK = [*TWO_LOOKS, (390, "light", BY_COLOUR), (1280, "dark", BY_COLOUR)]

FIND = """async (only) => {
  // A colour may still be fading from the other scheme's.
  for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
  // To preload an imported sheet axe writes an inline style, which the site's policy refuses.
  const found = await axe.run({ preload: false, resultTypes: ["violations"], ...(only && { runOnly: only }) });
  const faults = found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) {
    const past = [...document.body.querySelectorAll("*")].find(
      (each) => each.getBoundingClientRect().right > width + 1 && !each.closest(".scrolls, pre"),
    );
    faults.push(`overflows sideways: ${past?.outerHTML.slice(0, 200)}`);
  }
  return faults;
}"""


def barriers(page, looks=TWO_LOOKS):
    return [fault for look in looks for fault in _seen(page, *look)]


def _seen(page, width, scheme, only):
    page.set_viewport_size({"width": width, "height": 900})
    page.emulate_media(color_scheme=scheme)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return [f"{page.url} at {width} px, {scheme}: {fault}" for fault in page.evaluate(FIND, only)]
