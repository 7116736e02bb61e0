//! How large a value is, for the limits on nesting and memory.

use super::{FigureValue, Value};
use crate::base::fault::Result;
use crate::base::limits::{LIST_SIZE, NESTING};
use crate::grid::{Dependence, Expression};
use crate::render::Figure;
use crate::tiling::Colouring;

/// The bytes that a value takes in a list. This is not `size_of`, so that the limits are
/// the same on every machine.
pub const SLOT: usize = 32;

/// Roughly the bytes that a value takes on the heap, beside its cells or characters.
const OVERHEAD: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// How deeply the value nests.
    pub depth: usize,
    /// The value's estimated memory, counting a shared part each time that it occurs.
    pub bytes: usize,
    /// Whether the value holds a true or false that still has its reasons.
    pub has_reasons: bool,
    pub dependence: Dependence,
}

impl Extent {
    /// Adds one more item or field to the extent of a list or a record.
    #[inline]
    pub fn add(&mut self, part: Self) -> Result<()> {
        let depth = NESTING.admit(part.depth + 1)?;
        *self = self.beside(Self { depth, bytes: part.bytes.max(SLOT), ..part })?;
        Ok(())
    }

    /// The extent of the items of two lists together.
    #[inline]
    pub fn beside(self, other: Self) -> Result<Self> {
        Ok(Self {
            depth: self.depth.max(other.depth),
            bytes: LIST_SIZE.admit(self.bytes.saturating_add(other.bytes))?,
            has_reasons: self.has_reasons || other.has_reasons,
            dependence: self.dependence.joined(other.dependence),
        })
    }
}

impl Value {
    pub fn extent(&self) -> Extent {
        let on_heap = match self {
            Self::List(list) => return list.extent,
            Self::Record(record) => return record.extent,
            Self::Plate(plate) => {
                let content = plate.content.extent();
                let words: usize =
                    plate.caption.texts().map(|styled| styled.text.len()).sum();
                return Extent { bytes: content.bytes + words + OVERHEAD, ..content };
            }
            Self::Figure(figure) => return figure.extent(),
            Self::Truth(truth) => {
                let has_reasons = !truth.reasons().is_empty();
                return Extent { bytes: SLOT, has_reasons, ..Extent::default() };
            }
            Self::Integer(_) | Self::Decimal(_) => 0,
            Self::LargeInteger(number) => 64 + number.bits() as usize / 8,
            Self::Length(_) | Self::Relation(_) => 64,
            Self::Text(text) => {
                OVERHEAD + text.span.range.len() + SLOT * text.markup.len()
            }
            Self::Term(term) => spelt_bytes(&term.spelling, []),
            Self::UnknownNumber(number) => {
                spelt_bytes(&number.spelling, [&number.expression])
            }
            Self::UnknownGrid(grid) => spelt_bytes("", &grid.cells),
            Self::Constraint(constraint) => {
                let rules = constraint.rules.iter();
                let formulas = rules.filter_map(|placed| placed.rule.expression());
                spelt_bytes(&constraint.spelling, formulas)
            }
            Self::Tiling(tiling) => {
                let [height, width] = tiling.size();
                let elements =
                    tiling.elements.iter().map(|each| Self::from(each).extent().bytes);
                let elements = elements.fold(0, usize::saturating_add);
                elements.saturating_add(
                    OVERHEAD + 2 * tiling.pattern.entries.len() + height * width / 8,
                )
            }
            Self::Drawing(drawing) => OVERHEAD + 2 * SLOT * drawing.segments(),
            Self::Picture(picture) => {
                let pattern =
                    picture.colouring.as_ref().map_or(0, Colouring::pattern_length);
                OVERHEAD / 2
                    + picture.squares.size().iter().product::<usize>() / 8
                    + 2 * pattern
            }
            Self::Sudoku(sudoku) => {
                let each_cell = if sudoku.origin.is_some() { 10 } else { 2 };
                OVERHEAD * 3 / 4 + each_cell * sudoku.grid.cells.len()
            }
            Self::Grid(grid) => OVERHEAD / 2 + 8 * grid.shape.cells(),
            Self::Collection(members) => members.collection.bytes(),
        };
        Extent {
            bytes: SLOT.saturating_add(on_heap),
            dependence: self.dependence(),
            ..Extent::default()
        }
    }
}

impl FigureValue {
    fn extent(&self) -> Extent {
        let shown = self.shows.extent();
        let own_bytes = match self.figure {
            // These share the figures of their parts, however deeply they nest.
            Figure::List { .. } | Figure::Quotation(_) => OVERHEAD,
            // Any other figure holds about as much again as the value that it shows.
            _ => shown.bytes,
        };
        Extent {
            depth: shown.depth + 1,
            bytes: shown.bytes.saturating_add(own_bytes),
            ..shown
        }
    }
}

/// Estimates the memory of a term or an unknown: its formulas, and up to ten bytes for
/// each byte of its spelling.
fn spelt_bytes<'a>(
    spelling: &str,
    formulas: impl IntoIterator<Item = &'a Expression>,
) -> usize {
    let parts = formulas
        .into_iter()
        .map(Expression::own_size)
        .fold(0, usize::saturating_add);
    let rest = OVERHEAD / 2 + 10 * spelling.len();
    parts.saturating_mul(2 * SLOT).saturating_add(rest)
}
