// What the latest run offers for download.

import { zipSync } from "fflate";
import { byId, download, element } from "./dom.ts";

/** Those that are for the whole run. */
const BUTTONS = ["download-all", "download-printed", "report-html", "report-pdf"];

export class Downloads {
  #files = new Map<string, Blob>();
  #printed?: Blob;
  /** The result of the `emit` whose file comes next. */
  #awaiting?: Element;

  /** `stem` gives the script's name, without its extension. */
  constructor(stem: () => string) {
    byId("download-all").onclick = async () =>
      download(`${stem()}.zip`, await this.#zip());
    byId("download-printed").onclick = () => {
      if (this.#printed) download(`${stem()}.txt`, this.#printed);
    };
  }

  begin(): void {
    this.#files = new Map();
    this.#printed = undefined;
    for (const id of BUTTONS) byId<HTMLButtonElement>(id).disabled = true;
  }

  /** A result that has not changed still has the button for the last run's file. */
  noteResult(result: Element): void {
    this.#awaiting = result;
    result.querySelector(".file button")?.setAttribute("disabled", "");
  }

  addFile(path: string, content: Blob): void {
    this.#files.set(path, content);
    const header = this.#awaiting?.querySelector(".file > header");
    this.#awaiting = undefined;
    if (!header) return;

    const button =
      header.querySelector("button") ??
      header.appendChild(element("button", {}, "Download"));
    button.ariaLabel = `Download ${path}`;
    button.onclick = () => download(path, content);
    button.disabled = false;
  }

  setPrinted(content: Blob): void {
    this.#printed = content;
  }

  /** Shows the buttons that have something to give. */
  end(hasVerdicts: boolean): void {
    for (const id of BUTTONS) byId<HTMLButtonElement>(id).disabled = false;
    byId("download-all").hidden = this.#files.size === 0;
    byId("download-printed").hidden = !this.#printed;
    byId("report-html").hidden = !hasVerdicts;
    byId("report-pdf").hidden = !hasVerdicts;
  }

  async #zip(): Promise<Blob> {
    const entries: Record<string, Uint8Array> = {};
    for (const [path, content] of [...this.#files]) {
      // Windows would take a backslash for a way out of the folder.
      entries[path.replaceAll("\\", "_")] = new Uint8Array(await content.arrayBuffer());
    }
    return new Blob([zipSync(entries) as Uint8Array<ArrayBuffer>]);
  }
}
