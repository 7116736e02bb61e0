// The list of the folder's files, and what can be done with them.

import { download } from "../../src/host/results/saving.js";
import { type Offer, byId, element, say, someOf } from "./dom.ts";
import { type Arrival, listenForFiles } from "./dropping.ts";
import {
  type Change,
  type Folder,
  NOT_STORED,
  type Outcome,
  besideTheExamples,
} from "./folder.ts";
import { folderOf, isScript, topOf } from "./paths.ts";
import { placed } from "./placing.ts";
import { zipped } from "./zip.ts";

interface Page {
  /** The path of the open script. */
  openPath(): string;
  open(path: string): void;
  /** The files that the open script reads. */
  filesInUse(): string[];
  /** How a script would read the file, and a first script for it. */
  introduce(path: string): [string, Offer[]];
  /** Opens another script, as the file of the open one has been removed. */
  openAnother(): Promise<void>;
}

/** A removal or a replacement that can be undone. */
interface Loss {
  changed: Outcome[];
  /** The script that was closed because it was removed. */
  closed?: string;
}

const isChange = ({ before, after }: Outcome): boolean => before !== after;

/** Such as "Removed a and b. ", or nothing if there are no such files. */
function sentence(start: string, files: Outcome[]): string {
  return files.length > 0 ? `${start} ${someOf(files.map(({ path }) => path))}. ` : "";
}

export class Files {
  #folder: Folder;
  #page: Page;
  #listed = "";
  #losses: Loss[] = [];

  constructor(folder: Folder, page: Page) {
    this.#folder = folder;
    this.#page = page;
    listenForFiles((arrivals) => this.#add(arrivals));
    byId("save-folder").onclick = async () =>
      download("gridlang.zip", await zipped(folder.blobs));
    byId("remove-all").onclick = () => this.#remove([...folder.files.keys()]);
    byId("undo").onclick = () => this.#undo();
    folder.onChange(() => this.#list());
    this.#list();
  }

  async #add(arrivals: Arrival[]): Promise<void> {
    if (arrivals.length === 0) return;
    const around = {
      paths: [...this.#folder.files.keys()],
      inUse: this.#page.filesInUse(),
      here: folderOf(this.#page.openPath()),
    };
    const additions = besideTheExamples(await placed(arrivals, around));
    const { outcomes, rescued } = await this.#write(additions);
    const changed = outcomes.filter(isChange);
    const replaced = changed.filter(({ before }) => before);
    const [advice, offers] =
      outcomes.length === 1 ? this.#page.introduce(outcomes[0].path) : ["", []];
    const top = new Set(outcomes.map(({ path }) => topOf(path)));

    if (replaced.length > 0) {
      const undo = this.#undoable({ changed: replaced });
      const newFiles = changed.filter(({ before }) => !before);
      const news = [
        sentence("Replaced", replaced),
        sentence("What you had typed is kept as", rescued),
        sentence("Added", newFiles),
      ];
      this.#tell(outcomes, news.join("").trim(), undo, ...offers);
    } else if (changed.length === 0) {
      this.#tell(outcomes, `That has been added already. ${advice}`, ...offers);
    } else if (outcomes.length === 1) {
      this.#tell(outcomes, advice, ...offers);
    } else {
      const added = `Added ${outcomes.length} files: ${someOf([...top])}.`;
      this.#tell(outcomes, `${added} They are listed under “Files”.`);
    }
  }

  /** Adds or replaces files. A script that exists nowhere else is rescued under another name. */
  async #write(
    additions: Change[],
  ): Promise<{ outcomes: Outcome[]; rescued: Outcome[] }> {
    const replacements: Change[] = [];
    const rescues: Change[] = [];
    for (const { path, bytes } of additions) {
      const old = this.#folder.files.get(path);
      replacements.push({ path, bytes, stamp: old?.stamp, wasAdded: true });
      if (old && isScript(path) && !old.wasAdded)
        rescues.push({ path, bytes: old.bytes });
    }
    const outcomes = await this.#folder.apply([...replacements, ...rescues]);
    // A script that came again unchanged is still under its own name.
    const isElsewhere = ({ path }: Outcome, index: number): boolean =>
      path !== rescues[index].path;
    const rescued = outcomes.splice(replacements.length).filter(isElsewhere);
    return { outcomes, rescued };
  }

  /** Says what has been done, without hiding that the browser has refused to store it. */
  #tell(outcomes: Outcome[], news: string, ...offers: Offer[]): void {
    const isStored = outcomes.every(({ path }) => this.#folder.isStored(path));
    say(`${news} ${isStored ? "" : NOT_STORED}`.trim(), ...offers);
  }

  async #remove(paths: string[]): Promise<void> {
    const { files } = this.#folder;
    const outcomes = await this.#folder.apply(
      paths.map((path) => ({ path, stamp: files.get(path)?.stamp })),
    );
    const removed = outcomes.filter(({ after }) => !after);
    const spared = outcomes.filter(({ after }) => after).map(({ path }) => path);
    const open = this.#page.openPath();
    const closed = paths.includes(open) ? open : undefined;
    if (removed.some(({ path }) => path === open)) await this.#page.openAnother();

    const news = [
      sentence("Removed", removed),
      spared.length > 0
        ? `Kept ${someOf(spared)}, which another tab has just changed.`
        : "",
    ];
    const changed = outcomes.filter(isChange);
    const offers = changed.length > 0 ? [this.#undoable({ changed, closed })] : [];
    this.#tell(outcomes, news.join("").trim(), ...offers);
    byId("add-files").focus();
  }

  #undoable(loss: Loss): Offer {
    this.#losses.push(loss);
    byId<HTMLButtonElement>("undo").disabled = false;
    return { label: "Undo", action: () => this.#undo() };
  }

  async #undo(): Promise<void> {
    const loss = this.#losses.pop();
    byId<HTMLButtonElement>("undo").disabled = this.#losses.length === 0;
    if (!loss) return;

    const outcomes = await this.#folder.undo(loss.changed);
    const putBack: string[] = [];
    for (const [index, { path: old, before }] of loss.changed.entries()) {
      const { path, after } = outcomes[index];
      putBack.push(path === old ? old : `${old} (as ${path})`);
      if (old === loss.closed) this.#page.open(path);
      // An earlier loss can now be undone from the version that has been put back.
      for (const earlier of this.#losses.flatMap(({ changed }) => changed)) {
        if (path === old && earlier.after?.stamp === before?.stamp) earlier.after = after;
      }
    }
    this.#tell(outcomes, `Put back ${someOf(putBack)}.`);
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
