// Every page works without scripts. These only make it quicker to use.
import { keepDrafts } from "./drafts.js";
import { guardForms } from "./forms.js";
import { countDown, swapCaptchasInPlace } from "./limits.js";
import { all } from "./page.js";
import { reactInPlace } from "./reactions.js";
import { replyInPlace } from "./replies.js";
import { showSimilar, suggest } from "./search.js";
import { localiseTimes } from "./times.js";
import { watchUnread } from "./unread.js";

localiseTimes();
guardForms();
countDown();
swapCaptchasInPlace();
// Safari lets the keyboard scroll only what can take the focus.
for (const block of all(document, ".prose :is(pre, table)", HTMLElement)) {
  if (block.scrollWidth > block.clientWidth) block.tabIndex = 0;
}
if (document.body.dataset.member) {
  keepDrafts();
  reactInPlace();
  replyInPlace();
  watchUnread();
  foldMenus();
  offerCopies();
}
all(document, ".search-box", HTMLElement).forEach(suggest);
all(document, ".similar", HTMLElement).forEach(showSimilar);

for (const pad of all(document, ".pad", HTMLElement)) {
  // Leaving the page fails the import, and the plain form needs none.
  import("./editor.js").then(({ enhanceEditor }) => enhanceEditor(pad), console.warn);
}

for (const offer of all(document, "[data-drop]", HTMLElement)) {
  import("./drop.js").then(({ runDrop }) => runDrop(offer), console.warn);
}
for (const board of all(document, "[data-dashboard]", HTMLElement)) {
  import("./dashboard.js").then(({ runDashboard }) => runDashboard(board), console.warn);
}

/** Closes a menu on Escape, or on a click elsewhere. */
function foldMenus() {
  for (const menu of all(document, ".menu", HTMLDetailsElement)) {
    document.addEventListener("click", (event) => {
      menu.open &&= event.composedPath().includes(menu);
    });
    menu.addEventListener("keydown", (event) => {
      menu.open &&= event.key !== "Escape";
    });
  }
}

/** Shows the button under each secret or code, where the browser lets pages write to the clipboard. */
function offerCopies() {
  for (const button of all(document, "[data-copied]", HTMLButtonElement)) {
    button.hidden = !navigator.clipboard;
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(button.parentElement?.previousElementSibling?.textContent ?? "");
      button.textContent = button.dataset.copied ?? "";
    });
  }
}
