// Shows a drawing at a larger size, in a dialog, when it is clicked.

import { downloadDrawing } from "./saving.js";

/** How many times larger a click makes a drawing, at least. */
const ENLARGEMENT = 2;

export class Enlarger {
  /** @type {SVGSVGElement | undefined} The drawing among the results that is enlarged. */
  original;
  #dialog;
  #frame;
  #results;
  /** The name of its result. */
  #name = "";
  /** @type {SVGSVGElement[]} The drawings of that name, as they last stood. */
  #fellows = [];
  /** @type {SVGSVGElement | undefined} What was enlarged before a run last changed it. */
  #former;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {HTMLElement} results
   */
  constructor(dialog, results) {
    this.#dialog = dialog;
    this.#results = results;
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
      if (this.original) downloadDrawing(this.original);
    });
    dialog.addEventListener("close", () => {
      if (!dialog.open) this.#frame.replaceChildren();
    });
  }

  /**
   * Keeps the enlarged drawing as its result has it. Drawings are known only by their place,
   * so it closes at any sign that another drawing has moved into that place.
   */
  follow() {
    if (!this.#dialog.open || !this.original) return;
    const earlier = this.#fellows;
    this.#fellows = this.#drawingsOfTheName();
    const hasOtherCount = this.#fellows.length !== earlier.length;

    if (!this.original.isConnected) {
      if (hasOtherCount) return this.close();
      const renewed = this.#fellows[earlier.indexOf(this.original)];
      if (!renewed.isEqualNode(this.original)) {
        const hasStoodElsewhere = earlier.some((it) => it.isEqualNode(renewed));
        if (hasStoodElsewhere) return this.close();
        this.#former = this.original;
      }
      this.original = renewed;
      this.#show(renewed, this.#frame.querySelector("svg")?.style.width ?? "");
    }

    // A run comes in parts, so the signs may come after the drawing has been renewed.
    const former = this.#former;
    if (former && (hasOtherCount || this.#fellows.some((it) => it.isEqualNode(former))))
      return this.close();
    this.#frame.classList.toggle("stale", this.original.closest(".stale") !== null);
  }

  /** These are the pages of one result, or what one statement shows in a loop. */
  #drawingsOfTheName() {
    const results = this.#results.querySelectorAll(`[data-key^="${this.#name}-"]`);
    return [...results].flatMap((result) => [...result.querySelectorAll("svg")]);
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
    this.original = drawing;
    // A key is a name, a hyphen, and a number that counts the results of that name.
    this.#name = result.getAttribute("data-key")?.split("-")[0] ?? "";
    this.#fellows = this.#drawingsOfTheName();
    this.#former = undefined;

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
