// Offers a first script for a file that is added, or for an archive line that is pasted.

import { undo } from "@codemirror/commands";
import { SPREADSHEET, catalogueOf } from "./catalogue.ts";
import { type Offer, say } from "./dom.ts";
import type { Folder } from "./folder.ts";
import { folderOf, isScript, seenFrom } from "./paths.ts";
import type { Script } from "./protocol.ts";
import * as starters from "./starters.ts";
import type { Workbench } from "./workbench.ts";

interface Page {
  folder: Folder;
  workbench: Workbench;
  /** Settles when the core has loaded. */
  started: Promise<void>;
  openFile(path: string): Promise<void>;
  openAndKeep(script: Script): void;
}

export class Offers {
  #page: Page;

  constructor(page: Page) {
    this.#page = page;
    addEventListener("paste", (event) => this.#onPaste(event), true);
  }

  /** How the open script would read the file, and a first script for it. */
  introduce(path: string): [string, Offer[]] {
    const { folder, workbench, started, openFile, openAndKeep } = this.#page;
    const here = folderOf(workbench.script.path);
    const isHidden = folder.files.has(here + path) || EXAMPLE_FILES.includes(here + path);
    // A file at the top is found by its name, unless one of that name lies beside the script.
    const file = starters.quoted(
      folderOf(path) === "" && !isHidden ? path : seenFrom(here, path),
    );
    const advice = (code: string): string => `To use this file here, write ${code}.`;

    if (isScript(path)) {
      return [
        advice(`use ${file}`),
        [{ label: "Open it", action: () => openFile(path) }],
      ];
    }
    if (starters.PHOTOGRAPH.test(path)) {
      const action = (): void => openAndKeep(starters.readingOf(path));
      return [advice(`scan(${file})`), [{ label: "Read its picture", action }]];
    }
    if (SPREADSHEET.test(path)) {
      const action = async (): Promise<void> => {
        await started;
        const { core } = workbench.assistant;
        if (core) openAndKeep(await catalogueOf(path, core, folder.blobs));
      };
      return [advice(`table(read(${file}))`), [{ label: "Make a catalogue", action }]];
    }
    return [advice(`read(${file})`), []];
  }

  #onPaste(event: ClipboardEvent): void {
    const starter = starters.pictureOf(event.clipboardData?.getData("text/plain") ?? "");
    if (!starter) return;
    const { workbench, openAndKeep } = this.#page;
    const { editor, script } = workbench;
    const before = editor.state.doc;
    // By then the editor has taken the text, if it was pasted there.
    setTimeout(() => {
      const after = editor.state.doc;
      const action = (): void => {
        if (script === workbench.script && editor.state.doc === after && after !== before)
          undo(editor);
        openAndKeep(starter);
      };
      say("That is a line from the archive.", { label: "Show its picture", action });
    });
  }
}
