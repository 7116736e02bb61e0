// Keeps the reader at their result when a run puts more or fewer results above it.

export class Bookmark {
  #view;
  #results;
  /** @type {{ result: Element, title?: string, top: number } | "at the start" | undefined} */
  #place;

  /**
   * @param {HTMLElement} view
   * @param {HTMLElement} results
   */
  constructor(view, results) {
    this.#view = view;
    this.#results = results;
  }

  /** Notes the reader's place before a result changes, once in each run. */
  mark() {
    this.#place ??= this.#readersPlace();
  }

  /** Scrolls back to the reader's place, at the end of a run. */
  restore() {
    const place = this.#place;
    this.#place = undefined;
    if (typeof place !== "object" || !place.title) return;
    // If the result is still in its element, the browser's scroll anchoring has kept it.
    if (place.result.isConnected && titleOf(place.result) === place.title) return;

    const moved = [...this.#results.children].find((it) => titleOf(it) === place.title);
    const scrollsItself = getComputedStyle(this.#view).overflowY === "auto";
    const scroller = scrollsItself ? this.#view : window;
    if (moved) scroller.scrollBy(0, moved.getBoundingClientRect().top - place.top);
  }

  #readersPlace() {
    const edge = Math.max(this.#view.getBoundingClientRect().top, 0);
    const isScrolled = this.#results.getBoundingClientRect().top < edge;
    const results = isScrolled ? [...this.#results.children] : [];
    const result = results.find((it) => it.getBoundingClientRect().bottom > edge);
    if (!result) return "at the start";
    return { result, title: titleOf(result), top: result.getBoundingClientRect().top };
  }
}

/** @param {Element} result A file has its name for a title, and a verdict its label. */
function titleOf(result) {
  return result.querySelector("h2, h3")?.textContent;
}
