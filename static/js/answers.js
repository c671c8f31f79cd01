// The answer to pressing a button is on the screen when its page opens, wherever on the page that is.
const TOAST_MS = 7000;
// A phone has a bar or buttons at each end of its screen.
const MARGIN = 48;

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && Math.min(bottom, top + MARGIN) <= innerHeight - MARGIN;
}

// A fault may belong to no one field, as that of a recipe's whole list does.
function whatWasRefused() {
  const alert = document.querySelector("main [role=alert]");
  const marked = document.querySelectorAll(alert?.matches(".is-error") ? "[aria-invalid=true], main .error" : "[aria-invalid=true]");
  return [...marked].find((each) => each.checkVisibility()) ?? alert;
}

function showTheAnswer() {
  const refusal = whatWasRefused();
  if (refusal && !isOnScreen(refusal)) refusal.scrollIntoView({ block: "center" });
  const message = document.querySelector(".page > .notice[role=status]");
  if (!message || isOnScreen(message)) return;
  // The page has opened further down, where the move's effects are. A screen reader has the message itself.
  const toast = Object.assign(document.createElement("p"), { className: `${message.className} toast`, textContent: message.textContent, ariaHidden: true });
  document.body.append(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}

// By then the browser has gone to the address's fragment. Back and a reload go to where the reader was.
addEventListener("load", () => {
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") requestAnimationFrame(showTheAnswer);
});
