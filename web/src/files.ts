// The list of the folder's files, and what can be done with them.

import { download } from "../../src/host/results/saving.js";
import { type Offer, byId, element, say, someOf } from "./dom.ts";
import { type Arrival, listenForFiles } from "./dropping.ts";
import { type Change, type Folder, type Outcome, besideTheExamples } from "./folder.ts";
import { folderOf, isScript, nameOf } from "./paths.ts";
import { zipped } from "./zip.ts";

interface Page {
  /** The path of the open script. */
  openPath(): string;
  open(path: string): void;
  /** How a script would read the file, and a first script for it. */
  introduce(path: string): [string, Offer[]];
  /** Is called after files have been removed. It gives what to do if they are put back. */
  onRemoved(paths: string[]): Promise<() => void>;
}

export class Files {
  #folder: Folder;
  #page: Page;
  #listed = "";
  #lastReplacement: Outcome[] = [];

  constructor(folder: Folder, page: Page) {
    this.#folder = folder;
    this.#page = page;
    listenForFiles((arrivals) => this.#add(arrivals));
    byId("save-folder").onclick = async () =>
      download("gridlang.zip", await zipped(folder.blobs));
    byId("remove-all").onclick = () => this.#remove([...folder.files.keys()]);
    folder.onChange(() => this.#list());
    this.#list();
  }

  async #add(arrivals: Arrival[]): Promise<void> {
    if (arrivals.length === 0) return;
    const placed = arrivals.map(({ path, bytes, isLoose }) => ({
      path: isLoose ? this.#placeFor(path) : path,
      bytes,
    }));
    const replacing = (change: Change): Change => ({
      ...change,
      stamp: this.#folder.files.get(change.path)?.stamp,
    });
    const outcomes = await this.#folder.apply(besideTheExamples(placed).map(replacing));
    if (!this.#folder.isKept) return;

    const replaced = outcomes.filter(({ before, after }) => before && before !== after);
    if (replaced.length > 0) {
      this.#lastReplacement = outcomes;
      say(
        `Replaced ${someOf(replaced.map(({ path }) => path))}.`,
        this.#undoing(outcomes),
      );
    } else if (this.#isRepeated(outcomes)) {
      say("That has been added already.", this.#undoing(this.#lastReplacement));
    } else if (outcomes.length === 1) {
      const [advice, offers] = this.#page.introduce(outcomes[0].path);
      say(advice, ...offers);
    } else {
      const top = new Set(outcomes.map(({ path }) => path.replace(/\/.*/, "/")));
      say(
        `Added ${outcomes.length} files: ${someOf([...top])}. They are listed under “Files”.`,
      );
    }
  }

  /** To add the same files once more must not cost the chance to undo the first time. */
  #isRepeated(outcomes: Outcome[]): boolean {
    const stamps = new Set(this.#lastReplacement.map(({ after }) => after?.stamp));
    return outcomes.every(({ before }) => before && stamps.has(before.stamp));
  }

  /** A file that comes by itself is most likely a correction of the one that has its name. */
  #placeFor(name: string): string {
    const namesakes = [...this.#folder.files.keys()].filter(
      (path) => nameOf(path) === name,
    );
    const beside = folderOf(this.#page.openPath()) + name;
    const inUse = [beside, name].find((path) => namesakes.includes(path));
    return inUse ?? (namesakes.length === 1 ? namesakes[0] : name);
  }

  async #remove(paths: string[]): Promise<void> {
    const { files } = this.#folder;
    const outcomes = await this.#folder.apply(
      paths.map((path) => ({ path, stamp: files.get(path)?.stamp })),
    );
    const removed = outcomes.filter(({ after }) => !after).map(({ path }) => path);
    const spared = outcomes.filter(({ after }) => after).map(({ path }) => path);
    const afterUndo = await this.#page.onRemoved(removed);

    const news = [
      removed.length > 0 ? `Removed ${someOf(removed)}.` : "",
      spared.length > 0
        ? `Kept ${someOf(spared)}, which another tab has just changed.`
        : "",
    ];
    say(
      news.join(" ").trim(),
      ...(removed.length > 0 ? [this.#undoing(outcomes, afterUndo)] : []),
    );
    byId("add-files").focus();
  }

  #undoing(outcomes: Outcome[], then?: () => void): Offer {
    return { label: "Undo", action: () => this.#folder.undo(outcomes).then(then) };
  }

  #list(): void {
    const paths = [...this.#folder.files.keys()].sort(
      new Intl.Collator("en", { numeric: true }).compare,
    );
    for (const id of ["save-folder", "remove-all"])
      byId<HTMLButtonElement>(id).disabled = paths.length === 0;
    // Each keystroke changes a file, but seldom the list.
    if (paths.join("\n") === this.#listed) return;
    this.#listed = paths.join("\n");
    byId("files").replaceChildren(...paths.map((path) => this.#item(path)));
  }

  #item(path: string): HTMLLIElement {
    const open = (): void => {
      if (isScript(path)) return this.#page.open(path);
      const [advice, offers] = this.#page.introduce(path);
      const action = (): void =>
        download(path, this.#folder.blobs.get(path) ?? new Blob());
      say(advice, ...offers, { label: "Download it", action });
    };
    const remove = (): Promise<void> => this.#remove([path]);
    return element(
      "li",
      {},
      element("button", { onclick: open, ariaLabel: `Open ${path}` }, path),
      element(
        "button",
        { onclick: remove, ariaLabel: `Remove ${path}`, className: "keeps-menu" },
        "×",
      ),
    );
  }
}
