import { offerChoices, whenTyped } from "./choices.js";
import { api } from "./page.js";

const lastTag = /[^\s,，;；、]*$/;

/**
 * Offers the tags in use that start like the one being typed.
 * @param {HTMLInputElement} field
 */
export function completeTags(field) {
  const offer = offerChoices(field, field.labels?.[0]?.textContent ?? "", false);
  /** @param {{name: string, post_count: number}} tag */
  const choice = (tag) => ({
    label: tag.name,
    note: String(tag.post_count),
    choose: () => {
      field.value = `${field.value.replace(lastTag, "")}${tag.name} `;
      offer([]);
      field.dispatchEvent(new Event("input", { bubbles: true }));
    },
  });
  whenTyped(
    field,
    async (text) => {
      const start = lastTag.exec(text)?.[0];
      return start ? api("GET", `/tags?limit=6&q=${encodeURIComponent(start)}`) : null;
    },
    (found) => offer(found?.items.map(choice) ?? []),
  );
}
