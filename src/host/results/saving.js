// Hands files to the browser's downloads.

/**
 * @param {string} path
 * @param {Blob} content
 */
export function download(path, content) {
  const LONG_ENOUGH_MILLISECONDS = 60_000;
  const link = document.createElement("a");
  // Under this type, no browser would show the file as a page of this site.
  link.href = URL.createObjectURL(
    content.slice(0, undefined, "application/octet-stream"),
  );
  link.download = path.slice(path.lastIndexOf("/") + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LONG_ENOUGH_MILLISECONDS);
}

/** @param {SVGSVGElement} drawing One that is on the page. */
export function downloadDrawing(drawing) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  for (const name of ["tabindex", "role", "aria-label"]) copy.removeAttribute(name);

  // The drawings of one result share their images, so some may lie in another.
  for (const user of copy.querySelectorAll("use, [clip-path]")) {
    const link = user.getAttribute("xlink:href") ?? user.getAttribute("clip-path") ?? "";
    const id = /#(\w+)/.exec(link)?.[1] ?? "";
    const definitions = document.getElementById(id)?.closest("defs");
    if (definitions && !copy.getElementById(id))
      copy.prepend(definitions.cloneNode(true));
  }
  download("drawing.svg", new Blob([new XMLSerializer().serializeToString(copy)]));
}
