// Back shows the browser's copy of a preview or a refusal. Once its form has been taken that is no longer true,
// so the page is opened afresh.
const SENDING = "answer-being-sent";
const { answers, watch } = document.body.dataset;
const thisPage = `answer-taken:${location.pathname}:${watch}`;

// The clerk's cookie names the last form that it took.
const sending = JSON.parse(sessionStorage.getItem(SENDING));
sessionStorage.removeItem(SENDING);
if (sending && document.cookie.split("; ").includes(`sent=${sending.key}`)) sessionStorage.setItem(sending.page, "yes");

if (answers) {
  addEventListener("submit", ({ target }) => {
    sessionStorage.setItem(SENDING, JSON.stringify({ page: thisPage, key: target.elements.key?.value }));
  });
  addEventListener("pageshow", ({ persisted }) => {
    const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (cameBack && sessionStorage.getItem(thisPage)) location.replace(location.pathname + location.search);
  });
}
