// A form that the reader has begun to fill in keeps what they typed, and says if the game has moved under it.
import { isAlike, servedAs } from "./morph.js";

const FIELDS = "input[name]:not([type=hidden]), select[name], textarea[name]";
const TICKS = "[type=checkbox], [type=radio]";
// These say who sends a form and when. Any other hidden field says what it is about.
const SENDER = ["csrfmiddlewaretoken", "key", "seen", "next"];
const GONE = "The game has moved on, and this is no longer on offer. What you wrote is kept here.";
const REVISED = "What this is about has changed since you began. Look at it again before you send this.";
const CHOICE_GONE = "Something that you chose is no longer on offer. Look at your choices again.";
const PATIENCE_MS = 5000;

const touched = new WeakSet();
const warnings = new WeakMap();

const hiddenIn = (form) => [...form.querySelectorAll("input[type=hidden]")];
const subjectOf = (form) => hiddenIn(form).filter(({ name }) => !SENDER.includes(name)).map(({ name, value }) => `${name}=${value}`).join();
const holdsWords = (field) => !field.matches(`select, ${TICKS}`) && field.value.trim() !== "";

function isChanged(field) {
  const version = servedAs(field);
  if (field.matches(TICKS)) return field.checked !== Boolean(version?.defaultChecked);
  if (field.value !== (version?.value ?? "")) touched.add(field);
  else if (!field.value) touched.delete(field);
  return touched.has(field);
}

function twinOf(form, root, fresh) {
  const version = servedAs(form);
  const alike = (page) => [...page.querySelectorAll("form")].filter((each) => each.getAttribute("action") === version.getAttribute("action"));
  const [shown, offered] = [alike(root), alike(fresh)];
  if (shown.length === 1 && offered.length === 1) return offered[0];
  const namesOf = (each) => [...each.querySelectorAll(FIELDS)].map(({ name }) => name).join();
  const candidates = offered.filter((each) => subjectOf(each) === subjectOf(version));
  return candidates.find((each) => namesOf(each) === namesOf(version)) ?? offered.find((each) => sharesAField(each, form));
}

function sharesAField(offered, form) {
  return [...form.querySelectorAll(FIELDS)].some(({ id }) => id && offered.querySelector(`#${CSS.escape(id)}`));
}

// Writes the server's last version of something into its new page, as near as can be to where it was.
function holdInPlace(element, root, fresh) {
  const line = [];
  for (let each = element; each !== root; each = each.parentElement) line.unshift(each);
  let parent = fresh;
  for (const step of line) {
    const version = servedAs(step) ?? step;
    const at = [...version.parentElement.children].indexOf(version);
    const rank = [...version.parentElement.children].slice(0, at).filter((each) => isAlike(each, version)).length;
    let next = step !== element && [...parent.children].filter((each) => isAlike(each, version))[rank];
    next ||= parent.insertBefore(version.cloneNode(step === element), parent.children[at] ?? null);
    parent = next;
  }
  return parent;
}

class Draft {
  constructor(form) {
    this.form = form;
    this.changed = [...form.querySelectorAll(FIELDS)].filter(isChanged);
    this.chosen = this.changed.filter((field) => field.matches("select")).map((select) => [select, select.value]);
    this.ticked = this.changed.filter((field) => field.checked);
    // Its hidden fields go on saying what it was written against, by which the clerk refuses it if it is out of date.
    const pinned = hiddenIn(form).filter(({ name }) => name !== "csrfmiddlewaretoken");
    this.spared = [...pinned, ...this.changed.filter((field) => !field.matches("select"))];
  }

  // Sees to it that the new page has a place for this form, and for each field with words in it.
  makeRoom(root, fresh, ids) {
    const { form } = this;
    let twin = twinOf(form, root, fresh);
    if (twin) {
      this.latest = new Map(hiddenIn(twin).map(({ name, value }) => [name, value]));
      this.isRevised = subjectOf(twin) !== subjectOf(servedAs(form));
    } else if (this.changed.some(holdsWords)) {
      this.isGone = true;
      for (const rival of fresh.querySelectorAll("form")) if (sharesAField(rival, form)) rival.remove();
      twin = holdInPlace(form, root, fresh);
    } else return;

    for (const field of [...form.querySelectorAll(`${FIELDS}, input[type=hidden]`)].filter(servedAs)) {
      const isTwin = (each) => each.name === field.name && !each.matches("[id^=lent-]") && (!field.matches(TICKS) || each.value === field.value);
      const find = () => [...twin.querySelectorAll("input, select, textarea")].find(isTwin);
      if (!find() && this.changed.includes(field) && holdsWords(field)) {
        this.isGone = true;
        holdInPlace(field.closest(".field") ?? field, form, twin);
      }
      if (!find()) continue;
      // Someone else has changed the very value that is being changed. A text box may only be echoing the draft.
      const isOverwriting = this.changed.includes(field) && !field.matches("textarea");
      this.isRevised ||= isOverwriting && ![servedAs(field).value, field.value].includes(find().value);
      ids.lend(field, find());
    }
    ids.lend(form, twin);
  }

  restore() {
    for (const [select, value] of this.chosen) select.value = value;
    this.hasLostAChoice = this.chosen.some(([select, value]) => select.value !== value) || this.ticked.some((tick) => !tick.isConnected);
  }

  // Only the clerk knows which changes matter to an action.
  async askTheClerk() {
    const { action, check } = this.form.querySelector("[name=seen]")?.dataset ?? {};
    if (!check) return "";
    const body = new URLSearchParams([...new FormData(this.form)].filter(([, value]) => typeof value === "string"));
    body.set("checking", action);
    // Sending the form checks it too, so a check that fails to arrive is only a lost comfort.
    const response = await fetch(check, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
    return response?.status === 200 ? response.text() : "";
  }

  // Gives a function that shows the warning, or takes away one that no longer holds.
  async warning() {
    const answer = await this.askTheClerk();
    const earlier = warnings.get(this.form);
    const own = (this.isGone && GONE) || (this.hasLostAChoice && CHOICE_GONE) || (this.isRevised && REVISED) || earlier?.lasting;
    const html = [answer, own && (!answer || this.isGone) ? `<p>${own}</p>` : ""].join("");
    return () => {
      if (html === earlier?.html && earlier.notice.isConnected) return Object.assign(earlier, { latest: this.latest });
      earlier?.notice.remove();
      warnings.delete(this.form);
      if (html && this.form.isConnected) this.warn(html, this.isGone ? "" : own);
    };
  }

  warn(html, lasting) {
    const { form } = this;
    const notice = Object.assign(document.createElement("div"), { className: "notice is-warning moved", role: "alert", innerHTML: html });
    warnings.set(form, { notice, html, lasting, latest: this.latest });
    if (!this.isGone) {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "button small", textContent: "I have seen that" });
      notice.appendChild(button).addEventListener("click", () => this.carryOn());
    }
    const sender = form.querySelector("button.primary") ?? [...form.querySelectorAll("button[type=submit]")].pop();
    const row = sender?.parentElement === form ? sender : sender?.parentElement;
    if (!row) form.append(notice);
    // On a phone the button stays on the screen, far from its place in the form, and the warning must stay with it.
    else if (["sticky", "fixed"].includes(getComputedStyle(row).position)) row.prepend(notice);
    else row.before(notice);
  }

  carryOn() {
    const { notice, latest } = warnings.get(this.form);
    // A vote is for the proposal that the page now shows. An edit is still of the text that it began from.
    const isOnlyAChoice = !Array.from(this.form.querySelectorAll(FIELDS)).some((field) => field.name !== "comment" && holdsWords(field));
    const renewed = isOnlyAChoice ? ["seen", "revision"] : ["seen"];
    for (const field of hiddenIn(this.form).filter(({ name }) => renewed.includes(name))) field.value = latest?.get(field.name) ?? field.value;
    warnings.delete(this.form);
    notice.remove();
    this.changed[0].focus({ preventScroll: true });
  }
}

export function draftsIn(root) {
  // One in a script's own part, such as a panel, came from another page.
  const isOfThePage = (element) => element === root || (servedAs(element) && isOfThePage(element.parentElement));
  const drafts = [...root.querySelectorAll("form")].filter(isOfThePage).map((form) => new Draft(form));
  return drafts.filter(({ form, changed }) => changed.length || warnings.has(form));
}

export const hasTypedWords = () => [...document.querySelectorAll(`form[method=post] :is(${FIELDS})`)].some((field) => holdsWords(field) && isChanged(field));
