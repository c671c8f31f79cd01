// Builds a turn without leaving the page, and keeps the page up with the game. The clerk does all the reckoning.
import { holdFocus } from "./focus.js";

const POLL_MS = 5000;
const TYPING_MS = 350;
const page = document.querySelector("[data-parts]");
const box = () => document.getElementById("turn-text");
const seen = () => document.getElementById("heading").dataset.seen;
let latest = 0;
let typing;

// Gives whether it replaced anything. An answer that a later request has overtaken is dropped.
async function refresh(asked) {
  const number = asked.seen ? latest : ++latest;
  const response = await fetch(`${page.dataset.parts}?${new URLSearchParams(asked)}`);
  page.dataset.watch = response.headers.get("Watch") ?? page.dataset.watch;
  const html = response.status === 200 && (await response.text());
  if (!html || number !== latest) return false;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const moved = fresh.getElementById("heading").dataset.seen !== seen();
  const laterTurn = fresh.getElementById("heading").dataset.turn !== document.getElementById("heading").dataset.turn;
  const field = document.querySelector("#turn-text, #id-home");
  const refocus = holdFocus();
  for (const part of fresh.querySelectorAll(moved ? "body > [id]" : "[data-part]")) document.getElementById(part.id)?.replaceWith(part);
  // What was being typed outlives the news.
  const twin = moved && field && document.getElementById(field.id);
  if (twin) twin.value = field.value;
  refocus();
  document.dispatchEvent(new CustomEvent("htmx:afterSettle"));
  page.dispatchEvent(new CustomEvent("redrawn", { detail: { moved } }));
  // A hidden page can miss a whole circuit, and its draft was for a turn that is over.
  if (laterTurn && box()?.value) {
    box().value = "";
    await check();
  }
  return true;
}

function check() {
  clearTimeout(typing);
  const turn = box().value;
  history.replaceState(null, "", turn ? `?${new URLSearchParams({ turn })}` : location.pathname);
  return refresh({ turn });
}

page.addEventListener("click", async (event) => {
  const home = document.getElementById("id-home");
  const station = event.target.closest("[data-station]");
  if (home && station) home.value = station.dataset.station;

  const choice = event.target.closest("[data-draft]");
  if (!choice || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  box().value = choice.dataset.draft;
  if ((await check()) && !station) {
    // The link that was pressed has gone, so the keyboard's place would be lost.
    box()?.scrollIntoView({ block: "nearest" });
    page.querySelector(".builder .primary")?.focus();
  }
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

setInterval(() => {
  // A poll that fails is as good as one that finds nothing.
  if (!document.hidden) refresh({ watch: page.dataset.watch, seen: seen(), turn: box()?.value ?? "" }).catch(() => {});
}, POLL_MS);
