// Shows a drawing at a larger size, in a dialog, when it is clicked.

/** How many times larger a click makes a drawing, at least. */
const ENLARGEMENT = 2;

export class Enlarger {
  #dialog;
  #frame;
  /** @type {{ result: Element, index: number } | undefined} */
  #original;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {HTMLElement} results
   */
  constructor(dialog, results) {
    this.#dialog = dialog;
    this.#frame = /** @type {HTMLElement} */ (dialog.querySelector(".drawing"));
    this.offer(results);

    results.addEventListener("click", (event) => this.#enlarge(event));
    results.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") this.#enlarge(event);
    });
    this.#frame.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => {
      if (!dialog.open) this.#frame.replaceChildren();
    });
  }

  /**
   * Makes a new result's drawings clickable, and updates the one that is enlarged.
   * @param {Element} result
   */
  offer(result) {
    for (const drawing of result.querySelectorAll("svg")) {
      drawing.setAttribute("tabindex", "0");
      drawing.setAttribute("role", "button");
      drawing.setAttribute("aria-label", "Enlarge this drawing");
    }
    if (!this.#dialog.open || this.#original?.result !== result) return;

    const renewed = result.querySelectorAll("svg")[this.#original.index];
    const copy = this.#frame.querySelector("svg");
    if (renewed && copy) this.#show(renewed, copy.style.width);
    else this.close();
  }

  close() {
    this.#dialog.close();
  }

  /** @param {Event} event */
  #enlarge(event) {
    const drawing = /** @type {Element} */ (event.target).closest("svg");
    const result = drawing?.closest(".results > *");
    if (!drawing || !result) return;
    event.preventDefault();
    const index = [...result.querySelectorAll("svg")].indexOf(drawing);
    this.#original = { result, index };

    const shown = drawing.getBoundingClientRect();
    const fitting = Math.min(innerWidth / shown.width, innerHeight / shown.height);
    this.#show(drawing, `${shown.width * Math.max(ENLARGEMENT, 0.9 * fitting)}px`);
    this.#dialog.showModal();

    // The point that was clicked comes to the middle.
    const click = event instanceof MouseEvent ? event : undefined;
    const across = click ? (click.clientX - shown.left) / shown.width : 0.5;
    const down = click ? (click.clientY - shown.top) / shown.height : 0;
    this.#frame.scrollTo(
      across * this.#frame.scrollWidth - this.#frame.clientWidth / 2,
      down * this.#frame.scrollHeight - this.#frame.clientHeight / 2,
    );
  }

  /**
   * @param {SVGSVGElement} drawing
   * @param {string} width
   */
  #show(drawing, width) {
    const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
    copy.removeAttribute("tabindex");
    copy.setAttribute("role", "img");
    copy.setAttribute("aria-label", "The drawing");
    copy.style.width = width;
    this.#frame.replaceChildren(copy);
  }
}
