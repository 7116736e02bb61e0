// The field and the slider of one param.

import { element } from "./dom.ts";

const AMOUNT = /^(-?\d+(?:\.\d+)?)(cm|mm|in|px|pt)?$/;
const PIXELS: Record<string, number> = {
  "": 1,
  px: 1,
  pt: 96 / 72,
  in: 96,
  cm: 96 / 2.54,
  mm: 9.6 / 2.54,
};
/** Without bounds, a slider reaches at least this far. */
const LEAST_REACH = 12;
/** Between bounds that are not whole, a slider has at least this many steps. */
const LEAST_STEPS = 50;

/** A number or a length, as it is written. */
export interface Amount {
  number: string;
  unit: string;
}

export function amountOf(text = ""): Amount | undefined {
  const [, number, unit = ""] = AMOUNT.exec(text) ?? [];
  return number ? { number, unit } : undefined;
}

function decimalsOf({ number }: Amount): number {
  return number.split(".")[1]?.length ?? 0;
}

export class Control {
  readonly row: HTMLFieldSetElement;
  #field: HTMLInputElement;
  #slider: HTMLInputElement;
  #unit = element("span");
  #write: (code: string) => void;
  /** What the script has. */
  #amount: Amount = { number: "", unit: "" };
  /** Whether the author wrote a decimal. Whole numbers divide differently, so each stays so. */
  #isDecimal = false;
  /** What this control last wrote. Any other value is the author's. */
  #written?: string;
  #isBounded = false;

  constructor(name: string, write: (code: string) => void) {
    this.#write = write;
    // A field also takes such numbers as 1e3 and .5, which a script does not.
    const typed = (): string =>
      amountOf(this.#field.value) ? this.#field.value : String(this.#field.valueAsNumber);
    this.#field = element("input", {
      type: "number",
      oninput: () => this.#field.validity.valid && this.#choose(typed()),
      onchange: () => this.#settle(),
      onblur: () => this.#settle(),
    });
    const oninput = (): void => {
      this.#field.value = this.#slider.value;
      this.#choose(this.#slider.value);
    };
    this.#slider = element("input", { type: "range", ariaLabel: name, oninput });
    const label = element(
      "label",
      {},
      element("code", {}, name),
      this.#field,
      this.#unit,
    );
    this.row = element("fieldset", { className: "param" }, label, this.#slider);
  }

  show(amount: Amount, bounds?: Amount[]): void {
    const isAuthors = amount.number + amount.unit !== this.#written;
    const isNew =
      amount.number !== this.#amount.number || amount.unit !== this.#amount.unit;
    this.#amount = amount;
    this.#unit.textContent = amount.unit;
    if (isAuthors && isNew) {
      this.#written = undefined;
      this.#isDecimal = decimalsOf(amount) > 0;
      this.#field.value = amount.number;
    }

    // A range that followed the slider's own moves would run away under the finger.
    if (bounds) this.#setBounds(bounds);
    else if (this.#isBounded || (isAuthors && isNew)) this.#guessBounds();
    this.#isBounded = bounds !== undefined;
    this.#slider.value = amount.number;
  }

  #setBounds(bounds: Amount[]): void {
    const inOwnUnit = ({ number, unit }: Amount): number =>
      Number(
        ((Number(number) * PIXELS[unit]) / PIXELS[this.#amount.unit]).toPrecision(15),
      );
    const [low, high] = bounds.map(inOwnUnit);
    const isWhole = bounds.every((end) => end.unit === "" && decimalsOf(end) === 0);
    const fine = 10 ** Math.floor(Math.log10((high - low) / LEAST_STEPS));
    const step = isWhole ? 1 : Math.min(fine, 10 ** -decimalsOf(this.#amount)) || 1;

    const [min, max] = [String(low), String(high)];
    Object.assign(this.#field, { min, max, step: isWhole ? "1" : "any" });
    Object.assign(this.#slider, { min, max, step: String(Number(step.toPrecision(1))) });
  }

  /** The slider reaches to twice the value. */
  #guessBounds(): void {
    const value = Number(this.#amount.number);
    const decimals = this.#isDecimal ? Math.max(decimalsOf(this.#amount), 1) : 0;
    const reach = Math.ceil(
      Math.max(2 * Math.abs(value), this.#isDecimal ? 1 : LEAST_REACH),
    );
    const step = (10 ** -decimals).toFixed(decimals);
    // Few counts and no sizes may be 0, so it stops short of that.
    const min = value > 0 ? step : String(value < 0 ? -reach : 0);
    Object.assign(this.#field, { min: "", max: "", step: "any" });
    Object.assign(this.#slider, { min, max: String(reach), step });
  }

  #choose(number: string): void {
    if (!amountOf(number)) return;
    const point = this.#isDecimal && !number.includes(".") ? ".0" : "";
    this.#amount = { number: number + point, unit: this.#amount.unit };
    this.#written = this.#amount.number + this.#amount.unit;
    if (Math.abs(Number(number)) > Number(this.#slider.max) && !this.#isBounded)
      this.#guessBounds();
    this.#write(this.#written);
  }

  /** When the typing is done, the field shows what the script has. */
  #settle(): void {
    const { validity, min, max } = this.#field;
    if (validity.rangeUnderflow) this.#choose(min);
    else if (validity.rangeOverflow) this.#choose(max);
    this.#field.value = this.#amount.number;
  }
}
