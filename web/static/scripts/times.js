import { all } from "./page.js";

const minute = 60_000;
const hour = 60 * minute;
const day = 24 * hour;

/** Shows times in the reader's zone and language: recent ones by their age, older ones by date. */
export function localiseTimes() {
  const { lang } = document.documentElement;
  const age = new Intl.RelativeTimeFormat(lang);
  const date = new Intl.DateTimeFormat(lang, { dateStyle: "medium" });
  const exact = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "long" });
  for (const time of all(document, "time", HTMLTimeElement)) {
    const at = Date.parse(time.dateTime);
    const since = Date.now() - at;
    time.title = exact.format(at);
    if (time.hasAttribute("data-exact")) time.textContent = time.title;
    else if (since < -hour || since >= 7 * day) time.textContent = date.format(at);
    else if (since >= day) time.textContent = age.format(-Math.floor(since / day), "day");
    else if (since >= hour) time.textContent = age.format(-Math.floor(since / hour), "hour");
    else if (since >= minute) time.textContent = age.format(-Math.floor(since / minute), "minute");
    else time.textContent = document.body.dataset.justNow ?? "";
  }
}
