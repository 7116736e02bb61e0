//! One line of cells, and what messages call it.

use super::{Family, Shape};
use crate::base::fault::Result;
use crate::base::limits::LINE_CELLS;

pub struct Line {
    pub label: Label,
    /// A line has at least one cell.
    pub cells: Vec<usize>,
}

/// Refuses a single set with too many cells on its lines, before they take the memory.
pub fn admit_cells(cells: usize) -> Result<()> {
    let limit = LINE_CELLS.with_remedy("use a smaller grid for this set of lines");
    limit.admit(cells).map(drop)
}

/// A grid may have millions of lines and a message names one, so a line carries only a
/// label, and its name is spelt on demand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// A straight line along this coordinate, counted from 0.
    Along(usize),
    Diagonal {
        leftwards: bool,
        /// The family of its plane, in a grid with three sides.
        family: Option<Family>,
    },
    SpaceDiagonal,
    Box,
    Block,
    /// The cells in which a map has this value.
    Region(i64),
    Whole,
    Own,
    Pair,
    Cell,
}

impl Label {
    /// The name of the line with this label and these cells, of which there is at least
    /// one.
    pub fn name(self, cells: &[usize], shape: Shape) -> String {
        let first = shape.name_of(cells[0]);
        let last = shape.name_of(cells[cells.len() - 1]);
        match self {
            Self::Along(axis) => straight_name(axis, cells[0], shape),
            Self::Diagonal { .. } if shape.dimensions() > 3 => {
                format!("the diagonal from {first} to {last}")
            }
            Self::Diagonal { leftwards, family } => {
                let side = if leftwards { "left" } else { "right" };
                let mut name = format!("the diagonal from {first} down to the {side}");
                if let Some(family) = family {
                    let plane = shape.coordinate(cells[0], family.fixed_axis(shape));
                    name += &format!(" in {} plane {}", family.name(), plane + 1);
                }
                name
            }
            Self::SpaceDiagonal => format!("the space diagonal from {first} to {last}"),
            Self::Box => format!("the box from {first}"),
            Self::Block => format!("the block from {first}"),
            Self::Region(value) => format!("region {value}"),
            Self::Whole => format!("the whole {}", shape.noun()),
            Self::Own => format!("the line from {first}"),
            Self::Pair => format!("the pair {first} and {last}"),
            Self::Cell => format!("cell {first}"),
        }
    }
}

/// The axis along which these cells, ascending, are a whole straight line.
pub fn axis_of(cells: &[usize], shape: Shape) -> Option<usize> {
    (0..shape.dimensions()).find(|&axis| {
        let along =
            (0..shape.sides()[axis]).map(|step| cells[0] + step * shape.stride(axis));
        shape.coordinate(cells[0], axis) == 0 && along.eq(cells.iter().copied())
    })
}

fn straight_name(axis: usize, start: usize, shape: Shape) -> String {
    let from_one: Vec<usize> = shape.coordinates(start).iter().map(|at| at + 1).collect();
    match (&from_one[..], axis) {
        ([_], _) => "the row".into(),
        ([_, column], 0) => format!("column {column}"),
        ([row, _], _) => format!("row {row}"),
        ([_, row, column], 0) => format!("the pillar at row {row}, column {column}"),
        ([plane, _, column], 1) => format!("column {column} of plane {plane}"),
        ([plane, row, _], _) => format!("row {row} of plane {plane}"),
        _ => format!("the line along axis {} from {from_one:?}", axis + 1),
    }
}
