// The script that is open: keeps the editor, the drafts, the controls and the results in
// step with it.

import { EditorView, type ViewUpdate, keymap } from "@codemirror/view";
import { View } from "../../src/host/results/view.js";
import { Assistant } from "./assistant.ts";
import { Controls } from "./controls.ts";
import { Core } from "./core.ts";
import { byId, element, say } from "./dom.ts";
import { type Draft, drafts, edited, keep } from "./drafts.ts";
import { editorState } from "./editor.ts";
import type { Inputs } from "./protocol.ts";
import { Runner } from "./runner.ts";

export class Workbench {
  draft!: Draft;
  readonly editor = new EditorView({ parent: byId("editor") });
  readonly view = new View(byId("view"));
  #controls = new Controls(this.editor);
  readonly assistant = new Assistant(
    this.editor,
    () => this.#inputs(),
    (params) => this.#controls.setParams(params),
  );
  #files: Map<string, Blob>;
  #runner?: Runner;

  constructor(files: Map<string, Blob>, first: Draft) {
    this.#files = files;
    this.open(first);
  }

  /** Until the core has loaded, the script can only be edited. */
  start(module: WebAssembly.Module): void {
    this.assistant.core = new Core(module);
    const inputs = (): Inputs => this.#inputs();
    this.#runner = new Runner(new Core(module), this.view, inputs, (ending) => {
      this.assistant.addProblems(ending.problems);
      if (ending.numbers) this.#controls.setNumbers(ending.numbers);
    });
    this.refresh();
  }

  open(draft: Draft): void {
    this.editor.setState(
      editorState(draft.text, [
        this.assistant.extension(),
        keymap.of([{ key: "Mod-Enter", run: () => (this.#runner?.toggle(), true) }]),
        EditorView.updateListener.of((update) => this.#noteEdit(update)),
      ]),
    );
    // The editor has made all line ends alike.
    this.draft = { ...draft, text: this.editor.state.doc.toString() };
    keep(this.draft, false);

    this.#listDrafts();
    this.#controls.clear();
    this.view.setExtent(0, 0);
    this.view.setNotices("");
    this.refresh();
  }

  refresh(): void {
    this.#runner?.refresh();
    void this.assistant.refresh();
  }

  #inputs(): Inputs {
    return { script: this.draft, files: this.#files };
  }

  #noteEdit(update: ViewUpdate): void {
    if (!update.docChanged) return;
    const before = this.draft;
    this.draft = edited(before, update.state.doc.toString());
    if (!keep(this.draft, true)) {
      say("This browser will not keep the script. Use “Save” before you leave.");
    }
    if (before.time === 0 || before.id !== this.draft.id) this.#listDrafts();

    this.#controls.follow(update.changes);
    this.refresh();
  }

  #listDrafts(): void {
    const others = drafts().filter(({ id }) => id !== this.draft.id);
    const style = { dateStyle: "medium", timeStyle: "short" } as const;
    const option = ({ id, name, time }: Draft): HTMLOptionElement =>
      element(
        "option",
        { value: id },
        `${name}, ${new Date(time).toLocaleString([], style)}`,
      );
    byId("drafts").replaceChildren(
      element("option", { value: this.draft.id }, this.draft.name),
      ...others.map(option),
    );
    byId("discard").hidden = this.draft.time === 0;
  }
}
