import { composing } from "./forms.js";
import { api } from "./page.js";

const lastTag = /[^\s,，;；、]*$/;

/**
 * Offers the tags in use that start like the one being typed.
 * @param {HTMLInputElement} field
 */
export function completeTags(field) {
  const list = Object.assign(document.createElement("ul"), { id: "suggestions", className: "suggestions" });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", field.labels?.[0]?.textContent ?? "");
  field.setAttribute("role", "combobox");
  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-controls", list.id);
  field.after(list);

  /** @type {string[]} */
  let names = [];
  let active = -1;

  /** @param {number} index */
  const point = (index) => {
    active = index;
    for (const [i, option] of [...list.children].entries()) option.setAttribute("aria-selected", String(i === index));
    field.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  };

  /** @param {number} index */
  const choose = (index) => {
    field.value = `${field.value.replace(lastTag, "")}${names[index]} `;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };

  /** @param {{name: string, post_count: number}[]} tags */
  const offer = (tags) => {
    names = tags.map((tag) => tag.name);
    list.replaceChildren(
      ...tags.map((tag, i) => {
        const option = Object.assign(document.createElement("li"), { id: `suggestion-${i}` });
        option.setAttribute("role", "option");
        option.append(tag.name, Object.assign(document.createElement("small"), { textContent: tag.post_count }));
        option.addEventListener("click", () => choose(i));
        return option;
      }),
    );
    list.hidden = tags.length === 0;
    field.setAttribute("aria-expanded", String(!list.hidden));
    point(-1);
  };
  offer([]);

  field.addEventListener("input", async () => {
    const typed = field.value;
    const start = lastTag.exec(typed)?.[0];
    // Completion is a courtesy, so its failure is not worth a message.
    const found = start ? await api("GET", `/tags?limit=6&q=${encodeURIComponent(start)}`).catch(() => null) : null;
    if (field.value === typed && document.activeElement === field) offer(found?.items ?? []);
  });
  field.addEventListener("keydown", (event) => {
    if (list.hidden || composing(event)) return;
    if (event.key === "ArrowDown") point((active + 1) % names.length);
    else if (event.key === "ArrowUp") point((active < 1 ? names.length : active) - 1);
    else if (event.key === "Enter" && active >= 0) choose(active);
    else if (event.key === "Enter" || event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  });
  field.addEventListener("blur", () => offer([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the field
}
