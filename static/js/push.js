// Subscribes this browser to its maker's push service, and sends the site the subscription in an ordinary form.
const form = document.querySelector("#turn-on");
const working = document.querySelector("#this-device");

function explain(reason) {
  for (const line of document.querySelectorAll("[data-reason]")) line.hidden = line.dataset.reason !== reason;
}

async function currentSubscription() {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.pushManager.getSubscription();
}

async function subscribe() {
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier one may be another account's, or have been made for a key that the site no longer has.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
}

async function turnOn(event) {
  const button = event.currentTarget;
  button.disabled = true;
  try {
    if ((await Notification.requestPermission()) !== "granted") return explain("blocked");
    const { endpoint, keys } = (await subscribe()).toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
    form.submit();
  } catch {
    explain("failed");
  } finally {
    button.disabled = false;
  }
}

async function start() {
  if (!window.isSecureContext) return explain("insecure");
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) return explain("unable");
  if (working) {
    if (await currentSubscription()) return;
    working.hidden = true;
    explain("lapsed");
  }
  if (Notification.permission === "denied") explain("blocked");
  form.querySelector("button").addEventListener("click", turnOn);
  form.hidden = false;
}

if (form) start();
