//! From values to the types that built-ins take as parameters.

use std::sync::Arc;

use super::from_cells::{picture_of, sudoku_of};
use crate::base::chance::Seed;
use crate::base::fault::Result;
use crate::base::length::Length;
use crate::base::words::listed;
use crate::eval::constants::CONSTANTS;
use crate::eval::number::Number;
use crate::eval::value::{
    List, Meaning, Members, PictureValue, SudokuValue, Text, Truth, Value,
};
use crate::grid::{Axis, Family, Grid, Lines, Pairing, Symmetry};
use crate::puzzle::{Level, SolvableBy};
use crate::render::cells::Cells;
use crate::render::{PaperSize, Styled, View};
use crate::sudoku::Method;
use crate::tiling::{Picture, Principle, Relation};

/// A Rust type that a script's value can be converted to.
pub trait FromValue: Sized {
    /// Whether the built-in goes on to parse the value. A hint then cannot tell from its
    /// kind alone that a replacement would work.
    const IS_PARSED_LATER: bool = false;

    /// The kind of value, as a message or the reference names it.
    fn wanted() -> String;

    /// `None` if the value is of the wrong kind. A plate converts as its content does.
    fn from_value(value: &Value) -> Option<Self>;

    /// What each item must be, if this type is read from a list.
    fn of_items() -> Option<Expectation> {
        None
    }

    /// A hint for this wrong value, which takes priority over the general repairs.
    fn advice(_found: &Value) -> Option<String> {
        None
    }
}

/// The items of `FromValue` with the type erased, so that error code need not be generic.
#[derive(Clone, Copy)]
pub struct Expectation {
    pub wanted: fn() -> String,
    pub accepts: fn(&Value) -> bool,
    pub of_items: fn() -> Option<Self>,
    pub advice: fn(&Value) -> Option<String>,
    pub is_parsed_later: bool,
}

impl Expectation {
    pub fn of<T: FromValue>() -> Self {
        Self {
            wanted: T::wanted,
            accepts: |value| T::from_value(value).is_some(),
            of_items: T::of_items,
            advice: T::advice,
            is_parsed_later: T::IS_PARSED_LATER,
        }
    }

    /// The first wrong item of a list: its index, its value, and what it should be.
    pub fn first_wrong_item(self, value: &Value) -> Option<(usize, Value, Self)> {
        let expected = (self.of_items)()?;
        let mut items = value.as_list()?.iter().enumerate();
        let (index, item) = items.find(|(_, item)| !(expected.accepts)(item))?;
        Some((index, item, expected))
    }
}

/// Implements `FromValue` for a type that needs only its name and its conversion. That is
/// a function of the value, or a pattern for its content or for a word's meaning.
macro_rules! from_value {
    ($type:ty, $wanted:expr, |$value:ident| $conversion:expr) => {
        impl FromValue for $type {
            fn wanted() -> String {
                $wanted.into()
            }

            fn from_value($value: &Value) -> Option<Self> {
                $conversion
            }
        }
    };
    ($type:ty, $wanted:expr, Value::$kind:ident($inner:pat) => $converted:expr) => {
        from_value!($type, $wanted, |value| match value.content() {
            Value::$kind($inner) => Some($converted),
            _ => None,
        });
    };
    ($type:ty, $wanted:expr, Meaning::$kind:ident($inner:pat) => $converted:expr) => {
        from_value!($type, $wanted, |value| match value.meaning()? {
            Meaning::$kind($inner) => Some($converted),
            _ => None,
        });
    };
}
pub(super) use from_value;

from_value!(i128, "a whole number", Value::Integer(number) => *number);
from_value!(bool, "`true` or `false`", Value::Truth(truth) => truth.holds);
from_value!(Truth, "`true` or `false`", Value::Truth(truth) => truth.clone());
from_value!(String, "text", Value::Text(text) => text.as_str().into());
from_value!(Styled, "text", Value::Text(text) => text.to_styled());
from_value!(Arc<List>, "a list", Value::List(list) => list.clone());
from_value!(Arc<Relation>, "the result of `relate`", Value::Relation(it) => it.clone());
from_value!(
    u128,
    "a whole number that is not negative",
    Value::Integer(number @ 0..) => number.unsigned_abs()
);

from_value!(Method, words_for::<Self>(), Meaning::Method(method) => *method);
from_value!(
    Symmetry,
    format!("`reflect(…)`, `half_turn(…)`, {}", words_for::<Self>()),
    Meaning::Symmetry(symmetry) => *symmetry
);
from_value!(
    Pairing,
    format!("`reflect(…)`, `half_turn(…)`, {}", words_for::<Self>()),
    Meaning::Symmetry(symmetry) => Pairing::new(*symmetry)?
);
from_value!(SolvableBy, words_for::<Self>(), Meaning::SolvableBy(test) => *test);
from_value!(Level, words_for::<Self>(), Meaning::Level(level) => *level);
from_value!(Family, words_for::<Self>(), Meaning::Family(family) => *family);
from_value!(View, words_for::<Self>(), Meaning::View(view) => *view);
from_value!(PaperSize, words_for::<Self>(), Meaning::PaperSize(size) => *size);
from_value!(Axis, words_for::<Self>(), Meaning::Lines(Lines::Along(axis)) => *axis);
from_value!(
    Lines,
    "a set of lines, such as `rows`",
    Meaning::Lines(lines) => lines.clone()
);

/// Lists the built-in words that `T` accepts, for a message.
fn words_for<T: FromValue>() -> String {
    let fitting = CONSTANTS.iter().filter(|word| T::from_value(&word.value()).is_some());
    listed(fitting.map(|word| format!("`{}`", word.name)), "or")
}

/// A square serves as a plain sudoku, unless it is a puzzle with rules of its own.
impl FromValue for Arc<SudokuValue> {
    fn wanted() -> String {
        "a sudoku, or a square that could be one".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value.content() {
            Value::Sudoku(sudoku) => Some(sudoku.clone()),
            Value::Grid(grid) if !grid.is_variant => {
                let grid = sudoku_of(value, None).ok()?.into();
                Some(Arc::new(SudokuValue { grid, puzzle: None, origin: None }))
            }
            _ => None,
        }
    }

    fn advice(found: &Value) -> Option<String> {
        let hint = "a variant is solved and graded by its own collection, with `.where(matches(…))`; \
            only if the plain rules are all that apply, write `sudoku(…)` round it";
        match found.content() {
            Value::Grid(grid) if grid.is_variant => Some(hint.into()),
            Value::Grid(_) => sudoku_of(found, None).err().map(|it| it.to_string()),
            _ => None,
        }
    }
}

/// Text that keeps its span, so that a reader's errors can point into it.
impl FromValue for Arc<Text> {
    const IS_PARSED_LATER: bool = true;

    fn wanted() -> String {
        "text".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value.content() {
            Value::Text(text) => Some(text.clone()),
            _ => None,
        }
    }
}

// The argument unchanged. A plate stays a plate.
from_value!(Value, "any value", |value| Some(value.clone()));

/// A converted argument beside the value that it came from, whose caption a report may
/// show.
pub struct WithOriginal<T>(pub T, pub Value);

impl<T: FromValue> FromValue for WithOriginal<T> {
    fn wanted() -> String {
        T::wanted()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(Self(T::from_value(value)?, value.clone()))
    }

    fn of_items() -> Option<Expectation> {
        T::of_items()
    }

    fn advice(found: &Value) -> Option<String> {
        T::advice(found)
    }
}

from_value!(Number, "a number", |value| value.as_number());

/// A whole number of any size.
pub struct Whole(pub Number);

from_value!(Whole, i128::wanted(), |value| {
    value
        .as_number()
        .filter(|it| !matches!(it, Number::Decimal(_)))
        .map(Self)
});

// A count of things in memory. A number that is too large saturates.
from_value!(usize, <u128 as FromValue>::wanted(), |value| {
    Some(u128::from_value(value)?.try_into().unwrap_or(Self::MAX))
});

/// One of the numbers of a seed.
impl FromValue for u64 {
    fn wanted() -> String {
        format!("a whole number from 0 to {}", Self::MAX)
    }

    fn from_value(value: &Value) -> Option<Self> {
        i128::from_value(value)?.try_into().ok()
    }

    fn advice(found: &Value) -> Option<String> {
        // Rounding, or dropping the sign, would make different seeds alike.
        let hint = match found.as_number()? {
            Number::Decimal(_) => "scale it to a whole number: `round(1000 * …)`",
            Number::Whole(..0) => "add enough to it that it is never negative",
            Number::Whole(_) | Number::Large(_) => "use a number of up to 19 digits",
        };
        Some(hint.into())
    }
}

impl FromValue for Seed {
    fn wanted() -> String {
        format!("a number from 0 to {}, or a list of up to four", u64::MAX)
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Some(list) = value.as_list() else {
            return u64::from_value(value).map(Self::from);
        };
        let mut words = [0; 4];
        for (index, item) in list.iter().enumerate() {
            *words.get_mut(index)? = u64::from_value(&item)?;
        }
        Some(Self(words))
    }

    fn of_items() -> Option<Expectation> {
        Some(Expectation::of::<u64>())
    }

    fn advice(found: &Value) -> Option<String> {
        match found.as_list() {
            Some(list) if list.len() > 4 => {
                Some("make one number of two, as in `1000 * ROW + COLUMN`".into())
            }
            _ => u64::advice(found),
        }
    }
}

from_value!(Length, "a length", |value| {
    match value.content() {
        Value::Length(length) => Some(**length),
        Value::Integer(0) => Some(Self::ZERO),
        _ => None,
    }
});

// A word, or text that spells one as the archive does.
from_value!(Principle, words_for::<Self>(), |value| {
    match value.meaning() {
        Some(Meaning::Principle(principle)) => Some(*principle),
        _ => Self::spelt(value.as_text()?),
    }
});

impl FromValue for Arc<Picture> {
    fn wanted() -> String {
        PictureValue::wanted()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(PictureValue::from_value(value)?.squares)
    }

    fn advice(found: &Value) -> Option<String> {
        PictureValue::advice(found)
    }
}

impl FromValue for PictureValue {
    fn wanted() -> String {
        "a tiling, a picture, or a grid of 1 and 0".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::Grid(_) = value.content() else {
            return value.picture_value();
        };
        // A grid with blanks is a puzzle, unless `picture` is asked to read it.
        let picture = picture_of(value).ok().filter(|it| it.doubtful().is_none())?;
        Value::from(picture).picture_value()
    }

    fn advice(found: &Value) -> Option<String> {
        let Value::Grid(_) = found.content() else {
            return None;
        };
        picture_of(found).err().map(|fault| fault.to_string())
    }
}

/// A grid, or what can be read as one: a sudoku, or a picture with 1 for black.
pub struct AnyGrid(Value);

from_value!(
    AnyGrid,
    "a grid, a sudoku, a tiling or a picture",
    |value| value.cells().map(|_| Self(value.clone()))
);

impl AnyGrid {
    pub fn cells(&self) -> Cells<'_> {
        self.0.cells().expect("it was made from a value that has cells")
    }

    pub fn to_grid(&self) -> Result<Arc<Grid>> {
        self.0.to_grid().expect("it was made from a value that has cells")
    }

    pub fn picture(&self) -> Option<PictureValue> {
        self.0.picture_value()
    }

    pub fn into_value(self) -> Value {
        self.0
    }
}

/// A list or a collection: either has items to count and to pick.
pub enum Items {
    List(Arc<List>),
    Collection(Arc<Members>),
}

from_value!(Items, "a list or a collection", |value| {
    match value.content() {
        Value::List(list) => Some(Self::List(list.clone())),
        Value::Collection(members) => Some(Self::Collection(members.clone())),
        _ => None,
    }
});

impl<T: FromValue> FromValue for Vec<T> {
    fn wanted() -> String {
        format!("a list in which each item is {}", T::wanted())
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_list()?.iter().map(|item| T::from_value(&item)).collect()
    }

    fn of_items() -> Option<Expectation> {
        Some(Expectation::of::<T>())
    }
}

from_value!([i128; 2], "a pair of numbers, such as `[2, 3]`", |value| {
    Vec::from_value(value)?.try_into().ok()
});
