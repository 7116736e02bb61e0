// Gathers the notices of all the fonts, crates and packages that the playground contains.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname } from "node:path";

/**
 * @typedef {object} Part
 * @property {string} title Its name, version, licence and authors.
 * @property {string} folder
 */

const NOTICE_FILE = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;
const RULE = "=".repeat(80);

/**
 * @param {string[]} bundled The paths of the files in the page's scripts.
 * @returns {string}
 */
export function notices(bundled) {
  const parts = [...crates(), ...packages(bundled)];

  /** @type {Map<string, string[]>} Many parts have the very same text. */
  const owners = new Map();
  for (const { title, folder } of parts) {
    for (const text of noticesIn(folder)) {
      owners.set(text, [...(owners.get(text) ?? []), title]);
    }
  }
  const texts = [...owners].map(([text, titles]) => `${titles.join("\n")}\n\n${text}`);

  const opening = [
    "The gridlang playground contains these works of others. Their notices follow.",
    "",
    "The Rust standard library (MIT OR Apache-2.0), by the Rust Project Developers",
    ...parts.map(({ title }) => title),
  ];
  const fonts = fs.readFileSync("../FONT-NOTICES.txt", "utf8");
  // The mark tells a browser the encoding, where the host does not.
  return "\ufeff" + [opening.join("\n"), fonts, ...texts].join(`\n\n${RULE}\n`);
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function noticesIn(folder) {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  const files = entries.filter((it) => it.isFile() && NOTICE_FILE.test(it.name));
  const texts = files.map(({ name }) => fs.readFileSync(`${folder}/${name}`, "utf8"));
  if (texts.length > 0 || !fs.existsSync(`${folder}/package.json`)) return texts;

  // A package may have its notice only at the head of its code.
  const { main } = JSON.parse(fs.readFileSync(`${folder}/package.json`, "utf8"));
  return /^\/\*!.*?\*\//s.exec(fs.readFileSync(`${folder}/${main}`, "utf8")) ?? [];
}

/**
 * @param {string} name
 * @param {string} version
 * @param {string} licence
 * @param {string[]} authors
 * @returns {string}
 */
function titleOf(name, version, licence, authors) {
  const by = authors.map((author) => author.replace(/\s*<.*/, "")).join(", ");
  return `${name} ${version} (${licence})${by && `, by ${by}`}`;
}

/**
 * @param {string} command
 * @returns {string}
 */
function cargo(command) {
  const features = "--locked --no-default-features --features playground";
  const words = `${command} ${features}`.split(" ");
  return execFileSync("cargo", words, { cwd: "..", encoding: "utf8", maxBuffer: 1e8 });
}

/** @returns {Part[]} */
function crates() {
  const target = "wasm32-unknown-unknown";
  const tree = cargo(
    `tree --edges normal,no-proc-macro --prefix none --target ${target}`,
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));

  const metadata = cargo(`metadata --format-version 1 --filter-platform ${target}`);
  const parts = [];
  for (const crate of JSON.parse(metadata).packages) {
    if (crate.source && linked.has(`${crate.name} v${crate.version}`)) {
      const title = titleOf(crate.name, crate.version, crate.license, crate.authors);
      parts.push({ title, folder: dirname(crate.manifest_path) });
    }
  }
  return parts;
}

/**
 * @param {string[]} bundled
 * @returns {Part[]}
 */
function packages(bundled) {
  const folderOf = /^node_modules\/(?:@[^/]+\/)?[^/]+/;
  const folders = new Set(bundled.flatMap((path) => folderOf.exec(path) ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(
      fs.readFileSync(`${folder}/package.json`, "utf8"),
    );
    const authors = author ? [author.name ?? author] : [];
    return { title: titleOf(name, version, license, authors), folder };
  });
}
