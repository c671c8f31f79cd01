// Swagger UI, as a part of our own page.
const root = document.getElementById("swagger-ui");

// Its own layout is a whole page, with a second <main> and a second title.
function Routes({ getComponent, specSelectors, React }) {
  const part = (name) => React.createElement(getComponent(name, true));
  const waiting = specSelectors.loadingStatus() === "failed" ? "The list of routes did not load. Reload the page." : "Loading the routes…";
  const parts = specSelectors.specStr()
    ? [part("SvgAssets"), part("errors"), part("AuthorizeBtnContainer"), part("operations")]
    : [React.createElement("p", { className: "empty" }, waiting)];
  return React.createElement("div", { className: "swagger-ui" }, ...parts);
}

SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  plugins: [() => ({ components: { Routes } })],
  layout: "Routes",
  deepLinking: true,
  docExpansion: "none",
  tagsSorter: "alpha",
  tryItOutEnabled: true,
  syntaxHighlight: false,
});

// Mends the barriers in its markup, each time that it draws.
const MENDS = {
  "h3.opblock-tag": { "aria-level": "2" },
  ".opblock h4": { "aria-level": "3" },
  ".opblock h5": { "aria-level": "4" },
  "textarea.body-param__text": { "aria-label": "Request body" },
  "pre.microlight": { tabindex: "0" },
  // A link inside a button that opens the same route.
  ".opblock-summary-control a": { href: null },
};

new MutationObserver(() => {
  for (const [selector, attributes] of Object.entries(MENDS)) {
    for (const element of root.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(attributes)) {
        if (value === null) element.removeAttribute(name);
        else element.setAttribute(name, value);
      }
    }
  }
}).observe(root, { childList: true, subtree: true });
