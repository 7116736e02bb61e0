//! Draws rectangles of numbers: a sudoku, or one plane of a grid.

use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use kurbo::BezPath;

use super::labels;
use super::lettering::{CELL, Lettering, RULE_TINT, THIN_RULE};
use super::markings::{borders, paint_cage};
use crate::base::colour::{Colour, PALETTE};
use crate::grid::Grid;
use crate::render::Style;
use crate::render::panel::Panel;
use crate::render::paths::{rectangle, rules};
use crate::render::point::{DOWN, Point};
use crate::render::scene::{Pen, TextStyle};
use crate::render::text::{Emphasis, Styled};
use crate::sudoku::Sudoku;

/// The font size of the row and column labels, as a share of that in the cells.
const LABEL_SHARE: f64 = 0.6;
/// The ink of the numbers that a solver has added to the clues.
const SOLVED: Colour = Colour::hex(0x2166ac);
/// The tints behind a solution's clues and behind shaded cells, as shares of the ink.
const CLUE_TINT: f64 = 0.1;
const SHADE_TINT: f64 = 0.16;
/// Among cages a number is scaled by this factor, and moved down by `CAGED_DROP`, to
/// clear the totals.
const CAGED_NUMBER: f64 = 0.9;
const CAGED_DROP: f64 = 1.5;

/// The width of box rules. It grows with the grid, which is seen from further away.
pub fn box_rule(side: usize) -> f64 {
    (1.6 + side as f64 / 9.0).min(7.0)
}

/// The ink that can be read on a cell's fill, if it has one.
pub fn ink_on(fill: Option<Colour>, ink: Colour) -> Colour {
    fill.map_or(ink, |fill| ink.legible_on(fill))
}

pub fn different_values(grid: &Grid) -> BTreeSet<i64> {
    grid.values().flatten().collect()
}

/// The background colour of each value. Values have colours if the user gave a palette,
/// or if there are few values, some of them repeat, and the grid has no markings.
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
            None if style.is_see_through || style.markings.are_given() => Vec::new(),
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

/// Fills cells in reading order. A fill reaches one pixel under its opaque neighbours to
/// the right and below, so that no seam shows.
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

/// Draws a sudoku. If `puzzle` is given, its clues are set apart from the other numbers.
pub fn sudoku(
    grid: &Arc<Sudoku>,
    puzzle: Option<&Arc<Sudoku>>,
    style: &Style,
    lettering: &Lettering,
) -> Panel {
    let side = grid.side();
    let (grid, puzzle) = (grid.clone(), puzzle.cloned());
    let own_style = style.clone();
    let own_lettering = lettering.clone();
    let drawing = Panel::new([side as f64 * CELL; 2], move |pen| {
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
    let content = |cell: usize| {
        let rank = usize::from(grid.cells[cell]).checked_sub(1)?;
        let palette = style.colours.palette.as_ref();
        let fill = palette.map(|palette| palette[rank % palette.len()]);
        Some(CellContent { value: rank as i64 + 1, rank, fill })
    };
    let own_clues = puzzle.map(|puzzle| puzzle.cells.iter().map(|&it| it != 0).collect());
    let board = Board {
        size: [side; 2],
        boxes: [grid.boxes.height, grid.boxes.width],
        clues: style.markings.clues.clone().or(own_clues),
        style,
        lettering,
    };
    board.paint(pen, content)
}

/// What a filled cell shows.
struct CellContent {
    value: i64,
    /// The number of lower values in the diagram.
    rank: usize,
    fill: Option<Colour>,
}

/// A rectangle of cells, with its rules and its markings.
struct Board<'a> {
    /// The rows and columns of the whole board, and those of one box.
    size: [usize; 2],
    boxes: [usize; 2],
    /// For a solution, which of the cells were clues.
    clues: Option<Arc<[bool]>>,
    style: &'a Style,
    lettering: &'a Lettering,
}

impl Board<'_> {
    fn is_clue(&self, cell: usize) -> bool {
        self.clues.as_ref().is_some_and(|clues| clues[cell])
    }

    /// A cell that is blank among the regions is left out.
    fn is_drawn(&self, cell: usize) -> bool {
        self.style
            .markings
            .regions
            .as_ref()
            .is_none_or(|regions| regions[cell].is_some())
    }

    /// The thin lines between cells, and the heavy ones round regions or boxes.
    fn rules(&self) -> (BezPath, BezPath) {
        let size = self.size;
        let Some(regions) = &self.style.markings.regions else {
            let mut heavy = rules(size, self.boxes, CELL);
            heavy.extend(rectangle(
                [0.0; 2],
                [size[1], size[0]].map(|cells| cells as f64 * CELL),
            ));
            return (rules(size, [1, 1], CELL), heavy);
        };
        // A heavy line overshoots by half its width, which fills the corners.
        let overshoot = self.lettering.heavy_rule / 2.0;
        let thin = borders(regions, size, 0.0, |a, b| a.is_some() && a == b);
        (thin, borders(regions, size, overshoot, |a, b| a != b))
    }

    /// A cell's background: its value's colour, or else a tint. The tint marks the shaded
    /// cells if the style has any, and otherwise the clues.
    fn fill(&self, cell: usize, content: Option<&CellContent>) -> Option<Colour> {
        let tint = match &self.style.markings.shaded {
            Some(shaded) => shaded[cell].then_some(SHADE_TINT),
            None => self.is_clue(cell).then_some(CLUE_TINT),
        };
        let own = content.and_then(|content| content.fill);
        own.or(tint.map(|tint| match self.style.is_see_through {
            true => Colour { alpha: (255.0 * tint) as u8, ..self.style.ink() },
            false => self.style.tint(tint),
        }))
    }

    fn paint(
        &self,
        pen: &mut Pen,
        content: impl Fn(usize) -> Option<CellContent>,
    ) -> io::Result<()> {
        let Self { size, style, lettering, .. } = *self;
        let [rows, columns] = size;
        let content = |cell| content(cell).filter(|_| self.is_drawn(cell));
        let fill = |cell| {
            self.fill(cell, content(cell).as_ref())
                .filter(|_| self.is_drawn(cell))
        };
        fill_cells(pen, size, fill)?;

        let (thin, heavy) = self.rules();
        if style.gridlines != Some(false) {
            pen.stroke(thin, THIN_RULE, style.tint(RULE_TINT))?;
        }
        pen.stroke(heavy, lettering.heavy_rule, style.ink())?;

        for cage in style.markings.cages.iter().flat_map(|cages| cages.iter()) {
            paint_cage(pen, cage, columns, style.ink(), lettering)?;
        }
        for cell in 0..rows * columns {
            if let Some(content) = content(cell) {
                self.write(pen, cell, &content)?;
            }
        }
        Ok(())
    }

    fn write(&self, pen: &mut Pen, cell: usize, content: &CellContent) -> io::Result<()> {
        let Self { style, lettering, .. } = *self;
        let mut number = Styled::from(lettering.spelling(content.value, content.rank));
        let mut ink = style.ink();
        if self.is_clue(cell) {
            number = number.emphasised(Emphasis::BOLD);
        } else if self.clues.is_some() {
            ink = style.colours.ink.unwrap_or(SOLVED.legible_on(style.paper()));
        }

        let ink = ink_on(self.fill(cell, Some(content)), ink);
        let mut text_style = TextStyle::centred(lettering.number_size, ink);
        let mut place = middle(cell, self.size[1]);
        if style.markings.cages.is_some() {
            text_style.size *= CAGED_NUMBER;
            place[DOWN] += CAGED_DROP;
        }
        lettering.write(pen, number, place, text_style)
    }
}

/// Draws a grid that has one side or two.
pub fn flat(grid: &Arc<Grid>, style: &Style, lettering: &Lettering) -> Panel {
    let mut lettering = lettering.clone();
    if style.markings.regions.is_some() {
        lettering.heavy_rule = lettering.heavy_rule.max(box_rule(grid.shape.width()));
    }
    let lettering = &lettering;
    let drawing = plane(grid, 0, Rc::new(Fills::of(grid, style)), style, lettering);
    numbered_on_request(
        drawing,
        [grid.shape.height(), grid.shape.width()],
        style,
        lettering,
    )
}

fn numbered_on_request(
    drawing: Panel,
    size: [usize; 2],
    style: &Style,
    lettering: &Lettering,
) -> Panel {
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
) -> Panel {
    let [rows, columns] = [grid.shape.height(), grid.shape.width()];
    let extent = [columns as f64 * CELL, rows as f64 * CELL];
    let border = lettering.heavy_rule;
    let grid = grid.clone();
    let style = style.clone();
    let lettering = lettering.clone();

    let drawing = Panel::new(extent, move |pen| {
        let content = |cell| {
            let value = grid.cell(index * rows * columns + cell)?;
            Some(CellContent {
                value,
                rank: fills.rank(value),
                fill: fills.colour(value),
            })
        };
        let board = Board {
            size: [rows, columns],
            boxes: [rows, columns],
            clues: style.markings.clues.clone(),
            style: &style,
            lettering: &lettering,
        };
        board.paint(pen, content)
    });
    drawing.padded(border / 2.0)
}
