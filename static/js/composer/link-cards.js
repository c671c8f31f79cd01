// Shows a rule or a proposal beside a link to it, while the link or the card has the pointer, or the link has the focus.
import { make } from "./writer.js";

const ADDRESS = /^\/games\/[\w-]+\/(rules|proposals)\/(?!new\/)[^/]+\/$/;
const NAMED = /^(rule|proposal)s? \S+$/i;
const PAUSE_MS = 300;
const GUTTER = 8;
const card = make("div", { className: "link-card", id: "link-card", role: "tooltip", popover: "manual" });
let wanted;
let focused;
let timer;

// One in a player's text, or one that gives only a number. A list's link has its title beside it already.
function linkAt(target) {
  const link = target.closest?.("main a[href], dialog a[href]");
  if (!link || card.contains(link) || link.origin !== location.origin || link.pathname === location.pathname) return null;
  const isBare = link.relList.contains("nofollow") || NAMED.test(link.textContent.trim());
  return isBare && ADDRESS.test(link.pathname) ? link : null;
}

function place(link) {
  const { left, top, bottom } = link.getBoundingClientRect();
  const goesBelow = bottom + card.offsetHeight + GUTTER < innerHeight || top < innerHeight / 2;
  card.style.top = `${goesBelow ? bottom + GUTTER : top - card.offsetHeight - GUTTER}px`;
  card.style.left = `${Math.max(GUTTER, Math.min(left, document.documentElement.clientWidth - card.offsetWidth - GUTTER))}px`;
}

// It is fetched each time, since a rule can be amended while the page is open.
async function show(link) {
  const response = await fetch(`${link.pathname}card/${link.search}`).catch(() => null);
  const html = response?.ok && (await response.text());
  if (!html || link !== wanted) return;
  card.innerHTML = html;
  // Nothing in it can take the focus, which would close it.
  for (const stop of card.querySelectorAll("a, [tabindex]")) stop.tabIndex = -1;
  (link.closest("dialog") ?? document.querySelector("main")).appendChild(card).showPopover();
  link.setAttribute("aria-describedby", card.id);
  place(link);
}

function hide() {
  card.remove();
  document.querySelector(`[aria-describedby=${card.id}]`)?.removeAttribute("aria-describedby");
}

function want(link, pause = PAUSE_MS) {
  if (link === wanted && pause) return;
  wanted = link;
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (link?.getAttribute("aria-describedby") === card.id) return;
    hide();
    if (link) show(link);
  }, pause);
}

const shownFor = () => document.querySelector(`a[aria-describedby=${card.id}]`);

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType !== "touch") want(card.contains(target) ? shownFor() : (linkAt(target) ?? focused));
});
document.addEventListener("focusin", ({ target }) => {
  focused = target.matches(":focus-visible") ? linkAt(target) : null;
  if (!card.contains(target)) want(focused);
});
document.addEventListener("focusout", () => {
  if (focused) want(null);
  focused = null;
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !card.isConnected) return;
  event.preventDefault();
  focused = null;
  want(null, 0);
});
addEventListener("scroll", () => shownFor() && place(shownFor()), { passive: true });
addEventListener("pagehide", hide);
