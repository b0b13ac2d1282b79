import { all } from "./page.js";

/**
 * Keeps the unread counts current. A browser has only six connections to a
 * site, so all tabs share one, or without shared workers only tabs in sight hold one.
 */
export function watchUnread() {
  const { root, member } = document.body.dataset;
  const address = `${root}/api/v1/unread/events`;
  if ("SharedWorker" in window) {
    // Named after the member, so that the next to log in gets a stream of their own.
    const script = new URL(`relay.js?${new URLSearchParams({ address, member: member ?? "" })}`, import.meta.url);
    const { port } = new SharedWorker(script);
    port.onmessage = (event) => show(event.data);
    addEventListener("pagehide", () => port.postMessage(false));
    addEventListener("pageshow", () => port.postMessage(true));
    port.postMessage(true);
    return;
  }
  /** @type {EventSource | undefined} */
  let stream;
  const follow = () => {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(address);
    stream.onmessage = (event) => show(event.data);
  };
  document.addEventListener("visibilitychange", follow);
  follow();
}

/** @param {string} counts as JSON */
function show(counts) {
  for (const [name, count] of Object.entries(JSON.parse(counts))) {
    for (const badge of all(document, `[data-unread=${name}]`, HTMLElement)) {
      if (count > Number.parseInt(badge.textContent ?? "", 10) && count < 100) {
        for (const note of all(document, `[data-arrival=${name}]`, HTMLElement)) note.hidden = false;
      }
      badge.textContent = count < 100 ? count : "99+";
      badge.hidden = count === 0;
    }
  }
}
