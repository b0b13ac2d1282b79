import { all, api, complain, one } from "./page.js";

/**
 * Writes a time that is left, as 0:07 or 1:02:03.
 * @param {number} seconds
 * @returns {string}
 */
export function clock(seconds) {
  /** @param {number} n */
  const two = (n) => String(Math.floor(n) % 60).padStart(2, "0");
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${two(seconds)}`;
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

/** Counts down the wait after a rate limit. */
export function countDown() {
  for (const wait of all(document, "[data-countdown]", HTMLElement)) {
    const end = Date.now() + 1000 * Number(wait.dataset.countdown);
    const timer = setInterval(() => {
      const left = Math.ceil((end - Date.now()) / 1000);
      one(wait, "b", HTMLElement).textContent = clock(left);
      if (left > 0) return;
      clearInterval(timer);
      wait.textContent = wait.dataset.over ?? "";
    }, 250);
  }
}

/**
 * Puts a new captcha in a form, of the sort that it had unless one is named.
 * @param {HTMLElement} box
 * @param {string} [sort] "picture" or "text"
 */
export async function swapCaptcha(box, sort) {
  /** @param {string} name */
  const input = (name) => one(box, `[name=captcha_${name}]`, HTMLInputElement);
  const wanted = sort ?? input("sort").value;
  const source = box.dataset.captcha ?? "";
  const { id, image, question } = await api(
    "GET",
    `${source}${source.includes("?") ? "&" : "?"}text=${wanted === "text"}`,
  );
  const picture = one(box, "img", HTMLImageElement);
  picture.hidden = !image;
  if (image) picture.src = image;
  one(box, "span", HTMLElement).textContent = question ?? "";
  input("id").value = id;
  input("sort").value = wanted;
  input("answer").value = "";
  input("answer").focus();
}

/** Changes a captcha without sending its form. */
export function swapCaptchasInPlace() {
  for (const box of all(document, "[data-captcha]", HTMLElement)) {
    for (const button of all(box, "[name=swap]", HTMLButtonElement)) {
      button.addEventListener("click", (event) => {
        event.preventDefault();
        swapCaptcha(box, button.value).catch(complain);
      });
    }
  }
}
