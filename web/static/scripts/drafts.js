import { all, one } from "./page.js";

// A draft holds the revision that it was made from, so that an old one cannot
// overwrite a newer edit unnoticed.
const kept = ["title", "body", "tags", "note", "revision", "parent_id"];
const own = `wenji:draft:${document.body.dataset.member}:`;
const lastSent = "wenji:sent";

/** Keeps what is typed in this browser until it is posted or given up, or its member logs out. */
export function keepDrafts() {
  quietly(() => {
    const sent = sessionStorage.getItem(lastSent);
    if (!document.querySelector("[data-resend]")) sessionStorage.removeItem(lastSent);
    if (sent && document.querySelector("[data-flash=posted], [data-flash=edited], [data-flash=sent]"))
      localStorage.removeItem(sent);
  });
  // The next person at this computer should not find them.
  one(document, ".menu form", HTMLFormElement).addEventListener("submit", () =>
    quietly(() => {
      for (const key of Object.keys(localStorage)) if (key.startsWith(own)) localStorage.removeItem(key);
    }),
  );
  for (const form of all(document, "form[data-draft]", HTMLFormElement)) keep(form);
}

/** @param {HTMLFormElement} form */
function keep(form) {
  const key = own + new URL(form.action).pathname;
  const fields = [...all(form, "input", HTMLInputElement), ...all(form, "textarea", HTMLTextAreaElement)].filter(
    (field) => kept.includes(field.name),
  );
  const read = () => JSON.stringify(Object.fromEntries(fields.map((field) => [field.name, field.value])));
  /** @param {string} draft */
  const fill = (draft) => {
    const values = JSON.parse(draft);
    for (const field of fields) field.value = values[field.name] ?? field.value;
  };
  const save = () =>
    quietly(() => {
      const written = fields.some((field) => field.type !== "hidden" && field.value.trim());
      if (written) localStorage.setItem(key, read());
      else localStorage.removeItem(key);
    });
  const fresh = read();
  const note = one(form, "[data-restored]", HTMLElement);

  // A form that comes back from the server holds what was last typed.
  if (form.hasAttribute("data-sent")) save();
  quietly(() => {
    const draft = localStorage.getItem(key);
    if (!draft || draft === fresh) return;
    fill(draft);
    note.hidden = false;
    form.closest("details")?.setAttribute("open", "");
  });

  form.addEventListener("input", save);
  form.addEventListener("submit", () => quietly(() => sessionStorage.setItem(lastSent, key)));
  form.querySelector("[data-cancel]")?.addEventListener("click", () => quietly(() => localStorage.removeItem(key)));
  one(note, "button", HTMLButtonElement).addEventListener("click", () => {
    fill(fresh);
    note.hidden = true;
    localStorage.removeItem(key);
  });
}

/**
 * Storage may be full or forbidden, and the form works without it.
 * @param {() => void} use
 */
function quietly(use) {
  try {
    use();
  } catch (error) {
    console.warn(error);
  }
}
