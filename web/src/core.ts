// The core in a worker, which can be ended in the middle of any work and started afresh.

import { XzReadableStream } from "xz-decompress";
import type { Answers, FromWorker, Inputs, News, Question } from "./protocol.ts";

/** Why a question got no answer, if the page itself ended the work. */
export class Abandoned extends Error {}

interface Waiting {
  resolve(answer: never): void;
  reject(reason: Error): void;
  onNews?(news: News): void;
}

/** All workers share the one compiled module, so a new one starts quickly. */
export async function compileCore(): Promise<WebAssembly.Module> {
  const response = await fetch(`gridlang.wasm.xz?${BUILD}`);
  if (!response.ok || !response.body) throw new Error(response.statusText);
  const unpacked = new Response(new XzReadableStream(response.body));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

export class Core {
  #module: WebAssembly.Module;
  #worker: Worker;
  /** In the order in which the answers will come. */
  #waiting: Waiting[] = [];

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#worker = this.#start();
  }

  ask<Q extends Question>(
    question: Q,
    inputs: Inputs,
    onNews?: (news: News) => void,
  ): Promise<Answers[Q["kind"]]> {
    this.#worker.postMessage({ question, inputs });
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject, onNews });
    });
  }

  /** Every open question fails with `reason`. */
  restart(reason: Error = new Abandoned()): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = this.#start();
    this.#fail(reason);
  }

  #fail(reason: Error): void {
    for (const waiting of this.#waiting.splice(0)) waiting.reject(reason);
  }

  #start(): Worker {
    const worker = new Worker(`worker.js?${BUILD}`, { type: "module" });
    worker.postMessage(this.#module);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
    worker.onerror = () =>
      this.#fail(new Error("A part of this page did not load. Reload it."));
    return worker;
  }

  #receive(message: FromWorker): void {
    if (message.kind === "answer") {
      this.#waiting.shift()?.resolve(message.answer as never);
    } else if (message.kind !== "crash") {
      this.#waiting[0]?.onNews?.(message);
    } else if (this.#waiting.length > 0) {
      this.restart(new Error(message.reason));
    }
  }
}
