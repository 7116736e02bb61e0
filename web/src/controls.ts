// A control for each param that holds a number. It edits the script, so that undo, a
// reload and a link all keep what was chosen.

import type { ChangeDesc } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { type Amount, Control, amountOf } from "./control.ts";
import { byId } from "./dom.ts";
import type { Param } from "./protocol.ts";

export class Controls {
  #editor: EditorView;
  #controls = new Map<string, Control>();
  #params: Param[] = [];
  #isBroken = false;
  /** What runs have worked out, by how it is written. */
  #numbers = new Map<string, string>();

  constructor(editor: EditorView) {
    this.#editor = editor;
  }

  clear(): void {
    this.#numbers.clear();
    this.setParams([]);
  }

  /** A script that `isBroken` keeps its controls, so that the page stays still under typing. */
  setParams(params: Param[], isBroken = false): void {
    this.#params = params;
    this.#isBroken = isBroken;
    this.#show();
  }

  setNumber(written: string, number: string): void {
    if (amountOf(written) || this.#numbers.get(written) === number) return;
    this.#numbers.set(written, number);
    this.#show();
  }

  /** Keeps the places right until the next analysis comes. */
  moveWith(changes: ChangeDesc): void {
    for (const param of this.#params) {
      const [from, to] = param.range;
      param.range = [changes.mapPos(from, -1), changes.mapPos(to, 1)];
    }
  }

  #show(): void {
    const amount = (written: string): Amount | undefined =>
      amountOf(written) ?? amountOf(this.#numbers.get(written));
    const shown = new Map(this.#isBroken ? this.#controls : []);
    const usable = new Set<string>();
    for (const { name, range, bounds } of this.#params) {
      const own = amount(this.#editor.state.sliceDoc(...range));
      if (!own || usable.has(name)) continue;

      const control =
        this.#controls.get(name) ?? new Control(name, (code) => this.#write(name, code));
      const ends = bounds?.flatMap((end) => amount(end) ?? []);
      control.show(own, ends?.length === 2 ? ends : undefined);
      shown.set(name, control);
      usable.add(name);
    }
    for (const [name, control] of shown) control.row.disabled = !usable.has(name);

    // Putting the same controls in again would take the focus from them.
    const isSame = [...shown.keys()].join() === [...this.#controls.keys()].join();
    if (!isSame)
      byId("params").replaceChildren(...[...shown.values()].map((it) => it.row));
    this.#controls = shown;
  }

  #write(name: string, code: string): void {
    const param = this.#params.find((param) => param.name === name);
    if (!param) return;
    const [from, to] = param.range;
    this.#editor.dispatch({ changes: { from, to, insert: code } });
  }
}
