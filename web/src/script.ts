// The script that is open, and its file in the folder. An example gets a file at its first
// change, so merely looking leaves nothing behind.

import { say } from "./dom.ts";
import type { Change, Folder, StoredFile } from "./folder.ts";
import { pathOf } from "./link.ts";
import { leaveDraft } from "./migration.ts";
import { folderOf, isScript, nameOf } from "./paths.ts";
import type { Script } from "./protocol.ts";

/** This tab's script, for a reload. */
const CURRENT = "gridlang-current";

export class OpenScript implements Script {
  path: string;
  text: string;
  /** The version of its file that the text comes from. It has none until it is kept. */
  stamp?: string;
  /** The file under its old name, which goes when the one under the new name comes. */
  #oldFile?: Change;
  /** Is called when the script gets another name, or its text from another tab. */
  onChange = (): void => {};
  /** Is called when its file has gone. */
  onGone = (): void => {};
  #folder: Folder;
  #saving?: Promise<void>;
  #isUnsaved = false;

  constructor(folder: Folder, { path, text }: Script, stamp?: string) {
    this.#folder = folder;
    this.path = path;
    this.text = text;
    this.stamp = stamp;
  }

  /** Undefined if the file is not text. */
  static async of(folder: Folder, path: string): Promise<OpenScript | undefined> {
    const file = folder.files.get(path);
    const text = file && (await textOf(file));
    return text === undefined
      ? undefined
      : new OpenScript(folder, { path, text }, file?.stamp);
  }

  /** What this tab had open, or else the script that was changed last. */
  static async last(folder: Folder): Promise<OpenScript | undefined> {
    const current = readCurrent();
    const kept = current?.isKept ? await OpenScript.of(folder, current.path) : undefined;
    if (!current) return OpenScript.latest(folder);
    const script = kept ?? new OpenScript(folder, current);
    // The reload came before the text had reached the folder.
    if (current.isOnItsWay) await script.keep();
    if (script.path !== current.path) {
      say(`Your last changes to ${current.path} are kept as ${script.path}.`);
    }
    return script;
  }

  static async latest(folder: Folder): Promise<OpenScript | undefined> {
    const scripts = [...folder.files].filter(([path]) => isScript(path));
    const [latest] = scripts.sort(([, a], [, b]) => b.time - a.time);
    return latest && OpenScript.of(folder, latest[0]);
  }

  /** Notes it for a reload of this tab. Text that is on its way to the folder is noted too. */
  noteAsCurrent(): void {
    const [name, folder] = [nameOf(this.path), folderOf(this.path)];
    const isOnItsWay = this.#saving !== undefined;
    const isKept =
      this.stamp !== undefined && !isOnItsWay && this.#folder.isStored(this.path);
    try {
      sessionStorage.setItem(
        CURRENT,
        JSON.stringify({ name, folder, text: this.text, isKept, isOnItsWay }),
      );
    } catch {
      // The folder says so if the browser keeps nothing.
    }
  }

  /** For when the page is closed, which may cut a write to the folder short. */
  rescue(): void {
    if (this.#saving) leaveDraft(this, this.stamp);
  }

  /** Writes the text to the folder. Of texts that pile up meanwhile, only the last is written. */
  save(needsOwnFile = this.stamp === undefined): Promise<void> {
    this.#isUnsaved = true;
    this.#saving ??= this.#writeUntilSaved(needsOwnFile);
    return this.#saving;
  }

  /** As `save`, for a text that the folder may have already, as when a link is opened twice. */
  keep(): Promise<void> {
    return this.save(false);
  }

  async #writeUntilSaved(needsOwnFile: boolean): Promise<void> {
    while (this.#isUnsaved) {
      this.#isUnsaved = false;
      const { path, stamp } = this;
      const bytes = new TextEncoder().encode(this.text);
      const removal = this.#oldFile ? [this.#oldFile] : [];
      this.#oldFile = undefined;
      const [outcome] = await this.#folder.apply([
        { path, stamp, bytes, needsOwnFile },
        ...removal,
      ]);
      this.path = outcome.path;
      this.stamp = outcome.after?.stamp;
      if (stamp && outcome.path !== path) {
        say(
          `${path} was changed in another tab, so this text is kept as ${outcome.path}.`,
        );
      }
    }
    this.#saving = undefined;
    this.onChange();
  }

  /** Takes over its file's text, if another tab or a dropped file has changed that. */
  async reread(): Promise<void> {
    const file = this.#folder.files.get(this.path);
    if (this.#saving || !this.stamp || file?.stamp === this.stamp) return;
    // The stamp stays, so that a file that is put back is taken over again.
    if (!file) return this.onGone();
    const text = await textOf(file);
    if (this.#saving || file !== this.#folder.files.get(this.path)) return;
    if (text === undefined) return;
    this.stamp = file.stamp;
    this.text = text;
    this.onChange();
  }

  async rename(path: string): Promise<void> {
    await this.#saving;
    if (this.stamp) this.#oldFile = { path: this.path, stamp: this.stamp };
    this.path = path;
    this.stamp = undefined;
    await this.save();
  }
}

/** A script is UTF-8, or what its byte-order mark says. */
async function textOf(file: StoredFile): Promise<string | undefined> {
  const reader = new FileReader();
  reader.readAsText(new Blob([file.bytes]));
  await new Promise((done) => (reader.onloadend = done));
  const text = String(reader.result);
  // Other bytes come out as this character, and saving the text would destroy them.
  const isOwn = (): boolean =>
    new TextEncoder().encode(text).length === file.bytes.length;
  return text.includes("\ufffd") && !isOwn() ? undefined : text.replace(/\r\n?/g, "\n");
}

function readCurrent(): (Script & { isKept: boolean; isOnItsWay: boolean }) | undefined {
  try {
    const stored = JSON.parse(sessionStorage.getItem(CURRENT) ?? "");
    if (typeof stored.text !== "string") return undefined;
    return { ...stored, path: pathOf(stored) };
  } catch {
    return undefined;
  }
}
