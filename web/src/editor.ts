// The editor, with all that needs no knowledge of a script's meaning.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentService } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, drawSelection, keymap, lineNumbers } from "@codemirror/view";

const INDENT = 2;

/** A line is indented as the one before, and further after an opening bracket. */
const indentation = indentService.of((context, position) => {
  const before = context.lineAt(position, -1);
  const opens = /[{([]\s*$/.test(before.text);
  return context.lineIndent(before.from, -1) + (opens ? INDENT : 0);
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
      closeBrackets(),
      indentation,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The script" }),
      EditorState.languageData.of(() => [
        {
          commentTokens: { line: "#" },
          closeBrackets: { brackets: ["(", "[", "{", '"', '"""'] },
        },
      ]),
      // Tab is left alone, so that it leads out of the editor.
      keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
    ],
  });
}

export function goToLine(editor: EditorView, number: number): void {
  const line = editor.state.doc.line(Math.min(number, editor.state.doc.lines));
  editor.dispatch({ selection: { anchor: line.from }, scrollIntoView: true });
  editor.focus();
}
