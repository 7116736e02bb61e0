//! The sizes of numbers, labels and rules, which all sudokus and grids on a sheet share.

use std::io;
use std::rc::Rc;
use std::sync::Arc;

use crate::base::fault::{Fault, Result, fault};
use crate::base::words::counted;
use crate::render::Style;
use crate::render::point::Point;
use crate::render::scene::{Pen, TextStyle};
use crate::render::text::{Emphasis, Line, Styled, Typesetter};

/// The side of a cell, in pixels. All the sizes here are measured against it.
pub const CELL: f64 = 44.0;
/// The width of the lines between cells.
pub const THIN_RULE: f64 = 0.9;
/// The tint of the lines between cells, as a share of the ink.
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
    symbols: Option<Arc<[String]>>,
    /// The font size of the numbers in cells.
    pub number_size: f64,
    /// The font size of the names of planes.
    pub label_size: f64,
    pub heavy_rule: f64,
}

impl Lettering {
    /// The largest lettering, not yet fitted to any diagram.
    pub(super) fn new(typesetter: &Rc<Typesetter>, style: &Style) -> Self {
        let number_size = CELL * DIGIT_HEIGHT / typesetter.digit_height;
        Self {
            typesetter: typesetter.clone(),
            symbols: style.symbols.clone(),
            number_size,
            label_size: f64::MAX,
            heavy_rule: LEAST_HEAVY_RULE,
        }
    }

    /// Makes the numbers small enough for a diagram's cells. `ends` are the diagram's
    /// lowest and highest value, and `count` gives the number of its different values.
    pub(super) fn fit_values(
        &mut self,
        ends: [i64; 2],
        count: impl Fn() -> usize,
        emphasis: Emphasis,
    ) -> Result<()> {
        let texts = match &self.symbols {
            Some(symbols) => {
                let count = count();
                symbols
                    .get(..count)
                    .ok_or_else(|| too_few_symbols(symbols.len(), count))?
                    .to_vec()
            }
            None => ends.iter().map(i64::to_string).collect(),
        };

        let room = (CELL - self.heavy_rule) * NUMBER_WIDTH;
        for text in texts {
            let width = self.width(Styled::from(text).emphasised(emphasis));
            self.number_size = self.number_size.min(room / width);
        }
        Ok(())
    }

    /// The text of a cell. `rank` is the number of lower values in the diagram.
    pub fn spelling(&self, value: i64, rank: usize) -> String {
        match &self.symbols {
            Some(symbols) => symbols[rank].clone(),
            None => value.to_string(),
        }
    }

    pub fn line(&self, text: &Styled) -> Option<Line> {
        self.typesetter.label(text)
    }

    /// The width of a text, in ems.
    pub fn width(&self, text: impl Into<Styled>) -> f64 {
        self.typesetter.label(&text.into()).map_or(0.0, |line| line.width())
    }

    /// Writes a text on one line. `middle` is its anchor, at half the height of a digit.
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

fn too_few_symbols(given: usize, values: usize) -> Fault {
    fault!(BadValue,
        "this gives {} for {values} different values", counted(given, "symbol");
        hint: "give a character for each value, from the lowest up"; in_field("symbols"))
}
