// Pans and zooms a board by finger, mouse or keyboard. Its view is kept in the address, and each region is fetched alone.
import { parsed, update } from "./live/update.js";
import { keepTwoFingers } from "./two-fingers.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": "Zoom in", "=": "Zoom in", "-": "Zoom out" };
const SQUARE = 10;
const DRAG_PIXELS = 8;
const PINCH_RATIO = 1.2;
const pointers = new Map();
let gesture = null;
let hasDragged = false;
let latestRequest = 0;

const squareAt = (board, at) => board.querySelector(`[data-at="${at}"]`);

// A board is one stop for the Tab key, and the arrow keys move within it.
function makeTheStop(board, square) {
  for (const each of board.querySelectorAll(".square")) each.setAttribute("tabindex", each === square ? "0" : "-1");
}

function prepareAll() {
  for (const board of document.querySelectorAll('.board:not(:has([tabindex="0"]))')) {
    makeTheStop(board, squareAt(board, `${board.dataset.x},${board.dataset.y}`));
  }
}

async function look(board, search, focusOn) {
  const request = ++latestRequest;
  const response = await fetch(board.dataset.url + search).catch(() => null);
  const html = response?.ok ? await response.text() : null;
  if (request !== latestRequest) return;
  if (!html) return board.querySelector(".moving").removeAttribute("transform");
  history.replaceState(null, "", search);
  const button = document.activeElement.closest("[data-view]")?.ariaLabel;
  const shown = document.getElementById(board.id);
  shown.querySelector(".moving").removeAttribute("transform");
  for (const square of shown.querySelectorAll(".square")) square.removeAttribute("tabindex");
  update(shown, parsed(html).getElementById(board.id));
  if (button) shown.querySelector(`[aria-label="${button}"]`)?.focus();
  if (focusOn) (focusOn.map((at) => squareAt(shown, at)).find(Boolean) ?? shown.querySelector('[tabindex="0"]')).focus();
}

function pan(board, across, down, focusOn) {
  const { kind, x, y, span } = board.dataset;
  const query = new URLSearchParams(location.search);
  query.set(`${kind}.x`, Number(x) + across);
  query.set(`${kind}.y`, Number(y) + down);
  query.set(`${kind}.span`, span);
  look(board, `?${query}`, focusOn);
}

// A link's own query may be out of date about the page's other boards, so only this board's part of it is taken.
function follow(board, link, focusOn) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of new URL(link.href).searchParams) {
    if (name.startsWith(`${board.dataset.kind}.`)) query.set(name, value);
  }
  look(board, `?${query}`, focusOn);
}

function zoom(board, way, focusOn) {
  const link = board.querySelector(`a[aria-label="${way}"]`);
  if (link) follow(board, link, focusOn);
}

document.addEventListener("keydown", (event) => {
  const square = event.target.closest(".board .square");
  if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
  const board = square.closest(".board");
  if (event.key in ZOOMS) zoom(board, ZOOMS[event.key], [square.dataset.at]);
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const [across, down] = STEPS[event.key];
  const [x, y] = square.dataset.at.split(",").map(Number);
  const at = `${x + across},${y + down}`;
  if (squareAt(board, at)) squareAt(board, at).focus();
  else if (board.matches(".pans")) pan(board, across, down, [at, square.dataset.at]);
});

// The listener is on the document, since Chromium makes any part of a picture that has such a listener a stop.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".board .square")) makeTheStop(target.closest(".board"), target);
});

function spread() {
  const [one, other] = pointers.values();
  return Math.hypot(one.x - other.x, one.y - other.y);
}

document.addEventListener("pointerdown", (event) => {
  const picture = event.target.closest(".board svg");
  hasDragged = false;
  if (!picture || event.button) return;
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, { x: event.x, y: event.y });
  const board = picture.closest(".board");
  gesture = pointers.size === 2 ? { board, spread: spread() } : { board, x: event.x, y: event.y, scale: picture.getScreenCTM().a };
});

document.addEventListener("pointermove", (event) => {
  if (!gesture || !pointers.has(event.pointerId)) return;
  pointers.set(event.pointerId, { x: event.x, y: event.y });
  if (gesture.spread || !gesture.board.matches(".pans")) return;
  const [across, down] = [event.x - gesture.x, event.y - gesture.y];
  hasDragged ||= Math.hypot(across, down) > DRAG_PIXELS;
  if (hasDragged) gesture.board.querySelector(".moving").setAttribute("transform", `translate(${across / gesture.scale} ${down / gesture.scale})`);
});

document.addEventListener("pointerup", (event) => {
  if (gesture?.spread && pointers.size === 2) {
    const ratio = spread() / gesture.spread;
    if (ratio > PINCH_RATIO) zoom(gesture.board, "Zoom in");
    if (ratio < 1 / PINCH_RATIO) zoom(gesture.board, "Zoom out");
  } else if (gesture && hasDragged) {
    const inSquares = (pixels) => Math.round(pixels / gesture.scale / SQUARE);
    pan(gesture.board, inSquares(gesture.x - event.x), inSquares(gesture.y - event.y));
  }
  gesture = null;
  pointers.clear();
});

document.addEventListener("pointercancel", () => {
  gesture?.board.querySelector(".moving").removeAttribute("transform");
  gesture = null;
  pointers.clear();
});

// It runs before the panels' listener, so that the end of a drag opens no square.
document.addEventListener(
  "click",
  (event) => {
    const board = event.target.closest(".board");
    const link = event.target.closest("a[data-view]");
    if (!board || !(link || hasDragged)) return;
    event.preventDefault();
    if (link) follow(board, link);
    hasDragged = false;
  },
  { capture: true },
);

keepTwoFingers(document.querySelector("main"), ".board svg");
document.addEventListener("dragstart", (event) => event.target.closest?.(".board") && event.preventDefault());

document.addEventListener("live:updated", prepareAll);
prepareAll();
