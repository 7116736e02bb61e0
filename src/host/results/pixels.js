// Tells which pixel of a photograph was clicked, for `corners:` and `hide:`.

/** Four points are the corners of a picture. */
const MOST_POINTS = 4;

export class PixelReader {
  #readouts;
  /** @type {string[]} */
  #points = [];

  /** @param {HTMLElement} root Its readouts show the last few points. */
  constructor(root) {
    this.#readouts = root.querySelectorAll(".pixels");
    root.addEventListener("click", (event) => this.#read(event));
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

    this.#points = [...this.#points, `[${x}, ${y}]`].slice(-MOST_POINTS);
    for (const readout of this.#readouts) readout.textContent = this.#points.join(", ");
  }
}
