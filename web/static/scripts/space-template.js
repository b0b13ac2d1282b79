import { callAPI } from "./api.js";

/**
 * Starts a new question with the template of the space that its author has chosen. It never replaces typed text.
 * @param {HTMLSelectElement} select
 * @param {HTMLTextAreaElement} body
 */
export function enableSpaceTemplates(select, body) {
  let insertedTemplate = select.form?.hasAttribute("data-submitted") ? "" : body.defaultValue;

  select.addEventListener("input", async () => {
    const slug = select.value;
    const space = slug ? await callAPI("GET", `/spaces/${encodeURIComponent(slug)}`).catch(() => ({})) : {};
    const isUntouched = body.value.trim() === "" || body.value === insertedTemplate;
    if (select.value !== slug || !isUntouched) return;

    insertedTemplate = space.template ?? "";
    body.value = insertedTemplate;
    body.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
