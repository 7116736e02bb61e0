// Runs the core, and lends it files, fonts, hyphens and a clock. It answers one question
// at a time.

import * as core from "../generated/gridlang.js";
import { folderOf, joined, nameOf, seenFrom } from "./paths.ts";
import type { FromWorker, Inputs, Question, ToWorker } from "./protocol.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

let inputs: Inputs;
let panic = "";
const fetched = new Map<string, Uint8Array>();

class FetchFailure extends Error {}

function send(message: FromWorker): void {
  postMessage(message);
}

/** The core cannot wait for a promise, and a worker may block. */
function fetchNow(path: string): Uint8Array {
  const known = fetched.get(path);
  if (known) return known;

  const request = new XMLHttpRequest();
  request.open("GET", `${path}?${BUILD}`, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    throw new FetchFailure(path);
  }
  if (request.status !== 200) throw new FetchFailure(path);
  const bytes = new Uint8Array(request.response);
  fetched.set(path, bytes);
  return bytes;
}

/** A file is sought beside the script, and then at the top of the visitor's folder. */
function readFile(written: string): Uint8Array | undefined {
  const beside = joined(folderOf(inputs.script.path), written).normalize();
  if (EXAMPLE_FILES.includes(beside)) return fetchNow(beside);

  const path = inputs.files.has(beside) ? beside : written.normalize();
  const own = inputs.files.get(path);
  send({ kind: "read", sought: [beside, path], found: own && path });
  if (!own) return undefined;
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(own));
}

/** The bytes lie in the core's memory, and are copied. */
function blobOf(bytes: Uint8Array<ArrayBuffer>): Blob {
  return new Blob([bytes]);
}

/** web/hyphens exports these. */
interface Hyphens {
  add_byte(byte: number): void;
  take_divisions(first: number, second: number): bigint;
}

let hyphens: Hyphens | undefined;

function divisions(word: string, first: number, second: number): bigint {
  if (!hyphens) {
    const module = new WebAssembly.Module(fetchNow("hyphens.wasm") as BufferSource);
    hyphens = new WebAssembly.Instance(module).exports as unknown as Hyphens;
  }
  for (const byte of new TextEncoder().encode(word)) hyphens.add_byte(byte);
  return hyphens.take_divisions(first, second);
}

// src/playground/mod.rs declares these.
const host = {
  clock: (): number => performance.now() / 1000,
  readFile,
  filePaths: (): string[] =>
    [...inputs.files.keys()].map((path) => seenFrom(folderOf(inputs.script.path), path)),
  readFont: (index: number): Uint8Array => fetchNow(`fonts/${index}.otf`),
  divisions,
  showResult: (key: string, html: string): void => send({ kind: "result", key, html }),
  noteNumber: (written: string, number: string): void =>
    send({ kind: "number", written, number }),
  showStatus: (json: string): void => send({ kind: "status", status: JSON.parse(json) }),
  offerFile: (path: string, bytes: Uint8Array<ArrayBuffer>): void =>
    send({ kind: "file", path, content: blobOf(bytes) }),
  offerPrinted: (bytes: Uint8Array<ArrayBuffer>): void =>
    send({ kind: "printed", content: blobOf(bytes) }),
  notePanic: (message: string): void => void (panic = message),
};
Object.assign(globalThis, { host });

function answer(question: Question): string {
  const { path, text } = inputs.script;
  const name = nameOf(path);
  switch (question.kind) {
    case "complete":
    case "help":
      return core[question.kind](name, text, question.cursor);
    case "report":
      return core.report(name, text, question.path);
    default:
      return core[question.kind](name, text);
  }
}

function inWords(error: unknown): string {
  const remedy = "Ask for less, or run it with the command gridlang.";
  if (error instanceof FetchFailure) {
    return `${error.message} did not load. Check the connection, and press Run.`;
  }
  if (panic) return `This is a fault in gridlang, not in your script: ${panic}`;
  if (error instanceof WebAssembly.RuntimeError) {
    return `This script needs more memory than a web page has. ${remedy}`;
  }
  return `This script goes deeper than the browser allows (${error}). ${remedy}`;
}

onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  try {
    if (data instanceof WebAssembly.Module) {
      core.initSync({ module: data });
    } else {
      inputs = data.inputs;
      send({ kind: "answer", answer: JSON.parse(answer(data.question)) });
    }
  } catch (error) {
    send({ kind: "crash", reason: inWords(error) });
  }
};
