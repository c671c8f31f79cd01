// Offers to quote whatever prose is selected, in the box that the reader would write in.
import { BOX, insertParagraph, make } from "./writer.js";

const GUTTER = 8;
// A phone draws its selection's handles just under the words.
const GAP = matchMedia("(pointer: coarse)").matches ? 28 : 6;
const button = make("button", { type: "button", className: "button small quote-it", textContent: "Quote" });
let lastBox;
let quoted;

function boxToQuoteIn() {
  const boxes = [lastBox, ...document.querySelectorAll(`.composer ${BOX}`), ...document.querySelectorAll(BOX)];
  return boxes.find((box) => box?.checkVisibility());
}

const proseAround = (node) => (node.closest ? node : node.parentElement)?.closest(".prose:not(.preview, .link-card *)");

// The selection, as far as it lies in the text where it begins. Three clicks select a little beyond a paragraph.
function selected() {
  const selection = getSelection();
  const prose = selection.rangeCount && !selection.isCollapsed && proseAround(selection.getRangeAt(0).startContainer);
  if (!prose) return null;
  const range = selection.getRangeAt(0).cloneRange();
  if (!prose.contains(range.endContainer)) range.setEnd(prose, prose.childNodes.length);
  return range.toString().trim() ? { prose, range } : null;
}

async function asMarkdown(range) {
  const { Turndown } = await import("../../vendor/turndown.js");
  const turndown = new Turndown({ headingStyle: "atx", bulletListMarker: "-", codeBlockStyle: "fenced", emDelimiter: "*", br: "" });
  // The clerk makes these links again from their words.
  const isByItself = (link) => link.matches(".picture") || link.textContent === link.href || (link.origin === location.origin && /\d\w*$/.test(link.textContent));
  turndown.addRule("words", { filter: (node) => node.matches("a") && isByItself(node), replacement: (words) => words });
  turndown.addRule("picture", { filter: "img", replacement: (_, image) => `![${image.alt}](picture:${image.src.match(/([\w-]+)\.webp$/)[1]})` });
  turndown.addRule("struck", { filter: ["s", "del"], replacement: (words) => `~~${words}~~` });
  turndown.addRule("cell", { filter: ["td", "th"], replacement: (words, cell) => (cell.nextElementSibling ? `${words} · ` : words) });
  const part = make("div");
  part.append(range.cloneContents());
  return turndown.turndown(part);
}

function sourceOf(prose) {
  const post = prose.closest("article[id^=post-]");
  const author = post?.querySelector(".who strong")?.textContent.replace(/[\\`*_[\]<>~]/g, "\\$&");
  return author ? [`${author} wrote in post ${post.id.slice("post-".length)}:`, ""] : [];
}

async function quote() {
  const box = boxToQuoteIn();
  const { prose, range } = quoted;
  const source = sourceOf(prose);
  const words = asMarkdown(range);
  button.remove();
  // At once, since a phone brings up its keyboard only in answer to a tap.
  box.focus();
  const lines = [...source, ...(await words).split("\n")];
  insertParagraph(box, lines.map((line) => `> ${line}`.trimEnd()).join("\n"));
  box.scrollIntoView({ block: "center" });
}

function followSelection() {
  const found = boxToQuoteIn() && selected();
  if (!found) return button.remove();
  quoted = found;
  const { right, bottom } = [...found.range.getClientRects()].findLast(({ width }) => width) ?? found.range.getBoundingClientRect();
  // It comes next after the text in the keyboard's order.
  if (button.previousElementSibling !== found.prose) found.prose.after(button);
  button.style.top = `${Math.min(bottom + GAP, innerHeight - button.offsetHeight - GUTTER)}px`;
  button.style.left = `${Math.max(GUTTER, right - button.offsetWidth)}px`;
}

document.addEventListener("selectionchange", followSelection);
addEventListener("scroll", () => button.isConnected && followSelection(), { passive: true });
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(BOX)) lastBox = target;
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "q" || event.ctrlKey || event.metaKey || !button.isConnected) return;
  event.preventDefault();
  quote();
});
button.addEventListener("mousedown", (event) => event.preventDefault());
button.addEventListener("click", quote);
