//! Draws rectangles of numbers: a sudoku, or one plane of a grid.

use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;

use crate::colour::PALETTE;
use crate::lattice::Grid;
use crate::render::drawing::Drawing;
use crate::render::scene::{Pen, Point, Type, outline};
use crate::render::{Colour, Style, font};
use crate::sudoku::Sudoku;

/// The side of a cell, in pixels.
pub const CELL: f64 = 44.0;
/// The width of the lines between cells.
pub const THIN_RULE: f64 = 0.9;
/// The width of the line round a plane.
pub const BORDER: f64 = 2.0;
/// The share of a cell's width that a number may take.
const TEXT_SHARE: f64 = 0.76;
/// The ink of the numbers that a solver has added to the clues.
const SOLVED: Colour = Colour::hex(0x2166ac);

/// The size, up to `largest`, at which the wider of two numbers takes `room`.
pub fn number_size(ends: [i64; 2], bold: bool, room: f64, largest: f64) -> f64 {
    let widest = ends
        .iter()
        .map(|end| font::width(&end.to_string(), 1.0, bold))
        .fold(0.0, f64::max);
    (room / widest).min(largest)
}

/// The ink that can be read on a cell's fill, if it has one.
pub fn ink_on(fill: Option<Colour>, ink: Colour) -> Colour {
    fill.map_or(ink, |fill| ink.legible_on(fill))
}

/// A colour for each value, if there are few values or the user gave a palette.
pub struct Fills {
    /// The different numbers in the grid, ascending.
    values: Vec<i64>,
    colours: Vec<Colour>,
}

impl Fills {
    pub fn of(grid: &Grid, style: &Style) -> Self {
        let values: BTreeSet<i64> = grid.values().flatten().collect();
        // Where no value comes twice, colour shows no pattern.
        let has_repeats = values.len() < grid.values().flatten().count();
        let colours = match &style.colours.palette {
            Some(palette) => palette.clone(),
            None if has_repeats && values.len() <= PALETTE.len() => PALETTE.to_vec(),
            None => Vec::new(),
        };
        Self { values: values.into_iter().collect(), colours }
    }

    pub fn colour(&self, value: i64) -> Option<Colour> {
        let rank = self.values.binary_search(&value).ok()?;
        Some(self.colours[rank.checked_rem(self.colours.len())?])
    }

    /// The lowest and the highest number.
    pub fn range(&self) -> [i64; 2] {
        [self.values.first(), self.values.last()].map(|end| end.copied().unwrap_or(0))
    }
}

/// Fills cells in reading order. Each reaches a pixel under the opaque ones after it, so
/// that no seam shows.
fn fill_cells(
    pen: &mut Pen,
    [rows, columns]: [usize; 2],
    colour: impl Fn(usize) -> Option<Colour>,
) -> io::Result<()> {
    let is_opaque = |cell: usize| colour(cell).is_some_and(|fill| fill.alpha == 255);
    for cell in 0..rows * columns {
        let Some(fill) = colour(cell) else {
            continue;
        };
        let (row, column) = (cell / columns, cell % columns);
        let is_covered = [
            column + 1 < columns && is_opaque(cell + 1),
            row + 1 < rows && is_opaque(cell + columns),
        ];
        let size = is_covered.map(|covered| if covered { CELL + 1.0 } else { CELL });
        pen.rectangle([column as f64 * CELL, row as f64 * CELL], size, fill)?;
    }
    Ok(())
}

fn middle(cell: usize, columns: usize) -> Point {
    [cell % columns, cell / columns].map(|index| (index as f64 + 0.5) * CELL)
}

/// With `puzzle`, its clues are set apart from the numbers that solve it.
pub fn sudoku<'a>(
    grid: &'a Sudoku,
    puzzle: Option<&'a Sudoku>,
    style: &Style,
) -> Drawing<'a> {
    let side = grid.side();
    // Box rules grow with the grid, which is seen from further away.
    let heavy = (1.6 + side as f64 / 9.0).min(7.0);

    let own_style = style.clone();
    let drawing = Drawing::new([side as f64 * CELL; 2], move |pen| {
        paint_sudoku(pen, grid, puzzle, heavy, &own_style)
    });
    numbered_on_request(drawing.padded(heavy / 2.0), [side; 2], style)
}

fn paint_sudoku(
    pen: &mut Pen,
    grid: &Sudoku,
    puzzle: Option<&Sudoku>,
    heavy: f64,
    style: &Style,
) -> io::Result<()> {
    let side = grid.side();
    let is_clue = |cell: usize| puzzle.is_some_and(|puzzle| puzzle.cells[cell] != 0);
    let fill = |cell: usize| match (&style.colours.palette, grid.cells[cell]) {
        (_, 0) => None,
        (Some(palette), value) => Some(palette[usize::from(value - 1) % palette.len()]),
        (None, _) => is_clue(cell).then(|| style.tint(0.1)),
    };
    fill_cells(pen, [side; 2], fill)?;

    if style.gridlines != Some(false) {
        pen.rules([side; 2], [1, 1], CELL, THIN_RULE, style.tint(0.5))?;
    }
    let boxes = [grid.boxes.height, grid.boxes.width];
    pen.rules([side; 2], boxes, CELL, heavy, style.ink())?;
    let border = outline([0.0; 2], [side as f64 * CELL; 2]);
    pen.lines([border], heavy, style.ink())?;

    let room = (CELL - heavy) * TEXT_SHARE;
    let size = number_size([side as i64; 2], puzzle.is_some(), room, CELL * 0.58);
    let solved = style.colours.ink.unwrap_or(SOLVED.legible_on(style.paper()));
    for (cell, &value) in grid.cells.iter().enumerate() {
        if value == 0 {
            continue;
        }
        let is_solved = puzzle.is_some() && !is_clue(cell);
        let ink = if is_solved { solved } else { style.ink() };
        let face = Type {
            bold: is_clue(cell),
            ..Type::centred(size, ink_on(fill(cell), ink))
        };
        pen.text(middle(cell, side), &value.to_string(), face)?;
    }
    Ok(())
}

/// A grid with one side or two.
pub fn flat<'a>(grid: &'a Grid, style: &Style) -> Drawing<'a> {
    let drawing = plane(grid, 0, Rc::new(Fills::of(grid, style)), style);
    numbered_on_request(drawing, [grid.shape.height(), grid.shape.width()], style)
}

fn numbered_on_request<'a>(
    drawing: Drawing<'a>,
    size: [usize; 2],
    style: &Style,
) -> Drawing<'a> {
    if style.labels == Some(true) {
        drawing.numbered(size, CELL, style.tint(0.7))
    } else {
        drawing
    }
}

/// One plane of a grid, counted from 0 in reading order. A blank cell is left empty.
pub fn plane<'a>(
    grid: &'a Grid,
    index: usize,
    fills: Rc<Fills>,
    style: &Style,
) -> Drawing<'a> {
    let [rows, columns] = [grid.shape.height(), grid.shape.width()];
    let extent = [columns as f64 * CELL, rows as f64 * CELL];
    let size = number_size(fills.range(), false, CELL * TEXT_SHARE, CELL * 0.5);
    let style = style.clone();

    let drawing = Drawing::new(extent, move |pen| {
        let value = |cell| grid.cell(index * rows * columns + cell);
        fill_cells(pen, [rows, columns], |cell| fills.colour(value(cell)?))?;

        if style.gridlines != Some(false) {
            pen.rules([rows, columns], [1, 1], CELL, THIN_RULE, style.tint(0.65))?;
        }
        pen.lines([outline([0.0; 2], extent)], BORDER, style.ink())?;

        for cell in 0..rows * columns {
            if let Some(value) = value(cell) {
                let face = Type::centred(size, ink_on(fills.colour(value), style.ink()));
                pen.text(middle(cell, columns), &value.to_string(), face)?;
            }
        }
        Ok(())
    });
    drawing.padded(BORDER / 2.0)
}
