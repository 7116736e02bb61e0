// Shows a drawing at a larger size, in a dialog, when it is clicked.

import { downloadDrawing } from "./saving.js";

/** How many times larger a click makes a drawing, at least. */
const ENLARGEMENT = 2;

export class Enlarger {
  #dialog;
  #frame;
  /** @type {{ result: Element, index: number, count: number, drawing: SVGSVGElement } | undefined} */
  #original;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {HTMLElement} results
   */
  constructor(dialog, results) {
    this.#dialog = dialog;
    this.#frame = /** @type {HTMLElement} */ (dialog.querySelector(".drawing"));

    results.addEventListener("click", (event) => this.#enlarge(event));
    results.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") this.#enlarge(event);
    });
    this.#frame.addEventListener("click", () => {
      // On a photograph, a click asks for a pixel.
      if (!this.#frame.dataset.pixels) dialog.close();
    });
    dialog.querySelector(".save")?.addEventListener("click", () => {
      if (this.#original) downloadDrawing(this.#original.drawing);
    });
    dialog.addEventListener("close", () => {
      if (!dialog.open) this.#frame.replaceChildren();
    });
  }

  /** Keeps the enlarged drawing as its result has it, and closes it if that has gone. */
  follow() {
    if (!this.#dialog.open || !this.#original) return;
    const { result, index, count, drawing } = this.#original;
    this.#frame.classList.toggle("stale", result.matches(".stale"));
    if (drawing.isConnected) return;

    // If a drawing has come or gone, the same index may now be another's.
    const drawings = result.querySelectorAll("svg");
    const renewed = drawings.length === count && drawings[index];
    const width = this.#frame.querySelector("svg")?.style.width;
    if (!result.isConnected || !renewed || !width) return this.close();
    this.#original.drawing = renewed;
    this.#show(renewed, width);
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
    const drawings = [...result.querySelectorAll("svg")];
    const index = drawings.indexOf(drawing);
    this.#original = { result, index, count: drawings.length, drawing };

    const shown = drawing.getBoundingClientRect();
    const fitting = Math.min(innerWidth / shown.width, innerHeight / shown.height);
    this.#show(drawing, `${shown.width * Math.max(ENLARGEMENT, 0.9 * fitting)}px`);
    this.#dialog.showModal();
    this.follow();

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
    this.#frame.dataset.pixels = drawing.closest("section")?.dataset.pixels ?? "";
  }
}
