// A script in a link. docs/formats.md has the format, which later releases must read.

import { Inflate, deflateSync, strFromU8, strToU8 } from "fflate";
import type { Script } from "./protocol.ts";

/** Room for the longest script. A link that unpacks to more is not unpacked. */
const MOST_BYTES = 10_000_000;
/** Deflate makes at most a megabyte of so many bytes. */
const PIECE = 1000;

export function packed({ name, folder, text }: Script): string {
  const bytes = deflateSync(strToU8(JSON.stringify({ name, folder, text })));
  const base64 = btoa(strFromU8(bytes, true));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if the link is damaged. */
export function unpacked(code: string): Script {
  const bytes = strToU8(atob(code.replaceAll("-", "+").replaceAll("_", "/")), true);
  const { name, folder, text } = JSON.parse(inflated(bytes));
  if (typeof text !== "string") throw new TypeError("no script");

  const isPlainName = typeof name === "string" && /^[^/\\\p{C}]{1,80}\.grid$/u.test(name);
  return {
    name: isPlainName ? name : "linked.grid",
    folder: typeof folder === "string" ? folder : "",
    text,
  };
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
