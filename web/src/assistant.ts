// Asks the core about the script as it is typed. It has a worker of its own, so no search
// holds it up.

import {
  type CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import {
  type EditorView,
  type Tooltip,
  activateHover,
  closeHoverTooltips,
  hoverTooltip,
  keymap,
} from "@codemirror/view";
import type { Core } from "./core.ts";
import { element, say, withCode } from "./dom.ts";
import { colours, repairAtCursor, showHighlights, showProblems } from "./marks.ts";
import type { Answers, Help, Inputs, Param, Problem, Question } from "./protocol.ts";

const WORD = /^[\p{L}\p{N}_]*$/u;

export class Assistant {
  /** The worker, once the core has loaded. */
  core?: Core;
  #editor: EditorView;
  #inputs: () => Inputs;
  #onParams: (params: Param[], isBroken: boolean) => void;
  #isBusy = false;
  /** Whether anything has changed since the analysis under way began. */
  #isBehind = false;
  #ofAnalysis: Problem[] = [];
  #ofRun: Problem[] = [];
  #readyHelp: Tooltip | null = null;

  constructor(
    editor: EditorView,
    inputs: () => Inputs,
    onParams: (params: Param[], isBroken: boolean) => void,
  ) {
    this.#editor = editor;
    this.#inputs = inputs;
    this.#onParams = onParams;
  }

  extension(): Extension {
    const helpAtCursor = (): boolean => {
      void this.#showHelpAtCursor();
      return true;
    };
    const closeHelp = (editor: EditorView): boolean => {
      editor.dispatch({ effects: closeHoverTooltips });
      return false;
    };
    return [
      colours,
      autocompletion({ override: [(context) => this.#complete(context)], icons: false }),
      hoverTooltip(
        (_, cursor, side) =>
          this.#readyHelp ?? this.#help(side < 0 ? cursor - 1 : cursor),
        { hideOnChange: true },
      ),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "F1", run: helpAtCursor },
        { key: "Escape", run: closeHelp },
        { key: "Mod-.", run: repairAtCursor },
      ]),
    ];
  }

  /** For every change to the script or its files. */
  async refresh(): Promise<void> {
    this.#ofRun = [];
    this.#isBehind = true;
    if (this.#isBusy) return;

    this.#isBusy = true;
    let analysis: Answers["analyse"] | undefined;
    while (this.#isBehind) {
      this.#isBehind = false;
      analysis = await this.#ask({ kind: "analyse" });
    }
    this.#isBusy = false;

    if (!analysis) return;
    showHighlights(this.#editor, analysis.highlights);
    this.#ofAnalysis = analysis.problems;
    this.#underline();
    this.#onParams(analysis.params, this.#hasError());
  }

  /** Those that only running the present script could find. */
  addProblems(problems: Problem[]): void {
    this.#ofRun = problems;
    if (!this.#isBusy && problems.length > 0) this.#underline();
  }

  async tidy(): Promise<void> {
    const before = this.#editor.state.doc;
    const tidy = await this.#ask({ kind: "tidy" });
    if (!tidy) {
      if (tidy === null) say("Mend the underlined errors first.");
    } else if (this.#editor.state.doc === before && tidy !== before.toString()) {
      this.#editor.dispatch({ changes: { from: 0, to: before.length, insert: tidy } });
    }
  }

  /** The colours of a script other than the open one. */
  async highlights(text: string): Promise<Answers["analyse"]["highlights"]> {
    const inputs = { script: { path: "example.grid", text }, files: new Map() };
    const analysis = await this.core
      ?.ask({ kind: "analyse" }, inputs)
      .catch(() => undefined);
    return analysis?.highlights ?? [];
  }

  #hasError(): boolean {
    return this.#ofAnalysis.some(({ severity }) => severity === "error");
  }

  #underline(): void {
    // A script with such an error never starts, so its run has nothing to add.
    showProblems(this.#editor, [
      ...this.#ofAnalysis,
      ...(this.#hasError() ? [] : this.#ofRun),
    ]);
  }

  /** Whatever stops the analysis stops the run too, which says why. */
  async #ask<Q extends Question>(question: Q): Promise<Answers[Q["kind"]] | undefined> {
    return this.core?.ask(question, this.#inputs()).catch(() => undefined);
  }

  async #complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\p{L}\p{N}_.]/u)) return null;
    const answer = await this.#ask({ kind: "complete", cursor: context.pos });
    if (!answer) return null;

    const [from, to] = answer.typed;
    const typed = context.state.sliceDoc(from, to);
    // After a whole word, Enter should start a line and not choose a longer word.
    const isWhole = (word: string): boolean =>
      !context.explicit && answer.suggestions.some(({ label }) => label === word);
    if (isWhole(typed)) return null;

    const options = answer.suggestions.map(
      ({ label, insertion, help, ...rest }, rank) => ({
        label,
        apply: insertion,
        type: rest.class,
        sortText: String(rank).padStart(6, "0"),
        info: help ? () => helpElement(help) : undefined,
      }),
    );
    return { from, options, validFor: (word) => WORD.test(word) && !isWhole(word) };
  }

  /** The editor would drop awaited help if new colours came first, so it gets it ready. */
  async #showHelpAtCursor(): Promise<void> {
    const cursor = this.#editor.state.selection.main.head;
    const help = await this.#help(cursor);
    if (!help || this.#editor.state.selection.main.head !== cursor) return;

    this.#readyHelp = help;
    activateHover(this.#editor, cursor, 1);
    this.#readyHelp = null;
  }

  async #help(cursor: number): Promise<Tooltip | null> {
    const answer = await this.#ask({ kind: "help", cursor: Math.max(cursor, 0) });
    if (!answer) return null;
    const [pos, end] = answer.range;
    return { pos, end, create: () => ({ dom: helpElement(answer.help) }) };
  }
}

function helpElement({ code, paragraphs }: Help): HTMLElement {
  const texts = paragraphs.map((text) => element("p", {}, ...withCode(text)));
  return element("div", { className: "help" }, element("pre", {}, code), ...texts);
}
