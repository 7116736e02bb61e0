//! Draws rectangles of numbers: a sudoku, or one plane of a grid.

use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use super::labels;
use super::lettering::{CELL, Lettering, RULE_TINT, THIN_RULE};
use crate::colour::{Colour, PALETTE};
use crate::lattice::Grid;
use crate::render::Style;
use crate::render::drawing::Drawing;
use crate::render::paths::{rectangle, rules};
use crate::render::scene::{Pen, Point, TextStyle};
use crate::render::text::{Emphasis, Styled};
use crate::sudoku::Sudoku;

/// The font size of the numbers along rows and columns, over that of those in the cells.
const LABEL_SHARE: f64 = 0.6;
/// The ink of the numbers that a solver has added to the clues.
const SOLVED: Colour = Colour::hex(0x2166ac);

/// Box rules grow with the grid, which is seen from further away.
pub fn box_rule(grid: &Sudoku) -> f64 {
    (1.6 + grid.side() as f64 / 9.0).min(7.0)
}

/// The ink that can be read on a cell's fill, if it has one.
pub fn ink_on(fill: Option<Colour>, ink: Colour) -> Colour {
    fill.map_or(ink, |fill| ink.legible_on(fill))
}

pub fn different_values(grid: &Grid) -> BTreeSet<i64> {
    grid.values().flatten().collect()
}

/// A colour for each value, if there are few values or the user gave a palette.
pub struct Fills {
    /// The different numbers in the grid, ascending.
    values: Vec<i64>,
    colours: Vec<Colour>,
}

impl Fills {
    pub fn of(grid: &Grid, style: &Style) -> Self {
        let values = different_values(grid);
        // Where no value comes twice, colour shows no pattern.
        let has_repeats = values.len() < grid.values().flatten().count();
        let colours = match &style.colours.palette {
            Some(palette) => palette.clone(),
            None if has_repeats && values.len() <= PALETTE.len() => PALETTE.to_vec(),
            None => Vec::new(),
        };
        Self { values: values.into_iter().collect(), colours }
    }

    /// The number of lower values in the grid.
    pub fn rank(&self, value: i64) -> usize {
        self.values.partition_point(|&other| other < value)
    }

    pub fn colour(&self, value: i64) -> Option<Colour> {
        Some(self.colours[self.rank(value).checked_rem(self.colours.len())?])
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
        pen.fill(
            rectangle([column as f64 * CELL, row as f64 * CELL], size),
            fill,
        )?;
    }
    Ok(())
}

fn middle(cell: usize, columns: usize) -> Point {
    [cell % columns, cell / columns].map(|index| (index as f64 + 0.5) * CELL)
}

/// With `puzzle`, its clues are set apart from the numbers that solve it.
pub fn sudoku(
    grid: &Arc<Sudoku>,
    puzzle: Option<&Arc<Sudoku>>,
    style: &Style,
    lettering: &Lettering,
) -> Drawing {
    let side = grid.side();
    let (grid, puzzle) = (grid.clone(), puzzle.cloned());
    let own_style = style.clone();
    let own_lettering = lettering.clone();
    let drawing = Drawing::new([side as f64 * CELL; 2], move |pen| {
        paint_sudoku(pen, &grid, puzzle.as_deref(), &own_style, &own_lettering)
    });
    numbered_on_request(
        drawing.padded(lettering.heavy_rule / 2.0),
        [side; 2],
        style,
        lettering,
    )
}

fn paint_sudoku(
    pen: &mut Pen,
    grid: &Sudoku,
    puzzle: Option<&Sudoku>,
    style: &Style,
    lettering: &Lettering,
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
        pen.stroke(
            rules([side; 2], [1, 1], CELL),
            THIN_RULE,
            style.tint(RULE_TINT),
        )?;
    }
    let mut boxes = rules([side; 2], [grid.boxes.height, grid.boxes.width], CELL);
    boxes.extend(rectangle([0.0; 2], [side as f64 * CELL; 2]));
    pen.stroke(boxes, lettering.heavy_rule, style.ink())?;

    let solved = style.colours.ink.unwrap_or(SOLVED.legible_on(style.paper()));
    for (cell, &value) in grid.cells.iter().enumerate() {
        if value == 0 {
            continue;
        }
        let is_solved = puzzle.is_some() && !is_clue(cell);
        let ink = if is_solved { solved } else { style.ink() };
        let text_style =
            TextStyle::centred(lettering.number_size, ink_on(fill(cell), ink));
        let mut number =
            Styled::from(lettering.spelling(value.into(), usize::from(value - 1)));
        if is_clue(cell) {
            number = number.emphasised(Emphasis::BOLD);
        }
        lettering.write(pen, number, middle(cell, side), text_style)?;
    }
    Ok(())
}

/// A grid with one side or two.
pub fn flat(grid: &Arc<Grid>, style: &Style, lettering: &Lettering) -> Drawing {
    let drawing = plane(grid, 0, Rc::new(Fills::of(grid, style)), style, lettering);
    numbered_on_request(
        drawing,
        [grid.shape.height(), grid.shape.width()],
        style,
        lettering,
    )
}

fn numbered_on_request(
    drawing: Drawing,
    size: [usize; 2],
    style: &Style,
    lettering: &Lettering,
) -> Drawing {
    let font_size = (LABEL_SHARE * lettering.number_size).max(CELL / 4.0);
    labels::on_request(drawing, size, CELL, font_size, style, lettering)
}

/// One plane of a grid, counted from 0 in reading order. A blank cell is left empty.
pub fn plane(
    grid: &Arc<Grid>,
    index: usize,
    fills: Rc<Fills>,
    style: &Style,
    lettering: &Lettering,
) -> Drawing {
    let [rows, columns] = [grid.shape.height(), grid.shape.width()];
    let extent = [columns as f64 * CELL, rows as f64 * CELL];
    let border = lettering.heavy_rule;
    let grid = grid.clone();
    let style = style.clone();
    let lettering = lettering.clone();

    let drawing = Drawing::new(extent, move |pen| {
        let value = |cell| grid.cell(index * rows * columns + cell);
        fill_cells(pen, [rows, columns], |cell| fills.colour(value(cell)?))?;

        if style.gridlines != Some(false) {
            pen.stroke(
                rules([rows, columns], [1, 1], CELL),
                THIN_RULE,
                style.tint(RULE_TINT),
            )?;
        }
        pen.stroke(rectangle([0.0; 2], extent), border, style.ink())?;

        for cell in 0..rows * columns {
            if let Some(value) = value(cell) {
                let ink = ink_on(fills.colour(value), style.ink());
                let text_style = TextStyle::centred(lettering.number_size, ink);
                let number = lettering.spelling(value, fills.rank(value));
                lettering.write(pen, number, middle(cell, columns), text_style)?;
            }
        }
        Ok(())
    });
    drawing.padded(border / 2.0)
}
