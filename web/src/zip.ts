// Files in one ZIP.

import { unzipSync, zipSync } from "fflate";
import type { Bytes } from "./folder.ts";

/** A ZIP that unpacks to more is not unpacked. */
export const MOST_MEGABYTES = 1000;

export async function zipped(files: Map<string, Blob>): Promise<Blob> {
  const entries: Record<string, Uint8Array> = Object.create(null);
  for (const [path, content] of [...files]) {
    // Windows would take a backslash for a way out of the folder.
    entries[path.replaceAll("\\", "_")] = new Uint8Array(await content.arrayBuffer());
  }
  return new Blob([zipSync(entries) as Bytes]);
}

/** Throws if it is damaged or too large. */
export function unzipped(zip: Bytes): [string, Bytes][] {
  let size = 0;
  unzipSync(zip, { filter: ({ originalSize }) => ((size += originalSize), false) });
  if (size > MOST_MEGABYTES * 1e6) throw new RangeError("too large");
  const files = unzipSync(zip, { filter: ({ name }) => !name.endsWith("/") });
  return Object.entries(files) as [string, Bytes][];
}
