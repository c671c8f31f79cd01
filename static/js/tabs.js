// Where the tabs are wider than the screen, brings the open one into view, and fades the side that has more.
const tabs = document.querySelector(".game-head .tabs");

function fade() {
  tabs.classList.toggle("has-more-before", tabs.scrollLeft > 1);
  tabs.classList.toggle("has-more-after", tabs.scrollLeft + tabs.clientWidth < tabs.scrollWidth - 1);
}

if (tabs) {
  const open = tabs.querySelector("[aria-current]");
  if (open) tabs.scrollLeft = open.getBoundingClientRect().left - tabs.getBoundingClientRect().left - (tabs.clientWidth - open.offsetWidth) / 2;
  tabs.addEventListener("scroll", fade, { passive: true });
  document.addEventListener("live:updated", fade);
  new ResizeObserver(fade).observe(tabs);
}
