// What the latest run offers for download.

import { download } from "../../src/host/results/saving.js";
import { byId, element } from "./dom.ts";
import { zipped } from "./zip.ts";

/** The buttons that download from the whole run, not from one result. */
const BUTTONS = ["download-all", "download-printed", "report-html", "report-pdf"];

export class Downloads {
  #files = new Map<string, Blob>();
  /** The path of the file that each result shows, by the result's key. */
  #paths = new Map<string, string>();
  #printed?: Blob;
  #isWhole = true;

  /** `stem` gives the script's name, without its extension. */
  constructor(stem: () => string) {
    const name = (): string => (this.#isWhole ? stem() : `${stem()} (incomplete)`);
    byId("download-all").onclick = async () =>
      download(`${name()}.zip`, await zipped(this.#files));
    byId("download-printed").onclick = () => {
      if (this.#printed) download(`${name()}.txt`, this.#printed);
    };
  }

  begin(): void {
    this.#files = new Map();
    this.#paths = new Map();
    this.#printed = undefined;
    for (const id of BUTTONS) byId<HTMLButtonElement>(id).disabled = true;
  }

  /** `key` is that of the latest result, which shows the file unless the page is full. */
  addFile(path: string, content: Blob, key?: string): void {
    this.#files.set(path, content);
    if (key && !this.#paths.has(key)) this.#paths.set(key, path);
  }

  setPrinted(content: Blob): void {
    this.#printed = content;
  }

  /** Gives each `emit` its button. One that this run has not reached has no file to give. */
  equip(results: Map<string, Element>): void {
    for (const [key, result] of results) {
      const header = result.querySelector(".file > header");
      if (!header) continue;
      const button =
        header.querySelector("button") ??
        header.appendChild(element("button", {}, "Download"));
      const path = this.#paths.get(key) ?? "";
      const content = this.#files.get(path);
      button.disabled = !content;
      if (!content) continue;
      button.ariaLabel = `Download ${path}`;
      button.onclick = () => download(path, content);
    }
  }

  /** `isWhole` is false after an error or a stop. */
  end(isWhole: boolean, hasVerdicts: boolean): void {
    this.#isWhole = isWhole;
    const offer = (id: string, isOffered: boolean): HTMLElement =>
      Object.assign(byId<HTMLButtonElement>(id), { disabled: !isOffered });
    offer("download-all", this.#files.size > 0).textContent = isWhole
      ? "All files (ZIP)"
      : "Only the files so far (ZIP)";
    offer("download-printed", this.#printed !== undefined).textContent = isWhole
      ? "Printed text"
      : "Only the text so far";
    offer("report-html", isWhole && hasVerdicts);
    offer("report-pdf", isWhole && hasVerdicts);
  }
}
