// Comforts for forms, all of which work without them.
import "./answers.js";

const FIELDS = "input[name], select[name], textarea[name]";
const KEY = "input[type=hidden][name=key]";

// Shows only the fields of the kind that is chosen.
function showVariants() {
  for (const variant of document.querySelectorAll("fieldset.variant")) {
    const chosen = variant.querySelector("select").value;
    for (const group of variant.querySelectorAll(":scope > [data-variant]")) group.hidden = group.dataset.variant !== chosen;
  }
}

// A list ends with one blank row, which is copied for another.
function addRow(rows, button) {
  const blank = button.previousElementSibling;
  const from = blank.dataset.name;
  const number = Number(from.split(".").pop()) + 1;
  const to = `${rows.dataset.name}.${number}`;
  const idOf = (name) => `id-${name.replace(/[^\w-]/g, "-")}-`;
  const row = blank.cloneNode(true);
  for (const part of [row, ...row.querySelectorAll("*")]) {
    for (const name of ["name", "data-name"]) {
      if (part.hasAttribute(name)) part.setAttribute(name, part.getAttribute(name).replace(from, to));
    }
    for (const name of ["id", "for", "aria-describedby", "aria-labelledby"]) {
      if (part.hasAttribute(name)) part.setAttribute(name, part.getAttribute(name).replaceAll(idOf(from), idOf(to)));
    }
    if (part.matches("input[type=checkbox], input[type=radio]")) part.checked = part.defaultChecked;
    else if (part.matches("input, select, textarea")) part.value = "";
  }
  const legend = row.querySelector("legend");
  legend.textContent = legend.textContent.replace(/\d+$/, number + 1);
  button.before(row);
  row.dataset.addedTo = rows.dataset.name;
  showVariants();
  return row;
}

// Coming back to a page, the browser puts back what was typed in the fields that the page came with, but not in added rows.
// Not kept in the history's own state: setting that makes Back fetch a posted page afresh, without its draft.
const ADDED_ROWS = `added-rows:${location.pathname}:${document.querySelector(KEY)?.value}`;
const addedFields = () => [...document.querySelectorAll(`[data-added-to] :is(${FIELDS})`)];

function keepAddedRows() {
  const lists = [...document.querySelectorAll("[data-added-to]")].map((row) => row.dataset.addedTo);
  if (!lists.length) return;
  const typed = addedFields().map(({ value, checked }) => ({ value, checked }));
  sessionStorage.setItem(ADDED_ROWS, JSON.stringify({ lists, typed }));
}

function restoreAddedRows() {
  const { lists = [], typed = [] } = JSON.parse(sessionStorage.getItem(ADDED_ROWS)) ?? {};
  for (const name of lists) {
    const rows = [...document.querySelectorAll("fieldset.rows")].find((each) => each.dataset.name === name);
    if (!rows) return;
    addRow(rows, rows.querySelector(":scope > .another"));
  }
  addedFields().forEach((field, at) => Object.assign(field, typed[at]));
}

// Previews were drawn before the browser put the draft back, so they are told of it as if it had been typed.
function catchUpWithDraft() {
  showVariants();
  for (const form of document.forms) {
    const changed = [...form.querySelectorAll(FIELDS)].find(isChanged);
    changed?.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function isChanged(field) {
  if (field.matches("select")) return field.selectedIndex > 0 && !field.selectedOptions[0].defaultSelected;
  return field.matches("[type=checkbox], [type=radio]") ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// A form has one key each time that its page is shown. So a double click acts once, and Back and the same button act again.
let keyed = new WeakSet();

function giveKey(form) {
  const key = form.querySelector(KEY);
  if (!key || keyed.has(form)) return;
  keyed.add(form);
  key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
}

function enhance() {
  for (const rows of document.querySelectorAll("fieldset.rows:not(:has(> .another))")) {
    rows.append(Object.assign(document.createElement("button"), { type: "button", className: "button small another", textContent: "Add another" }));
  }
  showVariants();
}

// A comment that a draft has brought back would be sent with the move, so it must be in sight.
function showComments() {
  for (const box of document.querySelectorAll("details.comment:not([open]) textarea")) box.closest("details").open = box.value !== "";
}

document.addEventListener("input", showComments);
document.addEventListener("change", showVariants);
document.addEventListener("htmx:afterSettle", enhance);
document.addEventListener("live:updated", enhance);
document.addEventListener("click", ({ target }) => {
  if (target.matches(".another")) addRow(target.parentElement, target).querySelector(FIELDS).focus();
  if (target.matches("input[readonly]")) target.select();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) {
    event.target.form?.querySelector("button.primary")?.click();
  }
});
addEventListener("pagehide", keepAddedRows);
document.addEventListener("submit", ({ target }) => giveKey(target), { capture: true });
addEventListener("pageshow", ({ persisted }) => {
  keyed = new WeakSet();
  if (persisted || performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  // The browser restores its own fields just after this event.
  setTimeout(() => {
    restoreAddedRows();
    catchUpWithDraft();
  });
});
enhance();
document.querySelector("[aria-invalid=true]")?.focus();
