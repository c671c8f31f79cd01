// Makes on the page those changes that the server has made since it last sent it, and no others.
// So whatever the reader or a script has done stays done: an open fold, a map's view, a toolbar.
import { Idiomorph } from "../../vendor/idiomorph.js";

// Each element on the page, paired with the server's last version of it. One that has none is the reader's own.
const served = new WeakMap();
const shown = new WeakMap();
let lastId = 0;

export const servedAs = (element) => served.get(element);

function link(element, version) {
  served.set(element, version);
  shown.set(version, element);
}

export function isAlike(element, version) {
  const same = (name) => element.getAttribute(name) === version.getAttribute(name);
  return element.tagName === version.tagName && same("id") && same("name") && (element.hasAttribute("id") || same("class"));
}

function pair(element, version) {
  link(element, version);
  const waiting = [...element.children].filter((child) => !child.matches("[data-once]"));
  for (const child of version.children) {
    const at = waiting.findIndex((each) => isAlike(each, child));
    if (at >= 0) pair(waiting.splice(0, at + 1).pop(), child);
  }
}

// What is said once, such as the answer to a button, stays for as long as the page is open.
export function withoutWhatIsSaidOnce(version) {
  for (const each of version.querySelectorAll("[data-once]")) each.remove();
  return version;
}

// Call this on anything that has just come from the server, before a script changes it.
export function remember(element, version = element.cloneNode(true)) {
  for (const each of element.querySelectorAll("*")) served.delete(each);
  pair(element, withoutWhatIsSaidOnce(version));
}

// For two versions that are equal. It lets the older one's whole document be forgotten.
function passOn(older, newer) {
  const element = shown.get(older);
  shown.set(newer, element);
  if (served.get(element) === older) served.set(element, newer);
  [...older.children].forEach((child, at) => passOn(child, newer.children[at]));
}

// A script that has put its own children in place of the server's must redraw them itself, on `live:updated`.
function isTakenOver(element, version) {
  const hasLost = [...version.children].some((child) => shown.get(child)?.parentNode !== element);
  return hasLost && [...element.children].some((child) => !served.has(child) && !child.matches("[data-once]"));
}

// Idiomorph never takes an element with an id for any other, so some are lent one while it works.
export class LentIds {
  #borrowers = [];

  lend(...twins) {
    const id = `lent-${++lastId}`;
    for (const each of twins.filter((twin) => !twin.hasAttribute("id"))) {
      each.setAttribute("id", id);
      this.#borrowers.push(each);
    }
  }

  takeBack() {
    for (const each of this.#borrowers) each.removeAttribute("id");
  }
}

// The elements in `spared` are left as they are.
export function morph(root, fresh, spared = new Set()) {
  const ids = new LentIds();
  const own = new Set();
  const before = new Map();
  let adding;

  function beforeNodeMorphed(element, version) {
    if (element.nodeType !== Node.ELEMENT_NODE) return true;
    const was = served.get(element);
    if (was?.isEqualNode(version)) {
      passOn(was, version);
      return false;
    }
    if (was && isTakenOver(element, was)) {
      shown.set(version, element);
      return false;
    }
    link(element, version);
    if (spared.has(element)) return false;
    if (!was) return true;
    before.set(element, was);
    for (const child of [...element.children].filter((each) => !served.has(each))) {
      own.add(child);
      ids.lend(child);
    }
    return true;
  }

  const callbacks = {
    beforeNodeMorphed,
    beforeAttributeUpdated: (name, element) => before.get(element)?.getAttribute(name) !== served.get(element).getAttribute(name),
    beforeNodeRemoved: (node) => !own.has(node),
    beforeNodeAdded: (version) => void (adding = version),
    afterNodeAdded: (node) => node.nodeType === Node.ELEMENT_NODE && !served.has(node) && pair(node, adding),
  };
  Idiomorph.morph(root, fresh, { callbacks });
  ids.takeBack();
}

remember(document.body);
