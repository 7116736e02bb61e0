//! Readies a script for the grammar, keeping every offset: matches the brackets, caps their
//! depth, and turns comments, odd spaces and line ends inside `( )` and `[ ]` into spaces.

use std::ops::Range;
use std::sync::Arc;

use super::tokens::{Kind, Token, tokens};
use crate::diagnostic::{Diagnostic, Source};
use crate::fault::{Code, Fault};
use crate::limits::NESTING;

pub struct Prepared<'a> {
    pub text: String,
    /// The tokens that the grammar sees.
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Prepared<'a> {
    /// Also gives the errors found so far, whose statements are blanked already.
    pub fn new(source: &'a Arc<Source>) -> Result<(Self, Vec<Diagnostic>), Vec<Diagnostic>> {
        let (all, mut faults) = tokens(&source.text);
        let locate = |faults: &[Fault]| -> Vec<Diagnostic> {
            faults
                .iter()
                .take(super::MOST_ERRORS)
                .map(|fault| Diagnostic::inside(fault, source, 0))
                .collect()
        };
        let tokens = match significant(all, &source.text, &mut faults) {
            Ok(tokens) => tokens,
            Err(fault) => return Err(locate(&[faults, vec![fault]].concat())),
        };
        let mut text = String::with_capacity(source.text.len());
        for token in &tokens {
            text.extend(std::iter::repeat_n(' ', token.range.start - text.len()));
            text.push_str(token.text);
        }
        let mut prepared = Self { text, tokens };
        for fault in faults.iter().take(super::MOST_ERRORS) {
            prepared.blank_statement(fault.places[0].0.start);
        }
        Ok((prepared, locate(&faults)))
    }

    /// The index of the token that holds `offset`, or else of the next one.
    pub fn token_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.range.end <= offset)
    }

    /// The tokens of the statement or field around one token, with any block that it opens.
    pub fn statement_around(&self, index: usize) -> Range<usize> {
        let breaks = |at: usize| {
            let continued = at > 0 && continues(&self.tokens[at - 1])
                || self.tokens.get(at + 1).is_some_and(|next| matches!(next.text, "." | "{"));
            self.tokens[at].kind == Kind::LineEnd && !continued
        };
        let (mut start, mut depth) = (index, 0);
        while start > 0 && (depth > 0 || !breaks(start - 1) && self.tokens[start - 1].text != "{") {
            start -= 1;
            depth -= brace(&self.tokens[start]);
        }
        let mut end = start;
        while end < self.tokens.len() && (depth > 0 || !breaks(end) && self.tokens[end].text != "}")
        {
            depth += brace(&self.tokens[end]);
            end += 1;
        }
        start..end
    }

    /// False if there was nothing left to blank.
    pub fn blank_statement(&mut self, offset: usize) -> bool {
        let statement = self.statement_around(self.token_at(offset));
        let removed: Vec<Token> = self.tokens.drain(statement).collect();
        let (Some(first), Some(last)) = (removed.first(), removed.last()) else { return false };
        let range = first.range.start..last.range.end;
        self.text.replace_range(range.clone(), &" ".repeat(range.len()));
        true
    }
}

fn brace(token: &Token) -> isize {
    isize::from(token.text == "{") - isize::from(token.text == "}")
}

/// Whether a statement goes on after a line that ends in this token.
pub fn continues(token: &Token) -> bool {
    token.kind == Kind::Symbol
        && ("== != <= >= < > .. + - * / % : = .").split(' ').any(|symbol| symbol == token.text)
        || matches!(token.text, "and" | "or")
}

fn closer(open: &str) -> &'static str {
    match open {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// Drops what the grammar must not see. A bracket that is left open ends with its statement, so
/// that the statements after it are still checked.
fn significant<'a>(
    all: Vec<Token<'a>>,
    script: &str,
    faults: &mut Vec<Fault>,
) -> Result<Vec<Token<'a>>, Fault> {
    let mut kept: Vec<Token> = Vec::with_capacity(all.len());
    let mut open: Vec<Token> = Vec::new();
    let is_round = |token: &mut Token| token.text != "{";
    for (index, token) in all.iter().enumerate() {
        match token.kind {
            Kind::Comment => continue,
            Kind::Broken => {
                while open.pop_if(is_round).is_some() {}
                // The broken text may have swallowed the brace that closes its line.
                let closes = token.text.trim_end().ends_with('}');
                let on_line =
                    |brace: &Token| !script[brace.range.start..token.range.start].contains('\n');
                if closes && open.last().is_some_and(on_line) {
                    return Err(faults.pop().unwrap_or_else(|| unclosed(token)));
                }
            }
            Kind::LineEnd if open.last_mut().is_some_and(is_round) => {
                if !starts_statement(&all[index + 1..]) {
                    continue;
                }
                faults.extend(open.last().map(unclosed));
                while open.pop_if(is_round).is_some() {}
            }
            Kind::Open => {
                open.push(token.clone());
                NESTING.admit(open.len()).map_err(|fault| fault.at(token.range.clone(), "here"))?;
            }
            Kind::Close => match open.pop() {
                Some(opener) if closer(opener.text) == token.text => {}
                Some(opener) if opener.text != "{" => {
                    return Err(unclosed(&opener)
                        .at(token.range.clone(), format!("found `{}`", token.text)));
                }
                _ => {
                    let message = format!("this `{}` closes nothing", token.text);
                    let hint = "remove it, or add the bracket that should open it";
                    return Err(
                        Fault::new(Code::Syntax, message, hint).at(token.range.clone(), "here")
                    );
                }
            },
            _ => {}
        }
        kept.push(token.clone());
    }
    match open.last() {
        Some(opener) if opener.text == "{" => return Err(unclosed(opener)),
        opener => faults.extend(opener.map(unclosed)),
    }
    Ok(kept)
}

/// A keyword with a name or a text after it, which no expression can hold.
fn starts_statement(tokens: &[Token]) -> bool {
    let [first, second, ..] = tokens else { return false };
    first.text != "for"
        && super::explain::STATEMENTS.contains(&first.text)
        && matches!(second.kind, Kind::Word | Kind::Text | Kind::Number)
        && !matches!(second.text, "and" | "or" | "for" | "in")
}

fn unclosed(opener: &Token) -> Fault {
    let message = format!("this `{}` is never closed", opener.text);
    let hint = format!("add `{}` where it should end", closer(opener.text));
    Fault::new(Code::Unclosed, message, hint).at(opener.range.clone(), "opened here")
}
