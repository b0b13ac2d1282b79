import { findAll, findOne } from "./dom.js";
import { applyFormat } from "./markdown.js";
import { LivePreview } from "./preview.js";
import { enableSpaceTemplates } from "./space-template.js";
import { enableTagSuggestions } from "./tags.js";
import { Uploader } from "./uploads.js";

const wideScreen = matchMedia("(min-width: 64rem)");

/**
 * Gives the Markdown editor its toolbar, preview and uploads, and gives its form tag suggestions and templates.
 * @param {HTMLElement} editor
 */
export function enhanceEditor(editor) {
  const textarea = findOne(editor, "textarea", HTMLTextAreaElement);
  const uploader = new Uploader(editor, textarea);
  const showTextarea = enableViews(editor, textarea);

  for (const button of findAll(editor, "[data-tool]", HTMLButtonElement)) {
    button.addEventListener("click", () => {
      showTextarea();
      if (button.dataset.tool === "picture") uploader.openFileChooser();
      else applyFormat(textarea, button.dataset.tool ?? "");
    });
  }
  // The browser cannot show a validation error on a hidden field.
  textarea.addEventListener("invalid", showTextarea);

  const form = textarea.form ?? editor;
  for (const fallback of findAll(form, "[data-no-script]", HTMLElement)) fallback.remove();
  for (const field of findAll(form, "[name=tags]", HTMLInputElement)) enableTagSuggestions(field);
  for (const select of findAll(form, "[data-templates] [name=space]", HTMLSelectElement)) {
    enableSpaceTemplates(select, textarea);
  }
  findOne(editor, ".toolbar", HTMLElement).hidden = false;
}

/**
 * Lets the tabs show the text area, the preview or, on a wide screen, both side by side.
 * @param {HTMLElement} editor
 * @param {HTMLTextAreaElement} textarea
 * @returns {() => void} a function that makes sure that the text area is visible
 */
function enableViews(editor, textarea) {
  const pane = findOne(editor, ".preview", HTMLElement);
  const preview = new LivePreview(textarea, pane, { kind: "post", post_id: Number(editor.dataset.post ?? 0) });
  const tabs = findAll(editor, "[data-tab]", HTMLButtonElement);
  pane.tabIndex = 0; // The keyboard can scroll only an element that can take the focus.

  /** @param {string} view */
  const selectView = (view) => {
    editor.dataset.view = view;
    textarea.hidden = view === "preview";
    preview.setVisible(view !== "write");
    for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.dataset.tab === view));
  };
  const selectDefaultView = () => {
    findOne(editor, "[data-tab=split]", HTMLElement).hidden = !wideScreen.matches;
    selectView(wideScreen.matches ? "split" : "write");
  };

  for (const tab of tabs) tab.addEventListener("click", () => selectView(tab.dataset.tab ?? ""));
  wideScreen.addEventListener("change", selectDefaultView);
  textarea.addEventListener("scroll", () => scrollAlong(pane, textarea));
  selectDefaultView();
  return () => {
    if (textarea.hidden) selectDefaultView();
  };
}

/**
 * Scrolls the preview through the same share of its height as the text area.
 * @param {HTMLElement} pane
 * @param {HTMLTextAreaElement} textarea
 */
function scrollAlong(pane, textarea) {
  const share = textarea.scrollTop / Math.max(textarea.scrollHeight - textarea.clientHeight, 1);
  pane.scrollTop = share * (pane.scrollHeight - pane.clientHeight);
}
