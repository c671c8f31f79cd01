// Offers names after an @, and rules and proposals after a #.
import { BOX, changed, gameOf, make } from "./writer.js";

const WORD_AT_THE_CARET = /(?:^|[\s([])([@#])[^\s@#]*$/;
const GUTTER = 8;

const boxIn = (expander) => expander.querySelector("textarea");
const wordIn = (box) => box.value.slice(Math.max(0, box.selectionEnd - 100), box.selectionEnd).match(WORD_AT_THE_CARET);
// These events do not bubble.
const hear = (name, listener) => document.addEventListener(`text-expander-${name}`, listener, { capture: true });
let latest;

function option({ value, label, about }, place) {
  const item = make("li", { role: "option", id: `completion-${place}` });
  item.dataset.value = value;
  item.append(make("strong", { textContent: label }), " ", make("span", { textContent: about }));
  return item;
}

async function menuFor(box, word) {
  const response = await fetch(`${gameOf(box)}completions/?${new URLSearchParams({ word })}`).catch(() => null);
  const { results = [] } = response?.ok ? await response.json() : {};
  const fragment = make("ul", { className: "completions", role: "listbox", ariaLabel: "Suggestions" });
  fragment.append(...results.map(option));
  return { matched: results.length > 0, fragment };
}

// Answers can overtake each other, so each gives way to the one for what has been typed since.
async function newest(menu) {
  const answer = await menu;
  return menu === latest ? answer : newest(latest);
}

// Given both signs, the element would go on completing an @ from an earlier line, and never see a later #.
document.addEventListener(
  "input",
  ({ target, isTrusted }) => {
    if (target.matches(BOX)) target.parentElement.keys = (isTrusted && wordIn(target)?.[1]) || "";
  },
  { capture: true },
);
hear("change", ({ target, detail }) => {
  latest = menuFor(boxIn(target), detail.key + detail.text);
  detail.provide(newest(latest));
});
hear("value", ({ detail }) => (detail.value = detail.item.dataset.value));
hear("committed", ({ detail }) => changed(detail.input));
// The element puts the menu under the caret just after this event, however little room there is.
hear("activate", ({ target }) => {
  const menu = target.querySelector(".completions");
  requestAnimationFrame(() => {
    menu.style.translate = "";
    menu.style.translate = `${Math.min(0, document.documentElement.clientWidth - GUTTER - menu.getBoundingClientRect().right)}px 0.3rem`;
    menu.scrollIntoView({ block: "nearest" });
  });
});
