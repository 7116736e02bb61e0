// The visitor's one folder of named files, scripts included. It is the same in every tab.
//
// Each version of a file has a stamp, and a change names the version that it was made to. So
// a tab that is out of date can neither overwrite nor remove what it has not seen.
// docs/formats.md has the format, which later releases must read.

import { createStore, entries, promisifyRequest } from "idb-keyval";
import { say } from "./dom.ts";
import { alternatives } from "./paths.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface StoredFile {
  /** Private windows of WebKit refuse to store a Blob. */
  bytes: Bytes;
  stamp: string;
  /** When it was written, in milliseconds. */
  time: number;
  /** Whether this version came from the visitor's own disk, and so exists there too. */
  wasAdded?: boolean;
}

export interface Change {
  path: string;
  /** Without them, the file is removed. */
  bytes?: Bytes;
  /** The version that is replaced. Without it, no file is. */
  stamp?: string;
  /** For a file that is older than this change. */
  time?: number;
  wasAdded?: boolean;
  /** Otherwise a file that has this name and these very bytes serves, and no copy is made. */
  needsOwnFile?: boolean;
}

export interface Outcome {
  /** Where the bytes went: under another name, if that one held something unseen. */
  path: string;
  before?: StoredFile;
  /** A removal that was refused leaves the file as it was. */
  after?: StoredFile;
}

export const NOT_STORED =
  "This browser will not keep your files. Save the folder before you leave.";

type LookUp = (path: string) => Promise<StoredFile | undefined>;

export class Folder {
  readonly files = new Map<string, StoredFile>();
  /** The same files, in the form that a worker gets without a copy. */
  readonly blobs = new Map<string, Blob>();
  /** The paths whose change the browser has refused, with the stamps that it still has. */
  #refused = new Map<string, string | undefined>();
  #store = createStore("gridlang-folder", "files");
  #tabs = new BroadcastChannel("gridlang-folder");
  #listeners: ((paths: string[]) => void)[] = [];
  #hasAskedToPersist = false;

  constructor() {
    this.#tabs.onmessage = ({ data }: MessageEvent<string[]>) => this.#reread(data);
    // A page that the browser had put aside has heard nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && this.load());
  }

  onChange(listener: (paths: string[]) => void): void {
    this.#listeners.push(listener);
  }

  async load(): Promise<void> {
    let stored: [string, StoredFile][];
    try {
      stored = await entries<string, StoredFile>(this.#store);
    } catch {
      // Where the browser keeps nothing, there is nothing to load.
      return;
    }
    const gone = [...this.files.keys()].map((path) => [path, undefined] as const);
    this.#remember([...new Map([...gone, ...stored])]);
  }

  /** Makes all the changes at once, and tells what became of each. */
  async apply(changes: Change[]): Promise<Outcome[]> {
    let outcomes: Outcome[];
    try {
      outcomes = await this.#write(changes.map((change) => this.#asStored(change)));
      for (const { path } of outcomes) this.#refused.delete(path);
      this.#tabs.postMessage(outcomes.map(({ path }) => path));
      this.#askToPersist();
    } catch {
      say(NOT_STORED);
      outcomes = await decide(changes, async (path) => this.files.get(path));
      for (const { path, before } of outcomes) {
        if (this.isStored(path)) this.#refused.set(path, before?.stamp);
      }
    }
    this.#remember(outcomes.map(({ path, after }) => [path, after]));
    return outcomes;
  }

  /** False if the last change to this path lasts only as long as the page is open. */
  isStored(path: string): boolean {
    return !this.#refused.has(path);
  }

  /** A change to a version that was refused is a change to the one that is still stored. */
  #asStored(change: Change): Change {
    const { path, stamp } = change;
    const isToRefused = !this.isStored(path) && stamp === this.files.get(path)?.stamp;
    return isToRefused ? { ...change, stamp: this.#refused.get(path) } : change;
  }

  /** Puts back what some changes replaced or removed. It gives an outcome for each. */
  undo(changed: Outcome[]): Promise<Outcome[]> {
    return this.apply(
      changed.map(({ path, before, after }) => ({
        path,
        bytes: before?.bytes,
        stamp: after?.stamp,
      })),
    );
  }

  #write(changes: Change[]): Promise<Outcome[]> {
    return this.#store("readwrite", async (store) => {
      const outcomes = await decide(changes, (path) => promisifyRequest(store.get(path)));
      for (const { path, before, after } of outcomes) {
        if (!after) store.delete(path);
        else if (after !== before) store.put(after, path);
      }
      await promisifyRequest(store.transaction);
      return outcomes;
    });
  }

  async #reread(paths: string[]): Promise<void> {
    const files = await this.#store("readonly", (store) =>
      Promise.all(paths.map((path) => promisifyRequest<StoredFile>(store.get(path)))),
    );
    this.#remember(paths.map((path, index) => [path, files[index]]));
  }

  #remember(files: [string, StoredFile | undefined][]): void {
    const changed = files.filter(
      ([path, file]) => file?.stamp !== this.files.get(path)?.stamp,
    );
    for (const [path, file] of changed) {
      if (file) {
        this.files.set(path, file);
        this.blobs.set(path, new Blob([file.bytes]));
      } else {
        this.files.delete(path);
        this.blobs.delete(path);
      }
    }
    if (changed.length === 0) return;
    for (const listener of this.#listeners) listener(changed.map(([path]) => path));
  }

  /** Some browsers put the question to the visitor, so it is asked once. */
  #askToPersist(): void {
    if (this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    void navigator.storage?.persist?.().catch(() => false);
  }
}

async function decide(changes: Change[], lookUp: LookUp): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const decided = new Map<string, StoredFile | undefined>();
  const current: LookUp = async (path) =>
    decided.has(path) ? decided.get(path) : lookUp(path);
  for (const change of changes) {
    const outcome = await outcomeOf(change, current);
    decided.set(outcome.path, outcome.after);
    outcomes.push(outcome);
  }
  return outcomes;
}

async function outcomeOf(change: Change, lookUp: LookUp): Promise<Outcome> {
  const { bytes, stamp, wasAdded, time = Date.now() } = change;
  if (!bytes) {
    const before = await lookUp(change.path);
    return {
      path: change.path,
      before,
      after: before?.stamp === stamp ? undefined : before,
    };
  }

  const paths = alternatives(change.path);
  for (;;) {
    const path = paths.next().value;
    // The examples are the same for everyone, so nothing takes their names.
    if (EXAMPLE_FILES.includes(path)) continue;
    const before = await lookUp(path);
    const mayServe = before && (before.stamp === stamp || !change.needsOwnFile);
    if (mayServe && areEqual(before.bytes, bytes)) return { path, before, after: before };
    if (!before || before.stamp === stamp) {
      return {
        path,
        before,
        after: { bytes, time, wasAdded, stamp: Math.random().toString(36).slice(2) },
      };
    }
  }
}

function areEqual(a: Bytes, b: Bytes): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/**
 * The examples are the same for everyone, so a visitor's own copy of them gets another folder.
 * The `scripts` that read those files move with them.
 */
export function besideTheExamples(files: Change[], scripts: Change[] = []): Change[] {
  const all = [...files, ...scripts];
  if (!files.some(({ path }) => EXAMPLE_FILES.includes(path))) return all;
  return all.map((it) => ({
    ...it,
    path: it.path.replace(/^examples\//, "my examples/"),
  }));
}
