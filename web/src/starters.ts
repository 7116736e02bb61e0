// First scripts for what a visitor brings: an archive line, a photograph or a spreadsheet.

import type { Core } from "./core.ts";
import { folderOf, nameOf, stemOf } from "./paths.ts";
import type { Script } from "./protocol.ts";

export const PHOTOGRAPH = /\.(jpe?g|png|tiff?|webp)$/i;
export const SPREADSHEET = /\.(csv|tsv|xlsx?|ods)$/i;

const QUOTES = /^["'“”‘’„«»]+|["'“”‘’«».,;]+$/g;
/** At least two sizes and an element, then a principle, and perhaps a pattern. */
const ARCHIVE_LINE = /^(\d+[\s,]+){3,}\p{L}{4,}[\d\s,]*$/u;
/** The number of rows that are looked at, to see what the columns hold. */
const ROWS_SEEN = 50;

/** The text as a script writes it. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\{}]/g, "\\$&")}"`;
}

export function asArchiveLine(text: string): string | undefined {
  const line = text.trim().replace(QUOTES, "").trim().replace(/\s+/g, " ");
  return ARCHIVE_LINE.test(line) ? line : undefined;
}

export function pictureOf(line: string): Script {
  const text = `let work = tiling(${quoted(line)})
emit work to "work.svg" { width: 12cm }
`;
  return { path: "archive line.grid", text };
}

export function readingOf(path: string): Script {
  const file = quoted(nameOf(path));
  const text = `# Click a point of the photograph to see its pixel. If the picture is not found, give its four
# corners, clockwise from the top left. If something stands in front of it, give its outline:
#   scan(${file}, corners: [[x, y], …], hide: [[x, y], …])
emit image(${file}) to "photograph.svg" { width: 10cm }

let seen = scan(${file})
emit seen.overlay to "overlay.png" { width: 16cm }

let work = recover(seen)
print "Input line: {work.input()}"
print "Squares that deviate from it: {differences(seen, work)}"
emit compare(work, seen) to "deviations.svg" { width: 16cm }
`;
  return { path: `${folderOf(path)}${stemOf(path)}.grid`, text };
}

/** It has a plate for each row, if some column holds archive lines. */
export async function catalogueOf(
  path: string,
  core: Core,
  files: Map<string, Blob>,
): Promise<Script> {
  const works = `let works = table(read(${quoted(nameOf(path))}))`;
  const own = `${folderOf(path)}${stemOf(path)}.grid`;
  const rows = await rowsOf({ path: own, text: works }, core, files);

  const fields = Object.keys(rows[0] ?? {});
  const linesIn = (field: string): number =>
    rows.filter((row) => asArchiveLine(String(row[field]))).length;
  const line = fields.find(
    (field) => 2 * linesIn(field) > rows.filter((row) => row[field] !== "").length,
  );
  const others = fields.filter((field) => field !== line);
  const title = others.find((field) => /^(tit|na[am]+e?$|nom)/.test(field)) ?? others[0];

  const plates = `let entry(work) = plate(tiling(work.${line}), ${title ? `title: work.${title}, ` : ""}note: mono(work.${line}))
let plates = catalogue([entry(work) for work in works if work.${line} != ""], columns: 3)
`;
  const text = `${works}
${line ? plates : "# No column holds archive lines, so there are no plates.\n"}
emit document([${line ? "plates, " : ""}works], title: ${quoted(stemOf(path))}) to "catalogue.pdf" { page: a4 }
`;
  return { path: own, text };
}

/** None if the table cannot be read. The script's own run then says why. */
async function rowsOf(
  { path, text }: Script,
  core: Core,
  files: Map<string, Blob>,
): Promise<Record<string, unknown>[]> {
  const script = { path, text: `${text}\nemit works.take(${ROWS_SEEN}) to "rows.json"` };
  let json = new Blob(['{ "members": [] }']);
  const asked = core.ask({ kind: "run" }, { script, files }, (news) => {
    if (news.kind === "file") json = news.content;
  });
  await asked.catch(() => undefined);
  const { members } = JSON.parse(await json.text());
  return members.map(({ fields }: { fields: unknown }) => fields);
}
