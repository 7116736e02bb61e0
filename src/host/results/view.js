// The view of a run's results, for `gridlang watch` and the playground alike.
//
// A result is replaced only when it changes, and nothing is removed until a run has
// gone well. So the reader keeps their place through every save and every typo.
// All the HTML here was made by `src/host/results`, which escapes a user's text.

import { Bookmark } from "./bookmark.js";
import { Enlarger } from "./enlarger.js";

/**
 * @typedef {object} Status
 * @property {"running" | "done" | "failed" | "error" | "stopped"} state
 * @property {string} words
 * @property {number | null} [done] The share of the current search that is done.
 * @property {string | null} [outlook]
 */

export class View {
  /** @type {WeakMap<Element, string>} */
  #shown = new WeakMap();
  #enlarger;
  #bookmark;

  /** @param {HTMLElement} root The element that holds view.html. */
  constructor(root) {
    this.root = root;
    this.results = this.part(".results");
    const dialog = /** @type {HTMLDialogElement} */ (this.part(".enlarged"));
    this.#enlarger = new Enlarger(dialog, this.results);
    this.#bookmark = new Bookmark(root, this.results);
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement}
   */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  /**
   * @param {number} index At most the number of results so far.
   * @param {string} html
   * @returns {Element}
   */
  setResult(index, html) {
    const result =
      this.results.children[index] ??
      this.results.appendChild(document.createElement("div"));
    result.classList.remove("stale");
    if (this.#shown.get(result) !== html) this.#bookmark.mark();
    if (this.#replace(result, html)) this.#enlarger.offer(result);
    return result;
  }

  /**
   * @param {number} fresh How many results are from the latest run. The rest are dimmed.
   * @param {number} [total] The number of results to keep; by default all.
   */
  setExtent(fresh, total = Infinity) {
    if (total < this.results.children.length) this.#bookmark.mark();
    for (const [index, result] of [...this.results.children].entries()) {
      if (index >= total) result.remove();
      else result.classList.toggle("stale", index >= fresh);
    }
    if (this.root.dataset.state !== "running") this.#bookmark.restore();
  }

  /** @param {string} html */
  setNotices(html) {
    const isNew = this.#replace(this.part(".notices"), html);
    // An enlarged drawing would hide the errors.
    if (isNew && html) this.#enlarger.close();
  }

  /** @param {Status} status */
  setStatus({ state, words, done, outlook }) {
    this.root.dataset.state = state;
    // Setting the same words again would make a screen reader repeat them.
    if (this.part(".words").textContent !== words) {
      this.part(".words").textContent = words;
    }
    this.part(".outlook").textContent = outlook ?? "";

    const bar = this.part(".status progress");
    bar.hidden = state !== "running";
    if (done) bar.setAttribute("value", String(done));
    else bar.removeAttribute("value");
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
