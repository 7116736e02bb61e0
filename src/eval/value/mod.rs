//! The kinds of value that a script works with.

mod cells;
mod extent;
mod known;
mod list;
mod members;
mod picture;
mod record;
mod term;
mod text;
mod truth;
mod unknown;

use std::ops::Range;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use super::decimal::Decimal;
use super::number::Number;
use crate::base::fault::Result;
use crate::base::length::Length;
use crate::drawing::Drawing;
use crate::grid::{Grid, UnknownGrid};
use crate::render::{Caption, Figure, Heading, Markings};
use crate::search::Collection;
use crate::sudoku::Sudoku;
use crate::tiling::{Element, Picture, Relation, Tiling};
pub use cells::{shape_of, values_of};
pub use known::{Known, needed_in_advance};
pub use list::List;
pub use members::Members;
pub use picture::{PictureValue, Scanned, overlay_of};
pub use record::{FieldNames, Record, Table};
pub use term::{Meaning, Term};
pub use text::{Origin, Text};
pub use truth::{Evidence, Reason, Truth};
pub use unknown::{Constraint, PlacedRule, UNSPELT, UnknownNumber};

/// Values never change, so copies share their parts.
#[derive(Clone)]
pub enum Value {
    Integer(i128),
    /// A whole number that is no `i128`.
    LargeInteger(Arc<BigInt>),
    Decimal(Decimal),
    Length(Arc<Length>),
    Truth(Truth),
    Text(Arc<Text>),
    List(Arc<List>),
    Record(Arc<Record>),
    Term(Arc<Term>),
    UnknownNumber(Arc<UnknownNumber>),
    UnknownGrid(Arc<UnknownGrid>),
    Constraint(Arc<Constraint>),
    Tiling(Arc<Tiling>),
    Drawing(Arc<Drawing>),
    Picture(Arc<PictureValue>),
    Sudoku(Arc<SudokuValue>),
    Grid(Arc<Grid>),
    Collection(Arc<Members>),
    Relation(Arc<Relation>),
    Plate(Arc<Plate>),
    Figure(Arc<FigureValue>),
}

pub struct SudokuValue {
    pub grid: Arc<Sudoku>,
    /// The puzzle that this solves.
    pub puzzle: Option<Arc<Sudoku>>,
    /// The text that the sudoku was read from, and the range of each cell in that text.
    pub origin: Option<(Arc<Text>, Vec<Range<u32>>)>,
}

impl SudokuValue {
    /// Applies a change to the grid, and to the puzzle that it solves.
    pub fn changed(&self, change: impl Fn(&Sudoku) -> Sudoku) -> Self {
        Self {
            grid: Arc::new(change(&self.grid)),
            puzzle: self.puzzle.as_deref().map(|puzzle| Arc::new(change(puzzle))),
            origin: None,
        }
    }
}

#[derive(Clone)]
pub struct Plate {
    pub content: Value,
    pub caption: Caption,
    /// For the result of one or more transforms, the plate that they started from.
    pub origin: Option<Arc<Plate>>,
}

/// A catalogue, a comparison, a heading, a document or a passage of Markdown.
pub struct FigureValue {
    pub figure: Figure,
    /// The value that is written in place of the drawing in text, CSV and JSON.
    pub shows: Value,
}

impl Value {
    pub fn term(meaning: Meaning, spelling: String) -> Self {
        Self::Term(Arc::new(Term { meaning, spelling }))
    }

    pub fn of_figure(figure: Figure, shows: Self) -> Self {
        Self::Figure(Arc::new(FigureValue { figure, shows }))
    }

    pub fn heading(heading: Heading) -> Result<Self> {
        let shows = Self::styled(heading.text.clone())?;
        Ok(Self::of_figure(Figure::Heading(heading), shows))
    }

    /// Assigns a whole number. Where the old value is one too, no destructor has to run.
    #[inline(always)]
    pub fn set_integer(&mut self, number: i128) {
        match self {
            Self::Integer(old) => *old = number,
            _ => *self = Self::Integer(number),
        }
    }

    /// The content of a plate, or else the value itself. Most operations ignore plates.
    #[inline]
    pub fn content(&self) -> &Self {
        match self {
            Self::Plate(plate) => &plate.content,
            other => other,
        }
    }

    pub fn title(&self) -> Option<&str> {
        Some(&self.as_plate()?.caption.title.as_ref()?.text)
    }

    pub fn as_number(&self) -> Option<Number> {
        match self.content() {
            Self::Integer(number) => Some(Number::Whole(*number)),
            Self::LargeInteger(number) => Some(Number::Large(number.clone())),
            Self::Decimal(decimal) => Some(Number::Decimal(*decimal)),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self.content() {
            Self::Text(text) => Some(text.as_str()),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&Arc<List>> {
        match self.content() {
            Self::List(list) => Some(list),
            _ => None,
        }
    }

    pub fn as_record(&self) -> Option<&Record> {
        match self.content() {
            Self::Record(record) => Some(record),
            _ => None,
        }
    }

    pub fn as_tiling(&self) -> Option<&Tiling> {
        match self.content() {
            Self::Tiling(tiling) => Some(tiling),
            _ => None,
        }
    }

    pub fn as_plate(&self) -> Option<&Plate> {
        match self {
            Self::Plate(plate) => Some(plate),
            _ => None,
        }
    }

    pub fn meaning(&self) -> Option<&Meaning> {
        match self.content() {
            Self::Term(term) => Some(&term.meaning),
            _ => None,
        }
    }

    pub fn picture(&self) -> Option<&Arc<Picture>> {
        match self.content() {
            Self::Tiling(tiling) if !tiling.has_tiles() => Some(tiling.picture()),
            Self::Picture(picture) => Some(&picture.squares),
            _ => None,
        }
    }

    pub fn as_drawing(&self) -> Option<&Arc<Drawing>> {
        match self.content() {
            Self::Drawing(drawing) => Some(drawing),
            _ => None,
        }
    }

    /// Whether it is made of paths and not of squares: a drawing, or a tiling of tiles.
    pub fn has_tiles(&self) -> bool {
        self.as_drawing().is_some() || self.as_tiling().is_some_and(Tiling::has_tiles)
    }

    /// The rules of a puzzle that are drawn on this value, if it is a plate that has any.
    pub fn markings(&self) -> Option<&Markings> {
        match self {
            Self::Plate(plate) if plate.caption.markings.are_given() => {
                Some(&plate.caption.markings)
            }
            _ => None,
        }
    }

    /// Wraps the result of a transform in a plate, if `original` is one. The new plate
    /// keeps the colours and the width, and records the old title and the `step`, such as
    /// "inverted". `markings` are the original's, changed to match.
    pub fn made_from(
        self,
        original: &Self,
        step: &str,
        markings: Option<Markings>,
    ) -> Self {
        /// In bytes. After very many steps a title would no longer help.
        const LONGEST_DERIVATION: usize = 300;

        let Self::Plate(plate) = original else {
            return self;
        };
        let origin = original.title().or(plate.caption.derivation.as_deref());
        let origin = origin.filter(|origin| origin.len() < LONGEST_DERIVATION);
        let caption = Caption {
            colours: plate.caption.colours.clone(),
            width: plate.caption.width,
            derivation: origin.map(|origin| format!("{origin}, {step}")),
            markings: markings.unwrap_or_default().into(),
            ..Caption::default()
        };
        let origin = plate.origin.as_ref().unwrap_or(plate).clone();
        Self::Plate(Arc::new(Plate {
            content: self,
            caption,
            origin: Some(origin),
        }))
    }

    /// The kind of the value, in the words of a message.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Integer(_) => "a number",
            Self::LargeInteger(_) => "a very large number",
            Self::Decimal(_) => "a decimal",
            Self::Length(_) => "a length",
            Self::Truth(_) => "true or false",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Record(_) => "a record",
            Self::Term(term) => term.meaning.kind(),
            Self::UnknownNumber(number) if number.position().is_some() => "a cell",
            Self::UnknownNumber(_) => "an unknown number",
            Self::UnknownGrid(_) => "an unknown grid",
            Self::Constraint(_) => "a constraint",
            Self::Tiling(tiling) if tiling.has_tiles() => "a tiling of tiles",
            Self::Tiling(_) => "a tiling",
            Self::Drawing(drawing) if drawing.as_image().is_some() => "an image",
            Self::Drawing(_) => "a drawing",
            Self::Picture(_) => "a picture",
            Self::Sudoku(_) => "a sudoku",
            Self::Grid(grid) if grid.shape.is_square() => "a square",
            Self::Grid(grid) if grid.shape.is_cube() => "a cube",
            Self::Grid(_) => "a grid",
            Self::Collection(_) => "a collection",
            Self::Relation(_) => "a relation",
            Self::Plate(plate) => plate.content.kind(),
            Self::Figure(value) => match value.figure {
                Figure::Sheet(_) => "a catalogue",
                Figure::Heading(_) => "a heading",
                Figure::Document(_) => "a document",
                Figure::Plate(..) => "a comparison",
                _ => "a passage",
            },
        }
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        match number {
            Number::Whole(number) => Self::Integer(number),
            Number::Large(number) => Self::LargeInteger(number),
            Number::Decimal(decimal) => Self::Decimal(decimal),
        }
    }
}

impl From<&Element> for Value {
    fn from(element: &Element) -> Self {
        match element {
            Element::Archive(element) => Self::Integer(element.code().into()),
            Element::Picture(picture) => picture.clone().into(),
            Element::Tile(tile) => Self::Drawing(tile.clone()),
        }
    }
}

macro_rules! into_value {
    ($($type:ty => |$inner:ident| $value:expr;)*) => {$(
        impl From<$type> for Value {
            fn from($inner: $type) -> Self {
                $value
            }
        }
    )*};
}

into_value! {
    bool => |holds| Self::Truth(Truth::bare(holds));
    i128 => |number| Self::Integer(number);
    usize => |number| Self::Integer(number as i128);
    BigInt => |number| Number::from(number).into();
    BigUint => |number| BigInt::from(number).into();
    Decimal => |decimal| Self::Decimal(decimal);
    Length => |length| Self::Length(Arc::new(length));
    List => |list| Self::List(Arc::new(list));
    Record => |record| Self::Record(Arc::new(record));
    Tiling => |tiling| Self::Tiling(Arc::new(tiling));
    Drawing => |drawing| Self::Drawing(Arc::new(drawing));
    Picture => |picture| Arc::new(picture).into();
    Arc<Picture> => |squares| PictureValue { squares, colouring: None, scan: None }.into();
    PictureValue => |picture| Self::Picture(Arc::new(picture));
    Grid => |grid| Self::Grid(Arc::new(grid));
    Arc<Grid> => |grid| Self::Grid(grid);
    UnknownGrid => |grid| Self::UnknownGrid(Arc::new(grid));
    Sudoku => |grid| SudokuValue { grid: grid.into(), puzzle: None, origin: None }.into();
    SudokuValue => |sudoku| Self::Sudoku(Arc::new(sudoku));
    Collection => |collection| Members { collection, boxes: None }.into();
    Members => |members| Self::Collection(Arc::new(members));
}
