//! Patches a script that is being typed, so that it parses and its scopes are known.

use std::ops::Range;

use crate::syntax::lexemes::{Lexeme, LexemeKind, lexemes};

/// Stands for the word at the cursor, which may be empty or a keyword.
pub const PROBE: &str = "_probe_";

/// The script with `PROBE` instead of `word`, and the open brackets before it closed.
pub fn with_probe(script: &str, word: Range<usize>) -> String {
    let (before, after) = (&script[..word.start], &script[word.end..]);
    let mut text = [before, PROBE, text_closer(before, after), after].concat();
    let all = lexemes(&text);
    let closers: String = never_closed(&all)
        .into_iter()
        .filter(|opening| opening.range.start < word.start)
        .map(closer_of)
        .collect();

    let line_end = text[word.start..].find('\n').map_or(text.len(), |at| word.start + at);
    let is_code_on_line =
        |it: &&Lexeme| it.kind != LexemeKind::Comment && it.range.end <= line_end;
    let code_end = all.iter().rfind(is_code_on_line).map_or(0, |last| last.range.end);
    if code_end > word.start {
        text.insert_str(code_end, &closers);
    }
    text
}

/// The `}"` that closes a text, if the line ends inside one of its insertions.
fn text_closer(before: &str, after: &str) -> &'static str {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let is_in_text = line.matches('"').count() % 2 == 1;
    let is_in_insertion = line.rfind('{') > line.rfind(['}', '"']);
    let ends_line = after.is_empty() || after.starts_with('\n');
    if is_in_text && is_in_insertion && ends_line {
        "}\""
    } else {
        ""
    }
}

fn closer_of(opening: &Lexeme) -> &'static str {
    match opening.text {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// The opening brackets that have no partner, innermost first.
fn never_closed<'a>(lexemes: &'a [Lexeme<'a>]) -> Vec<&'a Lexeme<'a>> {
    let mut open: Vec<&Lexeme> = Vec::new();
    let mut left_open = Vec::new();
    for lexeme in lexemes {
        if lexeme.kind == LexemeKind::Opening {
            open.push(lexeme);
        } else if lexeme.kind == LexemeKind::Closing
            && let Some(partner) =
                open.iter().rposition(|it| closer_of(it) == lexeme.text)
        {
            left_open.extend(open.drain(partner..).skip(1).rev());
        }
    }
    left_open.extend(open.into_iter().rev());
    left_open
}
