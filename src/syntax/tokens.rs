//! Splits a script into tokens, comments included. The grammar decides what they mean; tokens
//! serve to match brackets, to word errors and to format.

use std::ops::Range;

use crate::fault::{Code, Fault};
use crate::limits::NESTING;
use crate::text::is_space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Text,
    Symbol,
    Open,
    Close,
    Comment,
    LineEnd,
    /// A text with a fault in it, which has been reported.
    Broken,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub range: Range<usize>,
}

const PAIRS: [&str; 10] = ["==", "!=", "<=", ">=", "..", "&&", "||", "//", "<>", "**"];

pub fn tokens(script: &str) -> (Vec<Token<'_>>, Vec<Fault>) {
    let mut cursor = Cursor { script, at: 0 };
    let (mut tokens, mut faults) = (Vec::new(), Vec::new());
    loop {
        cursor.skip(|c| c != '\n' && is_space(c));
        let start = cursor.at;
        let Some(first) = cursor.next() else {
            return (tokens, faults);
        };
        let kind = cursor.token(first, 0).unwrap_or_else(|fault| {
            faults.push(fault);
            cursor.skip(|c| c != '\n');
            Kind::Broken
        });
        tokens.push(Token {
            kind,
            text: &script[start..cursor.at],
            range: start..cursor.at,
        });
    }
}

struct Cursor<'a> {
    script: &'a str,
    at: usize,
}

impl Cursor<'_> {
    fn rest(&self) -> &str {
        &self.script[self.at..]
    }

    fn next(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    fn next_on_line(&mut self) -> Option<char> {
        if self.rest().starts_with('\n') {
            None
        } else {
            self.next()
        }
    }

    fn skip(&mut self, wanted: impl Fn(char) -> bool) {
        self.at += self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len());
    }

    fn token(&mut self, first: char, depth: usize) -> Result<Kind, Fault> {
        let start = self.at - first.len_utf8();
        Ok(match first {
            '\n' => Kind::LineEnd,
            '#' => {
                self.skip(|c| c != '\n');
                Kind::Comment
            }
            '(' | '[' | '{' => Kind::Open,
            ')' | ']' | '}' => Kind::Close,
            '"' if self.rest().starts_with("\"\"") => self.raw_text(start)?,
            '"' => self.text(start, depth)?,
            '0'..='9' => {
                self.skip(|c| c.is_ascii_digit());
                if matches!(self.rest().as_bytes(), [b'.', b'0'..=b'9', ..]) {
                    self.at += 1;
                }
                self.skip(pest::unicode::XID_CONTINUE);
                Kind::Number
            }
            _ if first == '_' || pest::unicode::XID_START(first) => {
                self.skip(pest::unicode::XID_CONTINUE);
                Kind::Word
            }
            _ => {
                self.at += usize::from(
                    PAIRS.iter().any(|pair| self.script[start..].starts_with(pair)),
                );
                Kind::Symbol
            }
        })
    }

    fn raw_text(&mut self, start: usize) -> Result<Kind, Fault> {
        let Some(length) = self.rest()[2..].find("\"\"\"") else {
            self.at = self.script.len();
            let fault = Fault::new(
                Code::Unclosed,
                "this text is never closed",
                "end it with `\"\"\"`",
            );
            return Err(fault.at(start..start + 3, "it starts here"));
        };
        self.at += length + 5;
        Ok(Kind::Text)
    }

    fn text(&mut self, start: usize, depth: usize) -> Result<Kind, Fault> {
        loop {
            let here = self.at;
            let (message, hint) = match self.next_on_line() {
                Some('"') => return Ok(Kind::Text),
                Some('{') => {
                    self.insertion(here, depth + 1)?;
                    continue;
                }
                Some('\\')
                    if !self.next_on_line().is_some_and(|c| "{}\"\\n".contains(c)) =>
                {
                    (
                        "this backslash starts no known escape",
                        "the escapes are \\{ \\} \\\" \\\\ and \\n; in a path, write `/` between folders",
                    )
                }
                Some('}') => (
                    "this `}` in a text closes nothing",
                    "write `\\}` for the brace itself",
                ),
                Some(_) => continue,
                None => {
                    let hint = "end it with a straight `\"`; text of several lines goes between `\"\"\"` and `\"\"\"`";
                    let fault = Fault::new(
                        Code::Unclosed,
                        "this text is not closed on its line",
                        hint,
                    );
                    return Err(fault.at(start..start + 1, "it starts here"));
                }
            };
            return Err(Fault::new(Code::Syntax, message, hint).at(here..self.at, "here"));
        }
    }

    /// Passes over `{…}` in a text, and keeps it from nesting more deeply than the parser can go.
    fn insertion(&mut self, start: usize, outer: usize) -> Result<(), Fault> {
        let mut depth = outer;
        while let Some(first) = self.next_on_line() {
            NESTING
                .admit(depth)
                .map_err(|fault| fault.at(start..start + 1, "in here"))?;
            match (first, self.token(first, depth)) {
                ('}', _) => return Ok(()),
                (_, Ok(Kind::Open)) => depth += 1,
                (_, Ok(Kind::Close)) => depth = outer.max(depth - 1),
                (_, Err(fault)) if fault.code != Code::Unclosed => return Err(fault),
                _ => {}
            }
        }
        let hint = "close it with `}`, or write `\\{` for the brace itself";
        Err(
            Fault::new(Code::Unclosed, "this `{` in a text is never closed", hint)
                .at(start..start + 1, "here"),
        )
    }
}
