// Puts the playground together in dist/, from src/, generated/, the docs and the examples.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { deflateSync } from "node:zlib";
import { writeManual } from "./manual.js";
import { notices } from "./notices.js";

/**
 * @param {string} folder
 * @returns {string[]} Paths within the folder.
 */
function filesUnder(folder) {
  const paths = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => fs.statSync(`${folder}/${path}`).isFile());
  return files.map((path) => path.replaceAll("\\", "/")).sort();
}

/** @returns {string} */
function buildName() {
  const hash = createHash("sha256");
  for (const folder of [
    "generated",
    "src",
    "../src/host/results",
    "../docs",
    "../examples",
  ]) {
    for (const path of filesUnder(folder))
      hash.update(fs.readFileSync(`${folder}/${path}`));
  }
  return hash.digest("hex").slice(0, 10);
}

fs.rmSync("dist", { recursive: true, force: true });
fs.cpSync("generated/fonts", "dist/fonts", { recursive: true });
fs.cpSync("generated/gridlang.wasm.xz", "dist/gridlang.wasm.xz");
fs.cpSync("generated/hyphens.wasm", "dist/hyphens.wasm");
fs.cpSync("src/icon.svg", "dist/icon.svg");
fs.cpSync("../examples", "dist/examples", { recursive: true });
const manualPages = writeManual("dist/manual");

const name = buildName();
const bundled = await build({
  entryPoints: ["src/start.ts", "src/main.ts", "src/worker.ts", "src/style.css"],
  outdir: "dist",
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
  loader: { ".grid": "text" },
  define: {
    BUILD: JSON.stringify(name),
    EXAMPLE_FILES: JSON.stringify(
      filesUnder("../examples").map((it) => `examples/${it}`),
    ),
    MANUAL_PAGES: JSON.stringify(manualPages),
  },
});

const main = fs.readFileSync("dist/main.js");
fs.writeFileSync("dist/main.js.deflate", deflateSync(main, { level: 9 }));
fs.rmSync("dist/main.js");

const view = fs.readFileSync("../src/host/results/view.html", "utf8");
const page = fs
  .readFileSync("src/index.html", "utf8")
  .replaceAll("{build}", name)
  .replace("{hash}", createHash("sha256").update(main).digest("base64"))
  .replace("<!--view-->", view.replace("<!--status-->", "Loading…"));
fs.writeFileSync("dist/index.html", page);
fs.writeFileSync("dist/notices.txt", notices(Object.keys(bundled.metafile.inputs)));
