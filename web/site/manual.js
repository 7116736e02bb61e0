// Turns the README and docs/ into the pages that the playground shows beside a script.

import { Marked, Renderer } from "marked";
import * as fs from "node:fs";
import { posix } from "node:path";
import { exampleList } from "./examples.js";

/**
 * @param {string} folder
 * @returns {string[]} The names of the pages.
 */
export function writeManual(folder) {
  fs.cpSync("../docs/pictures", `${folder}/pictures`, { recursive: true });
  const docs = fs.readdirSync("../docs").filter((name) => name.endsWith(".md"));
  const pages = ["README.md", "CHANGELOG.md", ...docs.map((name) => `docs/${name}`)];
  fs.writeFileSync(`${folder}/examples.html`, exampleList());
  const names = pages.map((path) => {
    const name = posix.basename(path, ".md");
    fs.writeFileSync(`${folder}/${name}.html`, rendered(path));
    return name;
  });
  return [...names, "examples"];
}

/**
 * @param {string} page Its path in the project.
 * @returns {string}
 */
function rendered(page) {
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === "link" || token.type === "image") {
        token.href = onSite(token.href, page);
      }
    },
    renderer: {
      heading({ tokens, text, depth }) {
        const words = this.parser.parseInline(tokens);
        return `<h${depth} id="heading-${anchorOf(text)}">${words}</h${depth}>\n`;
      },
      code(token) {
        const block = Renderer.prototype.code.call(this, token);
        const button = '<button class="try">Try it</button>\n';
        return token.lang === "grid" ? block + button : block;
      },
      link(token) {
        const link = Renderer.prototype.link.call(this, token);
        const apart = '<a target="_blank" rel="noreferrer" ';
        return token.href.startsWith("#") ? link : link.replace("<a ", apart);
      },
      image(token) {
        const image = Renderer.prototype.image.call(this, token);
        return image.replace("<img ", '<img loading="lazy" ');
      },
    },
  });
  return marked.parse(fs.readFileSync(`../${page}`, "utf8"), { async: false });
}

/**
 * As the links within the docs spell it.
 * @param {string} heading
 * @returns {string}
 */
function anchorOf(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/**
 * Where a link in the docs leads on this site. src/main.ts follows those with a hash.
 * @param {string} link
 * @param {string} page
 * @returns {string}
 */
function onSite(link, page) {
  if (link.startsWith("https:")) return link;
  const [relative, anchor] = link.split("#");
  const path = relative ? posix.join(posix.dirname(page), relative) : page;

  if (path.endsWith(".md") && !path.startsWith("examples/")) {
    return `#manual=${posix.basename(path, ".md")}${anchor ? `/${anchor}` : ""}`;
  }
  if (path.startsWith("docs/pictures/")) return path.replace("docs", "manual");
  if (path.startsWith("examples/")) {
    return path.endsWith(".grid") ? `#example=${path}` : path;
  }
  if (path === "FONT-NOTICES.txt") return "notices.txt";
  throw new Error(`${page} links to ${link}, which the playground does not have`);
}
