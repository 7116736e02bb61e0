//! Draws tables of numbers: sudokus, squares, and the planes of a cube.

use std::collections::BTreeSet;
use std::io;

use super::colour::PALETTE;
use super::scene::{Drawing, Pen, Type, outline};
use super::{Colour, Style, font};
use crate::lattice::Grid;
use crate::sudoku::Sudoku;

pub const CELL: f64 = 44.0;
const SOLVED: Colour = Colour::hex(0x2166ac);

/// The size at which the widest of these numbers fits a cell.
pub fn number_size(ends: [i64; 2], bold: bool, room: f64, largest: f64) -> f64 {
    let widest = ends
        .iter()
        .map(|end| font::width(&end.to_string(), 1.0, bold))
        .fold(0.0, f64::max);
    (room / widest).min(largest)
}

/// A colour for each value, if there are few values or the user gave a palette.
pub struct Fills {
    values: Vec<i64>,
    colours: Vec<Colour>,
}

impl Fills {
    pub fn of(grid: &Grid, style: &Style) -> Self {
        let values: BTreeSet<i64> = grid.values().flatten().collect();
        // Where no value comes twice, colour shows no pattern.
        let is_useful =
            values.len() <= PALETTE.len() && values.len() < grid.shape.cells();
        let colours = style.colours.palette.clone().unwrap_or_else(|| {
            if is_useful {
                PALETTE.to_vec()
            } else {
                Vec::new()
            }
        });
        Self { values: values.into_iter().collect(), colours }
    }

    pub fn colour(&self, value: i64) -> Option<Colour> {
        Some(
            self.colours[self
                .values
                .binary_search(&value)
                .ok()?
                .checked_rem(self.colours.len())?],
        )
    }
}

/// Fills cells in reading order. Each reaches a little under those after it, so no seam shows.
fn fill_cells(
    pen: &mut Pen,
    side: usize,
    colour: impl Fn(usize) -> Option<Colour>,
) -> io::Result<()> {
    for (cell, fill) in (0..side * side).filter_map(|cell| Some((cell, colour(cell)?))) {
        let (row, column) = (cell / side, cell % side);
        let covered = |is_inside: bool, next: usize| {
            is_inside && colour(next).is_some_and(|next| next.alpha == 255)
        };
        let size = [
            covered(column + 1 < side, cell + 1),
            covered(row + 1 < side, cell + side),
        ]
        .map(|under| CELL + f64::from(u8::from(under)));
        pen.rectangle([column as f64 * CELL, row as f64 * CELL], size, fill)?;
    }
    Ok(())
}

fn middle(cell: usize, side: usize) -> [f64; 2] {
    [cell % side, cell / side].map(|index| (index as f64 + 0.5) * CELL)
}

pub fn sudoku<'a>(
    grid: &'a Sudoku,
    puzzle: Option<&'a Sudoku>,
    style: &Style,
) -> Drawing<'a> {
    let (side, own) = (grid.side(), style.clone());
    // Box rules grow with the grid, which is seen from further away.
    let heavy = (1.6 + side as f64 / 9.0).min(7.0);
    let table = Drawing::new([side as f64 * CELL; 2], move |pen| {
        let is_clue = |cell: usize| puzzle.is_some_and(|puzzle| puzzle.cells[cell] != 0);
        let fill = |cell: usize| match (&own.colours.palette, grid.cells[cell]) {
            (_, 0) => None,
            (Some(palette), value) => {
                Some(palette[usize::from(value - 1) % palette.len()])
            }
            (None, _) => is_clue(cell).then(|| own.tint(0.1)),
        };
        fill_cells(pen, side, fill)?;
        if own.gridlines != Some(false) {
            pen.rules([side; 2], [1, 1], CELL, 0.9, own.tint(0.5))?;
        }
        pen.rules(
            [side; 2],
            [grid.boxes.height, grid.boxes.width],
            CELL,
            heavy,
            own.ink(),
        )?;
        pen.lines(
            [outline([0.0; 2], [side as f64 * CELL; 2])],
            heavy,
            own.ink(),
        )?;
        let size = number_size(
            [side as i64; 2],
            puzzle.is_some(),
            (CELL - heavy) * 0.76,
            CELL * 0.58,
        );
        let solved = own.colours.ink.unwrap_or(SOLVED.legible_on(own.paper()));
        for (cell, value) in
            grid.cells.iter().enumerate().filter(|&(_, &value)| value != 0)
        {
            let ink = if puzzle.is_some() && !is_clue(cell) {
                solved
            } else {
                own.ink()
            };
            let face =
                Type::centred(size, fill(cell).map_or(ink, |fill| ink.legible_on(fill)));
            pen.text(
                middle(cell, side),
                &value.to_string(),
                Type { bold: is_clue(cell), ..face },
            )?;
        }
        Ok(())
    });
    with_numbers(table.padded(heavy / 2.0), side, style)
}

pub fn square<'a>(grid: &'a Grid, style: &Style) -> Drawing<'a> {
    let plane = plane(grid, 0, grid.range(), Fills::of(grid, style).into(), style);
    with_numbers(plane, grid.shape.width(), style)
}

fn with_numbers<'a>(table: Drawing<'a>, side: usize, style: &Style) -> Drawing<'a> {
    if style.labels == Some(true) {
        table.numbered([side; 2], CELL, style.tint(0.7))
    } else {
        table
    }
}

pub fn plane<'a>(
    grid: &'a Grid,
    index: usize,
    range: [i64; 2],
    fills: std::rc::Rc<Fills>,
    style: &Style,
) -> Drawing<'a> {
    let (side, style) = (grid.shape.width(), style.clone());
    let size = number_size(range, false, CELL * 0.76, CELL * 0.5);
    let table = Drawing::new([side as f64 * CELL; 2], move |pen| {
        let value = |cell| grid.cell(index * side * side + cell);
        fill_cells(pen, side, |cell| fills.colour(value(cell)?))?;
        if style.gridlines != Some(false) {
            pen.rules([side; 2], [1, 1], CELL, 0.9, style.tint(0.65))?;
        }
        pen.lines(
            [outline([0.0; 2], [side as f64 * CELL; 2])],
            2.0,
            style.ink(),
        )?;
        (0..side * side).try_for_each(|cell| {
            let Some(value) = value(cell) else {
                return Ok(());
            };
            let ink = fills
                .colour(value)
                .map_or(style.ink(), |fill| style.ink().legible_on(fill));
            pen.text(
                middle(cell, side),
                &value.to_string(),
                Type::centred(size, ink),
            )
        })
    });
    table.padded(1.0)
}
