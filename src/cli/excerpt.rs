//! The lines that a diagnostic points at, as miette's source code. Long lines are cut
//! short, because miette would print them whole.

use std::ops::Range;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use crate::base::diagnostic::Label;

/// The number of characters that are shown on each side of a label in a long line.
const CONTEXT: usize = 56;

#[derive(Debug, Default)]
pub struct Excerpt {
    pub file_name: String,
    text: String,
    /// The origin of each line of `text`.
    origins: Vec<LineOrigin>,
}

/// Where a line of the excerpt lies in its file.
#[derive(Clone, Copy, Debug)]
struct LineOrigin {
    /// The line's number in the file, counted from 1.
    line_number: usize,
    /// The number of characters that were cut from the start of the line.
    skipped: usize,
}

impl Excerpt {
    /// Adds the line on which some labels start, and gives their places in the excerpt.
    /// The labels must be in order.
    pub fn add_line(&mut self, labels: &[&Label]) -> Vec<Range<usize>> {
        let first = &labels[0].span;
        let (line_number, line_start) = first.source.line_at(first.range.start);
        let line = first.source.text[line_start..].split('\n').next().unwrap_or_default();
        let column_of = |offset: usize| {
            let before = line.get(..(offset - line_start).min(line.len()));
            before.map_or(0, |before| before.chars().count())
        };

        let (skipped, shown) = window(line, column_of(first.range.start));
        let in_excerpt = |offset: usize| {
            let column = (column_of(offset) - skipped).min(shown.len() - 1);
            let bytes: usize = shown[..column].iter().map(|c| c.len_utf8()).sum();
            self.text.len() + bytes
        };
        let places = labels
            .iter()
            .map(|label| {
                in_excerpt(label.span.range.start)..in_excerpt(label.span.range.end)
            })
            .collect();

        self.text.extend(shown);
        self.text.push('\n');
        self.origins.push(LineOrigin { line_number, skipped });

        // An empty line keeps miette from joining lines that lie apart in the file.
        self.text.push('\n');
        self.origins
            .push(LineOrigin { line_number: line_number + 1, skipped: 0 });
        places
    }
}

/// How many characters to skip, and the ones to show, so that `column` is in view. A
/// space or "…" is always appended, for a label that points past the line.
fn window(line: &str, column: usize) -> (usize, Vec<char>) {
    let length = line.chars().count();
    let skipped = if length <= 2 * CONTEXT {
        0
    } else {
        column.saturating_sub(CONTEXT)
    };
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let mut shown: Vec<char> =
        line.chars().skip(skipped).take(2 * CONTEXT).map(printable).collect();

    if skipped > 0 {
        shown[0] = '…';
    }
    let goes_on = skipped + shown.len() < length;
    shown.push(if goes_on { '…' } else { ' ' });
    (skipped, shown)
}

impl SourceCode for Excerpt {
    /// Gives the one line on which the span starts, with its place in the file.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (before, after) = self
            .text
            .split_at_checked(span.offset())
            .ok_or(MietteError::OutOfBounds)?;
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let end = before.len() + after.find('\n').ok_or(MietteError::OutOfBounds)?;

        let origin = self.origins[before.matches('\n').count()];
        let column = origin.skipped + before[start..].chars().count();
        Ok(Box::new(MietteSpanContents::new_named(
            self.file_name.clone(),
            &self.text.as_bytes()[start..end],
            (start..end).into(),
            origin.line_number - 1,
            column,
            0,
        )))
    }
}
