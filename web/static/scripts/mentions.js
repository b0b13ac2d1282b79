// Completes the name of a member after "@".
import { callAPI } from "./api.js";
import { lookUpWhileTyping, SuggestionList } from "./autocomplete.js";
import { createElement, findAll } from "./dom.js";
import { isInCode, replaceRange } from "./markdown.js";

/** @typedef {{name: string, display_name: string}} Member */

/** Captures the start of a name before the cursor. After a Latin letter or a digit, "@" is part of an address. */
const typedMention = /(?:^|[^\w./@])[@＠]([\p{L}\p{N}\p{M}_.・-]{0,30})$/u;
const maxSuggestions = 6;

/** @param {HTMLTextAreaElement} textarea */
export function enableMentions(textarea) {
  const list = new SuggestionList(textarea, { label: document.body.dataset.membersText ?? "", submitsOnEnter: true });

  /** @param {Member} member */
  const toSuggestion = ({ name, display_name }) => ({
    label: name,
    note: display_name === name ? "" : display_name,
    select: () => {
      const prefix = findTypedPrefix(textarea);
      const end = textarea.selectionStart;
      if (prefix !== null) replaceRange(textarea, end - prefix.length - "@".length, end, `@${name} `);
      list.close();
    },
  });

  lookUpWhileTyping(
    textarea,
    () => findMembers(findTypedPrefix(textarea)),
    (members) => {
      list.show(members?.map(toSuggestion) ?? []);
      if (list.list.hidden) return;
      list.highlight(0);
      placeUnderCursor(list.list, textarea);
    },
  );
  textarea.addEventListener("input", () => {
    if (findTypedPrefix(textarea) === null) list.close();
  });
  textarea.addEventListener("click", () => list.close());
  textarea.addEventListener("keydown", (event) => {
    if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) list.close();
  });
  // The "@" that made this module load is looked up too. "compositionend" starts that without changing the text.
  textarea.dispatchEvent(new Event("compositionend"));
}

/**
 * @param {HTMLTextAreaElement} textarea
 * @returns {string | null} what has been typed of a name, or null if the cursor is not in a mention
 */
function findTypedPrefix(textarea) {
  const line = textarea.value.slice(0, textarea.selectionStart).split("\n").at(-1) ?? "";
  const prefix = typedMention.exec(line)?.[1];
  return prefix === undefined || isInCode(textarea) ? null : prefix;
}

/**
 * Returns the members whose usernames, display names or pinyin start with a prefix. Those who appear on this page come
 * first.
 * @param {string | null} prefix
 * @returns {Promise<Member[]>}
 */
async function findMembers(prefix) {
  if (prefix === null) return [];
  const onPage = findAll(document, "a.member-name", HTMLAnchorElement)
    .map((link) => ({ name: decodeURIComponent(link.pathname.split("/").at(-1) ?? ""), display_name: link.text }))
    .filter(({ name, display_name }) =>
      [name, display_name].some((text) => text.toLowerCase().startsWith(prefix.toLowerCase())),
    );
  /** @type {{items: Member[]}} */
  const { items } = await callAPI("GET", `/users?limit=${maxSuggestions}&q=${encodeURIComponent(prefix)}`);

  const byName = new Map([...onPage, ...items].map((member) => [member.name, member]));
  byName.delete(document.body.dataset.member ?? "");
  return [...byName.values()].slice(0, maxSuggestions);
}

/**
 * Moves a list under the cursor. A text area does not tell where that is, so the text is laid out in an invisible copy.
 * @param {HTMLElement} list
 * @param {HTMLTextAreaElement} textarea
 */
function placeUnderCursor(list, textarea) {
  const textContent = textarea.value.slice(0, textarea.selectionStart);
  const mirror = createElement("div", { className: "text-mirror", textContent });
  const { fontSize, padding } = getComputedStyle(textarea);
  Object.assign(mirror.style, { fontSize, padding, width: `${textarea.clientWidth}px` });
  const cursor = mirror.appendChild(createElement("span", { textContent: "|" }));
  list.after(mirror);

  const left = Math.min(cursor.offsetLeft, textarea.clientWidth - list.offsetWidth);
  list.style.left = `${textarea.offsetLeft + Math.max(left, 0)}px`;
  list.style.top = `${textarea.offsetTop + cursor.offsetTop + cursor.offsetHeight - textarea.scrollTop}px`;
  mirror.remove();
}
