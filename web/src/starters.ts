// First scripts for archive lines and for a photograph. catalogue.ts has that for a spreadsheet.

import { folderOf, nameOf, stemOf } from "./paths.ts";
import type { Script } from "./protocol.ts";

/** Some of these cannot be read. `scan` then says what to save them as. */
export const PHOTOGRAPH = /\.(jpe?g|jfif|png|tiff?|webp|hei[cf]|avif|gif|bmp)$/i;

/** The core of an archive line: three numbers, and a principle or a misprint in capitals. */
const ARCHIVE_LINE = /(?<!\d)(\d+[\s,;]+){3}(\p{L}{3,}du[bd]|\p{Lu}{6,})/gu;
/** What a script has round an archive line. */
const CODE = /\btilings?\s*\(|^ *(let|param|print|emit|check|claim)\s/m;

/** The text as a script writes it. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\{}]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

/** How many archive lines a text seems to hold. Only `tilings` can tell whether they are sound. */
export function linesIn(text: string): number {
  return text.match(ARCHIVE_LINE)?.length ?? 0;
}

/** There is none for a text that holds no archive line, or that is a script itself. */
export function pictureOf(pasted: string): Script | undefined {
  const lines = linesIn(pasted);
  if (lines === 0 || CODE.test(pasted)) return undefined;
  const rows = pasted
    .trim()
    .split(/\r\n?|\n/)
    .map(withoutOtherCells);
  const text =
    lines === 1
      ? `let work = tiling(${quoted(rows.join("\n"))})
emit work to "work.svg" { width: 12cm }
`
      : `let works = tilings(join([
${rows.map((row) => `  ${quoted(row)},\n`).join("")}], "\\n"))
let plates = [plate(it, note: mono(it.input())) for it in works]
emit catalogue(plates) to "works.svg" { width: 18cm }
`;
  return { path: "archive line.grid", text };
}

/** A row that is copied from a spreadsheet has tabs between its cells. */
function withoutOtherCells(row: string): string {
  const cell = row.split("\t").find((cell) => linesIn(cell) > 0);
  return (cell ?? row).trim().replace(/\s+/g, " ");
}

export function readingOf(path: string): Script {
  const file = quoted(nameOf(path));
  const text = `# Click a point of the photograph to see its pixel.
emit image(${file}) to "photograph.svg" { width: 10cm }

let seen = scan(${file})
emit seen.overlay to "overlay.png" { width: 16cm }

let work = recover(seen)
print "Input line: {work.input()}"
print "Squares that deviate from it: {differences(seen, work)}"
emit compare(work, seen) to "deviations.svg" { width: 16cm }

# If the picture is not found, give its four corners, clockwise from the top left.
# If something stands in front of it, give that thing's outline.
#   scan(${file}, corners: [[x, y], …], hide: [[x, y], …])
`;
  return { path: `${folderOf(path)}${stemOf(path)}.grid`, text };
}
