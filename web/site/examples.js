// Lists the examples by their pictures, which it takes from the gallery.

import { marked } from "marked";
import * as fs from "node:fs";

/** @returns {string} HTML. */
export function exampleList() {
  const sections = fs.readFileSync("../docs/gallery.md", "utf8").split(/^## /m).slice(1);
  const shown = (/** @type {string} */ section) =>
    `<h3>${marked.parseInline(section.split("\n")[0])}</h3>\n<div>${cards(section).join("\n")}</div>\n`;
  // The gallery opens with one book, which would have the first row to itself.
  return [...sections.slice(1), sections[0]].map(shown).join("");
}

/**
 * Each script has the first picture of the section that it writes.
 * @param {string} section
 * @returns {string[]}
 */
function cards(section) {
  const pictures = [...section.matchAll(/!\[(.*?)\]\(pictures\/(.*?)\)/g)];
  const paths = [...section.matchAll(/\(\.\.\/(examples\/.*?\.grid)\)/g)].map(
    ([, path]) => path,
  );
  return paths.flatMap((path) => {
    const script = fs.readFileSync(`../${path}`, "utf8");
    const isOwn = (/** @type {RegExpExecArray} */ [, , file]) =>
      script.includes(`/${file}"`) ||
      script.includes(`/${file.replace(/-\d+\.png$/, "")}.{`);
    const [, words, file] = pictures.find(isOwn) ?? [];
    if (!words) return [];
    const picture = `<img loading="lazy" alt="" src="manual/pictures/${file}">`;
    return `<a href="#example=${path}">${picture}${marked.parseInline(words)}</a>`;
  });
}
