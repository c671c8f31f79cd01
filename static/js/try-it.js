// Keeps the menus and inputs of "Try it" in step with the scripts above it. Without this, pressing its button does so.
import { holdFocus } from "./focus.js";

const card = document.getElementById("try");
const button = () => card.querySelector("button[name=try]");
let isStale = false;
let isInView = false;
let asked = 0;

// The server must draw the whole editor for it, so it waits until the card can be seen.
async function refresh() {
  if (!(isStale && isInView)) return;
  isStale = false;
  const mine = ++asked;
  const { form } = button();
  const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body: new FormData(form) }).catch(() => null);
  const page = new DOMParser().parseFromString(response?.ok ? await response.text() : "", "text/html");
  const fresh = page.getElementById("try");
  if (!fresh || mine !== asked || fresh.innerHTML === card.innerHTML) return;
  // Whatever has been typed into it while the answer was on its way is kept.
  for (const input of fresh.querySelectorAll("input:is([type=text], [type=number])")) {
    input.value = form.elements[input.name]?.value ?? input.value;
  }
  const refocus = holdFocus();
  card.replaceChildren(...fresh.childNodes);
  refocus();
}

function outdate() {
  isStale = true;
  refresh();
}

if (card) {
  new IntersectionObserver((entries) => {
    isInView = entries.at(-1).isIntersecting;
    refresh();
  }).observe(card);
  document.addEventListener("script-changed", outdate);
  card.addEventListener("change", ({ target }) => {
    if (target.matches("#try-function, #try-member")) outdate();
  });
  // Enter would press the form's first button, which checks the proposal.
  card.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    button().click();
  });
}
