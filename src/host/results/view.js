// The view of a run's results, for `gridlang watch` and the playground alike.
//
// A result is replaced only when it changes, and nothing is removed until a run has
// gone well. So the reader keeps their place through every save and every typo.
// All the HTML here was made by `src/host/results`, which escapes a user's text.

import { keepingThePlace } from "./bookmark.js";
import { Enlarger } from "./enlarger.js";
import { PixelReader } from "./pixels.js";
import { downloadDrawing } from "./saving.js";

/**
 * @typedef {object} Status
 * @property {"running" | "done" | "failed" | "error" | "stopped"} state
 * @property {string} words
 * @property {number | null} [done] The share of the current search that is done.
 * @property {string | null} [outlook]
 */

/**
 * @typedef {object} Result
 * @property {string} key
 * @property {string | null} [html] It is left out if it has not changed.
 */

export class View {
  /** @type {WeakMap<Element, string>} */
  #shown = new WeakMap();
  #enlarger;
  #pixels;
  /** @type {Element[]} The results that have come while stale ones were still shown. */
  #newcomers = [];
  /** How often the reader has asked for a failed check. Each time shows the next. */
  #failuresShown = 0;

  /** @param {HTMLElement} root The element that holds view.html. */
  constructor(root) {
    this.root = root;
    this.results = this.part(".results");
    const dialog = /** @type {HTMLDialogElement} */ (this.part(".enlarged"));
    this.#enlarger = new Enlarger(dialog, this.results);
    this.#pixels = new PixelReader(root, this.#enlarger);
    this.part(".to-failure").onclick = () => this.#showNextFailure();
    this.part(".words").onclick = () => this.#showNextFailure();
    for (const result of this.results.children) this.#equip(result);
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement}
   */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  /** @returns {Map<string, HTMLElement>} In the order of the page. */
  byKey() {
    const results = /** @type {HTMLElement[]} */ ([...this.results.children]);
    return new Map(results.map((result) => [result.dataset.key ?? "", result]));
  }

  /**
   * Shows these results, and no others.
   * @param {Result[]} results
   * @param {number} fresh How many of them are from the latest run. The rest are dimmed.
   */
  setResults(results, fresh) {
    const change = () => {
      const old = this.byKey();
      const keys = new Set(results.map(({ key }) => key));
      for (const [key, element] of old) if (!keys.has(key)) element.remove();

      let next = this.results.firstElementChild;
      for (const [index, { key, html }] of results.entries()) {
        const element = old.get(key) ?? document.createElement("div");
        if (!old.has(key)) this.#newcomers.push(element);
        element.dataset.key = key;
        element.classList.toggle("stale", index >= fresh);
        if (element === next) next = element.nextElementSibling;
        else this.results.insertBefore(element, next);
        if (typeof html === "string" && this.#replace(element, html))
          this.#equip(element);
      }
    };
    keepingThePlace(this.root, this.results, change, this.#newcomers);
    if (fresh === results.length) this.#newcomers = [];
    else this.#newcomers = this.#newcomers.filter((it) => it.isConnected);
    this.#enlarger.follow();
    this.#pixels.follow();
  }

  /** @param {string} html */
  setNotices(html) {
    if (this.#shown.get(this.part(".notices")) === html) return;
    keepingThePlace(this.root, this.results, () =>
      this.#replace(this.part(".notices"), html),
    );
    // An enlarged drawing would hide the errors.
    if (html) this.#enlarger.close();
  }

  /** @param {Status} status */
  setStatus({ state, words, done, outlook }) {
    this.root.dataset.state = state;
    // Setting the same words again would make a screen reader repeat them.
    if (this.part(".words").textContent !== words) {
      this.part(".words").textContent = words;
    }
    this.part(".outlook").textContent = outlook ?? "";
    this.part(".echo").textContent = `${words} ${outlook ?? ""}`;

    const bar = this.part(".status progress");
    bar.hidden = state !== "running";
    if (done) bar.setAttribute("value", String(done));
    else bar.removeAttribute("value");
  }

  /**
   * Lets each drawing of a new result be enlarged, and downloaded if it is in no file.
   * @param {Element} result
   */
  #equip(result) {
    for (const drawing of result.querySelectorAll("svg")) {
      drawing.setAttribute("tabindex", "0");
      drawing.setAttribute("role", "button");
      drawing.setAttribute("aria-label", "Enlarge this drawing");
      if (drawing.closest(".file")) continue;

      const button = document.createElement("button");
      button.textContent = "Download SVG";
      button.onclick = () => downloadDrawing(drawing);
      drawing.after(button);
    }
  }

  #showNextFailure() {
    const failures = this.results.querySelectorAll(":not(.stale) > .failed");
    if (this.root.dataset.state !== "failed" || failures.length === 0) return;
    const failure = /** @type {HTMLElement} */ (
      failures[this.#failuresShown++ % failures.length]
    );
    failure.tabIndex = -1;
    failure.scrollIntoView();
    failure.focus({ preventScroll: true });
  }

  /**
   * @param {Element} element
   * @param {string} html
   * @returns {boolean} Whether anything changed.
   */
  #replace(element, html) {
    if (this.#shown.get(element) === html) return false;
    this.#shown.set(element, html);
    element.innerHTML = html;
    return true;
  }
}
