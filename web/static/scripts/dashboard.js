import { all, api, pause } from "./page.js";

/**
 * Keeps a drop's figures live for its organiser.
 * @param {HTMLElement} board
 */
export async function runDashboard(board) {
  for (;;) {
    await pause(1);
    const figures = document.hidden ? null : await api("GET", board.dataset.dashboard ?? "").catch(() => null);
    for (const figure of figures ? all(board, "[data-figure]", HTMLElement) : []) {
      const name = figure.dataset.figure ?? "";
      if (name !== "turned_away" && figure.textContent !== String(figures[name])) {
        for (const note of all(document, "[data-arrival=orders]", HTMLElement)) note.hidden = false;
      }
      figure.textContent = figures[name];
    }
  }
}
