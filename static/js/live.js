// Keeps an open page true. It asks for its own address with its key, and is sent the page again only if the game has moved.
// A script that knows of some other reason to fetch it sends the event `live:outdated`.
import { hasTypedWords } from "./live/drafts.js";
import "./live/going-back.js";
import { remember } from "./live/morph.js";
import { parsed, update } from "./live/update.js";

const POLL_MS = 5000;
const PATIENCE_MS = 15000;
// One failure may be only a restart of the site, or a tunnel.
const FAILURES_TO_MENTION = 2;
// In a crowd the site asks some pages to wait. One that has waited this often is fetched as any page is.
const MOST_WAITS = 5;
const NO_KEY = "none";

const filesOf = (page) => [...page.querySelectorAll("head > script[src], head > link[rel=stylesheet]")].map((each) => each.getAttribute("src") ?? each.getAttribute("href"));
const files = new Set(filesOf(document));
const { answers } = document.body.dataset;
const firstPost = document.querySelector("[data-first-post]")?.dataset.firstPost;
const status = Object.assign(document.createElement("div"), { className: "connection", role: "alert" });

let key = document.body.dataset.watch;
// A page that answers a form is not what its address gives. It is compared with that once, to tell which parts are the answer.
let isCompared = !answers;
let isOutdated = false;
let isAsking = false;
let hasEnded = false;
let failures = 0;
let waits = 0;
let heardAt = new Date();
let restsUntil = 0;
let released = Promise.resolve();

function say(words) {
  if (!words) return status.remove();
  document.body.append(status);
  if (status.textContent !== words) status.textContent = words;
}

function sayItIsOld(reason) {
  const time = heardAt.toLocaleTimeString("en-GB", { timeStyle: "short" });
  say(`${reason}, so this page is as it was at ${time}. It will update by itself.`);
}

function failed() {
  failures += 1;
  if (failures >= FAILURES_TO_MENTION || !navigator.onLine) sayItIsOld("The connection is lost");
}

// The page has moved or gone, or the site has been upgraded.
function startAgain() {
  hasEnded = true;
  // Some forms are answered by a page that no address gives.
  if (!isCompared) return;
  if (answers || hasTypedWords()) say("This page can no longer be kept up to date. Copy anything that you need from it, and open it again.");
  else location.reload();
}

async function ask() {
  const query = [location.search.slice(1), `watch=${isOutdated || !isCompared || waits >= MOST_WAITS ? NO_KEY : key}`].filter(Boolean).join("&");
  // The posts that a page began with stay on it as more arrive.
  const headers = firstPost ? { "First-Post": firstPost } : {};
  const response = await fetch(`${location.pathname}?${query}`, { headers, redirect: "manual", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
  const html = await response.text();
  // A game that is far behind answers with the progress of its catching up.
  const isBehind = response.status === 503 && parsed(html).querySelector("[data-job]") !== null;
  if (response.status >= 500 && !isBehind) throw new Error(response.statusText);
  return { code: response.status, html, isBehind };
}

async function show(html) {
  const page = parsed(html);
  if (!page.body.dataset.watch || filesOf(page).some((file) => !files.has(file))) return startAgain();
  if (isCompared) {
    // An answer keeps its own title, and says by `.if-moved` that it was worked out earlier.
    if (!answers) document.title = page.title;
    else if (page.body.dataset.watch !== key) document.documentElement.classList.add("has-moved");
    await update(document.body, page.body);
  } else {
    remember(document.body, page.body);
    isCompared = true;
  }
  key = page.body.dataset.watch;
}

async function poll() {
  if (isAsking || hasEnded || (document.hidden && isCompared) || Date.now() < restsUntil) return;
  const address = location.search;
  isAsking = true;
  try {
    const answer = await ask().catch(failed);
    if (!answer) return;
    failures = 0;
    if (answer.isBehind) return sayItIsOld("The clerk is catching up on this game's deadlines");
    waits = answer.code === 429 ? waits + 1 : 0;
    if (!waits) heardAt = new Date();
    say("");
    // Nothing changes under a finger.
    await released;
    if (answer.code === 204 || answer.code === 429 || address !== location.search || Date.now() < restsUntil) return;
    isOutdated = false;
    if (answer.code === 200) await show(answer.html);
    else startAgain();
  } finally {
    isAsking = false;
  }
}

document.addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    // After the click that follows, if one does. A menu that opens may swallow the pointer's release.
    for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => setTimeout(resolve, 100), { once: true });
    setTimeout(resolve, POLL_MS);
  });
});
document.addEventListener("live:outdated", () => {
  isOutdated = true;
  poll();
});
// A page that is being left should not warn its reader of their own move.
addEventListener("submit", (event) => {
  if (!event.defaultPrevented && event.target.method === "post") restsUntil = Date.now() + POLL_MS;
});
addEventListener("pageshow", ({ persisted }) => {
  restsUntil = 0;
  // The browser puts back what was typed just after this event.
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") setTimeout(poll);
});
document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
addEventListener("offline", poll);
setInterval(poll, POLL_MS);
if (!isCompared) poll();
