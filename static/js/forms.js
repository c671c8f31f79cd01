// Comforts for forms, all of which work without them.

// Shows only the fields of the kind that is chosen.
function showVariants() {
  for (const variant of document.querySelectorAll("fieldset.variant")) {
    const chosen = variant.querySelector("select").value;
    for (const group of variant.querySelectorAll(":scope > [data-variant]")) group.hidden = group.dataset.variant !== chosen;
  }
}

// A list ends with one blank row, which is copied for another.
function addRow(rows, button) {
  const blank = button.previousElementSibling;
  const from = blank.dataset.name;
  const number = Number(from.split(".").pop()) + 1;
  const to = `${rows.dataset.name}.${number}`;
  const idOf = (name) => `id-${name.replace(/[^\w-]/g, "-")}-`;
  const row = blank.cloneNode(true);
  for (const part of [row, ...row.querySelectorAll("*")]) {
    for (const name of ["name", "data-name"]) {
      if (part.hasAttribute(name)) part.setAttribute(name, part.getAttribute(name).replace(from, to));
    }
    for (const name of ["id", "for", "aria-describedby", "aria-labelledby"]) {
      if (part.hasAttribute(name)) part.setAttribute(name, part.getAttribute(name).replaceAll(idOf(from), idOf(to)));
    }
    if (part.matches("input[type=checkbox], input[type=radio]")) part.checked = part.defaultChecked;
    else if (part.matches("input, select, textarea")) part.value = "";
  }
  const legend = row.querySelector("legend");
  legend.textContent = legend.textContent.replace(/\d+$/, number + 1);
  button.before(row);
  showVariants();
  row.querySelector("input, select, textarea").focus();
}

function enhance() {
  for (const rows of document.querySelectorAll("fieldset.rows:not(:has(> .another))")) {
    rows.append(Object.assign(document.createElement("button"), { type: "button", className: "button small another", textContent: "Add another" }));
  }
  showVariants();
}

document.addEventListener("change", showVariants);
document.addEventListener("htmx:afterSettle", enhance);
document.addEventListener("click", ({ target }) => {
  if (target.matches(".another")) addRow(target.parentElement, target);
  if (target.matches("input[readonly]")) target.select();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) {
    event.target.form?.querySelector("button.primary")?.click();
  }
});
enhance();
document.querySelector("[aria-invalid=true]")?.focus();
