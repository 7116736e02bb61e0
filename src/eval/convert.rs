//! From values to the types that the engines take.

use std::sync::Arc;

use super::constants::CONSTANTS;
use super::output::brief;
use super::value::{Meaning, Members, SudokuValue, Text, Value};
use crate::chance::Seed;
use crate::diagnostic::{Diagnostic, Span};
use crate::fault::Code;
use crate::lattice::{Axis, Collection, Family, Grid, Lines, Move, Rule, Shape};
use crate::length::Length;
use crate::render::View;
use crate::sudoku::{Method, SolvableBy, Symmetry};
use crate::tiling::{Picture, Principle, Relation};
use crate::words::listed;

pub trait FromValue: Sized {
    /// What a message asks for.
    fn wanted() -> String;

    fn from_value(value: &Value) -> Option<Self>;

    /// In a list, the item to blame, and what it should have been.
    fn misfit(_value: &Value) -> Option<(usize, Value, String)> {
        None
    }
}

pub fn wrong_kind(function: &str, wanted: &str, found: &Value) -> Diagnostic {
    let shown = brief(found);
    let hint = match found.content() {
        Value::Integer(_) if wanted.starts_with("a length") => {
            format!("add a unit: `{shown}px`, `{shown}mm` or `{shown}cm`")
        }
        Value::Text(text)
            if wanted.contains(&format!("`{}`", text.span.text()))
                || text.span.text().parse::<i128>().is_ok() =>
        {
            "leave out the quotes".into()
        }
        Value::Text(_) if wanted.contains("tiling") => {
            "read the text first: `tiling(…)`".into()
        }
        Value::Text(_) if wanted.contains("sudoku") => {
            "read it first: `sudoku(\"…\")`, or `sudoku(read(\"FILE\"))` for a file"
                .into()
        }
        Value::Integer(..0) if wanted == "a list" => {
            "a range is written with two dots: `1..27`".into()
        }
        Value::List(_) if wanted == "a number" => {
            "a range is a list already, so write `1..27` without square brackets".into()
        }
        Value::Term(_) if wanted == "text" => format!("put it in quotes: \"{shown}\""),
        Value::Term(_)
            if found.kind() == "a set of lines" && wanted == "a constraint" =>
        {
            format!(
                "say what must hold on them: `distinct({shown})` or `sum(TOTAL, {shown})`"
            )
        }
        Value::Term(_) if function == "sum" => {
            format!("the total comes first: `sum(15, {shown})`")
        }
        Value::Truth(_) if wanted == "a constraint" => {
            "a constraint speaks of cells: `cell(1, 1) == 2`".into()
        }
        Value::Collection(_) | Value::List(_)
            if wanted.contains("square")
                || wanted.contains("sudoku")
                || wanted.contains("tiling") =>
        {
            "take one with `.first()` or `.nth(2)`, or go through them with `for`".into()
        }
        Value::Picture(_) if wanted.contains("tiling") => {
            "a picture does not know its input; find it with `recover(…)`".into()
        }
        _ if wanted.starts_with("a list") => {
            format!("put it in square brackets; `gridlang doc {function}` has an example")
        }
        _ => format!("`gridlang doc {function}` has an example"),
    };
    let found = if matches!(found.content(), Value::Integer(_) | Value::Term(_)) {
        format!("{} ({shown})", found.kind())
    } else {
        found.kind().into()
    };
    Diagnostic::new(
        Code::WrongKind,
        format!("`{function}` needs {wanted} here, but this is {found}"),
        hint,
    )
}

macro_rules! from_value {
    ($($kind:ty, $wanted:expr, |$value:ident| $pattern:pat => $result:expr;)*) => {$(
        impl FromValue for $kind {
            fn wanted() -> String {
                $wanted.into()
            }

            fn from_value($value: &Value) -> Option<Self> {
                match ($value.content(), $value.meaning()) {
                    $pattern => $result,
                    _ => None,
                }
            }
        }
    )*};
}

/// The built-in words that a type takes.
fn one_of<T: FromValue>() -> String {
    let fitting = CONSTANTS
        .iter()
        .filter(|constant| T::from_value(&constant.value()).is_some());
    listed(fitting.map(|constant| format!("`{}`", constant.name)), "or")
}

/// The rules of a constraint, each with its place.
pub struct Rules(pub Vec<(Arc<Rule>, Span)>);

from_value! {
    i128, "a number", |value| (Value::Integer(number), _) => Some(*number);
    usize, "a number that is not negative", |value| (Value::Integer(number @ 0..), _) => Some((*number).try_into().unwrap_or(usize::MAX));
    Seed, "a seed from 0 to 18446744073709551615", |value| (Value::Integer(number), _) => u64::try_from(*number).ok().map(Seed::from);
    bool, "`true` or `false`", |value| (Value::Truth(truth), _) => Some(truth.holds);
    String, "text", |value| (Value::Text(text), _) => Some(text.span.text().into());
    Arc<Text>, "text", |value| (Value::Text(text), _) => Some(text.clone());
    Arc<SudokuValue>, "a sudoku", |value| (Value::Sudoku(sudoku), _) => Some(sudoku.clone());
    Arc<Relation>, "the result of `relate`", |value| (Value::Relation(relation), _) => Some(relation.clone());
    Arc<Picture>, "a tiling or a picture", |value| (Value::Tiling(_) | Value::Picture(_), _) => value.picture().cloned();
    Method, one_of::<Self>(), |value| (_, Some(Meaning::Method(method))) => Some(*method);
    Symmetry, one_of::<Self>(), |value| (_, Some(Meaning::Symmetry(symmetry))) => Some(*symmetry);
    SolvableBy, one_of::<Self>(), |value| (_, Some(Meaning::SolvableBy(test))) => Some(*test);
    Family, one_of::<Self>(), |value| (_, Some(Meaning::Family(family))) => Some(*family);
    View, one_of::<Self>(), |value| (_, Some(Meaning::View(view))) => Some(*view);
    Axis, one_of::<Self>(), |value| (_, Some(Meaning::Lines(Lines::Along(axis)))) => Some(*axis);
    Lines, "a set of lines, such as `rows`,", |value| (_, Some(Meaning::Lines(lines))) => Some(lines.clone());
    Move, "a move, such as `center` or `reflect(rows)`,", |value| (_, Some(Meaning::Move(step))) => Some(*step);
    Rules, "a constraint", |value| (_, Some(Meaning::Constraint(rules))) => Some(Rules(rules.clone()));
}

impl FromValue for Length {
    fn wanted() -> String {
        "a length".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Length(length) => Some(**length),
            Value::Integer(0) => Some(Self::ZERO),
            _ => None,
        }
    }
}

impl FromValue for Principle {
    fn wanted() -> String {
        one_of::<Self>()
    }

    fn from_value(value: &Value) -> Option<Self> {
        match (value, value.meaning()) {
            (Value::Text(text), _) => Self::spelt(text.span.text()),
            (_, Some(Meaning::Principle(principle))) => Some(*principle),
            _ => None,
        }
    }
}

/// A sudoku without blanks is a square too.
impl FromValue for Arc<Grid> {
    fn wanted() -> String {
        "a square, a cube or a sudoku without blanks".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value.content() {
            Value::Grid(grid) => Some(grid.clone()),
            Value::Sudoku(sudoku) if !sudoku.grid.cells.contains(&0) => {
                let shape = Shape::square(sudoku.grid.side());
                Some(Arc::new(Grid::new(
                    shape,
                    sudoku.grid.cells.iter().map(|&value| value.into()).collect(),
                )))
            }
            _ => None,
        }
    }
}

/// A grid, or a list of grids of one shape, serves as a collection.
impl FromValue for Members {
    fn wanted() -> String {
        "a collection".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let grids = match value.content() {
            Value::Collection(members) => return Some((**members).clone()),
            Value::List(_) => Vec::<Arc<Grid>>::from_value(value)?,
            single => vec![Arc::<Grid>::from_value(single)?],
        };
        let shape = grids
            .first()
            .map(|first| first.shape)
            .filter(|&shape| grids.iter().all(|grid| grid.shape == shape))?;
        let cells = grids.iter().flat_map(|grid| grid.values()).collect::<Option<_>>()?;
        Some(Self {
            collection: Collection::listed(shape, cells),
            boxes: None,
        })
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn wanted() -> String {
        "a list".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::List(list) = value.content() else {
            return None;
        };
        list.iter().map(|item| T::from_value(item.content())).collect()
    }

    fn misfit(value: &Value) -> Option<(usize, Value, String)> {
        let Value::List(list) = value.content() else {
            return None;
        };
        list.iter()
            .enumerate()
            .find(|(_, item)| T::from_value(item.content()).is_none())
            .map(|(index, item)| (index, item, T::wanted()))
    }
}

impl FromValue for [i128; 2] {
    fn wanted() -> String {
        "a pair of numbers, such as `[2, 3]`,".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Vec::from_value(value)?.try_into().ok()
    }
}
