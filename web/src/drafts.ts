// Keeps scripts in the browser. Each that has been edited is a draft of its own, so
// opening a link or an example never costs anyone their work.

import type { Script } from "./protocol.ts";

export interface Draft extends Script {
  id: string;
  /** When it was last edited, in milliseconds; 0 if it never was. */
  time: number;
}

const PREFIX = "gridlang-draft-";
/** This tab's script, edited or not. */
const CURRENT = "gridlang-current";

export function newDraft(script: Script): Draft {
  return { ...script, id: Math.random().toString(36).slice(2), time: 0 };
}

/** Storage may be forbidden, or hold anything. */
function read(storage: () => Storage, key: string): Draft | undefined {
  try {
    const draft = JSON.parse(storage().getItem(key) ?? "");
    return typeof draft.text === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** The latest first. */
export function drafts(): Draft[] {
  let keys: string[];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
  const found = keys.flatMap((key) => read(() => localStorage, key) ?? []);
  return found.sort((a, b) => b.time - a.time);
}

export function lastDraft(): Draft | undefined {
  return read(() => sessionStorage, CURRENT) ?? drafts()[0];
}

export function edited(draft: Draft, text: string): Draft {
  // Another tab may have gone its own way with the same draft.
  const stored = read(() => localStorage, PREFIX + draft.id);
  const own = stored && stored.time > draft.time ? newDraft(draft) : draft;
  return { ...own, text, time: Date.now() };
}

/** False if the browser refuses. */
export function keep(draft: Draft, isEdited: boolean): boolean {
  try {
    const json = JSON.stringify(draft);
    sessionStorage.setItem(CURRENT, json);
    if (isEdited) localStorage.setItem(PREFIX + draft.id, json);
    return true;
  } catch {
    return false;
  }
}

export function discard(draft: Draft): void {
  localStorage.removeItem(PREFIX + draft.id);
}
