// A control for each param that holds a number. It edits the script, so that undo, a
// reload and a link all keep what was chosen.

import type { ChangeDesc } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { byId, element } from "./dom.ts";
import type { Param } from "./protocol.ts";

const NUMBER = /^(-?\d+(?:\.\d+)?)(cm|mm|in|px|pt)?$/;
/** A slider reaches at least this far. */
const LEAST_REACH = 12;

export class Controls {
  #editor: EditorView;
  #controls = new Map<string, Control>();
  #params: Param[] = [];
  /** From the last run, for params that are worked out. */
  #numbers = new Map<string, string>();

  constructor(editor: EditorView) {
    this.#editor = editor;
  }

  clear(): void {
    this.#numbers.clear();
    this.setParams([]);
  }

  setParams(params: Param[]): void {
    this.#params = params;
    this.#show();
  }

  setNumbers(numbers: Record<string, string>): void {
    this.#numbers = new Map(Object.entries(numbers));
    this.#show();
  }

  /** Keeps the places right until the next analysis comes. */
  follow(changes: ChangeDesc): void {
    for (const param of this.#params) {
      const [from, to] = param.range;
      param.range = [changes.mapPos(from, -1), changes.mapPos(to, 1)];
    }
  }

  #show(): void {
    const shown = new Map<string, Control>();
    for (const { name, range } of this.#params) {
      const written = this.#editor.state.sliceDoc(...range);
      const match = NUMBER.exec(written) ?? NUMBER.exec(this.#numbers.get(name) ?? "");
      if (!match || shown.has(name)) continue;

      const control =
        this.#controls.get(name) ?? new Control(name, (code) => this.#write(name, code));
      control.show(match[1], match[2] ?? "");
      shown.set(name, control);
    }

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

class Control {
  readonly row: HTMLElement;
  #field: HTMLInputElement;
  #slider: HTMLInputElement;
  #unit = element("span");
  #isDecimal = false;

  constructor(name: string, write: (code: string) => void) {
    const oninput = ({ target }: Event): void => {
      const { value } = target as HTMLInputElement;
      if (!NUMBER.test(value)) return;
      // Whole numbers divide differently, so a decimal stays one.
      const point = this.#isDecimal && !value.includes(".") ? ".0" : "";
      write(value + point + this.#unit.textContent);
    };
    this.#field = element("input", { type: "number", oninput });
    this.#slider = element("input", { type: "range", ariaLabel: name, oninput });
    const label = element(
      "label",
      {},
      element("code", {}, name),
      this.#field,
      this.#unit,
    );
    this.row = element("div", { className: "param" }, label, this.#slider);
  }

  show(number: string, unit: string): void {
    const decimals = number.split(".")[1]?.length ?? 0;
    this.#isDecimal = decimals > 0;
    this.#unit.textContent = unit;
    if (this.#field !== document.activeElement) this.#field.value = number;
    if (this.#slider === document.activeElement) return;

    // A script says nothing of a param's range, so the slider reaches to twice its value.
    const value = Number(number);
    const reach = Math.ceil(
      Math.max(2 * Math.abs(value), this.#isDecimal ? 1 : LEAST_REACH),
    );
    const step = (10 ** -decimals).toFixed(decimals);
    // Few counts and no sizes may be 0, so it stops short of that.
    this.#slider.min = value > 0 ? step : String(value < 0 ? -reach : 0);
    this.#slider.max = String(reach);
    this.#slider.step = step;
    this.#slider.value = number;
    if (this.#field !== document.activeElement) this.#field.step = this.#slider.step;
  }
}
