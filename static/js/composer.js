// Writing and reading prose. Every box for it works without this, and may arrive at any time, as one in a panel does.
import "./composer/completion.js";
import { forgetSentDrafts, restoreDraft } from "./composer/drafts.js";
import "./composer/link-cards.js";
import "./composer/pictures.js";
import "./composer/quoting.js";
import { BOX, toolOf } from "./composer/writer.js";

const SHORTCUTS = { b: "bold", i: "italic", k: "link" };
const greeted = new WeakSet();

// A panel can bring a box with the id of one on the page, and a toolbar or a label would then work that other box.
function giveOwnId(box) {
  if (document.getElementById(box.id) === box) return;
  box.id += "-again";
  for (const each of box.closest(".field").querySelectorAll("[for]")) each.setAttribute("for", box.id);
}

function greetNewBoxes() {
  const boxes = [...document.querySelectorAll(BOX)].filter((box) => !greeted.has(box));
  if (!boxes.length) return;
  import("../vendor/composer-elements.js");
  forgetSentDrafts();
  for (const box of boxes) {
    greeted.add(box);
    giveOwnId(box);
    for (const tool of box.closest(".writer").querySelectorAll("[data-md-button]")) tool.title = tool.ariaLabel;
  }
  for (const form of new Set(boxes.map((box) => box.form).filter(Boolean))) restoreDraft(form);
}

document.addEventListener("keydown", (event) => {
  const tool = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && SHORTCUTS[event.key];
  if (!tool || !event.target.matches(BOX)) return;
  event.preventDefault();
  toolOf(event.target, tool).click();
});
// Pressing a tool leaves the caret in its box, so that a phone's keyboard stays up.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-md-button]")) event.preventDefault();
});

new MutationObserver(greetNewBoxes).observe(document.body, { childList: true, subtree: true });
forgetSentDrafts();
greetNewBoxes();
