//! Finds quotes and brackets that do not pair up.

use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Code;
use crate::syntax::grammar::{Rule, Token, parse};

/// The first damaged text or unpaired bracket in a statement.
pub fn first_unpaired(
    statement: &Span,
    goal: Rule,
    tokens: &[Token],
) -> Option<Diagnostic> {
    let place = |token: &Token| statement.part(token.range.clone());
    let never_closed = |opening: &Token| {
        let closer = opening.closer().unwrap_or_default();
        let error = unclosed(&place(opening), closer);
        // Offer to close the bracket at the statement's end only if it then parses.
        let end = statement.range.len();
        match parse(goal, &[statement.text(), closer].concat()) {
            Ok(_) => error.repaired(&statement.part(end..end), closer),
            Err(_) => error,
        }
    };

    let mut open: Vec<&Token> = Vec::new();
    for token in tokens {
        if token.rule == Rule::open_raw_text {
            let hint = "end it with `\"\"\"`";
            let error =
                Diagnostic::new(Code::Unclosed, "this text is never closed", hint);
            return Some(error.at(&place(token).part(0..3), "it starts here"));
        } else if token.rule == Rule::bad_text {
            return Some(damaged_text(&place(token)));
        } else if token.is_opening() {
            open.push(token);
        } else if token.is_closing() {
            match open.pop() {
                Some(opening) if opening.closer() == Some(token.text) => {}
                Some(opening) if opening.rule != Rule::open_brace => {
                    return Some(never_closed(opening));
                }
                _ => return Some(closes_nothing(&place(token))),
            }
        }
    }
    open.pop().map(never_closed)
}

pub fn unclosed(opening: &Span, closer: &str) -> Diagnostic {
    let message = format!("this `{}` is never closed", opening.text());
    let hint = format!("add `{closer}` where it should end");
    Diagnostic::new(Code::Unclosed, message, hint).at(opening, "opened here")
}

fn closes_nothing(closing: &Span) -> Diagnostic {
    let message = format!("this `{}` closes nothing", closing.text());
    let hint = "remove it, or add the bracket that should open it";
    Diagnostic::new(Code::Syntax, message, hint)
        .at(closing, "here")
        .repaired(closing, "")
}

/// `line` runs from the text's opening quote to the end of its line.
fn damaged_text(line: &Span) -> Diagnostic {
    let sound =
        parse(Rule::sound_text, line.text()).map_or(0, |pairs| pairs.as_str().len());
    let rest = &line.text()[sound..];
    // Without its closing quote, a text takes in whatever follows it on the line.
    let quotes = line
        .text()
        .replace("\\\\", "")
        .replace("\\\"", "")
        .matches('"')
        .count();
    let culprit = rest.chars().next().filter(|_| quotes.is_multiple_of(2));
    let (code, message, hint, characters) = match culprit {
        Some('\\') => (
            Code::Syntax,
            "this backslash starts no known escape",
            "the escapes are \\{ \\} \\\" \\\\ and \\n; in a path, write `/` between \
             folders",
            2,
        ),
        Some('}') => (
            Code::Syntax,
            "this `}` in a text closes nothing",
            "write `\\}` for the brace itself",
            1,
        ),
        Some('{') if rest.contains('}') => (
            Code::Syntax,
            "the braces in this text hold no complete value",
            "put a name or a calculation between them, or write `\\{` and `\\}` for the \
             braces themselves",
            1,
        ),
        Some('{') => (
            Code::Unclosed,
            "this `{` in a text is never closed",
            "close it with `}`, or write `\\{` for the brace itself",
            1,
        ),
        _ => {
            let message = "this text is not closed on its line";
            let hint = "end it with a straight `\"`; text of several lines goes between \
                        `\"\"\"` and `\"\"\"`";
            let error = Diagnostic::new(Code::Unclosed, message, hint);
            return error.at(&line.part(0..1), "it starts here");
        }
    };
    let length: usize = rest.chars().take(characters).map(char::len_utf8).sum();
    Diagnostic::new(code, message, hint).at(&line.part(sound..sound + length), "here")
}
