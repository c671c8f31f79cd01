"""Holding a page open, and comparing it with a fresh load."""

import difflib

from playwright.sync_api import expect

from games.pages.poll_middleware import watch_key

# A line for each element and each run of text, but for what differs between any two loads, and for the map's view.
OUTLINE = """() => {
  const differs = (element, { name }) =>
    ["data-seconds", "data-watch"].includes(name) ||
    element.id === "map" ||
    (name === "value" && ["key", "csrfmiddlewaretoken"].includes(element.name));
  const lines = [document.title];
  const walk = (node, depth) => {
    if (node.nodeType === Node.TEXT_NODE && node.data.trim()) lines.push(node.data.trim().replace(/\\s+/g, " "));
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches("[data-once]")) return;
    const attributes = [...node.attributes].filter((each) => !differs(node, each)).map(({ name, value }) => `${name}=${value}`);
    const state = node.matches("select, textarea, input:not([type=hidden])") ? `holds ${node.value} ${node.checked}` : "";
    lines.push(`${depth} <${node.localName} ${attributes.sort().join(" ")}> ${state}`);
    if (!node.matches(".left")) node.childNodes.forEach((child) => walk(child, depth + 1));
  };
  walk(document.body, 0);
  return lines;
}"""


def outline(page):
    return page.evaluate(OUTLINE)


def polls(page):
    """As when its tab is come back to, which saves waiting for the timer."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def catches_up(page, game):
    polls(page)
    expect(page.locator("body")).to_have_attribute("data-watch", watch_key(game))


def differences(held, fresh):
    return [line[:300] for line in difflib.unified_diff(held, fresh, "held open", "fresh", n=1, lineterm="")][:14]
