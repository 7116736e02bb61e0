//! A table in aligned columns, as `print` writes it: two or more spaces part its fields.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::numbering::Numbering;
use super::rows::SEPARATORS;
use crate::base::fault::{Result, bail};
use crate::base::limits::{LIST_LENGTH, LIST_SIZE};
use crate::read::fields::Field;

/// The header and the rows, if several columns line up. Fields may then hold commas.
pub fn plainly_aligned<'a>(
    text: Field<'a>,
    numbering: Numbering,
) -> Result<Option<Vec<Vec<Field<'a>>>>> {
    const MOST_TITLES: usize = 3;

    let lines = text.lines().filter(|line| !line.text.trim().is_empty());
    let lines: Vec<Field> = lines.take(MOST_TITLES + 1).collect();
    let has_columns =
        |row: &Vec<Field>| row.iter().filter(|it| !it.text.is_empty()).count() > 1;
    let titles = lines.iter().take_while(|line| !line.text.contains(SEPARATORS));
    for (index, line) in titles.enumerate() {
        match aligned_rows(text.part(&text.text[line.start - text.start..])) {
            Ok(Some(rows)) if rows[1..].iter().any(has_columns) => {
                return match index {
                    0 => Ok(Some(rows)),
                    _ => Err(numbering.unclear_header([lines[0], *line])),
                };
            }
            // A line with several names is no title.
            _ if fields(*line).nth(1).is_some() => break,
            _ => {}
        }
    }
    Ok(None)
}

/// The header and the rows. `None` if the header has one name, or another separator.
pub fn aligned_rows(text: Field<'_>) -> Result<Option<Vec<Vec<Field<'_>>>>> {
    let mut lines = text.lines().filter(|line| !line.text.trim().is_empty());
    let Some(header) = lines.next() else {
        return Ok(None);
    };
    let names: Vec<_> = fields(header).collect();
    if names.len() < 2 || header.text.contains([',', ';', '\t', '|', '"']) {
        return Ok(None);
    }

    let mut rows = vec![names.iter().map(|(name, _)| *name).collect()];
    for line in lines {
        LIST_LENGTH.admit(rows.len())?;
        LIST_SIZE.admit((rows.len() as u64 + 1) * names.len() as u64 * 48)?;
        let mut row = vec![line.part(&line.text[..0]); names.len()];
        for (field, columns) in fields(line) {
            // Text starts where its name does, and a number ends where its name does.
            let is_above = |(_, name): &(Field, Range<usize>)| {
                name.start == columns.start || name.end == columns.end
            };
            let place = names.iter().position(is_above).map(|index| &mut row[index]);
            let Some(place) = place.filter(|place| place.text.is_empty()) else {
                bail!(BadText, "this field does not line up with a name in the header";
                    hint: "line it up, or save the table as CSV";
                    at(field.range(), "here"));
            };
            *place = field;
        }
        rows.push(row);
    }
    Ok(Some(rows))
}

/// Each field of a line, and the columns that it takes on a screen.
fn fields(line: Field<'_>) -> impl Iterator<Item = (Field<'_>, Range<usize>)> {
    const GAP: &str = "  ";
    let mut column = 0;
    line.text.split(GAP).filter_map(move |part| {
        let field = line.part(part).trimmed();
        let start = column + part.width() - part.trim_start().width();
        column += part.width() + GAP.len();
        (!field.text.is_empty()).then(|| (field, start..start + field.text.width()))
    })
}
