import { composing } from "./forms.js";

/**
 * Calls back with a field's text once typing has paused. Pinyin that an input
 * method has not yet turned into characters is never sent, and a late reply is dropped.
 * @template T
 * @param {HTMLInputElement} field
 * @param {(text: string) => Promise<T>} ask
 * @param {(reply: T | null) => void} show with null if there is no text, or asking has failed
 */
export function whenTyped(field, ask, show) {
  let timer = 0;
  /** @param {Event} event */
  const typed = (event) => {
    clearTimeout(timer);
    if (event instanceof InputEvent && event.isComposing) return;
    const text = field.value;
    timer = setTimeout(async () => {
      // This is a courtesy, so its failure is not worth a message.
      const reply = text.trim() ? await ask(text).catch(() => null) : null;
      if (field.value === text) show(reply);
    }, 200);
  };
  field.addEventListener("input", typed);
  field.addEventListener("compositionend", typed);
}

/** @typedef {{label: string, note: string, choose: () => void}} Choice */

/**
 * Gives a field a list of choices, for keys and the pointer, and returns what fills the list.
 * @param {HTMLInputElement} field
 * @param {string} label
 * @param {boolean} enterSends whether Enter, with no choice pointed at, sends the form rather than closing the list
 * @returns {(choices: Choice[]) => void}
 */
export function offerChoices(field, label, enterSends) {
  const list = Object.assign(document.createElement("ul"), { id: `${field.name}-choices`, className: "suggestions" });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", label);
  field.setAttribute("role", "combobox");
  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-controls", list.id);
  field.autocomplete = "off";
  field.after(list);

  /** @type {Choice[]} */
  let offered = [];
  let active = -1;

  /** @param {number} index */
  const point = (index) => {
    active = index;
    for (const [i, option] of [...list.children].entries()) option.setAttribute("aria-selected", String(i === index));
    field.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  };

  /** @param {Choice[]} choices */
  const offer = (choices) => {
    offered = document.activeElement === field ? choices : [];
    list.replaceChildren(
      ...offered.map((choice, i) => {
        const option = Object.assign(document.createElement("li"), { id: `${list.id}-${i}` });
        option.setAttribute("role", "option");
        option.append(choice.label, Object.assign(document.createElement("small"), { textContent: choice.note }));
        option.addEventListener("click", choice.choose);
        return option;
      }),
    );
    list.hidden = offered.length === 0;
    field.setAttribute("aria-expanded", String(!list.hidden));
    point(-1);
  };
  offer([]);

  field.addEventListener("keydown", (event) => {
    if (list.hidden || composing(event)) return;
    if (event.key === "ArrowDown") point((active + 1) % offered.length);
    else if (event.key === "ArrowUp") point((active < 1 ? offered.length : active) - 1);
    else if (event.key === "Enter" && active >= 0) offered[active]?.choose();
    else if (event.key === "Escape" || (event.key === "Enter" && !enterSends)) offer([]);
    else return;
    event.preventDefault();
  });
  field.addEventListener("input", () => point(-1));
  field.addEventListener("blur", () => offer([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the field
  return offer;
}
