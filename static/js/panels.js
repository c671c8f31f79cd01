// Opens a value, a thing or an undo in a panel over the page, so that the reader keeps their place.
// Each is a page of its own, whose `data-panel` part is what is shown. Without this script the link simply goes there.
import { remember } from "./live/morph.js";
import { parsed, update } from "./live/update.js";

const dialog = Object.assign(document.createElement("dialog"), { className: "panel" });
const close = Object.assign(document.createElement("button"), { className: "button close", ariaLabel: "Close", textContent: "✕" });
let isSending = false;
// The open panel's address, and the panel as that last gave it.
let opened = null;

async function panelIn(response) {
  return parsed(await response.text()).querySelector("[data-panel]");
}

function show(panel) {
  dialog.replaceChildren(close, panel);
  remember(panel, opened.panel.cloneNode(true));
  dialog.ariaLabel = panel.querySelector("h1").textContent;
  if (!dialog.open) document.body.appendChild(dialog).showModal();
  dialog.scrollTop = 0;
  htmx.process(dialog);
  // On a phone, the keyboard would come up over what the reader came to see.
  const first = matchMedia("(pointer: fine)").matches ? panel.querySelector("form :is(input:not([type=hidden]), select, textarea)") : null;
  (panel.querySelector("[aria-invalid=true]") ?? first ?? close).focus();
}

async function fetched(address) {
  // With a key, though no true one, so that it leaves alone any message that is waiting to be shown.
  const asked = new URL(address, location);
  asked.searchParams.set("watch", "none");
  const response = await fetch(asked, { headers: { "For-Panel": "yes" } }).catch(() => null);
  return response?.ok ? panelIn(response) : null;
}

async function open(address) {
  const panel = await fetched(address);
  if (!panel) return location.assign(address);
  opened = { address, panel: panel.cloneNode(true) };
  show(panel);
}

async function keepUp({ target }) {
  if (target !== document.body || !dialog.open || isSending) return;
  const asked = opened;
  const panel = await fetched(asked.address);
  if (!panel || asked !== opened || !dialog.open || isSending) return;
  opened.panel = panel.cloneNode(true);
  update(dialog.querySelector("[data-panel]"), panel);
}

async function send(form, submitter) {
  isSending = true;
  const request = { method: "POST", body: new FormData(form, submitter), redirect: "manual" };
  const response = await fetch(form.getAttribute("action"), request).catch(() => null);
  // The move was made, and the page that is loaded next says so.
  if (response?.type === "opaqueredirect") return location.reload();
  const panel = response ? await panelIn(response) : null;
  isSending = false;
  if (panel) show(panel);
  else form.requestSubmit(Object.assign(submitter, { ariaBusy: true }));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-opens]");
  const wantsATab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (link && !wantsATab && !event.defaultPrevented) {
    event.preventDefault();
    open(link.getAttribute("href"));
  }
});

dialog.addEventListener("submit", (event) => {
  // A busy button's form got no panel back, and is now sent in the ordinary way, so that the reader sees why.
  if (event.target.method !== "post" || event.submitter?.ariaBusy) return;
  event.preventDefault();
  if (!isSending) send(event.target, event.submitter);
});

document.addEventListener("live:updated", keepUp);
close.addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => dialog.remove());
addEventListener("pageshow", () => (isSending = false));
