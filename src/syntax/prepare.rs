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
    pub fn new(
        source: &'a Arc<Source>,
    ) -> Result<(Self, Vec<Diagnostic>), Vec<Diagnostic>> {
        let (all, mut faults) = tokens(&source.text);
        let locate = |faults: &[Fault]| -> Vec<Diagnostic> {
            faults
                .iter()
                .take(super::MOST_ERRORS)
                .map(|fault| Diagnostic::inside(fault, source, 0))
                .collect()
        };
        let tokens = match significant(&all, &mut faults) {
            Ok(tokens) => tokens,
            Err(fault) => return Err(locate(&[faults, vec![fault]].concat())),
        };
        let mut text = String::with_capacity(source.text.len());
        for token in &tokens {
            text.extend(std::iter::repeat_n(' ', token.range.start - text.len()));
            text.push_str(token.text);
        }
        let mut prepared = Self { text, tokens };
        for _ in 0..super::MOST_ERRORS {
            let broken = prepared.tokens.iter().find(|token| token.kind == Kind::Broken);
            let Some(offset) = broken.map(|token| token.range.start) else {
                break;
            };
            prepared.blank_statement(offset);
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
                || self
                    .tokens
                    .get(at + 1)
                    .is_some_and(|next| matches!(next.text, "." | "{"));
            self.tokens[at].kind == Kind::LineEnd && !continued
        };
        let (mut start, mut depth) = (index, 0);
        while start > 0
            && (depth > 0 || !breaks(start - 1) && self.tokens[start - 1].text != "{")
        {
            start -= 1;
            depth -= brace(&self.tokens[start]);
        }
        let mut end = start;
        while end < self.tokens.len()
            && (depth > 0 || !breaks(end) && self.tokens[end].text != "}")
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
        let (Some(first), Some(last)) = (removed.first(), removed.last()) else {
            return false;
        };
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
        && ("== != <= >= < > .. + - * / % : = .")
            .split(' ')
            .any(|symbol| symbol == token.text)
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
    all: &[Token<'a>],
    faults: &mut Vec<Fault>,
) -> Result<Vec<Token<'a>>, Fault> {
    let mut matcher = Matcher {
        kept: Vec::with_capacity(all.len()),
        open: Vec::new(),
        faults,
    };
    for (index, token) in all.iter().enumerate() {
        match token.kind {
            Kind::Comment => continue,
            // A broken text may have swallowed the brackets that close its line.
            Kind::Broken => matcher.abandon(
                |opener| opener.text != "{" || token.text.trim_end().ends_with('}'),
                false,
            ),
            Kind::LineEnd if starts_statement(&all[index + 1..]) => {
                matcher.abandon(|_| true, true)
            }
            Kind::LineEnd
                if matcher.innermost().is_some_and(|opener| opener.text != "{") =>
            {
                continue;
            }
            Kind::Open => {
                NESTING
                    .admit(matcher.open.len() + 1)
                    .map_err(|fault| fault.at(token.range.clone(), "here"))?;
                matcher.enter(token);
            }
            Kind::Close if !matcher.leave(token) => continue,
            _ => {}
        }
        matcher.kept.push(token.clone());
    }
    matcher
        .open
        .iter_mut()
        .for_each(|bracket| bracket.holds_statements = false);
    matcher.abandon(|_| true, true);
    Ok(matcher.kept)
}

struct Bracket {
    /// Its place among the kept tokens.
    index: usize,
    holds_statements: bool,
}

struct Matcher<'a, 'f> {
    kept: Vec<Token<'a>>,
    open: Vec<Bracket>,
    faults: &'f mut Vec<Fault>,
}

impl<'a> Matcher<'a, '_> {
    fn innermost(&self) -> Option<&Token<'a>> {
        self.open.last().map(|bracket| &self.kept[bracket.index])
    }

    fn enter(&mut self, token: &Token) {
        let line = self.kept.iter().rev().take_while(|token| {
            token.kind != Kind::LineEnd && !matches!(token.text, "{" | "}")
        });
        let holds_statements = token.text == "{"
            && line.last().is_none_or(|first| !FIELD_HOLDERS.contains(&first.text));
        self.open.push(Bracket { index: self.kept.len(), holds_statements });
    }

    /// False if the token closes nothing, and is to be dropped.
    fn leave(&mut self, token: &Token<'a>) -> bool {
        let is_opener = |opener: &Token| closer(opener.text) == token.text;
        if self.open.iter().any(|bracket| is_opener(&self.kept[bracket.index]))
            || self.innermost().is_some_and(|opener| opener.text != "{")
        {
            let reported = self.faults.len();
            self.abandon(|opener| opener.text != "{" && !is_opener(opener), true);
            if self.innermost().is_some_and(is_opener) {
                return self.open.pop().is_some();
            } else if self.faults.len() > reported {
                return false;
            }
        }
        let hint = "remove it, or add the bracket that should open it";
        self.faults.push(
            Fault::new(
                Code::Syntax,
                format!("this `{}` closes nothing", token.text),
                hint,
            )
            .at(token.range.clone(), "here"),
        );
        self.kept
            .push(Token { kind: Kind::Broken, text: "?", ..token.clone() });
        false
    }

    /// Gives up the innermost brackets that are `lost`, with all that is in them, short of a loop's.
    fn abandon(&mut self, lost: impl Fn(&Token) -> bool, mut to_report: bool) {
        while let Some(Bracket { index, .. }) = self.open.pop_if(|bracket| {
            !bracket.holds_statements && lost(&self.kept[bracket.index])
        }) {
            self.faults.extend(
                std::mem::take(&mut to_report).then(|| unclosed(&self.kept[index])),
            );
            self.kept.truncate(index + 1);
            self.kept[index] = Token {
                kind: Kind::Broken,
                text: "?",
                ..self.kept[index].clone()
            };
        }
    }
}

const FIELD_HOLDERS: [&str; 5] = ["sudoku", "tiling", "squares", "cubes", "emit"];

/// A keyword with a name or a text after it, which no expression can hold.
fn starts_statement(tokens: &[Token]) -> bool {
    let [first, second, ..] = tokens else {
        return false;
    };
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
