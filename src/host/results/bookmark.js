// Keeps the reader at their result while others come and go above it.

/**
 * @param {HTMLElement} view
 * @param {HTMLElement} results
 * @param {() => void} change
 */
export function keepingThePlace(view, results, change) {
  const edge = Math.max(view.getBoundingClientRect().top, 0);
  const isScrolled = results.getBoundingClientRect().top < edge;
  const places = [...(isScrolled ? results.children : [])]
    .map((result) => ({ result, box: result.getBoundingClientRect() }))
    .filter(({ box }) => box.bottom > edge);

  change();

  // The reader's own result may have gone, or have been left behind by this run.
  const kept = places.filter(({ result }) => result.isConnected);
  const inSight = kept.filter(({ box }) => box.top < innerHeight);
  const place = inSight.find(({ result }) => !result.matches(".stale")) ?? kept[0];
  if (!place) return;
  const scroller = getComputedStyle(view).overflowY === "auto" ? view : window;
  scroller.scrollBy(0, place.result.getBoundingClientRect().top - place.box.top);
}
