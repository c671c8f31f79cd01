// As a currency or a kind of thing is renamed, the other recipes' menus call it by its new name.
document.addEventListener("input", ({ target }) => {
  const key = target.closest(".blank")?.dataset.entitles;
  if (!key || !target.value.trim()) return;
  for (const option of document.querySelectorAll(".recipe option")) {
    if (option.value === key) option.textContent = target.value;
  }
  for (const box of document.querySelectorAll(".recipe input[type=checkbox]")) {
    if (box.value === key) box.nextSibling.textContent = ` ${target.value}`;
  }
});
