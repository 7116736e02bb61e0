// A script in a link. docs/formats.md has the format, which later releases must read.

import { Inflate, deflateSync, strFromU8, strToU8 } from "fflate";
import { folderOf, isPlain, nameOf } from "./paths.ts";
import type { Script } from "./protocol.ts";

/** Room for the longest script. A link that unpacks to more is not unpacked. */
const MOST_BYTES = 10_000_000;
/** The bytes that are unpacked at a time. They give at most a megabyte. */
const PIECE = 1000;

export function packed({ path, text }: Script): string {
  const [name, folder] = [nameOf(path), folderOf(path)];
  const bytes = deflateSync(strToU8(JSON.stringify({ name, folder, text })));
  const base64 = btoa(strFromU8(bytes, true));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if the link is damaged. */
export function unpacked(code: string): Script {
  // A link may be followed by a full stop, or by whatever else ends a sentence.
  const [base64] = code.split(/[^\w-]/);
  const bytes = strToU8(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), true);
  const { name, folder, text } = JSON.parse(inflated(bytes));
  if (typeof text !== "string") throw new TypeError("no script");
  return { path: pathOf({ name, folder }), text };
}

/** A name and a folder from elsewhere may be anything. */
export function pathOf({ name, folder }: { name?: unknown; folder?: unknown }): string {
  const isName =
    typeof name === "string" && /^[^/]{1,200}\.grid$/iu.test(name) && isPlain(name);
  const isFolder =
    typeof folder === "string" && folder.endsWith("/") && isPlain(folder.slice(0, -1));
  return ((isFolder ? folder : "") + (isName ? name : "linked.grid")).normalize();
}

function inflated(bytes: Uint8Array): string {
  const decoder = new TextDecoder();
  let text = "";
  const inflate = new Inflate((piece, isLast) => {
    text += decoder.decode(piece, { stream: !isLast });
    if (text.length > MOST_BYTES) throw new RangeError("too long");
  });
  for (let start = 0; start < bytes.length; start += PIECE) {
    inflate.push(bytes.subarray(start, start + PIECE), start + PIECE >= bytes.length);
  }
  return text;
}
