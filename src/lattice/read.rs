//! Reads squares and cubes from text or CSV. The length of a row gives the order.

use super::{Grid, Shape};
use crate::fault::{Code, Fault, Result};
use crate::limits::STORED;
use crate::text::{Field, Header, Padding, commonest};
use crate::words::counted;

struct Row<'a> {
    line: Field<'a>,
    length: usize,
}

/// The kind of grid that a text should hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Square,
    Cube,
}

impl Expected {
    fn shape(self, order: usize) -> Shape {
        match self {
            Self::Square => Shape::square(order),
            Self::Cube => Shape::cube(order),
        }
    }
}

/// One grid. A cube may have its planes side by side.
pub fn read_grid(text: &str, wanted: Expected, _blank: Option<&str>) -> Result<Grid> {
    let (shape, cells) = read(text, wanted, true)?;
    Ok(Grid::new(shape, cells))
}

/// The shape, and the cells of all the grids one after another.
pub fn read_grids(text: &str, wanted: Expected) -> Result<(Shape, Vec<i64>)> {
    read(text, wanted, false)
}

fn read(text: &str, wanted: Expected, only_one: bool) -> Result<(Shape, Vec<i64>)> {
    let noun = wanted.shape(1).noun();
    let mut padding = Padding::default();
    let (mut rows, mut cells, mut header) = (Vec::new(), Vec::new(), None);
    for line in Field::whole(text)
        .lines()
        .map(Field::trimmed)
        .filter(|line| !line.is_fence())
    {
        // A spreadsheet's `#N/A` or `#DIV/0!` is a broken cell, and no comment.
        let has_broken_cell = line.words().any(|word| {
            word.text.starts_with('#')
                && (word.text.ends_with(['!', '?']) || word.text == "#N/A")
        }) && !line.text.contains("# ");
        let line = if has_broken_cell {
            line
        } else {
            line.without_comment().trimmed()
        };
        if let Some(found) = Header::read(line)? {
            header = Some((found, line));
            continue;
        }
        let length = read_row(line, header.is_none(), &mut cells)?;
        if length > 0 {
            padding.check(line)?;
        }
        STORED.admit(cells.len())?;
        rows.extend((length > 0).then_some(Row { line, length }));
    }
    let usual = commonest(rows.iter().map(|row| row.length));
    let Some(length) = header.as_ref().map(|(header, _)| header.cells()).or(usual) else {
        return Err(Fault::text(
            format!("this text holds no {noun}"),
            "write a line of numbers for each row",
        ));
    };
    if let Some(row) = rows.iter().find(|row| row.length != length) {
        let message = format!(
            "this row has {}, but the others have {length}",
            counted(row.length, "number")
        );
        return Err(Fault::text(
            message,
            "make every row equally long; start a remark with `#`",
        )
        .at(row.line.range(), "this row"));
    }
    let mut shape = wanted.shape(length);
    if let Some((header, line)) = header {
        shape = wanted.shape(header.size[0]);
        if shape.sides() != header.size {
            let hint = "read a header that starts with r1c1 with `squares`, and p1r1c1 with `cubes`";
            return Err(
                Fault::text(format!("this table does not hold {noun}s"), hint)
                    .at(line.range(), "its header"),
            );
        }
    } else if wanted == Expected::Cube && only_one && rows.len() * rows.len() == length {
        shape = Shape::cube(rows.len());
        let source = |cell| {
            let [plane, row, column] = shape.point(cell);
            cells[shape.index([row, plane, column])]
        };
        cells = (0..cells.len()).map(source).collect();
    }
    let each = shape.cells();
    if !cells.len().is_multiple_of(each) || only_one && cells.len() != each {
        let (found, wanted) = (counted(rows.len(), "row"), each / length);
        let message = format!(
            "a {noun} of order {} has {}, but this text has {found}",
            shape.width(),
            counted(wanted, "row")
        );
        let hint = match cells.len().is_multiple_of(each) {
            true => format!("to read several, use `{noun}s(…)`"),
            false => "look for a missing or a spare row".into(),
        };
        return Err(Fault::text(message, hint).at(
            rows.last().map_or(0..0, |row| row.line.range()),
            "the last row",
        ));
    }
    Ok((shape, cells))
}

/// Appends a row's numbers and says how many there were: none for a label such as "Plane 1".
fn read_row(line: Field, may_be_label: bool, cells: &mut Vec<i64>) -> Result<usize> {
    let words = || {
        line.words()
            .flat_map(|word| {
                word.split(|c| "[]{}()".contains(c) || ('─'..='╿').contains(&c))
            })
            .filter(|word| !word.text.is_empty())
    };
    let letters = |word: Field| word.text.chars().filter(|c| c.is_alphabetic()).count();
    let lettered = words().filter(|&word| letters(word) > 0).count();
    // One word among several numbers is a damaged row, which must not be passed over.
    let is_label = 2 * lettered >= words().count()
        || words().any(|word| letters(word) >= 3)
            && (lettered > 1 || words().filter(|word| word.is_digits()).count() < 2);
    if line.is_rule() || may_be_label && lettered > 0 && is_label {
        return Ok(0);
    }
    let between_digits = |(at, _): (usize, &str)| {
        line.text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    if line.text.contains([';', '\t']) && line.text.match_indices(',').any(between_digits)
    {
        let message = "a comma in this row may be part of a number, or stand between two";
        return Err(Fault::new(
            Code::AmbiguousText,
            message,
            "write whole numbers without commas in them",
        )
        .at(line.range(), "this row"));
    }
    let before = cells.len();
    for word in words().map(Field::without_decimals) {
        let number = word.text.strip_prefix('−').map_or_else(
            || word.text.parse(),
            |size| size.parse().map(i64::wrapping_neg),
        );
        cells.push(number.map_err(|_| {
            let hint =
                "every cell needs a whole number of at most 18 digits; start a remark with `#`";
            Fault::text(format!("{} is not a whole number", word.quoted()), hint)
                .at(word.range(), "here")
        })?);
    }
    Ok(cells.len() - before)
}
