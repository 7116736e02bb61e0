// Colours and underlines in the editor. Both move with the text until new ones come.

import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { element, withCode } from "./dom.ts";
import { linkToReference } from "./manual.ts";
import type { Problem, Range } from "./protocol.ts";

const recolour = StateEffect.define<DecorationSet>();

export const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { changes, effects }) =>
    effects.find((effect) => effect.is(recolour))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function showHighlights(editor: EditorView, highlights: [Range, string][]): void {
  const marks = highlights.map(([[from, to], name]) =>
    Decoration.mark({ class: `is-${name}` }).range(from, to),
  );
  editor.dispatch({ effects: recolour.of(Decoration.set(marks)) });
}

export function showProblems(editor: EditorView, problems: Problem[]): void {
  const diagnostics = problems.map((problem) => diagnosticOf(problem, editor));
  editor.dispatch(setDiagnostics(editor.state, diagnostics));
}

function diagnosticOf(problem: Problem, editor: EditorView): Diagnostic {
  const analysed = editor.state.doc;
  const actions = problem.repairs.map(({ title, range: [from, to], code }) => ({
    name: title.replaceAll("`", ""),
    apply(): void {
      // The places would be wrong in any other text.
      if (!editor.state.doc.eq(analysed)) return;
      editor.dispatch({ changes: { from, to, insert: code } });
      editor.focus();
    },
  }));
  return {
    from: problem.range[0],
    to: problem.range[1],
    severity: problem.severity === "note" ? "info" : problem.severity,
    message: problem.message,
    renderMessage(): Node {
      const message = element("span", {}, ...withCode(problem.message));
      linkToReference(message);
      return message;
    },
    actions,
  };
}

/** Applies the first repair on the cursor's line. */
export function repairAtCursor(editor: EditorView): boolean {
  const line = editor.state.doc.lineAt(editor.state.selection.main.head);
  const repairs: (() => void)[] = [];
  forEachDiagnostic(editor.state, ({ actions }, from, to) => {
    const action = actions?.[0];
    if (action && from <= line.to && to >= line.from) {
      repairs.push(() => action.apply(editor, from, to));
    }
  });
  repairs[0]?.();
  return repairs.length > 0;
}
