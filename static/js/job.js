// Moves a job's progress bar without taking the focus, and loads the page again when the job has ended.
const LOOK_MS = 1000;
const shown = document.querySelector("[data-job]");

async function look() {
  const response = await fetch(shown.dataset.job, { redirect: "manual", cache: "no-store" }).catch(() => null);
  // The site may be restarting, and the job will outlast that.
  if (!response || response.status >= 500) return setTimeout(look, LOOK_MS);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[data-job]");
  if (!fresh) return location.reload();
  shown.querySelector("progress").value = fresh.querySelector("progress").value;
  shown.querySelector("[role=status]").textContent = fresh.querySelector("[role=status]").textContent;
  setTimeout(look, LOOK_MS);
}

setTimeout(look, LOOK_MS);
