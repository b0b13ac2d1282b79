import { acceptFiles } from "./files.js";
import { applyTool } from "./marks.js";
import { all, api, complain, one } from "./page.js";
import { completeTags } from "./tags.js";

/**
 * Gives the body's field its toolbar, preview and uploads, and its form tag completion.
 * @param {HTMLElement} pad
 */
export function enhanceEditor(pad) {
  const text = one(pad, "textarea", HTMLTextAreaElement);
  const preview = one(pad, ".preview", HTMLElement);
  const switches = all(pad, "[data-show]", HTMLButtonElement);
  const chooseFiles = acceptFiles(pad, text);

  /** @param {string | undefined} side "text" or "preview" */
  const show = (side) => {
    text.hidden = side === "preview";
    preview.hidden = !text.hidden;
    for (const button of switches) button.setAttribute("aria-pressed", String(button.dataset.show === side));
  };

  const render = async () => {
    preview.setAttribute("aria-busy", "true");
    try {
      // The server has sanitized it, exactly as it will the post.
      preview.innerHTML = (await api("POST", "/preview", { body: text.value })).html;
      if (!preview.innerHTML) preview.textContent = pad.dataset.nothing ?? "";
      show("preview");
    } catch (error) {
      complain(error);
    }
    preview.removeAttribute("aria-busy");
  };

  for (const button of switches) {
    button.addEventListener("click", () => (button.dataset.show === "preview" ? render() : show("text")));
  }
  for (const button of all(pad, "[data-tool]", HTMLButtonElement)) {
    button.addEventListener("click", () => {
      show("text");
      if (button.dataset.tool === "picture") chooseFiles();
      else applyTool(text, button.dataset.tool ?? "");
    });
  }
  // A hidden field could not show why the form will not go.
  text.addEventListener("invalid", () => show("text"));

  const form = text.form ?? pad;
  for (const plain of all(form, "[data-plain]", HTMLElement)) plain.remove();
  for (const tags of all(form, "[name=tags]", HTMLInputElement)) completeTags(tags);
  one(pad, ".toolbar", HTMLElement).hidden = false;
}
