// Keeps the reader at their result while others come and go above it.

/** How many results, from the reader's own, are tried as a place to keep. */
const MOST_TRIED = 50;

/**
 * The index of the first result that ends below `edge`, by bisection.
 * @param {HTMLCollection} results
 * @param {number} edge
 */
function firstBelow(results, edge) {
  let [low, high] = [0, results.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (results[middle].getBoundingClientRect().bottom > edge) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @typedef {{ result: Element, box: DOMRect }} Place */

/**
 * A result that gets another name comes back as a newcomer, but is just as tall.
 * @param {Place | undefined} place Of a result that has gone.
 * @param {Element[]} newcomers
 * @returns {Place | undefined}
 */
function renamed(place, newcomers) {
  if (!place) return undefined;
  const result = newcomers.find(
    (it) => Math.abs(it.getBoundingClientRect().height - place.box.height) < 1,
  );
  return result && { result, box: place.box };
}

/**
 * @param {HTMLElement} view
 * @param {HTMLElement} results
 * @param {() => void} change
 * @param {Element[]} newcomers The results that the last whole run did not have.
 */
export function keepingThePlace(view, results, change, newcomers = []) {
  const edge = Math.max(view.getBoundingClientRect().top, 0);
  const isScrolled = results.getBoundingClientRect().top < edge;
  if (!isScrolled) return change();

  const first = firstBelow(results.children, edge);
  const next = [...results.children].slice(first, first + MOST_TRIED);
  const places = next.map((result) => ({ result, box: result.getBoundingClientRect() }));

  change();

  // The reader's own result may have gone, or have been left behind by this run.
  const kept = places.filter(({ result }) => result.isConnected);
  const inSight = kept.filter(({ box }) => box.top < innerHeight);
  const place =
    inSight.find(({ result }) => !result.matches(".stale")) ??
    (inSight.length === 0 ? renamed(places[0], newcomers) : undefined) ??
    kept[0];
  if (!place) return;
  const scroller = getComputedStyle(view).overflowY === "auto" ? view : window;
  scroller.scrollBy(0, place.result.getBoundingClientRect().top - place.box.top);
}
