// Makes the report of an audit. It has remarks and no emits, so it takes a run of its own.
// That has its own worker, so that typing goes on meanwhile and a second report waits its turn.

import { download } from "../../src/host/results/saving.js";
import { Core } from "./core.ts";
import { byId, element, say } from "./dom.ts";
import { stemOf } from "./paths.ts";
import type { Inputs } from "./protocol.ts";

export class Reports {
  #module: WebAssembly.Module;
  #core?: Core;

  constructor(module: WebAssembly.Module, inputs: () => Inputs) {
    this.#module = module;
    byId("report-html").onclick = () => this.#make(inputs(), "html");
    byId("report-pdf").onclick = () => this.#make(inputs(), "pdf");
  }

  async #make(inputs: Inputs, extension: string): Promise<void> {
    const core = (this.#core ??= new Core(this.#module));
    const path = `${stemOf(inputs.script.path)}-report.${extension}`;
    say(`Making ${path}, of the script as it is now…`, {
      label: "Stop",
      action: () => core.restart(new Error("It was stopped.")),
    });
    try {
      const { status, notices } = await core.ask(
        { kind: "report", path },
        inputs,
        (news) => {
          if (news.kind === "file") download(news.path, news.content);
        },
      );
      if (status.state !== "error") return say(`${path} is ready.`);
      const error = element("div", { innerHTML: notices }).querySelector(".message");
      say(`${path} could not be made. ${error?.textContent}`);
    } catch (error) {
      say(`${path} could not be made. ${(error as Error).message}`);
    }
  }
}
