// Sends a picture as soon as it is pasted, dropped, chosen or taken, and puts its Markdown in the box.
import { BOX, changed, gameOf, insertParagraph, make, tell } from "./writer.js";

export const PLACEHOLDERS = /!\[Sending picture \d+…\]\(\)/g;
const FAILURES = {
  0: "The connection is lost.",
  403: "You may have been signed out. Sign in, in another tab, and try again.",
};
let lastNumber = 0;

function post(box, file, onProgress) {
  const body = new FormData();
  body.append("csrfmiddlewaretoken", box.form.elements.csrfmiddlewaretoken.value);
  body.append("file", file);
  // Unlike `fetch`, this tells how far a slow upload has got.
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
  request.upload.addEventListener("progress", ({ loaded, total }) => onProgress(Math.floor((100 * loaded) / total)));
  request.open("POST", `${gameOf(box)}pictures/`);
  request.send(body);
  return request;
}

// The writer may have gone on typing, or taken the placeholder out.
function replace(box, placeholder, text) {
  const at = box.value.indexOf(placeholder);
  if (at < 0) return;
  const gap = !text && box.value.startsWith("\n\n", at + placeholder.length) ? 2 : 0;
  box.setRangeText(text, at, at + placeholder.length + gap, "preserve");
  changed(box);
}

function showThumbnail(box, markdown) {
  const name = markdown.match(/picture:([\w-]+)/)[1];
  const writer = box.closest(".writer");
  const strip = writer.querySelector(".thumbnails") ?? writer.appendChild(make("p", { className: "thumbnails", role: "status" }));
  const image = make("img", { src: `${gameOf(box)}pictures/small/${name}.webp`, alt: "A picture has been added." });
  image.dataset.name = name;
  strip.append(image);
}

function send(box, file) {
  const placeholder = `![Sending picture ${++lastNumber}…]()`;
  insertParagraph(box, placeholder);
  const progress = make("progress", { max: 100, ariaLabel: "Sent so far" });
  const request = post(box, file, (percent) => (progress.value = percent));
  const line = tell(box, `Sending ${file.name} `, { button: ["Cancel", () => request.abort()] });
  line.firstChild.after(progress);
  request.addEventListener("abort", () => replace(box, placeholder, ""));
  for (const ending of ["load", "error"]) {
    request.addEventListener(ending, () => {
      const { markdown = "", problem = FAILURES[request.status] ?? "The site could not take it just now." } = request.response ?? {};
      line.remove();
      if (markdown) showThumbnail(box, markdown);
      else tell(box, `${file.name} was not added. ${problem}`, { look: "error" });
      replace(box, placeholder, markdown);
    });
  }
}

function sendAll(box, files) {
  for (const earlier of box.closest(".writer").querySelectorAll(".error.told")) earlier.remove();
  const most = Number(box.closest(".writer").dataset.pictureBytes);
  for (const file of files) {
    if (file.size <= most) send(box, file);
    else tell(box, `${file.name} was not added. A picture can have ${most / 1e6} MB at the most.`, { look: "error" });
  }
}

function choose(box, { withCamera }) {
  const input = make("input", { type: "file", accept: withCamera ? "image/*" : "image/*,.heic", multiple: !withCamera, hidden: true });
  if (withCamera) input.setAttribute("capture", "environment");
  input.addEventListener("change", () => sendAll(box, [...input.files]));
  for (const ending of ["change", "cancel"]) input.addEventListener(ending, () => input.remove());
  // Safari may forget an input that is not on the page while its camera is open.
  box.closest(".writer").appendChild(input).click();
}

const boxUnder = ({ target }) => target.closest?.(".writer")?.querySelector("textarea");

document.addEventListener("click", (event) => {
  const tool = event.target.dataset.mdButton;
  if (tool === "picture" || tool === "camera") choose(boxUnder(event), { withCamera: tool === "camera" });
});
document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // Words copied from a spreadsheet or a document come with a picture of themselves.
  const isWords = types.includes("text/plain") && types.includes("text/html");
  if (!event.target.matches?.(BOX) || !files.length || isWords) return;
  event.preventDefault();
  sendAll(event.target, [...files]);
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const box = boxUnder(event);
    if (!box || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    box.classList.toggle("dropping", type === "dragover");
    if (type === "drop") sendAll(box, [...event.dataTransfer.files]);
  });
}
document.addEventListener("input", ({ target }) => {
  if (!target.matches(BOX)) return;
  target.setCustomValidity(target.value.match(PLACEHOLDERS) ? "A picture is still being sent. Wait for it, or cancel it." : "");
  for (const image of target.closest(".writer").querySelectorAll(".thumbnails img")) image.hidden = !target.value.includes(image.dataset.name);
});
