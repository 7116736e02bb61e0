// A first script for a spreadsheet: a catalogue that suits its columns.

import type { Core } from "./core.ts";
import { folderOf, nameOf, stemOf } from "./paths.ts";
import type { Script } from "./protocol.ts";
import { linesIn, quoted } from "./starters.ts";

export const SPREADSHEET = /\.(csv|tsv|xlsx?|ods)$/i;

type Row = Record<string, string>;

/** A line of a page of A4 surely holds this many letters. */
const LETTERS_ACROSS = 75;
/** A table gives a column at least the room of this many. */
const NARROWEST_COLUMN = 8;

const UNREAD = `# When this table can be read, choose it under Files to make its catalogue.`;
const NO_HEADER = `# The first row is a work, and so names no column.
# For titles, put a row of names above it, such as Title and Line, and add the file again.`;
const NO_LINES = "# No column holds archive lines, so there are no plates.";

export async function catalogueOf(
  path: string,
  core: Core,
  files: Map<string, Blob>,
): Promise<Script> {
  const own = `${folderOf(path)}${stemOf(path)}.grid`;
  const reading = `read(${quoted(nameOf(path))})`;
  const works = `let works = table(${reading})`;
  const rows = await rowsOf({ path: own, text: works }, core, files);
  const start = await files.get(path)?.slice(0, 4096).text();

  if (linesIn(headerOf(rows, start ?? "")) > 0) {
    const text = `${NO_HEADER}
let plates = [plate(it, note: mono(it.input())) for it in tilings(${reading})]
emit catalogue(plates, columns: 3) to "catalogue.pdf" { page: a4 }
`;
    return { path: own, text };
  }
  if (!rows) return { path: own, text: `${UNREAD}\n${works}\nprint works\n` };
  return { path: own, text: `${works}\n${bookOf(rows, stemOf(path))}` };
}

/** The names of the columns or, if the table cannot be read, the first line of the file. */
function headerOf(rows: Row[] | undefined, start: string): string {
  const names = Object.keys(rows?.[0] ?? {}).map((name) => name.replaceAll("_", " "));
  return names.length > 0 ? names.join("|") : start.split(/[\r\n]/)[0];
}

/** It has a plate for each archive line, and then all that the rows say. */
function bookOf(rows: Row[], name: string): string {
  const fields = Object.keys(rows[0] ?? {});
  const lines = fields.map((field) => rows.filter((row) => linesIn(row[field])).length);
  const line = fields.find((_, index) => lines[index] === Math.max(1, ...lines));
  const others = fields.filter((field) => field !== line);
  const title = others.find((field) => /^(tit|na[am]+e?$|nom)/.test(field)) ?? others[0];

  const entry = title ? `[heading(work.${title}, level: 2), work]` : "work";
  const facts = fitsAPage(rows, fields) ? "works" : `[${entry} for work in works]`;
  const parts = line ? `plates, ${facts}` : facts;
  return `${line ? platesOf(rows, line, title) : NO_LINES}

emit document([${parts}], title: ${quoted(name)}) to "catalogue.pdf" { page: a4 }
`;
}

function platesOf(rows: Row[], line: string, title?: string): string {
  // A cell with a few numbers may be a misprinted line, which should get its error.
  const isRemark = (cell: string): boolean => (cell.match(/\d+/g)?.length ?? 0) < 3;
  const remarks = new Set(["", ...rows.map((row) => row[line]).filter(isRemark)]);
  const caption = `${title ? `title: work.${title}, ` : ""}note: mono(work.${line})`;
  return `# A work that has one of these in place of its archive line gets no plate.
let no_line = [${[...remarks].map(quoted).join(", ")}]
let entry(work) = plate(tiling(work.${line}), ${caption})
let plates = catalogue([entry(work) for work in works if not contains(no_line, work.${line})], columns: 3)`;
}

/** Whether the longest words of all the columns fit side by side. */
function fitsAPage(rows: Row[], fields: string[]): boolean {
  const widthOf = (field: string): number =>
    [field.replaceAll("_", " "), ...rows.map((row) => row[field])]
      .flatMap((text) => text.split(/\s/))
      .reduce((widest, word) => Math.max(widest, word.length), NARROWEST_COLUMN);
  return fields.reduce((total, field) => total + widthOf(field), 0) <= LETTERS_ACROSS;
}

/** There are none if the table cannot be read. The script's own run then says why. */
async function rowsOf(
  { path, text }: Script,
  core: Core,
  files: Map<string, Blob>,
): Promise<Row[] | undefined> {
  const script = { path, text: `${text}\nemit works to "rows.json"` };
  let json: Blob | undefined;
  const asked = core.ask({ kind: "run" }, { script, files }, (news) => {
    if (news.kind === "file") json = news.content;
  });
  await asked.catch(() => undefined);
  if (!json) return undefined;
  const { members } = JSON.parse(await json.text());
  return members.map(({ fields }: { fields: Row }) => fields);
}
