//! Makes a grid from what a script gives: text, nested lists, or another grid.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{FromValue, from_value};
use super::from_cells::require_shape;
use super::nested::{grid_of, unknown_grid_of};
use super::reading::read_with;
use crate::base::fault::{Result, bail};
use crate::eval::number::Number;
use crate::eval::value::{Text, Value};
use crate::grid::{Expected, Grid, read_grid};

/// The name of the first parameter of `grid`, `square`, `cube`, `picture` and `sudoku`.
pub const SOURCE: &str = "cells";

pub enum GridSource {
    Text(Arc<Text>),
    /// Nested lists, or anything that has cells.
    Data(Value),
}

impl FromValue for GridSource {
    const IS_PARSED_LATER: bool = true;

    fn wanted() -> String {
        "text, nested lists or a grid".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value.content() {
            Value::Text(text) => Some(Self::Text(text.clone())),
            other
                if other.as_list().is_some()
                    || other.cells().is_some()
                    || other.as_unknown_grid().is_some() =>
            {
                Some(Self::Data(other.clone()))
            }
            _ => None,
        }
    }
}

/// What stands for an empty cell, beside the usual marks.
pub struct BlankMark(String);

from_value!(BlankMark, "a whole number, or text", |value| {
    let number = i128::from_value(value).map(|number| number.to_string());
    number.or_else(|| String::from_value(value)).map(Self)
});

impl GridSource {
    /// Makes the grid, which may have unknown cells.
    pub fn into_value(
        self,
        call: &Call,
        expected: Expected,
        blank: Option<BlankMark>,
    ) -> Outcome {
        match self {
            Self::Data(data) if data.has_unknown() && blank.is_none() => {
                let grid =
                    unknown_grid_of(&data).map_err(|fault| fault.in_field(SOURCE))?;
                require_shape(expected, grid.shape)
                    .map_err(|fault| fault.in_field(SOURCE))?;
                Ok(grid.into())
            }
            known => Ok(known.into_grid(call, expected, blank)?.into()),
        }
    }

    pub fn into_grid(
        self,
        call: &Call,
        expected: Expected,
        blank: Option<BlankMark>,
    ) -> Outcome<Arc<Grid>> {
        let blank = blank.as_ref().map(|mark| mark.0.as_str());
        let data = match self {
            Self::Text(text) => {
                let reader = |text: &str| read_grid(text, expected, blank);
                return Ok(read_with(call, &text, reader)?.into());
            }
            Self::Data(data) => data,
        };
        let grid = grid_of(&data).map_err(|fault| fault.in_field(SOURCE))?;
        require_shape(expected, grid.shape).map_err(|fault| fault.in_field(SOURCE))?;
        match blank {
            Some(mark) => Ok(with_blanks_for(mark, &grid)?.into()),
            None => Ok(grid),
        }
    }
}

fn with_blanks_for(mark: &str, grid: &Grid) -> Result<Grid> {
    let Ok(Number::Whole(mark)) = Number::read(mark, None) else {
        bail!(BadValue, "only a text can hold this mark";
            hint: "give a number, or write the word `blank` in the lists";
            in_field("blank"));
    };
    let unless_marked =
        |value: Option<i64>| value.filter(|&number| i128::from(number) != mark);
    let values = grid.values().map(unless_marked);
    Ok(Grid::with_blanks(grid.shape, values))
}
