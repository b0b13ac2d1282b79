import { all, one } from "./page.js";

/** Turns a post's own comment form to the comment that is being answered. */
export function replyInPlace() {
  for (const box of all(document, ".discussion > details", HTMLDetailsElement)) {
    const parent = one(box, "[name=parent_id]", HTMLInputElement);
    const label = one(box, "label", HTMLLabelElement);
    const text = one(box, "textarea", HTMLTextAreaElement);
    const links = all(box.parentElement ?? box, "[data-reply]", HTMLAnchorElement);
    const plainLabel = label.textContent;

    /** @param {string} id the comment to answer, or nothing */
    const aim = (id) => {
      parent.value = id;
      label.textContent = links.find((link) => link.dataset.reply === id)?.dataset.label ?? plainLabel;
    };
    aim(parent.value); // from a draft

    one(box, "summary", HTMLElement).addEventListener("click", (event) => {
      if (box.open && parent.value) event.preventDefault();
      aim("");
    });
    for (const link of links) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        aim(link.dataset.reply ?? "");
        box.open = true;
        text.focus();
      });
    }
  }
}
