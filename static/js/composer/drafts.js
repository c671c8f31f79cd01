// Keeps what is typed in any form with a box for prose, in this browser, until the clerk has taken it.
import { PLACEHOLDERS } from "./pictures.js";
import { BOX, make, tell } from "./writer.js";

const PREFIX = "draft:";
// As long as the site keeps a picture that waits to be posted.
const KEPT_MS = 30 * 86_400_000;
const WORDS = "textarea[name], input[name][type=text]";
// These belong to one showing of a form, and say nothing of what it is about.
const PASSING = ["csrfmiddlewaretoken", "key", "seen", "next"];
const SENDING = "draft-being-sent";

// For each form: its draft's key, and the words that it had before anything was typed.
const known = new WeakMap();
const wasSending = sessionStorage.getItem(SENDING);
sessionStorage.removeItem(SENDING);

const read = (key) => JSON.parse(localStorage.getItem(key));
const allKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
const wordFields = (form) => [...form.querySelectorAll(WORDS)];
const entriesOf = (form) => [...new FormData(form)].filter(([name, value]) => typeof value === "string" && !PASSING.includes(name));
const wordsOf = (form, property) => JSON.stringify(wordFields(form).map((field) => field[property]).filter((words) => words.trim()));

function subjectOf(form) {
  const hidden = [...form.querySelectorAll("input[type=hidden]")].filter(({ name }) => ![...PASSING, "revision"].includes(name));
  return hidden.map(({ name, value }) => `${name}=${value}`);
}

// A form that the server redraws with more rows, as it does the proposal editor, has one draft whatever its rows.
function keyOf(form) {
  const { account } = form.querySelector(".writer").dataset;
  const { pathname } = new URL(form.getAttribute("action") ?? "", location.href);
  const query = pathname === location.pathname ? location.search : "";
  const name = form.dataset.draft ?? (form.dataset.redraws ? pathname : [pathname, query, ...subjectOf(form)].join(" "));
  return `${PREFIX}${account}:${name}`;
}

function save(form, sentAs) {
  const { key, began } = known.get(form);
  const words = wordsOf(form, "value");
  // A move with a box for a comment is no draft until that has words in it.
  const hasProse = form.dataset.redraws ? words !== "[]" : [...form.querySelectorAll(BOX)].some(({ value }) => value.trim());
  if (words === began || !hasProse) return localStorage.removeItem(key);
  const entries = entriesOf(form).map(([name, value]) => [name, value.replace(PLACEHOLDERS, "")]);
  try {
    localStorage.setItem(key, JSON.stringify({ entries, began, subject: subjectOf(form), sentAs, at: Date.now() }));
  } catch {
    if (!form.querySelector(".error.told")) tell(form.querySelector(BOX), "This browser has no room to keep your draft.", { look: "error" });
  }
}

function fill(form, valueOf) {
  for (const field of wordFields(form)) {
    const value = valueOf(field) ?? field.value;
    if (value === field.value) continue;
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function putBack(form, draft) {
  const values = Object.fromEntries(draft.entries);
  fill(form, ({ name }) => values[name]);
  const discard = () => {
    fill(form, (field) => field.defaultValue);
    localStorage.removeItem(known.get(form).key);
    for (const line of form.querySelectorAll(".hint.told")) line.remove();
  };
  tell(form.querySelector(BOX), "Your unsent draft is back.", { button: ["Discard it", discard] });
  // Whom a post answers is in its page's address, which a new tab lacks.
  if (values.reply_to && !form.elements.reply_to) {
    const reply = () => location.assign(`?reply=${encodeURIComponent(values.reply_to)}#composer`);
    tell(form.querySelector(BOX), `It was a reply to post ${values.reply_to}.`, { button: ["Make it one again", reply] });
  }
}

// Only the server can draw the draft's rows, so it is sent the draft as if for a preview.
function redraw(form, draft) {
  const sender = make("form", { method: "post", action: location.pathname, hidden: true });
  const entries = [...draft.entries, ["csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value], [form.dataset.redraws, ""]];
  sender.append(...entries.map(([name, value]) => make("input", { type: "hidden", name, value })));
  sessionStorage.setItem(SENDING, known.get(form).key);
  document.body.appendChild(sender).submit();
}

function offer(form, draft, bringBack) {
  const day = new Date(draft.at).toLocaleDateString("en-GB", { day: "numeric", month: "long" });
  tell(form.querySelector(BOX), `You have an unsent draft of ${day}. Typing here replaces it.`, { button: ["Bring it back", () => bringBack(form, draft)] });
}

// A refusal or a preview hands the draft back in the page itself, perhaps at another address.
function takeOverFromSender(form) {
  const { redirectCount, type } = performance.getEntriesByType("navigation")[0] ?? {};
  const sent = wasSending && !redirectCount && type === "navigate" && read(wasSending);
  if (!sent || !(form.dataset.redraws || form.querySelector(BOX).defaultValue)) return false;
  localStorage.removeItem(wasSending);
  known.get(form).began = sent.began;
  save(form);
  return true;
}

export function restoreDraft(form) {
  if (known.has(form)) return;
  const began = wordsOf(form, "defaultValue");
  known.set(form, { key: keyOf(form), began });
  if (takeOverFromSender(form)) return;
  const draft = read(known.get(form).key);
  if (!draft || wordsOf(form, "value") !== began) return;
  if (form.dataset.redraws && String(draft.subject) !== String(subjectOf(form))) return offer(form, draft, redraw);
  const values = Object.fromEntries(draft.entries);
  if (wordFields(form).every(({ name, value }) => value === (values[name] ?? value))) return;
  // If the text that it was an edit of has changed, putting it back unasked would undo someone's work.
  if (draft.began === began) putBack(form, draft);
  else offer(form, draft, putBack);
}

// Only the clerk's cookie proves that a draft was taken: a refusal or a lapsed sign-in must not lose it.
export function forgetSentDrafts() {
  const sent = document.cookie.match(/(?:^|; )sent=([\w-]+)/)?.[1];
  for (const key of allKeys()) {
    const { sentAs, at } = read(key);
    if ((sent && sentAs === sent) || at < Date.now() - KEPT_MS) localStorage.removeItem(key);
  }
}

// The event that follows the Back button is neither typed nor written, and must not bring a posted draft to life.
document.addEventListener("input", ({ target: { form }, isTrusted, detail }) => {
  if (known.has(form) && (isTrusted || detail === "written")) save(form);
});
document.addEventListener("submit", ({ target: form }) => {
  if (known.has(form)) {
    save(form, form.elements.key?.value);
    sessionStorage.setItem(SENDING, known.get(form).key);
  }
  // The next person at this browser must not find them.
  if (/^\/accounts\/(logout|delete)\//.test(form.getAttribute("action") || location.pathname)) allKeys().forEach((key) => localStorage.removeItem(key));
});
