// Tells the site the browser's time zone, and counts the time left down while a page stays open.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

const counted = (count, unit) => (count ? `${count} ${unit}${count === 1 ? "" : "s"}` : "");

function roughly(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  const parts = days ? [counted(days, "day"), counted(hours % 24, "hour")] : [counted(hours, "hour"), counted(minutes % 60, "minute")];
  return parts.join(" ").trim() || "under a minute";
}

// Each is counted from when it arrived, since the reader's clock may be wrong.
const countdowns = new WeakMap();

function tick() {
  for (const left of document.querySelectorAll(".left:not([data-seconds=''])")) {
    const given = left.dataset.seconds;
    if (countdowns.get(left)?.given !== given) countdowns.set(left, { given, endsAt: Date.now() + given * 1000 });
    const countdown = countdowns.get(left);
    // The server's count was rounded down.
    const seconds = (countdown.endsAt - Date.now()) / 1000 + 1;
    const words = seconds > 0 ? `${roughly(Math.max(seconds - 1, 0))} left` : "over";
    if (left.textContent !== words) left.textContent = words;
    if (seconds > 0 || countdown.hasEnded) continue;
    // The end of a wait, such as that between two rolls of a die, makes no post.
    countdown.hasEnded = true;
    document.dispatchEvent(new Event("live:outdated"));
  }
}

tick();
setInterval(tick, 5000);
document.addEventListener("live:updated", tick);
