// The toolbar's changes to Markdown.

/** @type {Record<string, [string, string]>} What goes before and after the selection. */
const wrappers = { bold: ["**", "**"], italic: ["*", "*"], code: ["`", "`"], link: ["[", "](https://)"] };

/** @type {Record<string, (line: number) => string>} What starts each selected line. */
const starters = { heading: () => "## ", quote: () => "> ", bullets: () => "- ", numbers: (line) => `${line + 1}. ` };

/**
 * Replaces a stretch of a field as typing would, so that it can be undone.
 * @param {HTMLTextAreaElement} field
 * @param {number} start
 * @param {number} end
 * @param {string} text
 */
export function type(field, start, end, text) {
  field.focus();
  field.setSelectionRange(start, end);
  document.execCommand("insertText", false, text);
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {string} tool
 */
export function applyTool(field, tool) {
  const wrapper = wrappers[tool];
  if (wrapper) wrap(field, ...wrapper);
  else markLines(field, starters[tool]);
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {string} before
 * @param {string} after
 */
function wrap(field, before, after) {
  // Marks do not work with spaces just inside them, which a double click selects.
  const selected = field.value.slice(field.selectionStart, field.selectionEnd);
  const words = selected.trim();
  const start = field.selectionStart + selected.indexOf(words);
  type(field, start, start + words.length, before + words + after);
  field.setSelectionRange(start + before.length, start + before.length + words.length);
}

/**
 * Marks the whole lines of the selection or, with no starter, fences them as code.
 * @param {HTMLTextAreaElement} field
 * @param {((line: number) => string) | undefined} starter
 */
function markLines(field, starter) {
  const { value, selectionStart, selectionEnd } = field;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const lines = value.slice(start, end);
  if (starter) {
    const marked = lines.split("\n").map((line, i) => starter(i) + line);
    type(field, start, end, marked.join("\n"));
  } else {
    type(field, start, end, `\`\`\`\n${lines}\n\`\`\``);
    field.setSelectionRange(start + 4, start + 4 + lines.length);
  }
}
