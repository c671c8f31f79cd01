// Brings a part of the page up to date with a fresh copy of it. Scripts hear of that by the event `live:updated`,
// and each form with a draft is sent `live:drafted`, on which its preview can be drawn again.
import { draftsIn } from "./drafts.js";
import { LentIds, morph, withoutWhatIsSaidOnce } from "./morph.js";
import { keepingPlace } from "./place.js";

export function parsed(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // A DOMParser reads as if there were no scripts, and so makes live buttons of what a loaded page keeps as text.
  for (const each of page.querySelectorAll("noscript")) each.textContent = each.innerHTML;
  return page;
}

export async function update(root, fresh) {
  const drafts = draftsIn(root);
  const ids = new LentIds();
  withoutWhatIsSaidOnce(fresh);
  keepingPlace(() => {
    for (const draft of drafts) draft.makeRoom(root, fresh, ids);
    morph(root, fresh, new Set(drafts.flatMap(({ spared }) => spared)));
    ids.takeBack();
    for (const draft of drafts) draft.restore();
    htmx.process(root);
    for (const { form } of drafts) form.dispatchEvent(new CustomEvent("live:drafted"));
    root.dispatchEvent(new CustomEvent("live:updated", { bubbles: true }));
  });
  for (const draft of drafts.filter(({ form }) => form.method === "post" && form.isConnected)) keepingPlace(await draft.warning());
}
