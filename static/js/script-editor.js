// Turns each script's text box into an editor that colours, indents, completes names and marks faults.
// The box stays in the form and is kept up to date, so that the form is sent just as it would be without this.
const { url, library } = document.getElementById("script-checker").dataset;
const boxes = document.querySelectorAll("#editor .is-script textarea");
const KEYWORDS = "and break continue def elif else for if in is lambda not or pass return None True False".split(" ");
const DECORATORS = ["action", "when", "before", "every"];
const PAUSE_MS = 400;
// In pixels. It keeps the line being typed clear of the buttons and bars that stick to the screen's edges.
const CURSOR_MARGIN = { x: 5, y: 110 };
const LOOK = {
  "&": { minHeight: "12rem", border: "1px solid var(--edge)", borderRadius: "var(--radius)", background: "var(--card)", overflow: "hidden" },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-scroller": { font: "0.875rem/1.5 var(--mono)" },
  ".cm-content, .cm-gutter": { minHeight: "12rem" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--ink)", color: "var(--paper)" },
  ".cm-gutters": { border: "0", background: "var(--sunk)", color: "var(--quiet)" },
  ".cm-tooltip": { border: "1px solid var(--edge)", background: "var(--card)", color: "var(--ink)" },
};

// Typing over a selection, Chromium copies its colours into a style attribute, which the site's policy forbids.
function typeOverSelection(event, view) {
  if (event.inputType !== "insertText" || event.isComposing || !event.data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(event.data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

function enhance(box, cm) {
  const panes = Object.assign(document.createElement("div"), { className: "script-panes" });
  const host = panes.appendChild(document.createElement("div"));
  const readBack = panes.appendChild(Object.assign(document.createElement("div"), { className: "read-back", ariaLive: "polite" }));
  // The site's policy forbids style elements, and in a shadow root CodeMirror needs none.
  const root = host.attachShadow({ mode: "open" });
  let lastSound = box.value;
  let known = { fields: [], fields_of: {}, events: [], names: [] };
  let noteTheFirstCheck;
  const firstCheck = new Promise((resolve) => (noteTheFirstCheck = resolve));

  async function faults(view) {
    const { doc } = view.state;
    const body = new FormData(box.form);
    body.set("script", box.name);
    // Sending the proposal checks it too, so a check that fails to arrive is only a lost comfort.
    const response = await fetch(url, { method: "POST", body }).catch(() => null);
    const found = response?.ok ? await response.json() : null;
    known = found ?? known;
    noteTheFirstCheck();
    if (!found || doc !== view.state.doc) return [];
    if (!found.faults.length && box.value !== lastSound) {
      lastSound = box.value;
      box.dispatchEvent(new Event("script-changed", { bubbles: true }));
    }
    readBack.innerHTML = found.html;
    box.closest(".field").querySelector(":scope > .error")?.remove();
    return found.faults.map(({ line, message }) => {
      const { from, to, text } = doc.line(Math.min(line, doc.lines));
      return { from: from + Math.max(0, text.search(/\S/)), to, message, severity: "error" };
    });
  }

  async function completions(context) {
    // The names come with the first check, which a quick typist can outrun.
    await firstCheck;
    const offer = (from, labels) => ({ from, options: [...new Set(labels)].map((label) => ({ label })) });
    const event = context.matchBefore(/@(when|before)\("[\w' ]*/);
    if (event) return offer(event.from + event.text.indexOf('"') + 1, known.events);
    if (["String", "FormatString", "Comment"].includes(cm.syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
    const word = context.matchBefore(/[.@]?[A-Za-z_]?\w*/);
    if (word.text.startsWith(".")) {
      const holder = context.matchBefore(/\w*\.\w*/).text.split(".")[0];
      return offer(word.from + 1, Object.hasOwn(known.fields_of, holder) ? known.fields_of[holder] : known.fields);
    }
    if (word.text.startsWith("@")) return offer(word.from + 1, DECORATORS);
    return /^[A-Za-z]/.test(word.text) || context.explicit ? offer(word.from, [...known.names, ...KEYWORDS]) : null;
  }

  const { tags } = cm;
  const colours = cm.HighlightStyle.define([
    { tag: [tags.keyword, tags.bool, tags.null], color: "var(--info)", fontWeight: "600" },
    { tag: tags.string, color: "var(--good)" },
    { tag: [tags.number, tags.meta], color: "var(--brass)" },
    { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
    { tag: tags.definition(tags.variableName), fontWeight: "600" },
  ]);
  const view = new cm.EditorView({
    doc: box.value,
    parent: root,
    root,
    extensions: [
      cm.lineNumbers(),
      cm.history(),
      cm.EditorView.lineWrapping,
      cm.EditorView.cursorScrollMargin.of(CURSOR_MARGIN),
      cm.EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      cm.pythonLanguage,
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.syntaxHighlighting(colours),
      // Enter always begins a line, and Tab takes a completion. With none on offer, Tab leaves the editor.
      cm.autocompletion({ override: [completions], defaultKeymap: false, icons: false }),
      cm.keymap.of([
        { key: "Tab", run: cm.acceptCompletion },
        ...cm.completionKeymap.filter(({ key }) => key !== "Enter"),
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.linter(faults, { delay: PAUSE_MS }),
      cm.EditorView.theme(LOOK),
      cm.EditorView.contentAttributes.of({ "aria-label": box.labels[0].textContent, tabindex: "0" }),
      cm.EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        box.value = state.doc.toString();
        box.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    ],
  });
  box.labels[0].addEventListener("click", () => view.focus());
  box.hidden = true;
  box.after(panes);
  // Back can put other text in the box than the page came with.
  addEventListener("pageshow", () => {
    if (box.value !== view.state.doc.toString()) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: box.value } });
  });
}

if (boxes.length) {
  const cm = await import(library);
  for (const box of boxes) enhance(box, cm);
}
