//! A table in aligned columns, as `print` writes it: two or more spaces part its fields.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::fault::{Fault, Result};
use crate::limits::{LIST_LENGTH, LIST_SIZE};
use crate::text::fields::Field;

/// The header and the rows. `None` if the header has one name, or another separator.
pub fn aligned_rows(text: &str) -> Result<Option<Vec<Vec<Field<'_>>>>> {
    let mut lines =
        Field::whole(text).lines().filter(|line| !line.text.trim().is_empty());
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
                let message = "this field does not line up with a name in the header";
                let hint = "line it up, or save the table as CSV";
                return Err(Fault::text(message, hint).at(field.range(), "here"));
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
