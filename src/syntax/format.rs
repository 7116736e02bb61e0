//! The formatter. It works on tokens and keeps the author's line breaks, so comments and the
//! rows of a pattern stay where they are; it settles indentation, spacing and empty lines.

use std::sync::Arc;

use super::prepare::continues;
use super::tokens::{Kind, Token, tokens};
use crate::diagnostic::{Diagnostic, Source};

const INDENT: usize = 2;

/// The tidy form of a script, which must be free of syntax errors.
pub fn format(source: &Arc<Source>) -> Result<String, Vec<Diagnostic>> {
    super::parse_script(source)?;
    let (tokens, _) = tokens(&source.text);
    let mut layout = Layout { script: &source.text, ..Layout::default() };
    let mut after_gap = false;
    for line in tokens.split(|token| token.kind == Kind::LineEnd) {
        if !line.is_empty() {
            layout.line(line, after_gap);
        }
        after_gap = line.is_empty();
    }
    Ok(aligned(&layout.lines))
}

/// The tokens of each line that has any: all that formatting must leave as it is.
#[cfg(any(test, fuzzing))]
pub fn essence(script: &str) -> Vec<Vec<&str>> {
    let (all, _) = tokens(script);
    let lines = all
        .split(|token| token.kind == Kind::LineEnd)
        .filter(|line| !line.is_empty());
    lines
        .map(|line| line.iter().map(|token| token.text.trim_end()).collect())
        .collect()
}

/// A bracket that is still open.
struct Frame {
    is_brace: bool,
    /// The indentation of the line that opened it, and of the lines inside it.
    outer: usize,
    inner: usize,
}

struct Line<'a> {
    code: String,
    comment: Option<&'a str>,
}

#[derive(Default)]
struct Layout<'a> {
    script: &'a str,
    lines: Vec<Line<'a>>,
    frames: Vec<Frame>,
    /// The last token of code, and whether it is a keyword or sign that awaits a value.
    previous: Option<(Token<'a>, bool)>,
}

impl<'a> Layout<'a> {
    fn line(&mut self, tokens: &[Token<'a>], after_gap: bool) {
        let opens = self
            .lines
            .last()
            .is_none_or(|line| line.code.ends_with(['{', '[', '(']));
        if after_gap && !opens && tokens[0].kind != Kind::Close {
            self.lines.push(Line { code: String::new(), comment: None });
        }
        let (code, comment) = match tokens.split_last() {
            Some((last, code)) if last.kind == Kind::Comment => {
                (code, Some(last.text.trim_end()))
            }
            _ => (tokens, None),
        };
        let in_brackets = self.frames.last().is_some_and(|frame| !frame.is_brace);
        let carried = self.previous.as_ref().is_some_and(|(token, _)| continues(token));
        let indent = match self.frames.last() {
            Some(frame) if tokens[0].kind == Kind::Close => frame.outer,
            frame => {
                frame.map_or(0, |frame| frame.inner)
                    + INDENT * usize::from(carried || tokens[0].text == ".")
            }
        };
        let mut text = " ".repeat(indent);
        for (index, token) in code.iter().enumerate() {
            let starts_statement = match index {
                0 => !carried && !in_brackets,
                _ => code[index - 1].text == "{",
            };
            if index > 0 {
                text.push_str(&" ".repeat(self.spaces_before(token)));
            }
            text.push_str(token.text);
            self.pass(token, starts_statement);
            match token.kind {
                Kind::Open => {
                    // The rows of a list line up under its first item.
                    let hangs = token.text == "[" && index + 1 < code.len();
                    let inner = if hangs {
                        last_line_width(&text)
                    } else {
                        indent + INDENT
                    };
                    self.frames.push(Frame {
                        is_brace: token.text == "{",
                        outer: indent,
                        inner,
                    });
                }
                Kind::Close => drop(self.frames.pop()),
                _ => {}
            }
        }
        self.lines.push(Line { code: text, comment });
    }

    /// Keywords are not reserved, so only its position tells that a word is one.
    fn pass(&mut self, token: &Token<'a>, starts_statement: bool) {
        let after_value = self.previous.as_ref().is_some_and(|(_, awaits)| !awaits);
        let after_comma =
            self.previous.as_ref().is_some_and(|(token, _)| token.text == ",");
        let in_braces = self.frames.last().is_some_and(|frame| frame.is_brace);
        let awaits = match token.kind {
            Kind::Word => {
                starts_statement
                    || after_value
                    || token.text == "not"
                    || token.text == "require" && after_comma && in_braces
            }
            Kind::Symbol | Kind::Open => true,
            _ => false,
        };
        // A minus sign hugs its number, as an opening bracket does.
        let kind = if token.text == "-" && !after_value {
            Kind::Open
        } else {
            token.kind
        };
        self.previous = Some((Token { kind, ..token.clone() }, awaits));
    }

    fn spaces_before(&self, token: &Token) -> usize {
        let Some((previous, awaits)) = &self.previous else {
            return 0;
        };
        match (previous.text, token.text) {
            ("{", "}") => 0,
            ("{", _) | (_, "{" | "}") => 1,
            // Padding that lines up the columns of a pattern is the author's.
            _ if previous.kind == Kind::Number && token.kind == Kind::Number => {
                self.script[previous.range.end..token.range.start].chars().count()
            }
            _ if previous.kind == Kind::Open || token.kind == Kind::Close => 0,
            (_, "," | ":" | "." | "..") | ("." | "..", _) => 0,
            (_, "(") if previous.kind == Kind::Word => usize::from(*awaits),
            _ => 1,
        }
    }
}

fn last_line_width(text: &str) -> usize {
    text.rsplit('\n').next().map_or(0, |line| line.chars().count())
}

/// Joins the lines. Comments that end neighbouring lines start in one column.
fn aligned(lines: &[Line]) -> String {
    let trails = |line: &Line| line.comment.is_some() && !line.code.trim().is_empty();
    let mut text = String::new();
    for run in lines.chunk_by(|a, b| trails(a) && trails(b)) {
        let column =
            run.iter().map(|line| last_line_width(&line.code)).max().unwrap_or(0) + 2;
        for line in run {
            text.push_str(&line.code);
            if trails(line) {
                text.push_str(&" ".repeat(column - last_line_width(&line.code)));
            }
            text.push_str(line.comment.unwrap_or_default());
            text.push('\n');
        }
    }
    text
}
