// Keeps the editor, the controls and the results in step with the open script and the folder.

import { EditorView, type ViewUpdate, keymap } from "@codemirror/view";
import { View } from "../../src/host/results/view.js";
import { Assistant } from "./assistant.ts";
import { Controls } from "./controls.ts";
import { Core } from "./core.ts";
import { byId, say } from "./dom.ts";
import { editorState, replaceText } from "./editor.ts";
import type { Folder } from "./folder.ts";
import { folderOf, nameOf, seenFrom } from "./paths.ts";
import type { Inputs } from "./protocol.ts";
import { Reports } from "./reports.ts";
import { Runner } from "./runner.ts";
import type { OpenScript } from "./script.ts";

export class Workbench {
  script!: OpenScript;
  readonly editor = new EditorView({ parent: byId("editor") });
  readonly view = new View(byId("view"));
  #controls = new Controls(this.editor);
  readonly assistant = new Assistant(
    this.editor,
    () => this.inputs(),
    (params, isBroken) => this.#controls.setParams(params, isBroken),
  );
  runner?: Runner;
  #folder: Folder;
  /** The name under which the script was last run. */
  #pathOfRun = "";

  constructor(folder: Folder, first: OpenScript) {
    this.#folder = folder;
    this.open(first);
    addEventListener("pagehide", () => this.script.rescue());
    folder.onChange((paths) => {
      if (paths.includes(this.script.path)) void this.script.reread();
      const others = paths.filter((path) => path !== this.script.path);
      if (others.length === 0) return;
      this.runner?.noteChanges(others);
      void this.assistant.refresh();
    });
  }

  /** Until the core has loaded, the script can only be edited. */
  start(module: WebAssembly.Module): void {
    this.assistant.core = new Core(module);
    const inputs = (): Inputs => this.inputs();
    new Reports(module, inputs);
    this.runner = new Runner(new Core(module), this.view, inputs, {
      onNumber: (written, number) => this.#controls.setNumber(written, number),
      onProblems: (problems) => this.assistant.addProblems(problems),
    });
    this.refresh();
  }

  open(script: OpenScript): void {
    this.editor.setState(
      editorState(script.text, [
        this.assistant.extension(),
        keymap.of([{ key: "Mod-Enter", run: () => (this.runner?.toggle(), true) }]),
        EditorView.updateListener.of((update) => this.#noteEdit(update)),
      ]),
    );
    // The editor has made all line ends alike.
    script.text = this.editor.state.doc.toString();
    this.script = script;
    script.onChange = () => {
      if (script === this.script) this.#showScript();
    };
    script.onGone = () => {
      const words =
        "is no longer in the folder. If you change it here, it is kept again.";
      if (script === this.script) say(`${script.path} ${words}`);
    };

    this.#controls.clear();
    this.runner?.clear();
    this.refresh();
    this.#showScript();
  }

  refresh(): void {
    this.#pathOfRun = this.script.path;
    this.runner?.refresh();
    void this.assistant.refresh();
  }

  /** The visitor's own files that the script reads. An unfinished run has not reached them all. */
  filesInUse(): string[] {
    const { path: own, text } = this.script;
    const isInUse = (path: string): boolean =>
      this.runner?.filesRead.has(path) ||
      [`"${nameOf(path)}"`, `"${seenFrom(folderOf(own), path)}"`].some(
        (name) => !this.runner?.isWhole && text.includes(name),
      );
    return [...this.#folder.files.keys()].filter((path) => path !== own && isInUse(path));
  }

  inputs(): Inputs {
    const { path, text } = this.script;
    return { script: { path, text }, files: this.#folder.blobs };
  }

  #showScript(): void {
    const { path, text } = this.script;
    const name = byId<HTMLInputElement>("name");
    if (name.title !== path) [name.title, name.value] = [path, nameOf(path)];
    this.script.noteAsCurrent();
    if (text !== this.editor.state.doc.toString()) replaceText(this.editor, text);
    else if (path !== this.#pathOfRun) this.refresh();
  }

  #noteEdit(update: ViewUpdate): void {
    if (!update.docChanged) return;
    const text = update.state.doc.toString();
    // Text that came from the folder is there already.
    if (text !== this.script.text) {
      this.script.text = text;
      void this.script.save();
      this.script.noteAsCurrent();
    }
    this.#controls.moveWith(update.changes);
    this.refresh();
  }
}
