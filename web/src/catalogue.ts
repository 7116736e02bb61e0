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
const NO_LINES = "# No column holds archive lines, so there are no plates.";

export async function catalogueOf(
  path: string,
  core: Core,
  files: Map<string, Blob>,
): Promise<Script> {
  const own = `${folderOf(path)}${stemOf(path)}.grid`;
  const textOf = (code: string, format: string): Promise<string | undefined> =>
    emitted({ path: own, text: `emit ${code} to "result.${format}"` }, core, files);

  const reading = `read(${quoted(nameOf(path))})`;
  const header = missingHeader((await textOf(reading, "txt")) ?? "");
  const table = header
    ? `table(${quoted(`${header}\n`)} + ${reading}, header: 1)`
    : `table(${reading})`;
  const json = await textOf(table, "json");
  if (!json) return { path: own, text: `${UNREAD}\nprint ${table}\n` };

  const rows: Row[] = JSON.parse(json).members.map(
    ({ fields }: { fields: Row }) => fields,
  );
  return { path: own, text: `let works = ${table}\n${bookOf(rows, stemOf(path))}` };
}

/** Names for the columns, if the first row of a CSV text is a work already. */
function missingHeader(csv: string): string | undefined {
  const [first] = csv.trimStart().split("\n", 1);
  if (linesIn(first) === 0) return undefined;
  const unquoted = first.replace(/"[^"]*"/g, "");
  const separator = ["\t", ";"].find((it) => unquoted.includes(it)) ?? ",";
  return unquoted
    .split(separator)
    .map((_, index) => `Column ${index + 1}`)
    .join(separator);
}

/** It has a plate for each archive line, and then all that the rows say. */
function bookOf(rows: Row[], name: string): string {
  const fields = Object.keys(rows[0] ?? {});
  const lines = fields.map((field) => rows.filter((row) => linesIn(row[field])).length);
  const line = fields.find((_, index) => lines[index] === Math.max(1, ...lines));
  const others = fields.filter((field) => field !== line);
  const named = (pattern: RegExp): string | undefined =>
    others.find((field) => pattern.test(field));
  const title = named(/^tit/) ?? named(/^(na[am]+e?|nom)$/) ?? others[0];

  const entry = title ? `[heading(work.${title}, level: 2), work]` : "work";
  const facts = fitsAPage(rows, fields) ? "works" : `[${entry} for work in works]`;
  const parts = line ? `plates, ${facts}` : facts;
  return `${line ? platesOf(rows, line, title) : NO_LINES}

emit document([${parts}], title: ${quoted(name)}) to "catalogue.pdf" { page: a4 }
`;
}

function platesOf(rows: Row[], line: string, title?: string): string {
  const remarks = new Set(["", ...rows.map((row) => row[line]).filter(isRemark)]);
  const caption = `${title ? `title: work.${title}, ` : ""}note: mono(work.${line})`;
  return `# A work that has one of these in place of its archive line gets no plate.
let no_line = [${[...remarks].map(quoted).join(", ")}]
let entry(work) = plate(tiling(work.${line}), ${caption})
let plates = catalogue([entry(work) for work in works if not contains(no_line, work.${line})], columns: 3)`;
}

/** A cell that is mostly numbers is no remark but a misprinted line, and should get its error. */
function isRemark(cell: string): boolean {
  const words = cell.split(/[\s,]+/);
  const numbers = words.filter((word) => /^\d+$/.test(word)).length;
  return linesIn(cell) === 0 && (numbers < 3 || 2 * numbers < words.length);
}

/** Whether the longest words of all the columns fit side by side. */
function fitsAPage(rows: Row[], fields: string[]): boolean {
  const widthOf = (field: string): number =>
    [field.replaceAll("_", " "), ...rows.map((row) => row[field])]
      .flatMap((text) => text.split(/\s/))
      .reduce((widest, word) => Math.max(widest, word.length), NARROWEST_COLUMN);
  return fields.reduce((total, field) => total + widthOf(field), 0) <= LETTERS_ACROSS;
}

/** The one file that a script writes. If it fails, the catalogue's own run will say why. */
async function emitted(
  script: Script,
  core: Core,
  files: Map<string, Blob>,
): Promise<string | undefined> {
  let file: Blob | undefined;
  const asked = core.ask({ kind: "run" }, { script, files }, (news) => {
    if (news.kind === "file") file = news.content;
  });
  await asked.catch(() => undefined);
  return file?.text();
}
