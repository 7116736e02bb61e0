//! Finds out what separates a table's fields, and checks that every row fits the header.
//!
//! Each separator that stands in the header is tried on the whole text. Exactly one must
//! fit, so that a table is never read by a guess.

use std::ops::Range;

use super::numbering::Numbering;
use super::rows::{RowReader, SEPARATORS, is_blank, quoted_length};
use crate::base::fault::{Code, Fault, Result, bail, fault};
use crate::base::words::counted;
use crate::read::fields::{CELL_END, Field, is_space};

/// How a text is read as a table.
pub struct TableLayout<'a> {
    /// The text from the header on.
    pub body: Field<'a>,
    pub separator: char,
    /// The columns from the first to the last that has a header or a value.
    pub used_columns: Range<usize>,
    /// The number of rows under the header.
    pub rows: usize,
    pub has_row_names: bool,
}

/// The layout of a text that starts with its header. If the script has named that row and
/// it has no separator, each whole line is one field.
pub fn find_layout(
    text: Field<'_>,
    stated: Option<char>,
    is_header_named: bool,
) -> Result<TableLayout<'_>> {
    /// `decode` refuses this character, so no line is cut at it.
    const NO_SEPARATOR: char = '\0';

    if let Some(separator) = stated {
        return Trial::run(text, separator).into_layout();
    }
    let candidates = separators_in_header(text.text);
    if candidates.is_empty() {
        let separator = if is_header_named { NO_SEPARATOR } else { ',' };
        return Trial::run(text, separator).into_layout();
    }
    choose(candidates.into_iter().map(|separator| Trial::run(text, separator)))
}

/// The layout of a table that has been taken out of its markup. The text round it is
/// the rest of the page.
pub fn unwrapped_layout(text: &str, header: Option<usize>) -> Result<TableLayout<'_>> {
    let whole = Field::whole(text);
    let mut rows = whole.lines().filter(|line| line.text.contains(CELL_END));
    let Some(first) = rows.next() else {
        return Trial::run(whole, CELL_END).into_layout();
    };
    let body = whole.part(&text[first.start..rows.last().unwrap_or(first).range().end]);

    if let Some(gap) = body.text.find("\n\n") {
        let at = body.range().end - body.text[gap..].trim_start().len();
        bail!(BadText, "this text holds several tables";
            hint: "keep only one"; at(at..at, "the second starts here"));
    }
    let from_row = |row| Numbering { text: body, sheet: None }.text_from(row);
    Trial::run(header.map_or(Ok(body), from_row)?, CELL_END).into_layout()
}

/// The separator that a first line such as `sep=;` states, and the text after that line.
pub fn stated_separator(text: Field) -> Option<(char, Field)> {
    let text = text.part(text.text.trim_start_matches(is_space));
    let line = text.lines().next()?.text;
    let (key, value) = line.trim_start_matches('"').split_once('=')?;
    let separator = value.chars().next()?;

    // A spreadsheet that saves the line again quotes it, or pads it like any other row.
    let is_padding = |c| c == separator || c == '"' || is_space(c);
    let is_stated = key.eq_ignore_ascii_case("sep")
        && separator != '"'
        && !separator.is_alphanumeric()
        && value.chars().all(is_padding);
    is_stated.then(|| (separator, text.part(&text.text[line.len()..])))
}

/// The separators that stand outside quotes in the first row that is not empty.
fn separators_in_header(mut text: &str) -> Vec<char> {
    let mut found = Vec::new();
    let mut has_content = false;
    let mut starts_field = true;

    while let Some(c) = text.chars().next() {
        let mut length = c.len_utf8();
        if c == '\n' || c == '\r' {
            if has_content {
                break;
            }
            found.clear();
            starts_field = true;
        } else if SEPARATORS.contains(&c) {
            if !found.contains(&c) {
                found.push(c);
            }
            starts_field = true;
        } else if c == '"' && starts_field {
            length = quoted_length(text).unwrap_or(text.len());
            has_content |= length > 2;
            starts_field = false;
        } else if !is_space(c) {
            has_content = true;
            starts_field = false;
        }
        text = &text[length..];
    }
    found
}

fn choose<'a>(trials: impl Iterator<Item = Trial<'a>>) -> Result<TableLayout<'a>> {
    let (mut fitting, failed): (Vec<Trial>, Vec<Trial>) =
        trials.partition(|trial| trial.fault.is_none());
    if let [first, second, ..] = &fitting[..] {
        return Err(ambiguous(first, second));
    }

    // A separator that gives more columns, and occurs in the rows too, is the likelier
    // one even if a row does not fit it. Its error is better than a wrong reading.
    let fit = fitting.pop();
    let is_likelier = |trial: &Trial| match &fit {
        Some(fit) => trial.columns > fit.columns && trial.parts_a_row,
        None => true,
    };
    let likeliest = failed
        .into_iter()
        .filter(is_likelier)
        .max_by_key(|trial| (trial.layout.rows, trial.parts_a_row, trial.columns));
    likeliest.or(fit).ok_or_else(no_header)?.into_layout()
}

/// What came of reading a text with one separator, as far as its first mistake.
struct Trial<'a> {
    layout: TableLayout<'a>,
    header: Range<usize>,
    /// The number of fields in the header, empty margins included.
    columns: usize,
    /// Whether the separator stands in any row that was read under the header.
    parts_a_row: bool,
    fault: Option<Fault>,
}

impl<'a> Trial<'a> {
    fn run(body: Field<'a>, separator: char) -> Self {
        let has_row_names = RowReader::new(body, separator).has_row_names();
        let mut trial = Self {
            layout: TableLayout {
                body,
                separator,
                used_columns: 0..0,
                rows: 0,
                has_row_names,
            },
            header: 0..0,
            columns: 0,
            parts_a_row: false,
            fault: None,
        };
        trial.fault = trial.read().err();
        trial
    }

    fn into_layout(self) -> Result<TableLayout<'a>> {
        self.fault.map_or(Ok(self.layout), Err)
    }

    fn read(&mut self) -> Result<()> {
        let mut rows = RowReader::new(self.layout.body, self.layout.separator);
        let header = rows.header(self.layout.has_row_names)?.ok_or_else(no_header)?;
        self.header = extent(header);
        self.columns = header.len();
        self.note_used_columns(header);

        while let Some(row) = rows.next_row(self.columns == 1)? {
            self.parts_a_row |= row.len() > 1;
            if row.len() != self.columns {
                return Err(self.misfit(row));
            }
            self.note_used_columns(row);
            self.layout.rows += 1;
        }
        Ok(())
    }

    fn note_used_columns(&mut self, row: &[Field]) {
        let used = &mut self.layout.used_columns;
        for (column, _) in row.iter().enumerate().filter(|(_, field)| !is_blank(**field))
        {
            if used.start == used.end {
                used.start = column;
            }
            used.start = used.start.min(column);
            used.end = used.end.max(column + 1);
        }
    }

    fn misfit(&self, row: &[Field]) -> Fault {
        let separator = name_of(self.layout.separator);
        let found = counted(row.len(), "field");
        let wanted = counted(self.columns, "field");
        let message =
            format!("this row has {found}, but the header has {}", self.columns);

        let hint = if row.len() < self.columns {
            format!("give every row {wanted}; an empty one still needs its {separator}")
        } else if self.layout.rows == 0 {
            format!(
                "put quotes round a field that holds a {separator}, name every column, \
                 and give `header:` the number of the header's row if a title stands above it"
            )
        } else {
            format!("put quotes round a field that holds a {separator}")
        };
        Fault::text(message, hint)
            .at(extent(row), found)
            .at(self.header.clone(), "the header")
    }
}

/// The bytes from the first field of a row to its last.
fn extent(row: &[Field]) -> Range<usize> {
    row[0].start..row[row.len() - 1].range().end
}

fn name_of(separator: char) -> &'static str {
    match separator {
        ',' => "comma",
        ';' => "semicolon",
        '\t' => "tab",
        '|' => "bar",
        _ => "separator",
    }
}

fn no_header() -> Fault {
    fault!(BadText, "this text is empty, and a table needs a header";
        hint: "start with a line that names the columns")
}

fn ambiguous(first: &Trial, second: &Trial) -> Fault {
    let message = format!(
        "both {}s and {}s could separate the fields of this table",
        name_of(first.layout.separator),
        name_of(second.layout.separator),
    );
    let likelier = if second.columns > first.columns {
        second
    } else {
        first
    };
    let example = match likelier.layout.separator {
        '\t' => "`sep=` and a tab".into(),
        visible => format!("`sep={visible}`"),
    };
    let hint = format!(
        "state the separator in a first line, such as {example}, \
         or put quotes round the fields that hold the other"
    );
    Fault::new(Code::AmbiguousText, message, hint).at(first.header.clone(), "it has both")
}
