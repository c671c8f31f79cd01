// In the proposal editor, shows only those of a value's controls that its type has.
function isInUse(part) {
  const control = part.querySelector("input:not([type=checkbox]), select, textarea");
  // A floor of 0 is dropped by itself when the value is no longer a number.
  const isTheUsualFloor = control?.name.endsWith(".min") && control.value === "0";
  return Boolean(part.querySelector(".error") || (control?.value && !isTheUsualFloor));
}

function showWhatApplies() {
  for (const value of document.querySelectorAll(".value-rules")) {
    const type = value.querySelector('select[name$=".type"]').value || "number";
    for (const part of value.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(type) && !isInUse(part);
  }
}

document.addEventListener("change", showWhatApplies);
document.addEventListener("live:updated", showWhatApplies);
document.addEventListener("input", ({ target }) => target.matches("select") && showWhatApplies());
document.addEventListener("click", ({ target }) => target.matches(".another") && showWhatApplies());
addEventListener("pageshow", () => setTimeout(showWhatApplies));
showWhatApplies();
