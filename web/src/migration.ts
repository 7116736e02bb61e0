// Moves what is stored in version 1 into the folder: scripts in localStorage, and files as
// Blobs in a database of their own. A page that is closed during a write leaves its script
// in the same way, since only localStorage can be written at once.

import { createStore, delMany, entries } from "idb-keyval";
import { say } from "./dom.ts";
import { type Change, type Folder, besideTheExamples } from "./folder.ts";
import { pathOf } from "./link.ts";
import { folderOf, nameOf } from "./paths.ts";
import type { Script } from "./protocol.ts";

const DRAFT = "gridlang-draft-";

/** `stamp` is the version of its file that the script was changed from. */
export function leaveDraft({ path, text }: Script, stamp?: string): void {
  const draft = {
    name: nameOf(path),
    folder: folderOf(path),
    text,
    stamp,
    time: Date.now(),
  };
  attempt(() => localStorage.setItem(DRAFT + Math.random(), JSON.stringify(draft)));
}

export async function migrate(folder: Folder): Promise<void> {
  const store = createStore("gridlang", "files");
  const blobs =
    (await attempt(() => entries<string, Blob>(store))?.catch(() => [])) ?? [];
  const files: Change[] = [];
  for (const [path, blob] of blobs) {
    const content = await blob.arrayBuffer().catch(() => undefined);
    if (content) files.push({ path, bytes: new Uint8Array(content), time: 0 });
    else say(`${path}, which you had stored, could not be read.`);
  }
  const drafts = oldDrafts();
  if (files.length + drafts.size === 0) return;

  // The files come first and so keep their names, by which scripts read them.
  const latestFirst = [...drafts.values()].sort((a, b) => b.time - a.time);
  const outcomes = await folder.apply(besideTheExamples(files, latestFirst));
  if (!outcomes.every(({ path }) => folder.isStored(path))) return;
  for (const key of drafts.keys()) localStorage.removeItem(key);
  await delMany(
    files.map(({ path }) => path),
    store,
  );
}

function oldDrafts(): Map<string, Change & { time: number }> {
  const drafts = new Map();
  for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
    const draft = key.startsWith(DRAFT) && attempt(() => JSON.parse(localStorage[key]));
    if (typeof draft?.text !== "string") continue;
    const bytes = new TextEncoder().encode(draft.text);
    drafts.set(key, {
      path: pathOf(draft),
      bytes,
      stamp: draft.stamp,
      time: Number(draft.time) || 0,
    });
  }
  return drafts;
}

/** Storage may be forbidden, or hold anything. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
