import { clock, swapCaptcha } from "./limits.js";
import { all, api, one, pause, Refusal } from "./page.js";

/** @typedef {{state: string, stock: number, free: number, held: number, starts_at: string, ends_at: string, now: string}} Supply */
/** @typedef {{status: string, order_id?: number, reason?: string}} Result */
/** @typedef {(key: string, ...numbers: number[]) => string} Words */

/**
 * Keeps a drop's stock and countdown live, and buys without leaving the page.
 * @param {HTMLElement} offer
 */
export async function runDrop(offer) {
  const path = offer.dataset.drop ?? "";
  const templates = JSON.parse(offer.dataset.words ?? "{}");
  /** @type {Words} */
  const say = (key, ...numbers) => String(templates[key]).replace(/%d/g, () => String(numbers.shift()));
  const buyer = offer.querySelector("form") && new Buyer(offer, path, say);

  /** @type {Supply | undefined} */
  let supply;
  // The server's time at the start of ours, which no change to this device's clock can move.
  let origin = 0;
  let quickest = Number.POSITIVE_INFINITY;
  const draw = () => {
    if (!supply) return;
    const state = showSupply(offer, supply, origin + performance.now(), say);
    buyer?.setState(state, supply.held);
  };
  setInterval(draw, 100);
  for (;;) {
    const asked = performance.now();
    const fresh = document.hidden && supply ? null : await api("GET", `${path}/stock`).catch(() => null);
    if (fresh) {
      // The quickest reply gives the truest time, unless the device has slept since.
      const trip = performance.now() - asked;
      const told = Date.parse(fresh.now) + trip / 2 - performance.now();
      if (trip < quickest || Math.abs(told - origin) > trip) [quickest, origin] = [trip, told];
      supply = fresh;
      draw();
    }
    await pause(supply?.state === "open" ? 2 : 5);
  }
}

/**
 * @param {HTMLElement} offer
 * @param {Supply} supply
 * @param {number} now by the server's clock
 * @param {Words} say
 * @returns {string} the state at that time
 */
function showSupply(offer, supply, now, say) {
  const [start, end] = [Date.parse(supply.starts_at), Date.parse(supply.ends_at)];
  let state = supply.free > 0 ? "open" : "sold_out";
  if (supply.state === "cancelled") state = "cancelled";
  else if (now < start) state = "upcoming";
  else if (now >= end) state = "ended";

  const badge = one(offer, "[data-state]", HTMLElement);
  badge.className = `state ${state}`;
  badge.textContent = say(`state.${state}`);
  one(offer, "[data-left]", HTMLElement).textContent = say("drop.left", supply.free, supply.stock);
  Object.assign(one(offer, "progress", HTMLProgressElement), { max: supply.stock || 1, value: supply.free });

  const countdown = one(offer, ".countdown", HTMLElement);
  const left = Math.ceil(((state === "upcoming" ? start : end) - now) / 1000);
  const days = Math.floor(left / 86_400);
  countdown.hidden = state !== "upcoming" && state !== "open";
  one(countdown, "span", HTMLElement).textContent = say(state === "upcoming" ? "drop.starts_in" : "drop.ends_in");
  one(countdown, "b", HTMLElement).textContent = `${days > 0 ? say("drop.days", days) : ""} ${clock(left % 86_400)}`;
  return state;
}

/** The button, and all that follows a press. */
class Buyer {
  /**
   * @param {HTMLElement} offer
   * @param {string} path of the drop in the API
   * @param {Words} say
   */
  constructor(offer, path, say) {
    this.offer = offer;
    this.path = path;
    this.say = say;
    this.form = one(offer, "form", HTMLFormElement);
    this.captcha = all(offer, "[data-captcha]", HTMLElement)[0];
    this.state = "";
    this.held = 0;
    this.won = false;
    // Until it is known how this member stands, they are taken to be trying already.
    this.trying = true;
    one(offer, "[data-plain]", HTMLElement).hidden = true;
    this.form.hidden = false;
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.trying && this.state === "open") this.attempt(() => this.buy());
    });
    this.attempt(async () => this.follow(await this.call("GET", `${path}/result`)), false);
  }

  /**
   * @param {string} state
   * @param {number} held
   */
  setState(state, held) {
    if (this.won && held !== this.held) this.recheck().catch(console.warn);
    this.held = held;
    if (state === this.state) return;
    this.state = state;
    if (!this.trying) this.tell(state === "sold_out" && held > 0 ? this.say("drop.may_return") : "");
    this.ready();
  }

  /** A hold may have ended, and its member may then try again. */
  async recheck() {
    if ((await api("GET", `${this.path}/result`)).status !== "won") location.reload();
  }

  /** Sets the form for what can be done now. */
  ready() {
    const open = this.state === "open" && !this.trying;
    one(this.form, "[data-buy]", HTMLButtonElement).disabled = !open;
    if (!this.captcha) return;
    this.captcha.hidden = !open;
    if (open) swapCaptcha(this.captcha).catch((error) => this.tell(error.message, true));
  }

  /**
   * @param {string} news
   * @param {boolean} [bad]
   */
  tell(news, bad = false) {
    Object.assign(one(this.offer, ".notice", HTMLElement), {
      textContent: news,
      hidden: !news,
      className: bad ? "notice bad" : "notice",
    });
  }

  /**
   * @param {() => Promise<Result>} steps
   * @param {boolean} [pressed] whether a win is new, and so leads on to its order
   */
  async attempt(steps, pressed = true) {
    this.trying = true;
    this.ready();
    try {
      const { status, order_id, reason } = await steps();
      if (status === "won") return this.celebrate(order_id, pressed);
      this.tell(status === "lost" ? this.say(`error.${reason}`) : "", true);
    } catch (error) {
      this.tell(error instanceof Error ? error.message : String(error), true);
    }
    this.trying = false;
    this.ready();
  }

  /**
   * @param {number | undefined} order
   * @param {boolean} leave
   */
  celebrate(order, leave) {
    const link = one(this.offer, "[data-order]", HTMLAnchorElement);
    link.href += `/${order}`;
    [link.hidden, this.form.hidden] = [false, true];
    this.won = !leave;
    this.tell(this.say("drop.won"));
    if (leave) location.assign(link.href);
  }

  /** @returns {Promise<Result>} */
  async buy() {
    const answer = new FormData(this.form).get("captcha_answer");
    const { buy_url } = await this.call("POST", `${this.path}/pass`, answer ? { captcha_answer: answer } : {});
    const address = this.path + buy_url.slice(buy_url.lastIndexOf("/buy/"));
    // A ticket that the queue has lost reads "none", and is sent again.
    for (;;) {
      const result = await this.follow(await this.call("POST", address));
      if (result.status !== "none") return result;
    }
  }

  /**
   * @param {Result} result
   * @returns {Promise<Result>}
   */
  async follow(result) {
    for (let wait = 0.2; result.status === "queued"; wait = Math.min(2 * wait, 2)) {
      this.tell(this.say("drop.queued"));
      await pause(wait);
      result = await this.call("GET", `${this.path}/result`);
    }
    return result;
  }

  /**
   * Calls the API, and waits out a crowd, a restart or a lost connection.
   * @param {string} method
   * @param {string} path
   * @param {object} [sent]
   * @returns {Promise<any>}
   */
  async call(method, path, sent) {
    for (;;) {
      try {
        return await api(method, path, sent);
      } catch (error) {
        if (!(error instanceof Refusal) || !error.passing) throw error;
        this.tell(error.message);
        await pause(error.wait);
      }
    }
  }
}
