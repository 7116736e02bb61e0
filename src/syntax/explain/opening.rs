//! Advice for a line that does not start as a statement does.

use super::context::{Advice, Context};
use crate::base::words::{clipped, closest, listed};
use crate::syntax::grammar::Rule;
use crate::syntax::lexemes::STATEMENT_KEYWORDS;

pub fn wrong_opening(context: &Context) -> Option<Advice> {
    if context.is(0, Rule::open_brace) && context.starts_later_line() {
        let hint = "move it to the end of the line before";
        return Some(Advice::new("this `{` starts a line of its own", hint));
    }
    if context.index > 0 || context.goal != Rule::only_statement {
        return None;
    }
    if let Some(advice) = archive_line(context) {
        return Some(advice);
    }
    let found = clipped(context.text(0));
    let (hint, opening) = remedy(context);
    let advice = Advice::new(format!("a statement cannot start with `{found}`"), hint);
    Some(match opening {
        Some(code) => advice.repaired(context, 0..1, &code),
        None => advice,
    })
}

fn archive_line(context: &Context) -> Option<Advice> {
    /// The most tokens that the hint quotes: enough for any real archive line.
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

/// The hint for a wrong first word, and code to replace that word if any would mend it.
fn remedy(context: &Context) -> (String, Option<String>) {
    let word = context.text(0);
    let found = clipped(word);
    let is_row = context.is(0, Rule::numeral) && context.is(1, Rule::numeral);
    let only = |hint: &str| (hint.into(), None);
    let instead = |hint: &str, keyword: &str| (hint.into(), Some(keyword.into()));
    let after =
        |hint: &str, keyword: &str| (hint.into(), Some(format!("{keyword} {word}")));

    match (word, context.text(1)) {
        _ if is_row || matches!(word, "." | "..") => only(
            "put a grid between triple quotes, as in `let s = sudoku(\"\"\" … \"\"\")`; \
             a file of puzzles is for `gridlang solve`",
        ),
        (_, "(") if context.parses_after("let") => after(
            &format!("a function starts with `let`: `let {found}(…) = …`"),
            "let",
        ),
        (_, "=") if context.is_mended_by(0..0, "let") => after(
            &format!("to give something a name, write `let {found} = …`"),
            "let",
        ),
        ("require", _) | (_, ":") => only(
            "this belongs between the braces of a declaration, as in `squares s { … }`",
        ),
        ("and" | "or" | "+" | "==", _) => only(&format!(
            "to continue a statement, put `{found}` at the end of the line before"
        )),
        ("def" | "fn" | "func" | "function", name)
            if context.is(1, Rule::word) && context.text(2) == "(" =>
        {
            let name = clipped(name);
            instead(
                &format!("a function starts with `let`: `let {name}(…) = …`"),
                "let",
            )
        }
        ("while", _) => {
            only("every script ends, so it loops only with `for NAME in LIST { … }`")
        }
        ("var" | "const" | "set", _) if context.is_mended_by(0..1, "let") => {
            instead("write `let` instead", "let")
        }
        ("import" | "include", _) => instead("write `use \"FILE.grid\"` instead", "use"),
        ("assert", _) if context.is_mended_by(0..1, "check") => {
            instead("write `check` instead", "check")
        }
        ("save" | "draw" | "write" | "export", _) => {
            instead("write `emit NAME to \"FILE.svg\"` instead", "emit")
        }
        (_, next) => match closest(word, STATEMENT_KEYWORDS.iter().copied()) {
            Some(meant)
                if !matches!(next, "." | "") && context.is_mended_by(0..1, meant) =>
            {
                instead(&format!("did you mean `{meant}`?"), meant)
            }
            _ if context.parses_after("print") => {
                after("to see a value, put `print` before it", "print")
            }
            _ => only(&format!(
                "a statement starts with {}",
                listed(STATEMENT_KEYWORDS, "or")
            )),
        },
    }
}
