// The editor, with all that needs no knowledge of a script's meaning.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, drawSelection, keymap, lineNumbers } from "@codemirror/view";

const INDENT = 2;

const CLOSER = /^\s*[})\]]/;

/** A line is indented as the one before, give or take a bracket. */
const indentation = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  if (line.from === 0) return 0;
  const isBreaking = context.simulatedBreak === line.from;
  const before = context.lineAt(isBreaking ? line.from : line.from - 1, -1);

  const opens = /[{([]\s*$/.test(before.text) ? INDENT : 0;
  const closes = CLOSER.test(line.text) ? INDENT : 0;
  return Math.max(context.lineIndent(before.from) + opens - closes, 0);
});

export function editorState(text: string, assistance: Extension): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      assistance,
      lineNumbers(),
      history(),
      drawSelection(),
      bracketMatching(),
      // Brackets do not close by themselves: whoever copies a script would get them twice.
      indentation,
      indentOnInput(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The script" }),
      EditorState.languageData.of(() => [
        {
          commentTokens: { line: "#" },
          indentOnInput: /^\s*[})\]]$/,
        },
      ]),
      // Tab does not indent, so that it leads out of the editor.
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
    ],
  });
}

export function goToLine(editor: EditorView, number: number): void {
  const line = editor.state.doc.line(Math.min(number, editor.state.doc.lines));
  editor.dispatch({ selection: { anchor: line.from }, scrollIntoView: true });
  editor.focus();
}

/** Changes only the part that differs, so that the cursor and the scrolling stay. */
export function replaceText(editor: EditorView, text: string): void {
  const old = editor.state.doc.toString();
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old[from] === text[from]) from++;
  let tail = 0;
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const insert = text.slice(from, text.length - tail);
  editor.dispatch({ changes: { from, to: old.length - tail, insert } });
}
