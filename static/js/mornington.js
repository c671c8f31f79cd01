// Builds a turn without leaving the page. The clerk does all the reckoning.
import { parsed, update } from "./live/update.js";

const TYPING_MS = 350;
const page = document.querySelector("[data-parts]");
const box = () => document.getElementById("turn-text");
let latest = 0;
let typing;

// The draft is kept in the address, so the page is brought up to date with it, and it outlives a reload.
function keep(turn) {
  history.replaceState(null, "", turn ? `?${new URLSearchParams({ turn })}` : location.pathname);
}

// Gives whether it redrew anything. An answer that a later request has overtaken is dropped.
async function check() {
  clearTimeout(typing);
  const number = ++latest;
  keep(box().value);
  const response = await fetch(page.dataset.parts + location.search).catch(() => null);
  const html = response?.ok && (await response.text());
  if (!html || number !== latest) return false;
  for (const part of parsed(html).querySelectorAll("[data-part]")) {
    const shown = document.getElementById(part.id);
    if (shown) update(shown, part);
  }
  return true;
}

page.addEventListener("click", async (event) => {
  const home = document.getElementById("id-home");
  const station = event.target.closest("[data-station]");
  if (home && station) home.value = station.dataset.station;

  const choice = event.target.closest("[data-draft]");
  if (!choice || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  box().value = choice.dataset.draft;
  if (!(await check())) return;
  document.getElementById("account")?.scrollIntoView({ block: "nearest" });
  if (station) return;
  // The link that was pressed has gone, so the keyboard's place would be lost.
  box()?.scrollIntoView({ block: "nearest" });
  page.querySelector(".builder .primary")?.focus();
});
page.addEventListener("input", ({ target }) => {
  if (target !== box()) return;
  clearTimeout(typing);
  typing = setTimeout(check, TYPING_MS);
});
page.addEventListener("keydown", (event) => {
  // Enter only checks the turn. With Ctrl it plays it, as in any form here.
  if (event.target !== box() || event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  check();
});
page.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "preview") return clearTimeout(typing);
  event.preventDefault();
  check();
});

// A draft is not offered again when the reader's next turn comes. A hidden page can miss the whole circuit in between.
const turnShown = () => document.getElementById("heading").dataset.turn;
let draftedFor = turnShown();
document.addEventListener("live:updated", () => {
  const isALaterTurn = turnShown() !== draftedFor;
  draftedFor = turnShown();
  if (!box() && new URLSearchParams(location.search).has("turn")) keep("");
  if (!isALaterTurn || !box()?.value) return;
  box().value = "";
  check();
});
