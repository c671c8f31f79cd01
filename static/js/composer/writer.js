// A writer is a box for prose, with its toolbar above it and what there is to say about it below.
export const BOX = ".writer textarea";

export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const gameOf = (box) => box.closest(".writer").dataset.game;
export const toolOf = (box, name) => box.closest(".writer").querySelector(`[data-md-button=${name}]`);

// Drafts and previews must hear of a change that a script has made, just as if it had been typed.
export function changed(box) {
  box.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "written" }));
}

// Puts the text at the caret as a paragraph of its own, and leaves the caret in the next one.
export function insertParagraph(box, text) {
  const before = box.value.slice(0, box.selectionEnd);
  const gap = before.trim() ? "\n\n".slice(before.match(/\n{0,2}$/)[0].length) : "";
  box.setRangeText(`${gap}${text}\n\n`, before.length, before.length, "end");
  changed(box);
}

// Says something under the box. A button is given as its words and what it does, and takes the line away when it is pressed.
export function tell(box, words, { look = "hint", button } = {}) {
  const line = make("p", { className: `${look} told`, role: look === "error" ? "alert" : "status", textContent: words });
  if (button) {
    const [textContent, act] = button;
    line.append(" ", make("button", { type: "button", className: "button small", textContent }));
    line.lastChild.addEventListener("click", () => {
      line.remove();
      act();
    });
  }
  box.closest("details")?.setAttribute("open", "");
  return box.closest(".writer").appendChild(line);
}
