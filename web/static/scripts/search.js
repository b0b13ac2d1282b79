import { offerChoices, whenTyped } from "./choices.js";
import { api, one } from "./page.js";

/** @typedef {{title: string, url: string, answer_count: number, accepted: boolean}} Post */

/**
 * Offers posts, tags and members under the search box.
 * @param {HTMLElement} box
 */
export function suggest(box) {
  const field = one(box, "input", HTMLInputElement);
  const offer = offerChoices(field, field.placeholder, true);
  const { root } = document.body.dataset;
  /**
   * @param {string} label
   * @param {string | undefined} note
   * @param {string} address
   */
  const link = (label, note, address) => ({ label, note: note ?? "", choose: () => location.assign(address) });
  whenTyped(
    field,
    (text) => api("GET", `/search/suggestions?q=${encodeURIComponent(text)}`),
    /** @param {{posts: Post[], tags: {name: string}[], members: {name: string}[]} | null} found */
    (found) =>
      offer([
        ...(found?.posts ?? []).map((post) => link(post.title, "", post.url)),
        ...(found?.tags ?? []).map(({ name }) =>
          link(name, box.dataset.tag, `${root}/tags/${encodeURIComponent(name)}`),
        ),
        ...(found?.members ?? []).map(({ name }) =>
          link(name, box.dataset.member, `${root}/users/${encodeURIComponent(name)}`),
        ),
      ]),
  );
}

/**
 * Lists the questions that the one being written may repeat. They open in another tab, so nothing typed is left behind.
 * @param {HTMLElement} box
 */
export function showSimilar(box) {
  const title = one(document, "#title", HTMLInputElement);
  /** @param {Post} post */
  const line = (post) => {
    const item = document.createElement("li");
    const link = Object.assign(document.createElement("a"), {
      href: post.url,
      target: "_blank",
      textContent: post.title,
    });
    const words = post.accepted ? box.dataset.solved : box.dataset.answers;
    const note = words?.replace("%d", String(post.answer_count));
    item.append(link, " ", Object.assign(document.createElement("small"), { textContent: note, className: "hint" }));
    return item;
  };
  whenTyped(
    title,
    (text) => api("GET", `/search/similar?title=${encodeURIComponent(text)}`),
    (found) => {
      one(box, "ul", HTMLElement).replaceChildren(...(found?.items.map(line) ?? []));
      box.hidden = !found?.items.length;
    },
  );
  if (title.value) title.dispatchEvent(new Event("compositionend"));
}
