// A shared worker: it holds one event stream, and passes it on to every tab.

/** @type {Set<MessagePort>} */
const tabs = new Set();
/** @type {EventSource | undefined} */
let stream;

function connect() {
  stream?.close();
  const own = new EventSource(new URLSearchParams(location.search).get("address") ?? "");
  stream = own;
  own.onmessage = (event) => {
    for (const tab of tabs) tab.postMessage(event.data);
  };
  // The browser tries again by itself, except after a refusal such as a proxy's during a restart.
  own.onerror = () => {
    if (own.readyState === EventSource.CLOSED) setTimeout(() => stream === own && connect(), 15_000);
  };
}

addEventListener("connect", (event) => {
  for (const port of /** @type {MessageEvent} */ (event).ports) {
    port.onmessage = ({ data: shown }) => {
      if (!shown) {
        tabs.delete(port);
      } else if (!tabs.has(port)) {
        tabs.add(port);
        // A new stream starts with the counts, which may have changed since the tab was drawn.
        connect();
      }
    };
  }
});
