import { type } from "./marks.js";
import { api, complain } from "./page.js";

/**
 * Uploads the files that are pasted or dropped into a field, and links to them there.
 * @param {HTMLElement} pad
 * @param {HTMLTextAreaElement} field
 * @returns {() => void} opens the browser's file chooser, to the same end
 */
export function acceptFiles(pad, field) {
  let started = 0;
  let running = 0;

  /** @param {File} file */
  const upload = async (file) => {
    const standIn = `[${pad.dataset.uploading} ${++started}…]`;
    type(field, field.selectionStart, field.selectionEnd, `${standIn}\n`);
    // While the pad is busy, its form is not sent.
    pad.setAttribute("aria-busy", String(++running > 0));
    const form = new FormData();
    form.append("file", file);
    const stored = await api("POST", "/uploads", form).catch((error) => complain(`${file.name}: ${error.message}`));
    const at = field.value.indexOf(standIn);
    if (at >= 0) {
      // The writer may have moved on, so the focus and the cursor stay where they are.
      field.setRangeText(stored?.markdown ?? "", at, at + standIn.length, "preserve");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    pad.setAttribute("aria-busy", String(--running > 0));
  };

  /**
   * @param {Event} event
   * @param {FileList | null | undefined} files
   */
  const take = (event, files) => {
    if (!files?.length) return;
    event.preventDefault();
    for (const file of files) upload(file);
  };

  field.addEventListener("paste", (event) => {
    // Office programs copy a picture of the text along with the text, which is what is meant.
    const types = event.clipboardData?.types ?? [];
    if (!(types.includes("text/plain") && types.includes("text/html"))) take(event, event.clipboardData?.files);
  });
  pad.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    pad.classList.add("dropping");
  });
  pad.addEventListener("dragleave", () => pad.classList.remove("dropping"));
  pad.addEventListener("drop", (event) => {
    pad.classList.remove("dropping");
    if (field.hidden) event.preventDefault();
    else take(event, event.dataTransfer?.files);
  });

  const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
  chooser.addEventListener("change", (event) => {
    take(event, chooser.files);
    chooser.value = "";
  });
  pad.append(chooser);
  return () => chooser.click();
}
