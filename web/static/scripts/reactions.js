import { all, api, complain, one } from "./page.js";

/** @typedef {(form: HTMLFormElement, button: HTMLButtonElement, path: string) => Promise<void>} Reaction */

/** @type {Reaction} */
async function vote(form, button, path) {
  const value = Number(button.value);
  const { score } = await api("PUT", path, { value });
  one(form, "output", HTMLOutputElement).value = score;
  for (const each of all(form, "button", HTMLButtonElement)) {
    const own = Number(each.dataset.vote);
    each.value = String(own === value ? 0 : own);
    each.setAttribute("aria-pressed", String(own === value));
  }
}

/** @type {Reaction} */
async function toggle(form, button, path) {
  const on = button.value === "true";
  const reply = await api(on ? "PUT" : "DELETE", path);
  button.value = String(!on);
  button.setAttribute("aria-pressed", String(on));
  for (const count of all(form, "output", HTMLOutputElement)) count.value = reply.likes || "";
}

/** @type {Record<string, Reaction>} */
const reactions = { vote, like: toggle, bookmark: toggle, follow: toggle };

/** Votes, likes and bookmarks without leaving the page. Each form's path is the API's too. */
export function reactInPlace() {
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter: button } = event;
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
    const react = reactions[form.dataset.react ?? ""];
    if (!react) return;
    event.preventDefault();
    if (form.matches("[aria-busy=true]")) return;
    form.setAttribute("aria-busy", "true");
    await react(form, button, new URL(form.action).pathname.slice(document.body.dataset.root?.length)).catch(complain);
    form.removeAttribute("aria-busy");
  });
}
