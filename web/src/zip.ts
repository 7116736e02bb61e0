// Files in one ZIP.

import { type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import type { Bytes } from "./folder.ts";

/** A ZIP that unpacks to more is not unpacked. */
const MOST_MEGABYTES = 1000;

export async function zipped(files: Map<string, Blob>): Promise<Blob> {
  const entries: Record<string, Uint8Array> = Object.create(null);
  for (const [path, content] of [...files]) {
    // Windows would take a backslash for a way out of the folder.
    entries[path.replaceAll("\\", "_")] = new Uint8Array(await content.arrayBuffer());
  }
  return new Blob([zipSync(entries) as Bytes]);
}

/** Why a ZIP is refused, and what to do about it. */
export class ZipFault extends Error {}

const UNPACK_IT = "Unpack it yourself, and add its folder.";

/** Throws a `ZipFault` unless every file can be had, with its right name. */
export function unzipped(zip: Bytes): [string, Bytes][] {
  const listed = new Map<string, number>();
  let size = 0;
  const list = ({ name, originalSize }: UnzipFileInfo): boolean => {
    size += originalSize;
    if (!name.endsWith("/")) listed.set(name, originalSize);
    return false;
  };
  unpack(zip, list);
  if (size > MOST_MEGABYTES * 1e6)
    throw new ZipFault(`It holds over ${MOST_MEGABYTES} MB. Add only what you need.`);

  const files = unpack(zip, ({ name }) => listed.has(name));
  // What has a password comes out as nonsense of another length.
  if (files.some(([name, bytes]) => bytes.length !== listed.get(name))) throw damaged();
  return files;
}

function unpack(zip: Bytes, filter: (file: UnzipFileInfo) => boolean): [string, Bytes][] {
  try {
    const files = unzipSync(zip, { filter, filenameDecoder });
    return Object.entries(files) as [string, Bytes][];
  } catch (error) {
    throw error instanceof ZipFault ? error : damaged();
  }
}

function damaged(): ZipFault {
  return new ZipFault(`It is damaged, or has a password. ${UNPACK_IT}`);
}

/** macOS and Linux write names in UTF-8 without saying so. Windows names no alphabet at all. */
function filenameDecoder(name: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(name);
  } catch {
    const shown = new TextDecoder().decode(name);
    throw new ZipFault(
      `It does not say which letters are meant in ${shown}. ${UNPACK_IT}`,
    );
  }
}
