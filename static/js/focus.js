// Keeps the keyboard's place when the part of the page that holds it is fetched again.
const STOPS = "a[href], button, summary, input, select, textarea, [tabindex]";
const nameOf = (stop) => [stop.tagName, stop.id || stop.getAttribute("href") || stop.textContent.trim()].join();
const allLike = (stop) => [...document.querySelectorAll(STOPS)].filter((each) => nameOf(each) === nameOf(stop));

// Call this before the change, and what it gives afterwards.
export function holdFocus() {
  const stop = document.activeElement;
  if (stop === document.body) return () => {};
  const place = allLike(stop).indexOf(stop);
  return () => {
    if (document.activeElement !== document.body) return;
    const twin = allLike(stop)[place];
    const fold = twin?.closest("details");
    if (fold) fold.open = stop.closest("details")?.open;
    twin?.focus({ preventScroll: true });
  };
}
