// Keeps what the reader is typing in or reading at the same height on the screen while the page changes round it.
import { holdFocus } from "../focus.js";

const TYPED_IN = "textarea, input, select";
const READ = "main :is(article, li, tr, p, h1, h2, h3)";

const topOf = (element) => element.getBoundingClientRect().top;

function isInView(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight;
}

// The first that is still there afterwards is the one that counts.
function landmarks() {
  const typedIn = [document.activeElement].filter((each) => each.matches(TYPED_IN) || each.shadowRoot);
  if (!scrollY) return typedIn.filter(isInView);
  // One who can see the box at the thread's end is following the thread.
  const following = document.querySelectorAll(".composer");
  const read = [...document.querySelectorAll(READ)].filter((each) => isInView(each) && !each.closest(".aside, .practice"));
  // One with no id may be given its neighbour's words.
  return [...typedIn, ...following, ...read.filter(({ id }) => id), ...read].filter(isInView);
}

export function keepingPlace(change) {
  const marks = landmarks().map((element) => [element, topOf(element)]);
  const refocus = holdFocus();
  change();
  refocus();
  const [mark, top] = marks.find(([element]) => element.isConnected) ?? [];
  if (!mark || mark.closest("dialog")) return;
  const wanted = scrollY + topOf(mark) - top;
  if (Math.abs(wanted - scrollY) < 1) return;
  // A short page must be made long enough to scroll so far.
  if (mark === document.activeElement) document.body.style.minHeight = `${Math.ceil(wanted + innerHeight)}px`;
  scrollTo({ top: wanted, behavior: "instant" });
}
