//! Advice for a line that does not start as a statement does.

use super::context::{Advice, Context};
use crate::syntax::grammar::Rule;
use crate::words::{clipped, closest, listed};

/// The words that start a statement, for suggesting one.
const KEYWORDS: &[&str] = &[
    "let", "param", "use", "sudoku", "tiling", "squares", "cubes", "grids", "check",
    "claim", "remark", "print", "emit", "for", "if",
];

pub fn wrong_opening(context: &Context) -> Option<Advice> {
    if context.is(0, Rule::open_brace) && context.starts_later_line() {
        let hint = "move it to the end of the line before";
        return Some(Advice::new("this `{` starts a line of its own", hint));
    }
    if context.index > 0 || context.goal != Rule::only_statement {
        return None;
    }
    archive_line(context).or_else(|| {
        let message = format!(
            "a statement cannot start with `{}`",
            clipped(context.text(0))
        );
        Some(Advice::new(message, hint(context)))
    })
}

fn archive_line(context: &Context) -> Option<Advice> {
    /// Enough for any line that someone would paste.
    const MOST_QUOTED: usize = 80;

    let words = || context.tokens.iter().map(|token| token.text);
    let has_principle = words().any(|word| word.to_lowercase().ends_with("dub"));
    if !context.is(0, Rule::numeral) || !has_principle {
        return None;
    }
    let line: Vec<&str> = words().take(MOST_QUOTED).collect();
    let hint = format!("put it in a call: `print tiling(\"{}\")`", line.join(" "));
    Some(Advice::new(
        "this is an archive line, not a statement",
        hint,
    ))
}

fn hint(context: &Context) -> String {
    let found = clipped(context.text(0));
    let is_row = context.is(0, Rule::numeral) && context.is(1, Rule::numeral);
    match (context.text(0), context.text(1)) {
        (first, _) if is_row || matches!(first, "." | "..") => {
            "put a grid between triple quotes, as in `let s = sudoku(\"\"\" … \"\"\")`; \
             a file of puzzles is for `gridlang solve`"
                .into()
        }
        (_, "(") if context.is_sound_after("let") => {
            format!("a function starts with `let`: `let {found}(…) = …`")
        }
        (_, "=") if context.is_mended_by(0..0, "let") => {
            format!("to give something a name, write `let {found} = …`")
        }
        ("require", _) | (_, ":") => {
            "this belongs between the braces of a declaration, as in `squares s { … }`"
                .into()
        }
        ("and" | "or" | "+" | "==", _) => {
            format!(
                "to continue a statement, put `{found}` at the end of the line before"
            )
        }
        ("def" | "fn" | "func" | "function", name)
            if context.is(1, Rule::word) && context.text(2) == "(" =>
        {
            format!(
                "a function starts with `let`: `let {}(…) = …`",
                clipped(name)
            )
        }
        ("while", _) => {
            "every script ends, so it loops only with `for NAME in LIST { … }`".into()
        }
        ("var" | "const" | "set", _) if context.is_mended_by(0..1, "let") => {
            "write `let` instead".into()
        }
        ("import" | "include", _) => "write `use \"FILE.grid\"` instead".into(),
        ("assert", _) if context.is_mended_by(0..1, "check") => {
            "write `check` instead".into()
        }
        ("save" | "draw" | "write" | "export", _) => {
            "write `emit NAME to \"FILE.svg\"` instead".into()
        }
        (word, next) => match closest(word, KEYWORDS.iter().copied()) {
            Some(meant)
                if !matches!(next, "." | "") && context.is_mended_by(0..1, meant) =>
            {
                format!("did you mean `{meant}`?")
            }
            _ if context.is_sound_after("print") => {
                "to see a value, put `print` before it".into()
            }
            _ => format!("a statement starts with {}", listed(KEYWORDS, "or")),
        },
    }
}
