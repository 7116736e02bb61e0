//! Source files, places in them, and the one kind of message that points at those places.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::base::fault::{Code, Fault};
use crate::base::words::clipped;

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// What the paths in this script are relative to.
    pub folder: PathBuf,
    line_starts: OnceLock<Vec<usize>>,
    /// The number of the text's first line: 1, unless the text is an excerpt of a file.
    first_line: usize,
}

impl Source {
    pub fn new(
        name: impl Into<String>,
        text: impl Into<String>,
        folder: PathBuf,
    ) -> Arc<Self> {
        Self::build(name.into(), text.into(), folder, 1)
    }

    pub fn excerpt(name: &str, text: &str, first_line: usize) -> Arc<Self> {
        Self::build(name.into(), text.into(), PathBuf::new(), first_line)
    }

    fn build(
        name: String,
        text: String,
        folder: PathBuf,
        first_line: usize,
    ) -> Arc<Self> {
        let line_starts = OnceLock::new();
        Arc::new(Self { name, text, folder, line_starts, first_line })
    }

    /// The number of the line that holds an offset, and the offset at which that line
    /// starts.
    pub fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0)
                .chain(self.text.match_indices('\n').map(|(at, _)| at + 1))
                .collect()
        });
        let index = starts.partition_point(|&start| start <= offset) - 1;
        (self.first_line + index, starts[index])
    }
}

#[derive(Clone, Debug)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        Self { source: source.clone(), range }
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.range.clone()).unwrap_or_default()
    }

    /// The text as a hint quotes it: in full if it is short, and otherwise as "…".
    pub fn quoted(&self) -> &str {
        const LONGEST: usize = 50;
        let text = self.text();
        let is_short = text.len() <= LONGEST && !text.contains(char::is_control);
        if is_short { text } else { "…" }
    }

    /// Whether both are the same stretch of the same source.
    pub fn is_at(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.range == other.range
    }

    /// Whether this span contains `other`. An empty span at either end counts as inside.
    pub fn holds(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
            && self.range.start <= other.range.start
            && other.range.end <= self.range.end
    }

    pub fn to(&self, end: &Self) -> Self {
        Self::new(&self.source, self.range.start..end.range.end)
    }

    /// A stretch of this span, given by offsets in its text.
    pub fn part(&self, range: Range<usize>) -> Self {
        let start = self.range.start;
        Self::new(&self.source, start + range.start..start + range.end)
    }

    pub fn line(&self) -> usize {
        self.source.line_at(self.range.start).0
    }

    pub fn column(&self) -> usize {
        let start = self.source.line_at(self.range.start).1;
        self.source
            .text
            .get(start..self.range.start)
            .map_or(0, |before| before.chars().count())
            + 1
    }
}

#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub remark: String,
}

/// A change that the hint proposes, in a form that an editor can apply.
#[derive(Clone, Debug)]
pub struct Repair {
    /// The text that `code` replaces. An empty span marks an insertion.
    pub span: Span,
    pub code: String,
}

impl Repair {
    pub fn title(&self) -> String {
        let old = clipped(self.span.text().trim());
        let new = clipped(self.code.trim());
        match (old.is_empty(), new.is_empty()) {
            (true, _) => format!("Insert `{new}`"),
            (false, true) => format!("Remove `{old}`"),
            (false, false) => format!("Change to `{new}`"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    pub hint: String,
    /// The first label is the primary one: it marks the place to mend.
    pub labels: Vec<Label>,
    /// Alternative repairs, with the likeliest first.
    pub repairs: Vec<Repair>,
}

impl Diagnostic {
    pub fn new(code: Code, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            hint: hint.into(),
            labels: Vec::new(),
            repairs: Vec::new(),
        }
    }

    pub fn at(mut self, span: &Span, remark: impl Into<String>) -> Self {
        self.labels.push(Label { span: span.clone(), remark: remark.into() });
        self
    }

    pub fn repaired(mut self, span: &Span, code: impl Into<String>) -> Self {
        self.repairs.push(Repair { span: span.clone(), code: code.into() });
        self
    }

    /// Locates a reader's fault, whose byte ranges count from `offset` in `source`.
    pub fn inside(fault: &Fault, source: &Arc<Source>, offset: usize) -> Self {
        let mut error = Self::from(fault.clone());
        for (range, remark) in &fault.places {
            let span = Span::new(source, range.start + offset..range.end + offset);
            error = error.at(&span, remark);
        }
        error
    }

    /// `file:line:column: message`, with the hint, on one line.
    pub fn one_line(&self) -> String {
        let place =
            self.labels.first().map_or("gridlang".into(), |Label { span, .. }| {
                format!("{}:{}:{}", span.source.name, span.line(), span.column())
            });
        let line = format!(
            "{place}: {} (hint: {}) [{}]",
            self.message,
            self.hint,
            self.code.name()
        );
        line.replace(char::is_control, " ")
    }
}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        Self::new(fault.code, fault.0.message, fault.0.hint)
    }
}

/// An error that may or may not have a place yet.
pub enum Failure {
    /// An error that the caller has yet to locate in the script.
    Fault(Fault),
    Located(Diagnostic),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Located(error)
    }
}

impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Fault(fault) => fault.into(),
            Failure::Located(error) => error,
        }
    }
}

/// Gives a fault its place in the script.
pub trait Locate<T> {
    fn at(self, span: &Span) -> Result<T, Diagnostic>;
}

impl<T> Locate<T> for Result<T, Fault> {
    fn at(self, span: &Span) -> Result<T, Diagnostic> {
        self.map_err(|fault| Diagnostic::from(fault).at(span, "here"))
    }
}
