import { all } from "./page.js";

/**
 * Reports whether a key belongs to an input method, as when Enter picks pinyin.
 * Safari ends the composition first, and marks the key only by its code.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function composing(event) {
  return event.isComposing || event.keyCode === 229;
}

/** Keeps forms from being sent by accident or twice, and shows that one is on its way. */
export function guardForms() {
  document.addEventListener("keydown", (event) => {
    const field = event.target;
    if (event.key !== "Enter") return;
    if (composing(event)) {
      if (field instanceof HTMLInputElement) event.preventDefault();
    } else if (field instanceof HTMLTextAreaElement && (event.ctrlKey || event.metaKey)) {
      field.form?.requestSubmit();
    }
  });

  // On the window, so that it runs after the handlers that send a form themselves.
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.method !== "post") return;
    if (form.matches("[aria-busy=true]") || form.querySelector("[aria-busy=true]")) {
      event.preventDefault();
      return;
    }
    form.setAttribute("aria-busy", "true");
    // A reader who stops the loading gets no event, and must be able to try again.
    setTimeout(() => form.removeAttribute("aria-busy"), 10_000);
  });

  addEventListener("pageshow", () => {
    for (const form of all(document, "form[aria-busy]", HTMLFormElement)) form.removeAttribute("aria-busy");
  });
}
