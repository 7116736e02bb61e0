//! Built-ins that make tilings, and give their archive lines.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::chance::Weight;
use super::convert::{Expectation, FromValue, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::nested::grid_of;
use super::reading::read_with;
use crate::base::chance::Seed;
use crate::base::fault::{Result, bail, fault};
use crate::base::words::position;
use crate::eval::value::{List, Text, Value};
use crate::render::cells::one_line;
use crate::tiling::{self, Element, GivenPattern, Principle, Recipe, Size, Tiling};

pub fn builtins() -> Vec<Builtin> {
    let fields = [
        "size", "copies", "elements", "choice", "pattern", "seed", "weights",
    ];
    vec![
        Builtin::new("tiling")
            .form(fields.map(Named), declare_tiling)
            .form([Positional("text")], read_tiling)
            .summary(
                "A tiling, from its fields or from an archive line. Give it a `pattern` \
                 of places in `elements`, or a `choice` that makes one of the `size` \
                 that you ask for. A principle that leaves room for chance takes a \
                 `seed`.",
            )
            .example("tiling(copies: 2, elements: [21 40], choice: sercydub)"),
        Builtin::new("tilings")
            .form([Positional("text")], read_tilings)
            .summary("A list of the tilings in a text, one to a line.")
            .example(r#"count(tilings("2 10 21 40 VERTIDUB\n2 14 25 26 SERCYDUB"))"#),
        Builtin::new("input")
            .form([Positional("tiling")], input)
            .summary(
                "The archive line of a tiling, in canonical spelling. Of a sudoku, its \
                 one-line form.",
            )
            .example(r#"tiling("2 10 21 40 vertidub |").invert().input()"#),
    ]
}

from_value!(
    Size,
    "`[rows, columns]`, or the number of elements",
    |value| {
        let of_list = i128::from_value(value).map(Self::OfList);
        of_list.or_else(|| FromValue::from_value(value).map(Self::OfPattern))
    }
);

#[derive(Clone, Copy)]
enum Copies {
    EachWay(i128),
    DownAndAcross([i128; 2]),
}

from_value!(Copies, "a whole number, or `[down, across]`", |value| {
    let each_way = i128::from_value(value).map(Self::EachWay);
    each_way.or_else(|| FromValue::from_value(value).map(Self::DownAndAcross))
});

/// An element, or the fault for an archive code that does not exist.
struct GivenElement(Result<Element>);

from_value!(
    GivenElement,
    "an archive code, a picture, a tile or another drawing",
    |value| {
        Some(Self(match value.content() {
            Value::Integer(code) => Element::from_code(*code),
            Value::Drawing(tile) => Ok(Element::Tile(tile.clone())),
            other => {
                let picture = other.picture()?.clone();
                picture
                    .require_certain("an element")
                    .map(|()| Element::Picture(picture))
            }
        }))
    }
);

/// A pattern as a script writes it.
enum PatternIndices {
    Flat(Vec<i128>),
    /// A grid, or a list of rows whose lengths are not yet checked.
    Rows(Value),
}

impl FromValue for PatternIndices {
    fn wanted() -> String {
        "a list of indices, a list of rows of them, or a grid".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        if value.cells().is_some() {
            return Some(Self::Rows(value.clone()));
        }
        let flat = Vec::from_value(value).map(Self::Flat);
        flat.or_else(|| {
            Vec::<Vec<i128>>::from_value(value).map(|_| Self::Rows(value.clone()))
        })
    }

    fn of_items() -> Option<Expectation> {
        Some(Expectation::of::<i128>())
    }
}

impl PatternIndices {
    fn into_pattern(self) -> Result<GivenPattern> {
        let grid = match self {
            Self::Flat(places) => return Ok(GivenPattern::flat(places)),
            Self::Rows(value) => grid_of(&value)?,
        };
        let &[rows, columns] = grid.shape.sides() else {
            let sides = grid.shape.dimensions();
            bail!(BadValue, "a pattern has two sides, and this grid has {sides}";
                hint: "give a grid of rows and columns");
        };

        let place = |(cell, value): (usize, Option<i64>)| {
            value.map(i128::from).ok_or_else(|| {
                let at = position(&[cell / columns, cell % columns]);
                fault!(BadValue, "the pattern has a blank at {at}";
                    hint: "give every cell a place in the list of elements; of a puzzle, \
                        take the solution")
            })
        };
        let places = grid.values().enumerate().map(place).collect::<Result<_>>()?;
        Ok(GivenPattern { places, size: Some([rows, columns]) })
    }
}

#[expect(
    clippy::too_many_arguments,
    reason = "one for each field of the declaration"
)]
fn declare_tiling(
    _: &mut Call,
    size: Option<Size>,
    copies: Option<Copies>,
    elements: Vec<GivenElement>,
    choice: Option<Principle>,
    places: Option<PatternIndices>,
    seed: Option<Seed>,
    weights: Option<Vec<Weight>>,
) -> Outcome<Tiling> {
    let pattern = places.map(PatternIndices::into_pattern).transpose();
    let pattern = pattern.map_err(|fault| fault.in_field("pattern"))?;
    if choice.is_none() && pattern.is_none() {
        bail!(MissingArgument, "a tiling needs a `choice` or a `pattern`";
            hint: "add `choice: sercydub`, or for chance `choice: aleadub, seed: 1`");
    }

    let checked = |(item, GivenElement(element))| {
        element.map_err(|fault| fault.in_field("elements").in_item(item))
    };
    Ok(Tiling::new(Recipe {
        size,
        copies: match copies {
            Some(Copies::EachWay(copies)) => [copies; 2],
            Some(Copies::DownAndAcross(copies)) => copies,
            None => [1; 2],
        },
        elements: elements.into_iter().enumerate().map(checked).collect::<Result<_>>()?,
        principle: choice.unwrap_or(Principle::Aleadub),
        pattern,
        seed,
        weights: weights
            .map(|all| all.iter().map(|&Weight(weight)| weight as i128).collect()),
    })?)
}

fn read_tiling(call: &mut Call, text: Arc<Text>) -> Outcome<Tiling> {
    read_with(call, &text, tiling::read_tiling)
}

fn read_tilings(call: &mut Call, text: Arc<Text>) -> Outcome<List> {
    let tilings = read_with(call, &text, tiling::read_tilings)?;
    Ok(List::of(tilings.into_iter().map(Value::from))?)
}

/// The one line that a tiling or a sudoku can be read back from.
struct InputLine(Result<String>);

from_value!(InputLine, "a tiling or a sudoku", |value| {
    match value.content() {
        Value::Tiling(tiling) => Some(Self(tiling.input())),
        Value::Sudoku(sudoku) => Some(Self(Ok(one_line(&sudoku.grid)))),
        _ => None,
    }
});

fn input(_: &mut Call, InputLine(line): InputLine) -> Outcome {
    let line = line.map_err(|fault| fault.in_field("tiling"))?;
    Ok(Value::text(line)?)
}
