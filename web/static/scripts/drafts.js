// Saves what a member types in localStorage, until it is posted or discarded, or the member logs out.
// Each open form saves under a key of its own, so that two tabs never overwrite each other's draft.
import { createElement, findAll, findOne } from "./dom.js";

// A draft includes the revision or version ("shown") that it started from, so that the server can detect newer edits.
const savedFieldNames = ["title", "body", "tags", "note", "revision", "version", "shown", "parent_id", "space"];
/** Every draft of the member has a key that starts with this prefix. */
const memberPrefix = `wenji:draft:${document.body.dataset.member}:`;
/** The sessionStorage item that holds the key of the draft that this tab has just submitted. */
const submittedKeyItem = "wenji:sent";
/** The number of characters that name a draft in the list of other drafts. */
const maxLabelLength = 60;

/**
 * The values of a form's fields by name, with the time when they were saved, and whether a tab still shows them.
 * @typedef {{ [field: string]: unknown, savedAt?: number, open?: boolean }} Draft
 */

/** Saves and restores the drafts of all the forms on the page. */
export function enableDrafts() {
  ignoreStorageErrors(deleteSubmittedDraft);
  // The next person at this computer should not find the member's drafts.
  const logOutForm = findOne(document, ".menu form", HTMLFormElement);
  listenWithStorage(logOutForm, "submit", deleteAllDrafts);

  for (const form of findAll(document, "form[data-draft]", HTMLFormElement)) {
    ignoreStorageErrors(() => new DraftForm(form).start());
  }
}

function deleteAllDrafts() {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(memberPrefix)) localStorage.removeItem(key);
  }
}

/** Deletes the draft that this tab has just submitted, if the server has saved it or has returned it in a form. */
function deleteSubmittedDraft() {
  const key = sessionStorage.getItem(submittedKeyItem);
  // After a rate limit or an expired session, the page offers to submit the same text again.
  const canResend = document.querySelector("[data-resend]") !== null;
  if (!canResend) sessionStorage.removeItem(submittedKeyItem);

  const isSaved = document.querySelector("[data-flash=posted], [data-flash=edited], [data-flash=sent]") !== null;
  const isReturned = document.querySelector("form[data-draft][data-submitted]") !== null;
  if (key && (isSaved || isReturned)) localStorage.removeItem(key);
}

/**
 * @param {string} key
 * @returns {Draft | null}
 */
function loadDraft(key) {
  return JSON.parse(localStorage.getItem(key) ?? "null");
}

/** A form that saves its fields as a draft. */
class DraftForm {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    const action = new URL(form.action);
    /** The prefix of the keys of this form's drafts. In sessionStorage, it names this tab's latest draft. */
    this.formKey = memberPrefix + action.pathname + action.search;
    /** The key of the draft that the form shows. */
    this.key = this.newKey();

    const fields = [
      ...findAll(form, "input", HTMLInputElement),
      ...findAll(form, "textarea", HTMLTextAreaElement),
      ...findAll(form, "select", HTMLSelectElement),
    ];
    this.fields = fields.filter((field) => savedFieldNames.includes(field.name));
    this.initialValues = this.readValues();
    this.restoredNotice = findOne(form, "[data-draft-restored]", HTMLElement);
  }

  start() {
    // A form that the server has returned already holds the latest text.
    if (this.form.hasAttribute("data-submitted")) this.save();
    else this.restoreLatest();
    this.showOtherDrafts();

    listenWithStorage(this.form, "input", () => this.save());
    listenWithStorage(this.form, "submit", () => sessionStorage.setItem(submittedKeyItem, this.key));
    listenWithStorage(this.form.querySelector("[data-cancel]"), "click", () => localStorage.removeItem(this.key));
    const discardButton = findOne(this.restoredNotice, "button", HTMLButtonElement);
    listenWithStorage(discardButton, "click", () => this.discard());
    listenWithStorage(window, "pagehide", () => this.updateDraft({ open: false }));
    listenWithStorage(window, "pageshow", () => this.updateDraft({ open: true }));
  }

  /** @returns {string} a key for a new draft of this form */
  newKey() {
    return `${this.formKey}#${Math.random().toString(36).slice(2)}`;
  }

  /** @returns {Draft} */
  readValues() {
    return Object.fromEntries(this.fields.map((field) => [field.name, field.value]));
  }

  /** @param {Draft} draft */
  writeValues(draft) {
    for (const field of this.fields) {
      const value = String(draft[field.name] ?? field.value);
      field.value = value;
      // A draft for a space that is not offered any more must not become a draft for everybody.
      if (field instanceof HTMLSelectElement && field.value !== value) field.add(new Option(value, value, false, true));
      field.dispatchEvent(new Event("change"));
    }
  }

  /** Saves the fields, or deletes the draft if all the visible fields are empty. */
  save() {
    const hasText = this.fields.some((field) => field.type.startsWith("text") && field.value.trim() !== "");
    if (!hasText) {
      localStorage.removeItem(this.key);
      return;
    }
    localStorage.setItem(this.key, JSON.stringify({ ...this.readValues(), savedAt: Date.now(), open: true }));
    sessionStorage.setItem(this.formKey, this.key);
  }

  /**
   * Changes the saved draft, if there is one.
   * @param {Draft} changes
   */
  updateDraft(changes) {
    const draft = loadDraft(this.key);
    if (draft) localStorage.setItem(this.key, JSON.stringify({ ...draft, ...changes }));
  }

  discard() {
    this.writeValues(this.initialValues);
    this.restoredNotice.hidden = true;
    localStorage.removeItem(this.key);
  }

  /** @returns {{ key: string, draft: Draft }[]} this form's other drafts that differ from its values, newest first */
  findOtherDrafts() {
    return Object.keys(localStorage)
      .filter((key) => key !== this.key && key.split("#")[0] === this.formKey)
      .map((key) => ({ key, draft: loadDraft(key) ?? {} }))
      .filter(({ draft }) => this.differsFrom(draft))
      .sort((a, b) => (b.draft.savedAt ?? 0) - (a.draft.savedAt ?? 0));
  }

  /** @param {Draft} draft */
  differsFrom(draft) {
    return this.fields.some((field) => (draft[field.name] ?? field.value) !== field.value);
  }

  /** Restores this tab's latest draft or, if it has none, the newest draft that no other tab shows. */
  restoreLatest() {
    const closedDrafts = this.findOtherDrafts().filter(({ draft }) => !draft.open);
    const ownKey = sessionStorage.getItem(this.formKey);
    const latest = closedDrafts.find(({ key }) => key === ownKey) ?? closedDrafts[0];
    if (latest) this.restore(latest.key, latest.draft);
  }

  /**
   * Moves a draft into the form. What the form held before is kept as a separate draft.
   * @param {string} key
   * @param {Draft} draft
   */
  restore(key, draft) {
    this.updateDraft({ open: false });
    this.key = this.newKey();
    this.writeValues(draft);
    this.save();
    localStorage.removeItem(key);

    this.restoredNotice.hidden = false;
    this.form.closest("details")?.setAttribute("open", "");
  }

  /** Lists the drafts that were not restored, such as those of a tab that is still open or has crashed. */
  showOtherDrafts() {
    const notice = findOne(this.form, "[data-other-drafts]", HTMLElement);
    const items = this.findOtherDrafts().map(({ key, draft }) => this.createDraftItem(key, draft));
    findOne(notice, "ul", HTMLUListElement).replaceChildren(...items);
    notice.hidden = items.length === 0;
  }

  /**
   * @param {string} key
   * @param {Draft} draft
   * @returns {HTMLLIElement} a list item with a button that restores the draft
   */
  createDraftItem(key, draft) {
    const characters = [...String(draft.title || draft.body || draft.tags)];
    const label = characters.slice(0, maxLabelLength).join("");
    const button = createElement("button", { type: "button", className: "link", textContent: label });
    listenWithStorage(button, "click", () => {
      // Another tab may have changed the draft since the list was made.
      this.restore(key, loadDraft(key) ?? draft);
      this.showOtherDrafts();
    });

    const item = createElement("li");
    item.append(button);
    return item;
  }
}

/**
 * Adds an event listener whose storage errors are only logged. It does nothing if the target is null.
 * @param {EventTarget | null} target
 * @param {string} type
 * @param {() => void} listener
 */
function listenWithStorage(target, type, listener) {
  target?.addEventListener(type, () => ignoreStorageErrors(listener));
}

/**
 * Runs an action, and only logs its error. Storage may be full or disabled, and the forms work without it.
 * @param {() => void} action
 */
function ignoreStorageErrors(action) {
  try {
    action();
  } catch (error) {
    console.warn(error);
  }
}
