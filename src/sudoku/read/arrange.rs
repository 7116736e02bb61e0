//! Finds the square of cells in some rows, which may have labels, margins, or only spaces
//! for their blanks.

use std::collections::HashSet;
use std::ops::Range;

use super::cells::{
    Cell, SMALLEST_SIDE, SudokuAlphabet, Symbol, cell, cells, is_written_blank,
    usual_value,
};
use super::margins;
use crate::base::fault::{Fault, Result, fault};
use crate::base::words::counted;
use crate::read::layout::{Alphabet, Context, Row, drop_labels, drop_size_line};
use crate::read::{Field, commonest, is_bar, is_space};
use crate::sudoku::Boxes;

/// The cells of each grid that the rows make.
pub fn grids(
    mut rows: Vec<Row>,
    boxes: Option<Boxes>,
    context: Context,
) -> Result<Vec<Vec<Cell>>> {
    if is_plain_nine(&rows) {
        return Ok(vec![cells(rows.iter().flat_map(Row::cells), 81)?]);
    }
    let alphabet = SudokuAlphabet { has_letters: has_letters(&rows) };
    drop_size_line(&mut rows, &alphabet, context);
    if rows.len() > SMALLEST_SIDE {
        drop_labels(&mut rows, &alphabet, context);
    }
    if are_whole_puzzles(&rows, boxes) {
        return rows
            .iter()
            .filter(|row| !row.is_empty())
            .map(|row| row.cells().map(cell).collect())
            .collect();
    }

    // Where blanks are written out, empty fields only pad.
    let written: Vec<&Row> = rows.iter().filter(|row| !row.is_empty()).collect();
    let side = written.len();
    let is_square = side > 0 && written.iter().all(|row| row.words().count() == side);
    let as_written = || -> Result<Vec<Cell>> {
        written.iter().flat_map(|row| row.words()).map(cell).collect()
    };
    let has_blanks = written.iter().any(|row| row.words().any(is_written_blank));
    if is_square && has_blanks {
        return Ok(vec![as_written()?]);
    }

    let is_square_sheet = rows.iter().all(|row| row.len() == rows.len());
    if has_blanks && !is_square_sheet {
        return Err(misshapen(&rows));
    }

    let found = match margins::grid(&rows, boxes) {
        Some(cells) => cells?,
        None if is_square => as_written()?,
        None => spaced(&rows).ok_or_else(|| misshapen(&rows))??,
    };
    Ok(vec![without_candidates(found, &rows)])
}

/// The boxes that bars mark out in a square of rows, if they are higher than wide. Such
/// boxes are not the default for the side.
pub fn ruled_boxes(rows: &[Row]) -> Option<Boxes> {
    let side = rows.len();
    let bars_within = |row: &Row| -> Vec<usize> {
        let line = row.line();
        let follows_a_bar = |&column: &usize| {
            let gap = row.cell(column - 1).range().end..row.cell(column).start;
            line.text[gap.start - line.start..gap.end - line.start].contains(is_bar)
        };
        (1..row.len()).filter(follows_a_bar).collect()
    };
    let bars = bars_within(rows.first().filter(|row| row.len() == side)?);
    let width = *bars
        .first()
        .filter(|&&width| width > 1 && side.is_multiple_of(width))?;
    let is_regular = bars.iter().copied().eq((width..side).step_by(width));
    let is_high = width * width < side;
    let are_alike =
        || rows.iter().all(|row| row.len() == side && bars_within(row) == bars);
    (is_regular && is_high && are_alike()).then(|| Boxes { height: side / width, width })
}

/// Whether there are letters beyond the first row and column, where labels stand.
fn has_letters(rows: &[Row]) -> bool {
    let written = rows.iter().filter(|row| !row.is_empty());
    let mut inner = written.skip(1).flat_map(|row| row.words().skip(1));
    inner.any(|word| !SudokuAlphabet::default().is_cell(word.text))
}

/// Whether the rows are nine by nine short cells, with no room for a label or a margin.
fn is_plain_nine(rows: &[Row]) -> bool {
    let is_plain =
        |row: &Row| row.len() == 9 && row.cells().all(|cell| cell.text.len() < 2);
    let has_nine = |row: &Row| row.cells().any(|cell| cell.text == "9");
    rows.len() == 9 && rows.iter().all(is_plain) && rows.iter().any(has_nine)
}

fn values(row: &Row) -> impl Iterator<Item = usize> {
    let clues = row.words().filter(|&word| !is_written_blank(word));
    clues.map(|word| usual_value(word).unwrap_or(usize::MAX))
}

/// Whether each row is a small puzzle by itself, and not a row of one large grid.
fn are_whole_puzzles(rows: &[Row], boxes: Option<Boxes>) -> bool {
    let could_be_whole = |row: &Row| {
        let side = row.len().isqrt();
        side >= 4 && side * side == row.len() && values(row).all(|value| value <= side)
    };
    let repeats = |row: &Row| {
        let mut seen = HashSet::new();
        !values(row).all(|value| seen.insert(value))
    };

    let written = || rows.iter().filter(|row| !row.is_empty());
    if written().count() == 0 || !written().all(could_be_whole) {
        return false;
    }
    let is_square = rows.iter().all(|row| row.len() == rows.len());
    match boxes {
        Some(boxes) => written().all(|row| row.len() != boxes.side()),
        None => !is_square || rows.iter().any(repeats),
    }
}

/// Whether a row could have bars between its boxes, and only spaces for its blanks.
pub fn could_be_spaced(row: &Row) -> bool {
    let line = row.line().text;
    line.contains(is_bar) && line.contains("  ") && !row.words().any(is_written_blank)
}

/// A grid whose blanks are spaces, so that each cell is known only by where it stands.
fn spaced(rows: &[Row]) -> Option<Result<Vec<Cell>>> {
    let side = rows.len();
    let lines: Vec<Vec<Field>> = rows.iter().map(boxes_of).collect();
    let stacks = lines.first()?.len();
    if stacks < 2
        || !side.is_multiple_of(stacks)
        || lines.iter().any(|line| line.len() != stacks)
    {
        return None;
    }

    let each = side / stacks;
    let widest = lines.iter().flatten().map(|part| part.text.chars().count()).max()?;
    let pitch = Some(widest / each).filter(|&pitch| pitch > 0)?;
    let mut words = Vec::with_capacity(side * side);
    for part in lines.iter().flatten() {
        words.extend(by_position(*part, each, pitch)?);
    }
    Some(words.into_iter().map(cell).collect())
}

/// The parts of a line between its bars.
fn boxes_of(row: &Row) -> Vec<Field<'_>> {
    let line = row.line();
    let mut parts: Vec<Field> = line.split(is_bar).collect();
    let indent = line.text.chars().take_while(|&c| is_space(c)).count();
    let is_framed = line.trimmed().text.starts_with(is_bar) && indent < 3;
    if is_framed && parts.len() > 2 {
        parts.remove(0);
        parts.pop_if(|last| last.trimmed().text.is_empty());
    }
    parts
}

/// Cuts a box's row into cells of `pitch` characters. `None` unless each word gets one.
fn by_position(part: Field<'_>, cells: usize, pitch: usize) -> Option<Vec<Field<'_>>> {
    let mut found = vec![part.part(&part.text[..0]); cells];
    let words: Vec<Field> = match pitch {
        1 => part.characters().filter(|c| !c.trimmed().text.is_empty()).collect(),
        _ => part.words().collect(),
    };
    for word in words {
        let last_column = part.text[..word.range().end - part.start].chars().count() - 1;
        let place = found
            .get_mut(last_column / pitch)
            .filter(|place| place.text.is_empty())?;
        *place = word;
    }
    Some(found)
}

/// In a grid of pencil marks, a cell with several digits lists the candidates for a
/// blank.
fn without_candidates(mut cells: Vec<Cell>, rows: &[Row]) -> Vec<Cell> {
    let side = cells.len().isqrt();
    let is_list = |word: &Field| {
        let digits = word.text.as_bytes();
        digits.len() > 1
            && digits.is_sorted_by(|a, b| a < b)
            && digits.iter().all(|digit| {
                (b'1'..=b'9').contains(digit) && usize::from(digit - b'0') <= side
            })
    };
    let is_full = cells.iter().all(|(symbol, _)| matches!(symbol, Symbol::Number(1..)));
    if side > 9 || !is_full {
        return cells;
    }

    // Up to three such cells are more likely typing mistakes than pencil marks.
    let lists: Vec<Range<usize>> = rows
        .iter()
        .flat_map(Row::words)
        .filter(is_list)
        .map(Field::range)
        .collect();
    if lists.len() > 3 {
        for (symbol, _) in cells.iter_mut().filter(|(_, place)| lists.contains(place)) {
            *symbol = Symbol::Blank;
        }
    }
    cells
}

/// The fault that says why the rows make no grid. There must be at least one row.
pub fn misshapen(rows: &[Row]) -> Fault {
    if let Some(fault) =
        rows.iter().flat_map(Row::words).find_map(|word| cell(word).err())
    {
        return fault;
    }

    let written: Vec<&Row> = rows.iter().filter(|row| !row.is_empty()).collect();
    let width = commonest(written.iter().map(|row| row.len())).unwrap_or(0);
    let hint = "give every row as many cells as there are rows, with `.` for a blank";
    if let Some(row) = written.iter().find(|row| row.len() != width) {
        let cells = counted(row.len(), "cell");
        let message = format!("this row has {cells}, but the others have {width}");
        return Fault::text(message, hint).at(row.place(), "here");
    }

    let place = written.last().map_or(0..0, |row| row.place());
    let cells = counted(width, "cell");
    if written.len() == 1 {
        let message = format!("this line has {cells}, which is no whole puzzle");
        let hint = "write a line for each row, or all 81 cells of a 9 × 9 on one line";
        return Fault::text(message, hint).at(place, "here");
    }
    fault!(BadText, "this grid has {} of {cells}", counted(written.len(), "row");
        hint: "{hint}"; at(place, "here"))
}
