const toTheBox = () => requestAnimationFrame(() => document.querySelector(".composer textarea")?.focus());
if (location.hash === "#composer") toTheBox();
document.addEventListener("click", ({ target }) => target.matches(".dock a") && toTheBox());

// The mark above the first unread post stays where it was when the page was opened.
const unread = document.querySelector(".post.unread");
document.addEventListener("live:updated", () => unread?.classList.add("unread"));

// Buttons whose conditions are left to the first poll are worked out as soon as they can be seen.
const offers = document.getElementById("offers");
if (offers) {
  new IntersectionObserver(([{ isIntersecting }]) => {
    if (isIntersecting && document.body.dataset.watch === "none") document.dispatchEvent(new Event("live:outdated"));
  }).observe(offers);
}

// Changing seat or moving the clock comes back to the end of the thread, where its effects are.
document.addEventListener("submit", ({ target }) => {
  if (target.closest("#practice") && document.getElementById("latest")) target.elements.next.value = `${location.pathname}#latest`;
});

// Not every browser opens a fold by itself for a link to a post inside it.
function unfoldTarget() {
  const post = document.querySelector(".fold:not([open]) :target");
  if (!post) return;
  post.closest(".fold").open = true;
  post.scrollIntoView();
}
addEventListener("hashchange", unfoldTarget);
unfoldTarget();
