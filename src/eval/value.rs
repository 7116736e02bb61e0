//! The kinds of value that a script works with.

use std::ops::Range;
use std::sync::Arc;

use super::list::List;
use crate::diagnostic::{Label, Source, Span};
use crate::fault::Result;
use crate::lattice::{Collection, Family, Grid, Lines, Move, Position, Rule};
use crate::length::Length;
use crate::limits::TEXT_LENGTH;
use crate::render::{Caption, Figure, View};
use crate::sudoku::{Boxes, Method, SolvableBy, Sudoku, Symmetry};
use crate::tiling::{Picture, Principle, Relation, Tiling};

#[derive(Clone)]
pub enum Value {
    Integer(i128),
    Length(Arc<Length>),
    Truth(Truth),
    Text(Arc<Text>),
    List(Arc<List>),
    Term(Arc<Term>),
    Tiling(Arc<Tiling>),
    Picture(Arc<Picture>),
    Sudoku(Arc<SudokuValue>),
    Grid(Arc<Grid>),
    Collection(Arc<Members>),
    Relation(Arc<Relation>),
    Plate(Arc<Plate>),
    /// A catalogue or a comparison, with the value that it shows.
    Drawing(Arc<(Figure, Value)>),
}

/// True or false, with the facts that made it so, for a check to show.
#[derive(Clone)]
pub struct Truth {
    pub holds: bool,
    pub reasons: Option<Arc<Vec<Reason>>>,
}

#[derive(Clone)]
pub enum Reason {
    /// Described only if a check asks, which may take a search for the nearest fit.
    Compared([(Value, Span); 2]),
    Stated {
        fact: String,
        places: Vec<Label>,
        about: Value,
    },
}

impl Truth {
    pub fn because(holds: bool, reason: Reason) -> Value {
        Value::Truth(Self { holds, reasons: Some(Arc::new(vec![reason])) })
    }
}

/// Text is always a stretch of some source, so that an error in it can be pointed at.
pub struct Text {
    pub span: Span,
    /// False for text that the script put together, whose source is just itself.
    pub is_verbatim: bool,
}

impl Text {
    pub fn as_str(&self) -> &str {
        self.span.text()
    }
}

/// A word of the language, or something built from words that prints as it was written.
pub struct Term {
    pub meaning: Meaning,
    pub spelling: String,
}

#[derive(Clone)]
pub enum Meaning {
    Shade(bool),
    Principle(Principle),
    Method(Method),
    Symmetry(Symmetry),
    SolvableBy(SolvableBy),
    Family(Family),
    View(View),
    Lines(Lines),
    Move(Move),
    Cell(Position),
    /// Each rule with the place to blame if it does not fit a grid.
    Constraint(Vec<(Arc<Rule>, Span)>),
}

pub struct SudokuValue {
    pub grid: Arc<Sudoku>,
    /// The puzzle that this solves.
    pub puzzle: Option<Arc<Sudoku>>,
    /// The text that it was read from, and the place of each cell in that.
    pub origin: Option<(Arc<Text>, Vec<Range<u32>>)>,
}

impl SudokuValue {
    /// A solution's clues change along with it.
    pub fn changed(&self, change: impl Fn(&Sudoku) -> Sudoku) -> Self {
        Self {
            grid: Arc::new(change(&self.grid)),
            puzzle: self.puzzle.as_deref().map(|puzzle| Arc::new(change(puzzle))),
            origin: None,
        }
    }
}

#[derive(Clone)]
pub struct Members {
    pub collection: Collection,
    /// Set if the members are sudokus.
    pub boxes: Option<Boxes>,
}

impl Members {
    /// Another collection of the same kind, so that sudokus stay sudokus.
    pub fn replaced(&self, collection: Collection) -> Self {
        Self { collection, boxes: self.boxes }
    }
    pub fn member(&self, cells: &[i64]) -> Value {
        match self.boxes {
            Some(boxes) => Sudoku {
                boxes,
                cells: cells.iter().map(|&value| value as u16).collect(),
            }
            .into(),
            None => Grid::new(self.collection.shape, cells.to_vec()).into(),
        }
    }
}

pub struct Plate {
    pub content: Value,
    pub caption: Caption,
}

impl Value {
    pub fn text(text: String) -> Result<Self> {
        let range = 0..TEXT_LENGTH.admit(text.len())?;
        Ok(Self::Text(Arc::new(Text {
            span: Span::new(&Source::new("<text>", text, Default::default()), range),
            is_verbatim: false,
        })))
    }

    pub fn verbatim(span: Span) -> Self {
        Self::Text(Arc::new(Text { span, is_verbatim: true }))
    }

    pub fn term(meaning: Meaning, spelling: String) -> Self {
        Self::Term(Arc::new(Term { meaning, spelling }))
    }

    /// A plate acts as its content.
    pub fn content(&self) -> &Self {
        if let Self::Plate(plate) = self {
            &plate.content
        } else {
            self
        }
    }

    pub fn title(&self) -> Option<&str> {
        if let Self::Plate(plate) = self {
            plate.caption.title.as_deref()
        } else {
            None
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

    pub fn meaning(&self) -> Option<&Meaning> {
        if let Self::Term(term) = self.content() {
            Some(&term.meaning)
        } else {
            None
        }
    }

    pub fn picture(&self) -> Option<&Arc<Picture>> {
        match self.content() {
            Self::Tiling(tiling) => Some(tiling.picture()),
            Self::Picture(picture) => Some(picture),
            _ => None,
        }
    }

    /// For keeping inside another value: reasons hold values, and could nest without end.
    pub fn without_reasons(self) -> Self {
        if let Self::Truth(truth) = self {
            truth.holds.into()
        } else {
            self
        }
    }

    /// How deeply it nests, and about how many bytes it takes when every part is counted.
    pub fn extent(&self) -> (usize, usize) {
        let bytes = match self {
            Self::List(list) => return (list.depth, list.bytes),
            Self::Plate(plate) => {
                let (depth, bytes) = plate.content.extent();
                return (
                    depth,
                    bytes
                        + plate
                            .caption
                            .title
                            .iter()
                            .chain(&plate.caption.note)
                            .map(String::len)
                            .sum::<usize>()
                        + 200,
                );
            }
            Self::Drawing(drawing) => {
                let (depth, bytes) = drawing.1.extent();
                return (depth + 1, bytes.saturating_mul(2));
            }
            Self::Integer(_) | Self::Truth(_) => 0,
            Self::Text(text) => 200 + text.span.range.len(),
            Self::Term(term) => 100 + 10 * term.spelling.len(),
            Self::Tiling(tiling) => {
                200 + 2 * tiling.pattern.len() + tiling.side().pow(2) / 8
            }
            Self::Picture(picture) => 100 + picture.size().iter().product::<usize>() / 8,
            Self::Sudoku(sudoku) => {
                150 + sudoku.grid.cells.len()
                    * if sudoku.origin.is_some() { 10 } else { 2 }
            }
            Self::Grid(grid) => 100 + 8 * grid.shape.cells(),
            Self::Length(_) | Self::Relation(_) => 64,
            Self::Collection(members) => members.collection.bytes(),
        };
        (0, bytes + size_of::<Self>())
    }

    /// As a message would say it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Integer(_) => "a number",
            Self::Length(_) => "a length",
            Self::Truth(_) => "true or false",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Term(term) => term.meaning.kind(),
            Self::Tiling(_) => "a tiling",
            Self::Picture(_) => "a picture",
            Self::Sudoku(_) => "a sudoku",
            Self::Grid(grid) if grid.shape.is_cube() => "a cube",
            Self::Grid(_) => "a square",
            Self::Collection(_) => "a collection",
            Self::Relation(_) => "a relation",
            Self::Plate(plate) => plate.content.kind(),
            Self::Drawing(_) => "a drawing",
        }
    }
}

impl Meaning {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Shade(_) => "a square's colour",
            Self::Principle(_) => "a choice principle",
            Self::Method(_) => "a method",
            Self::Symmetry(_) => "a symmetry",
            Self::SolvableBy(_) => "a way of solving",
            Self::Family(_) => "a family of planes",
            Self::View(_) => "a view",
            Self::Lines(_) => "a set of lines",
            Self::Move(_) => "a move",
            Self::Cell(_) => "a cell",
            Self::Constraint(_) => "a constraint",
        }
    }
}

macro_rules! into_value {
    ($($kind:ty => |$inner:ident| $value:expr;)*) => {$(
        impl From<$kind> for Value {
            fn from($inner: $kind) -> Self {
                $value
            }
        }
    )*};
}

into_value! {
    bool => |holds| Self::Truth(Truth { holds, reasons: None });
    usize => |number| Self::Integer(number as i128);
    i128 => |number| Self::Integer(number);
    Tiling => |tiling| Self::Tiling(Arc::new(tiling));
    Picture => |picture| Self::Picture(Arc::new(picture));
    Grid => |grid| Self::Grid(Arc::new(grid));
    Sudoku => |grid| SudokuValue { grid: Arc::new(grid), puzzle: None, origin: None }.into();
    SudokuValue => |sudoku| Self::Sudoku(Arc::new(sudoku));
    Collection => |collection| Members { collection, boxes: None }.into();
    Members => |members| Self::Collection(Arc::new(members));
    List => |list| Self::List(Arc::new(list));
}
