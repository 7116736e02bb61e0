//! Pieces of a text that remember where they lie, so that an error can point at them.

use std::ops::Range;

use crate::base::words::clipped;

/// White space, including the spaces without width that arrive with text from web pages.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}' | DELETED)
}

/// Overwrites markup in the middle of a cell, where a space would change the text.
pub const DELETED: char = '\u{7f}';
/// Stands between the cells of an unwrapped row, which may hold any other character.
pub const CELL_END: char = '\u{1f}';

/// An upright stroke of a drawn table.
pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// Whether a text is one or more ASCII digits.
pub fn are_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A piece of a text, and the byte of that text at which it starts.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Field<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, start: 0 }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn quoted(self) -> String {
        format!("`{}`", clipped(self.text))
    }

    /// `part` must be a slice of this field's text.
    pub fn part(self, part: &'a str) -> Self {
        Self {
            text: part,
            start: self.start + (part.as_ptr().addr() - self.text.as_ptr().addr()),
        }
    }

    pub fn trimmed(self) -> Self {
        self.part(self.text.trim_matches(is_space))
    }

    pub fn split(self, at: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        self.text.split(at).map(move |part| self.part(part))
    }

    pub fn split_outside_quotes(self, at: &[char]) -> impl Iterator<Item = Self> {
        let mut is_quoted = false;
        let ends_field = move |c| {
            is_quoted ^= c == '"';
            !is_quoted && at.contains(&c)
        };
        self.text.split(ends_field).map(move |part| self.part(part))
    }

    pub fn lines(self) -> impl Iterator<Item = Self> {
        let lines = self.text.lines().map(move |line| self.part(line));
        lines.flat_map(|line| line.split(|c| c == '\r'))
    }

    pub fn characters(self) -> impl Iterator<Item = Self> {
        self.text.split_inclusive(|_| true).map(move |part| self.part(part))
    }

    /// The words of a line, whichever of the usual separators stand between them.
    pub fn words(self) -> impl Iterator<Item = Self> {
        self.split(|c| is_space(c) || matches!(c, ',' | ';' | '|' | '"'))
            .filter(|word| !word.text.is_empty())
    }

    /// The line up to its `#` remark.
    pub fn without_remark(self) -> Self {
        let Some((before, after)) = self.text.split_once('#') else {
            return self;
        };
        if !after.starts_with(' ') && self.words().any(Self::is_spreadsheet_error) {
            return self;
        }
        self.part(before.trim_end_matches(is_space))
    }

    /// Whether the field is like `#N/A` or `#DIV/0!`, in any language, and so no remark.
    pub fn is_spreadsheet_error(self) -> bool {
        let Some(name) = self.text.strip_prefix('#') else {
            return self.text.strip_prefix("Err:").is_some_and(are_digits);
        };
        let is_in_capitals =
            name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
        is_in_capitals
            && (name.ends_with(['!', '?']) || name.contains('/') || name == "NV")
    }

    pub fn is_digits(self) -> bool {
        are_digits(self.text)
    }

    /// The line that opens or closes a block of code in Markdown.
    pub fn is_fence(self) -> bool {
        self.trimmed().text.starts_with("```")
    }

    /// A ruled line between the rows of a table, such as `---+---` or `*-----*`.
    pub fn is_rule(self) -> bool {
        let is_dash = |c: char| matches!(c, '-' | '=' | '–' | '—' | '─' | '━' | '═');
        let is_joint = |c: char| "+|*!:.',;\"".contains(c) || ('─'..='╿').contains(&c);
        if self.text.bytes().any(|byte| byte.is_ascii_digit()) {
            return false;
        }
        let has_run = self
            .text
            .chars()
            .zip(self.text.chars().skip(1))
            .any(|(a, b)| is_dash(a) && is_dash(b));
        let only_dashes =
            self.text.contains(is_dash) && !self.text.contains(['.', '*', ',', ';']);
        (has_run || only_dashes)
            && self.text.chars().all(|c| is_dash(c) || is_joint(c) || is_space(c))
    }
}
