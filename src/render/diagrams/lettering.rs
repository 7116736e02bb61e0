//! The numbers, labels and rules of sudokus and grids. All those on a sheet share them.

use std::io;
use std::rc::Rc;

use super::{Diagram, cube, numbers};
use crate::render::scene::{Pen, Point, TextStyle};
use crate::render::text::{Emphasis, Styled, Typesetter};

/// The side of a cell, in pixels. All the sizes here are measured against it.
pub const CELL: f64 = 44.0;
/// The width of the lines between cells.
pub const THIN_RULE: f64 = 0.9;
/// Their share of the ink.
pub const RULE_TINT: f64 = 0.6;
/// The least width of the lines round boxes and planes.
const LEAST_HEAVY_RULE: f64 = 2.0;
/// The share of a cell's width that a number may take.
const NUMBER_WIDTH: f64 = 0.76;
/// The share of a cell's height that a digit may take.
const DIGIT_HEIGHT: f64 = 0.41;

#[derive(Clone)]
pub struct Lettering {
    typesetter: Rc<Typesetter>,
    /// The font size of the numbers in cells.
    pub number_size: f64,
    /// The font size of the names of planes.
    pub label_size: f64,
    pub heavy_rule: f64,
}

impl Lettering {
    /// The largest lettering that suits every one of the diagrams.
    pub fn shared_by<'a>(
        diagrams: impl IntoIterator<Item = &'a Diagram>,
        typesetter: &Rc<Typesetter>,
    ) -> Self {
        let number_size = CELL * DIGIT_HEIGHT / typesetter.digit_height;
        let mut shared = Self {
            typesetter: typesetter.clone(),
            number_size,
            label_size: f64::MAX,
            heavy_rule: LEAST_HEAVY_RULE,
        };
        for diagram in diagrams {
            match diagram {
                Diagram::Sudoku { grid, puzzle } => {
                    shared.heavy_rule = shared.heavy_rule.max(numbers::box_rule(grid));
                    let weight =
                        puzzle.as_ref().map_or(Emphasis::PLAIN, |_| Emphasis::BOLD);
                    shared.fit_numbers([1, grid.side() as i64], weight);
                }
                Diagram::Grid(grid) => {
                    let values = || grid.values().flatten();
                    let ends =
                        [values().min(), values().max()].map(|end| end.unwrap_or(0));
                    shared.fit_numbers(ends, Emphasis::PLAIN);
                    if grid.shape.dimensions() > 2 {
                        let size = cube::label_size(grid.shape, &shared);
                        shared.label_size = shared.label_size.min(size);
                    }
                }
                _ => {}
            }
        }
        shared
    }

    /// Makes the numbers small enough for the lowest and the highest to fit a cell.
    fn fit_numbers(&mut self, ends: [i64; 2], emphasis: Emphasis) {
        let room = (CELL - self.heavy_rule) * NUMBER_WIDTH;
        for end in ends {
            let width = self.width(Styled::from(end.to_string()).emphasised(emphasis));
            self.number_size = self.number_size.min(room / width);
        }
    }

    /// In ems.
    pub fn width(&self, text: impl Into<Styled>) -> f64 {
        self.typesetter.label(&text.into()).map_or(0.0, |line| line.width())
    }

    /// `middle` is halfway up a digit.
    pub fn write(
        &self,
        pen: &mut Pen,
        text: impl Into<Styled>,
        middle: Point,
        style: TextStyle,
    ) -> io::Result<()> {
        let Some(line) = self.typesetter.label(&text.into()) else {
            return Ok(());
        };
        let [x, y] = middle;
        let baseline = y + style.size * self.typesetter.digit_height / 2.0;
        pen.text(&line, [x, baseline], style)
    }
}
