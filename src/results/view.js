// The view of a run's results, for `gridlang watch` and the playground alike.
//
// A result is replaced only when it changes, and nothing is removed until a run has
// gone well. So the reader keeps their place through every save and every typo.
// All the HTML that comes here was made by `src/results`, which escapes a user's text.

/**
 * @typedef {object} Status
 * @property {"running" | "done" | "failed" | "error" | "stopped"} state
 * @property {string} words
 * @property {number | null} [done] The share of the current search that is done.
 * @property {string | null} [outlook]
 */

/** How many times larger a click makes a drawing, at least. */
const ENLARGEMENT = 2;

export class View {
  /** @type {WeakMap<Element, string>} */
  #shown = new WeakMap();

  /** @param {HTMLElement} root The element that holds view.html. */
  constructor(root) {
    this.root = root;
    this.results = this.part(".results");
    offerEnlargement(this.results);

    this.results.addEventListener("click", (event) => this.#enlarge(event));
    this.results.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") this.#enlarge(event);
    });
    this.part(".drawing").addEventListener("click", () => this.#dialog().close());
    this.#dialog().addEventListener("close", () => {
      if (!this.#dialog().open) this.part(".drawing").replaceChildren();
    });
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
    if (this.#replace(result, html)) offerEnlargement(result);
    return result;
  }

  /**
   * @param {number} fresh So many results are the latest run's. The rest are dimmed.
   * @param {number} [total] So many are kept; by default all.
   */
  setExtent(fresh, total = Infinity) {
    for (const [index, result] of [...this.results.children].entries()) {
      if (index >= total) result.remove();
      else result.classList.toggle("stale", index >= fresh);
    }
  }

  /** @param {string} html */
  setNotices(html) {
    this.#replace(this.part(".notices"), html);
  }

  /** @param {Status} status */
  setStatus({ state, words, done, outlook }) {
    this.root.dataset.state = state;
    // A screen reader would say the same words again.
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

  /** @returns {HTMLDialogElement} */
  #dialog() {
    return /** @type {HTMLDialogElement} */ (this.part(".enlarged"));
  }

  /** @param {Event} event */
  #enlarge(event) {
    const drawing = /** @type {Element} */ (event.target).closest("svg");
    if (!drawing) return;
    event.preventDefault();

    const shown = drawing.getBoundingClientRect();
    const fitting = Math.min(innerWidth / shown.width, innerHeight / shown.height);
    const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
    copy.removeAttribute("tabindex");
    copy.setAttribute("role", "img");
    copy.setAttribute("aria-label", "The drawing");
    copy.style.width = `${shown.width * Math.max(ENLARGEMENT, 0.9 * fitting)}px`;

    const frame = this.part(".drawing");
    frame.replaceChildren(copy);
    this.#dialog().showModal();

    // The point that was clicked comes to the middle.
    const click = event instanceof MouseEvent ? event : undefined;
    const across = click ? (click.clientX - shown.left) / shown.width : 0.5;
    const down = click ? (click.clientY - shown.top) / shown.height : 0;
    frame.scrollTo(
      across * frame.scrollWidth - frame.clientWidth / 2,
      down * frame.scrollHeight - frame.clientHeight / 2,
    );
  }
}

/** @param {Element} parent */
function offerEnlargement(parent) {
  for (const drawing of parent.querySelectorAll("svg")) {
    drawing.setAttribute("tabindex", "0");
    drawing.setAttribute("role", "button");
    drawing.setAttribute("aria-label", "Enlarge this drawing");
  }
}
