// Lays a word on the board by keyboard or touch. It only fills in the form: the server says what is legal and what it scores.
const COLUMNS = "ABCDEFGHIJKLMNO";
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const VALUES = JSON.parse(document.getElementById("tile-values").textContent);
const form = document.getElementById("play");
const { word, at } = form.elements;
const checked = document.getElementById("checked");
const chooser = document.getElementById("blank");

// Where the draft begins, and its tiles in order. A `marked` one is a blank by the player's choice.
let start = null;
let draft = [];
let typedInForm = true;
let checking = null;
let isCleared = false;

const cellAt = ({ row, column }) => (COLUMNS[column] ? document.getElementById(`${COLUMNS[column]}${row + 1}`) : null);
const placeOf = (cell) => ({ row: Number(cell.id.slice(1)) - 1, column: COLUMNS.indexOf(cell.id[0]) });
const along = (steps) => cellAt(start.down ? { ...start, row: start.row + steps } : { ...start, column: start.column + steps });
const rack = () => [...document.querySelectorAll("#rack button")];

// The empty squares from the start to the edge, which the draft fills in order.
function vacancies() {
  const cells = start ? [...COLUMNS].map((_, steps) => along(steps)) : [];
  return cells.filter((cell) => cell && !cell.dataset.letter);
}

// Takes each tile of the draft from the rack, with a blank for a letter that the rack lacks.
function takeFromRack() {
  const tiles = rack();
  for (const tile of tiles) tile.disabled = false;
  return draft.map(({ letter, marked }) => {
    const free = (wanted) => tiles.find((tile) => !tile.disabled && tile.value === wanted);
    const tile = (!marked && free(letter)) || free("?");
    if (tile) tile.disabled = true;
    return tile?.value === "?";
  });
}

function draw(blanks = null) {
  for (const tile of document.querySelectorAll(".drafted")) tile.remove();
  document.querySelector("[data-arrow]")?.removeAttribute("data-arrow");
  const cells = vacancies();
  const guessed = takeFromRack();
  draft.slice(0, cells.length).forEach(({ letter }, index) => {
    const blank = blanks ? blanks.includes(cells[index].id) : guessed[index];
    const tile = Object.assign(document.createElement("span"), { className: `tile drafted${blank ? " blank" : ""}` });
    tile.append(blank ? letter.toLowerCase() : letter);
    if (!blank) tile.append(Object.assign(document.createElement("sub"), { textContent: VALUES[letter] }));
    cells[index].append(tile);
  });
  if (rack().length) cells[draft.length]?.setAttribute("data-arrow", start.down ? "↓" : "→");
}

// Writes the draft into the form, with the board's own letters before, among and after it.
function spell() {
  word.value = at.value = "";
  if (!start) return;
  let steps = 0;
  while (along(steps - 1)?.dataset.letter) steps -= 1;
  const { id } = along(steps);
  at.value = start.down ? id.slice(1) + id[0] : id;
  const left = draft.map(({ letter, marked }) => (marked ? `[${letter}]` : letter));
  for (let cell; draft.length && (cell = along(steps)) && (cell.dataset.letter || left.length); steps += 1) {
    word.value += cell.dataset.letter || left.shift();
  }
}

// The other way: the board shows what was typed in the form.
function readForm() {
  const [, before, row, after] = at.value.trim().toUpperCase().match(/^([A-O]?)(1[0-5]|[1-9])([A-O]?)$/) ?? [];
  start = !before === !after ? null : { row: row - 1, column: COLUMNS.indexOf(before || after), down: Boolean(after) };
  const letters = (word.value.toUpperCase().match(/\[[A-Z]+\]|[A-Z]/g) ?? []).flatMap((part) =>
    [...part.replace(/\W/g, "")].map((letter) => ({ letter, marked: part.length > 1 })),
  );
  draft = start ? letters.filter((_, steps) => along(steps) && !along(steps).dataset.letter) : [];
  draw();
}

function check() {
  checking?.abort();
  checking = new AbortController();
  const { signal } = checking;
  markRefused(false);
  if (!word.value || !at.value) return checked.replaceChildren();
  setTimeout(() => ask(signal), 150);
}

// Gives whether the clerk would refuse the word. With no answer it does not know, and the form can say.
async function ask(signal) {
  try {
    const response = await fetch(`${form.dataset.check}?${new URLSearchParams({ word: word.value, at: at.value })}`, { signal });
    checked.innerHTML = response.ok ? await response.text() : "";
    draw(checked.querySelector("[data-blanks]")?.dataset.blanks.split(" "));
  } catch {
    if (!signal.aborted) checked.replaceChildren();
  }
  return !signal.aborted && Boolean(checked.querySelector(".is-warning"));
}

function markRefused(isRefused) {
  document.getElementById("board").classList.toggle("refused", isRefused);
}

// A word that would be refused is not sent, so the page stays as it is, with the keyboard where it was.
async function play(event) {
  if (isCleared) return;
  event.preventDefault();
  checking?.abort();
  checking = new AbortController();
  if (await ask(checking.signal)) {
    const notice = Object.assign(checked.firstElementChild, { className: "notice is-error", role: "alert" });
    notice.prepend(Object.assign(document.createElement("strong"), { textContent: "Not played. " }));
    markRefused(true);
    form.querySelector(".primary").scrollIntoView({ block: "nearest" });
  } else {
    isCleared = true;
    form.requestSubmit();
    isCleared = false;
  }
}

function retyped() {
  typedInForm = true;
  readForm();
  check();
}

function changed() {
  typedInForm = false;
  draw();
  spell();
  check();
}

function say(text) {
  checking?.abort();
  checked.replaceChildren(Object.assign(document.createElement("p"), { className: "notice", textContent: text }));
}

function choose(cell) {
  const place = placeOf(cell);
  const again = start && ((start.row === place.row && start.column === place.column) || (!draft.length && cell.dataset.arrow));
  start = again ? { ...start, down: !start.down } : { ...place, down: false };
  draft = draft.slice(0, vacancies().length);
  changed();
}

function lay(letter, wantsBlank) {
  const free = (wanted) => rack().some((tile) => !tile.disabled && tile.value === wanted);
  if (!start) return say("First choose a square of the board.");
  if (draft.length >= vacancies().length) return say("That is the edge of the board.");
  if (!free(letter) && !free("?")) return say(`You have no ${letter} to lay.`);
  draft.push({ letter, marked: wantsBlank && free("?") });
  changed();
}

function undo() {
  draft.pop();
  changed();
}

function clear() {
  [start, draft] = [null, []];
  changed();
}

function focusOn(cell) {
  if (!cell) return;
  document.querySelector("#board [tabindex='0']").tabIndex = -1;
  cell.tabIndex = 0;
  cell.focus();
}

function pressed(event) {
  const { key, target } = event;
  const cell = target.closest("#board td");
  if (/^[a-z]$/i.test(key)) lay(key.toUpperCase(), event.shiftKey);
  else if (key === "Backspace") undo();
  else if (key === "Escape") clear();
  else if (key === "Enter" && draft.length && (cell || target === document.body)) form.requestSubmit();
  else if (!cell) return;
  else if (key === "Enter" || key === " ") choose(cell);
  else if (STEPS[key]) focusOn(cellAt({ row: placeOf(cell).row + STEPS[key][0], column: placeOf(cell).column + STEPS[key][1] }));
  else return;
  event.preventDefault();
}

function ready() {
  form.hidden = !rack().length && !checked.querySelector("[role=alert]");
  if (!rack().length) return;
  const board = document.getElementById("board");
  board.setAttribute("role", "grid");
  if (board.querySelector("[tabindex='0']")) return;
  for (const cell of board.querySelectorAll("td")) cell.tabIndex = cell.id === "H8" ? 0 : -1;
}

document.addEventListener("click", ({ target }) => {
  const cell = target.closest("#board[role=grid] td");
  const tile = target.closest("#rack button");
  if (cell) {
    focusOn(cell);
    choose(cell);
  } else if (tile?.value === "?" && start) {
    chooser.returnValue = "";
    chooser.showModal();
  } else if (tile) lay(tile.value, false);
  else if (target.id === "undo") undo();
  else if (target.id === "clear") clear();
});
document.addEventListener("keydown", (event) => {
  const elsewhere = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, summary, dialog");
  if (rack().length && !elsewhere && (start || event.target.closest("#board"))) pressed(event);
});
chooser.addEventListener("close", () => chooser.returnValue && lay(chooser.returnValue, true));
form.addEventListener("input", ({ target }) => [word, at].includes(target) && retyped());
form.addEventListener("submit", play);

const position = () => [...document.querySelectorAll("#board td, #rack button")].map((each) => each.dataset.letter ?? each.value).join();
let positionShown = position();

// When someone has played, the draft is laid again on the board as it is now.
document.addEventListener("live:updated", () => {
  ready();
  if (position() === positionShown) return;
  positionShown = position();
  if (typedInForm) retyped();
  else if (start) changed();
});
ready();
readForm();
markRefused(Boolean(checked.querySelector("[role=alert]")));
