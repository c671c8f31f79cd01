// Shows the notices that the site pushes. It handles no request and caches nothing, so no page is ever stale or left behind.
const DEADLINE = { weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit" };

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, url, tag, until } = event.data.json();
  const lines = [body];
  if (until) lines.push(`By ${new Date(until).toLocaleString("en-GB", DEADLINE)}`);
  const shown = { body: lines.join("\n"), tag, icon: "/static/mark-192.png", data: { url } };
  event.waitUntil(self.registration.showNotification(title, shown));
});

// A page that is open elsewhere may hold a draft, so none is led away.
async function openPage(path) {
  const address = new URL(path, self.location.origin).href;
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const already = pages.find((page) => page.url === address);
  return already ? already.focus() : self.clients.openWindow(address);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});
