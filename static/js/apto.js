// Opens a square of the ring in the card beneath it. Without this, its link goes to the list of squares.
let chosen = null;

function open() {
  const stop = chosen && document.querySelector(`.stop[href="${chosen}"]`);
  if (!stop) return;
  document.querySelector(".stop[aria-current]")?.removeAttribute("aria-current");
  stop.setAttribute("aria-current", "true");
  const card = document.getElementById("chosen");
  card.classList.add("opened");
  card.replaceChildren(...document.querySelector(chosen).cloneNode(true).childNodes);
}

document.addEventListener("click", (event) => {
  const stop = event.target.closest(".stop");
  if (!stop) return;
  event.preventDefault();
  chosen = stop.getAttribute("href");
  open();
});
document.addEventListener("live:updated", open);
