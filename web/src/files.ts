// The files that have been dropped in or chosen. They stay in this browser.

import { createStore, del, entries, setMany } from "idb-keyval";
import { byId, element, say } from "./dom.ts";

type Entry = [path: string, content: Blob];

/** Beyond this many, the list shows only how many more there are. */
const MOST_LISTED = 40;

export class Files {
  readonly all = new Map<string, Blob>();
  #store = createStore("gridlang", "files");
  #onChange: () => void;
  #onOpen: (path: string) => void;

  constructor(onChange: () => void, onOpen: (path: string) => void) {
    this.#onChange = onChange;
    this.#onOpen = onOpen;

    for (const id of ["add-files", "add-folder"]) {
      const chooser = byId<HTMLInputElement>(`${id}-chooser`);
      byId(id).onclick = () => chooser.click();
      chooser.onchange = async () => {
        const chosen = [...(chooser.files ?? [])];
        await this.#add(chosen.map((it) => [it.webkitRelativePath || it.name, it]));
        chooser.value = "";
      };
    }
    // Before the editor gets them, which would paste a file's text into the script.
    addEventListener("dragover", (event) => this.#takeOver(event), true);
    addEventListener("drop", (event) => this.#drop(event), true);
  }

  async restore(): Promise<void> {
    try {
      for (const [path, content] of await entries<string, Blob>(this.#store)) {
        this.all.set(path, content);
      }
    } catch {
      // Where the browser keeps nothing, there is nothing to restore.
    }
    this.#list();
  }

  #takeOver(event: DragEvent): boolean {
    if (!event.dataTransfer?.types.includes("Files")) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  async #drop(event: DragEvent): Promise<void> {
    if (!this.#takeOver(event)) return;
    const items = [...(event.dataTransfer?.items ?? [])];
    await this.#add((await Promise.all(items.map(filesOfItem))).flat());
  }

  async #add(found: Entry[]): Promise<void> {
    const copies: Entry[] = [];
    for (const [path, file] of found) {
      if (/(^|\/)\./.test(path)) continue;
      try {
        // A file on the disk cannot be read again once it has changed.
        copies.push([path.normalize(), new Blob([await file.arrayBuffer()])]);
      } catch {
        say(`${path} could not be read.`);
      }
    }
    for (const [path, content] of copies) this.all.set(path, content);
    if (copies.length === 1) sayHowToUse(copies[0][0]);
    try {
      await setMany(copies, this.#store);
    } catch {
      say("This browser will not keep the files, so add them again after a reload.");
    }
    this.#changed();
  }

  async #remove(paths: string[]): Promise<void> {
    for (const path of paths) this.all.delete(path);
    await Promise.allSettled(paths.map((path) => del(path, this.#store)));
    this.#changed();
    byId("add-files").focus();
  }

  #changed(): void {
    this.#list();
    this.#onChange();
  }

  #list(): void {
    const paths = [...this.all.keys()].sort();
    const items = paths.slice(0, MOST_LISTED).map((path) => this.#item(path));
    if (paths.length > MOST_LISTED) {
      items.push(element("li", {}, `and ${paths.length - MOST_LISTED} more`));
    }
    if (paths.length > 1) {
      const onclick = (): Promise<void> => this.#remove(paths);
      items.push(element("li", {}, element("button", { onclick }, "Remove all")));
    }
    byId("files").replaceChildren(...items);
  }

  #item(path: string): HTMLLIElement {
    const item = element("li", {}, element("code", {}, path));
    if (path.endsWith(".grid")) {
      const onclick = (): void => this.#onOpen(path);
      item.append(element("button", { onclick, ariaLabel: `Open ${path}` }, "Open"));
    }
    const onclick = (): Promise<void> => this.#remove([path]);
    item.append(element("button", { onclick, ariaLabel: `Remove ${path}` }, "×"));
    return item;
  }
}

function sayHowToUse(path: string): void {
  const uses: [RegExp, string][] = [
    [/\.grid$/i, `use "${path}"`],
    [/\.(jpe?g|png|tiff?|webp)$/i, `scan("${path}")`],
    [/\.(csv|tsv|xlsx|ods)$/i, `table(read("${path}"))`],
  ];
  const code = uses.find(([ending]) => ending.test(path))?.[1] ?? `read("${path}")`;
  say(`To use this file, write ${code} in the script.`);
}

async function filesOfItem(item: DataTransferItem): Promise<Entry[]> {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return filesUnder(entry);
  const file = item.getAsFile();
  return file ? [[file.name, file]] : [];
}

async function filesUnder(entry: FileSystemEntry): Promise<Entry[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) =>
      (entry as FileSystemFileEntry).file(done, fail),
    );
    return [[entry.fullPath.slice(1), file]];
  }

  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Entry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) =>
      reader.readEntries(done, fail),
    );
    if (batch.length === 0) return found;
    for (const inner of batch) found.push(...(await filesUnder(inner)));
  }
}
