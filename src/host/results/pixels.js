// Tells which pixel of a photograph was clicked, for `corners:` and `hide:`.

/** Four points are the corners of a picture. */
const MOST_POINTS = 4;

export class PixelReader {
  #readouts;
  #enlarger;
  /** @type {string[]} */
  #points = [];
  /** @type {SVGSVGElement | undefined} The photograph that the points are of. */
  #photograph;

  /**
   * @param {HTMLElement} root Its readouts show the last few points.
   * @param {import("./enlarger.js").Enlarger} enlarger
   */
  constructor(root, enlarger) {
    this.#readouts = root.querySelectorAll(".pixels");
    this.#enlarger = enlarger;
    root.addEventListener("click", (event) => this.#read(event));
  }

  /** Forgets the points once their photograph has gone or changed. */
  follow() {
    if (!this.#photograph?.isConnected) this.#show([]);
  }

  /** @param {MouseEvent} click */
  #read(click) {
    const target = /** @type {Element} */ (click.target);
    const size = target.closest("[data-pixels]")?.getAttribute("data-pixels");
    const box = target.closest("svg")?.querySelector("use")?.getBoundingClientRect();
    if (!size || !box) return;

    const [width, height] = size.split(" ").map(Number);
    const x = Math.floor(((click.clientX - box.left) / box.width) * width);
    const y = Math.floor(((click.clientY - box.top) / box.height) * height);
    if (x < 0 || y < 0 || x >= width || y >= height) return;

    // Any click on a drawing enlarges it, so the enlarger knows which one this is.
    const photograph = this.#enlarger.original;
    const earlier = photograph === this.#photograph ? this.#points : [];
    this.#photograph = photograph;
    this.#show([...earlier, `[${x}, ${y}]`].slice(-MOST_POINTS));
  }

  /** @param {string[]} points */
  #show(points) {
    this.#points = points;
    for (const readout of this.#readouts) readout.textContent = points.join(", ");
  }
}
