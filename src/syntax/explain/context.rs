//! The token at which a statement fails to parse (the token at fault), and its
//! neighbours. A `place` counts tokens from it: -1 is the one before, 1 the one after.

use std::ops::Range;

use pest::error::InputLocation;

use crate::base::diagnostic::Span;
use crate::syntax::grammar::{Rule, Token, parse};

/// What went wrong, and what to do.
pub struct Advice {
    pub message: String,
    pub hint: String,
    /// A stretch of the statement, and the code to put in its place.
    pub repair: Option<(Range<usize>, String)>,
    /// The place of the token that the error points at.
    pub blamed: isize,
}

impl Advice {
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            hint: hint.into(),
            repair: None,
            blamed: 0,
        }
    }

    pub fn blaming(self, blamed: isize) -> Self {
        Self { blamed, ..self }
    }

    /// Offers `code` instead of the tokens at `places`. An empty range inserts it
    /// directly after the token before.
    pub fn repaired(self, context: &Context, places: Range<isize>, code: &str) -> Self {
        let repair = context.extent(places).map(|range| (range, code.into()));
        Self { repair, ..self }
    }
}

pub struct Context<'a> {
    pub statement: &'a str,
    /// The script up to the statement.
    pub above: &'a str,
    pub goal: Rule,
    pub tokens: &'a [Token<'a>],
    /// The index of the token at fault. If a line ends too soon, it is the index of the
    /// first token after that line.
    pub index: usize,
    ends_too_soon: bool,
    /// The rules that the parser would have accepted at the fault.
    pub expected: &'a [Rule],
}

impl<'a> Context<'a> {
    /// `offset` is the furthest place in the statement that the parser reached.
    pub fn new(
        statement: &'a Span,
        goal: Rule,
        tokens: &'a [Token<'a>],
        offset: usize,
        expected: &'a [Rule],
    ) -> Self {
        let index = tokens.partition_point(|token| token.range.end <= offset);
        let ends_too_soon =
            tokens.get(index).is_none_or(|token| token.range.start > offset);
        Self {
            statement: statement.text(),
            above: &statement.source.text[..statement.range.start],
            goal,
            tokens,
            index,
            ends_too_soon,
            expected,
        }
    }

    /// The token at `place`. If the line ends too soon, only negative places have one.
    pub fn token(&self, place: isize) -> Option<&Token<'a>> {
        if place >= 0 && self.ends_too_soon {
            return None;
        }
        self.tokens.get(self.index.checked_add_signed(place)?)
    }

    fn extent(&self, places: Range<isize>) -> Option<Range<usize>> {
        let end = self.token(places.end - 1).map_or(0, |last| last.range.end);
        if places.is_empty() {
            return Some(end..end);
        }
        let start = self.token(places.start)?.range.start;
        (start < end).then_some(start..end)
    }

    /// The text of the token at `place`, or "" if there is none.
    pub fn text(&self, place: isize) -> &'a str {
        self.token(place).map_or("", |token| token.text)
    }

    /// `code` with the spaces that it needs in order to replace the token at fault.
    pub fn spaced(&self, code: &str) -> String {
        let range = self.token(0).map_or(0..0, |token| token.range.clone());
        let is_open = |c: char| c.is_whitespace() || c == '(' || c == '[';
        let space = |is_there: bool| if is_there { "" } else { " " };
        let before = space(self.statement[..range.start].ends_with(is_open));
        let is_closed = |c: char| c.is_whitespace() || matches!(c, ')' | ']' | ',');
        let after =
            space(self.statement[range.end..].chars().next().is_none_or(is_closed));
        [before, code, after].concat()
    }

    pub fn is(&self, place: isize, rule: Rule) -> bool {
        self.token(place).is_some_and(|token| token.rule == rule)
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    /// The index of the innermost bracket that is open at the fault.
    pub fn open_bracket(&self) -> Option<usize> {
        let mut open = Vec::new();
        for (index, token) in self.tokens[..self.index].iter().enumerate() {
            if token.is_opening() {
                open.push(index);
            } else if token.is_closing() {
                open.pop();
            }
        }
        open.pop()
    }

    /// The statement's first word.
    pub fn keyword(&self) -> &'a str {
        self.tokens.first().map_or("", |token| token.text)
    }

    /// Whether the statement would parse well past its error with `code` instead of the
    /// tokens at `places`. An empty range inserts `code`.
    pub fn is_mended_by(&self, places: Range<isize>, code: &str) -> bool {
        /// A later error counts as a separate mistake if this many tokens parse first.
        const SOUND_TOKENS: usize = 3;

        let start_of = |index: usize| {
            self.tokens
                .get(index)
                .map_or(self.statement.len(), |token| token.range.start)
        };
        let [start, end] = [places.start, places.end]
            .map(|place| start_of(self.index.saturating_add_signed(place)));
        let mended =
            [&self.statement[..start], code, " ", &self.statement[end..]].concat();
        let Some(unread) = self.unread_in(&mended) else {
            return true;
        };
        self.index + SOUND_TOKENS < self.tokens.len()
            && unread <= self.statement.len() - start_of(self.index + SOUND_TOKENS)
    }

    /// Whether the statement would parse, up to and including the next token, with `code`
    /// instead of the bytes in `stretch`.
    pub fn accepts_repair(&self, stretch: &Range<usize>, code: &str) -> bool {
        let before = &self.statement[..stretch.start];
        let ends_statement = matches!(code, "\n" | "#");
        if ends_statement && (before.is_empty() || parse(self.goal, before).is_ok()) {
            return true;
        }

        let mended = [before, code, &self.statement[stretch.end..]].concat();
        let Some(unread) = self.unread_in(&mended) else {
            return true;
        };
        let next = self.tokens.iter().find(|token| token.range.start >= stretch.end);
        next.is_some_and(|next| unread <= self.statement.len() - next.range.end)
    }

    /// How many bytes of `mended` lie beyond its error, if it has one.
    fn unread_in(&self, mended: &str) -> Option<usize> {
        let error = parse(self.goal, mended).err()?;
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) =
            error.location;
        Some(mended.len() - offset)
    }

    /// Whether the statement would parse with `code` in front of it.
    pub fn parses_after(&self, code: &str) -> bool {
        parse(self.goal, &format!("{code} {}", self.statement)).is_ok()
    }

    /// Whether the token at fault is the first of a line, other than the statement's
    /// first.
    pub fn starts_later_line(&self) -> bool {
        let neighbours = self.token(-1).zip(self.token(0));
        neighbours.is_some_and(|(before, found)| {
            self.statement[before.range.end..found.range.start].contains('\n')
        })
    }
}
