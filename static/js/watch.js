import { holdFocus } from "./focus.js";

// Rests a page's poll while nobody is looking at it.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.target.id === "watch") event.preventDefault();
});

let refocus = () => {};
document.addEventListener("htmx:beforeSwap", () => (refocus = holdFocus()));
document.addEventListener("htmx:afterSwap", () => refocus());
