// Pans and zooms the map, and says what a station is.
import { keepTwoFingers } from "./two-fingers.js";

const frame = document.getElementById("map-frame");
const map = document.getElementById("map");
const about = document.getElementById("about-station");
const gazetteer = JSON.parse(frame.dataset.gazetteer);
const [width, height] = frame.dataset.size.split(" ").map(Number);

// Screen pixels to one of the map's: the least at which labels can be read, and the most that is any use.
const LEGIBLE = 0.74;
const CLOSEST = 2.5;
// The middle of the view, in the map's pixels.
const view = { x: width / 2, y: height / 2, zoom: 1 };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const zoomToHold = (across, down) => Math.min(frame.clientWidth / across, frame.clientHeight / down);

function draw() {
  view.zoom = clamp(view.zoom, zoomToHold(width, height), CLOSEST);
  view.x = clamp(view.x, 0, width);
  view.y = clamp(view.y, 0, height);
  const across = frame.clientWidth / view.zoom;
  const down = frame.clientHeight / view.zoom;
  map.setAttribute("viewBox", `${view.x - across / 2} ${view.y - down / 2} ${across} ${down}`);
  map.style.setProperty("--grow", clamp(0.72 / view.zoom, 1, 3.5).toFixed(1));
  frame.classList.toggle("far", view.zoom < 0.52);
  frame.classList.toggle("farthest", view.zoom < 0.42);
}

// The point under the pointer stays under it.
function zoomBy(factor, clientX, clientY) {
  const box = frame.getBoundingClientRect();
  const right = clientX === undefined ? 0 : clientX - box.left - box.width / 2;
  const below = clientY === undefined ? 0 : clientY - box.top - box.height / 2;
  const zoom = clamp(view.zoom * factor, zoomToHold(width, height), CLOSEST);
  view.x += right / view.zoom - right / zoom;
  view.y += below / view.zoom - below / zoom;
  view.zoom = zoom;
  draw();
}

function panBy(right, down) {
  view.x += right / view.zoom;
  view.y += down / view.zoom;
  draw();
}

// Moves the map no further than it takes to have the station, and the label beside it, well inside the frame.
function bringIntoView(name) {
  const [x, y] = gazetteer[name];
  const across = (frame.clientWidth / 2 - 110) / view.zoom;
  const down = (frame.clientHeight / 2 - 70) / view.zoom;
  view.x = clamp(view.x, x - across, x + across);
  view.y = clamp(view.y, y - down, y + down);
  draw();
}

// The piece and its Moves: all of them, or as many as leave the labels legible.
function showThePlay(least = LEGIBLE) {
  const { view: box, own } = document.getElementById("map-over").dataset;
  const [left, top, across, down] = box.split(" ").map(Number);
  Object.assign(view, { x: left + across / 2, y: top + down / 2, zoom: clamp(zoomToHold(across, down), least, 1.1) });
  if (own && view.zoom > zoomToHold(across, down)) bringIntoView(own);
  draw();
}

function describe(name) {
  const part = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });
  const [, , lines, categories] = gazetteer[name];
  const own = `[data-station="${CSS.escape(name)}"]`;
  const marks = [...map.querySelectorAll(`${own}:not(.target) title`)].map((title) => title.textContent);
  const codes = lines.map((code) => part("span", `line-code line-${code}`, code));
  about.replaceChildren(part("strong", "", `${name} `), ...codes, part("span", "meta", [categories.join(", "), ...marks].join(" · ")));
  map.querySelector(".found")?.classList.remove("found");
  map.querySelector(`.stop${own}`).classList.add("found");
}

function goTo(name) {
  [view.x, view.y] = gazetteer[name];
  view.zoom = Math.max(view.zoom, LEGIBLE);
  draw();
  describe(name);
}

const pointers = new Map();
let travelled = 0;
let viewBefore = null;

frame.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  if (event.isPrimary) [travelled, viewBefore] = [0, { ...view }];
  pointers.set(event.pointerId, event);
});
document.addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  pointers.set(event.pointerId, event);
  const [right, down] = [before.clientX - event.clientX, before.clientY - event.clientY];
  travelled += Math.hypot(right, down);
  frame.classList.toggle("dragged", travelled > 8);
  panBy(right / pointers.size, down / pointers.size);
  const other = [...pointers.values()].find((each) => each !== event);
  if (other) {
    const gap = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    zoomBy(gap(event) / gap(before), (event.clientX + other.clientX) / 2, (event.clientY + other.clientY) / 2);
  }
});
for (const end of ["pointerup", "pointercancel"]) {
  document.addEventListener(end, (event) => {
    pointers.delete(event.pointerId);
    frame.classList.remove("dragged");
  });
}
// The browser has taken the swipe to scroll the page.
frame.addEventListener("pointercancel", () => {
  Object.assign(view, viewBefore);
  draw();
  about.replaceChildren("To move the map, use two fingers, or start sideways.");
});
keepTwoFingers(frame, "#map");
frame.addEventListener("dragstart", (event) => event.preventDefault());
frame.addEventListener("click", (event) => {
  // The end of a drag is no click.
  if (travelled > 8) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const name = event.target.closest("[data-station]")?.dataset.station;
  if (name) describe(name);
  else about.replaceChildren();
});
frame.addEventListener("dblclick", (event) => zoomBy(1.6, event.clientX, event.clientY));
frame.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomBy(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -120, 120) / (event.ctrlKey ? 120 : 500)), event.clientX, event.clientY);
}, { passive: false });

const COMMANDS = {
  in: () => zoomBy(1.4),
  out: () => zoomBy(1 / 1.4),
  play: () => showThePlay(0),
  all: () => {
    Object.assign(view, { x: width / 2, y: height / 2, zoom: 0 });
    draw();
  },
};
const KEYS = {
  "+": COMMANDS.in,
  "=": COMMANDS.in,
  "-": COMMANDS.out,
  ArrowLeft: () => panBy(-80, 0),
  ArrowRight: () => panBy(80, 0),
  ArrowUp: () => panBy(0, -80),
  ArrowDown: () => panBy(0, 80),
};
frame.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
document.addEventListener("click", ({ target }) => {
  COMMANDS[target.dataset.map]?.();
  if (target.dataset.show) {
    goTo(target.dataset.show);
    frame.scrollIntoView({ block: "nearest" });
  }
});
document.getElementById("find-station").addEventListener("input", ({ target }) => {
  const typed = target.value.trim().toLowerCase();
  const name = typed.length > 2 && Object.keys(gazetteer).find((each) => each.toLowerCase().startsWith(typed));
  if (name) goTo(name);
});

const lastMove = () => document.getElementById("heading").dataset.seen;
let [moveShown, chosenShown] = [lastMove(), null];

// The view follows the play and the draft, and stays where the reader put it for any other news.
document.addEventListener("live:updated", () => {
  const chosen = map.querySelector(".target.chosen")?.dataset.station;
  // An amendment can change a station's categories.
  Object.assign(gazetteer, JSON.parse(frame.dataset.gazetteer));
  if (chosen && chosen !== chosenShown) bringIntoView(chosen);
  else if (lastMove() !== moveShown && map.querySelector(".target")) showThePlay();
  else draw();
  [moveShown, chosenShown] = [lastMove(), chosen];
});

frame.classList.replace("whole", "moves") || frame.classList.add("moves");
showThePlay();
new ResizeObserver(draw).observe(frame);
