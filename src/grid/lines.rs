//! The sets of lines that constraints speak of.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::line::{Label, Line, admit_cells};
use super::{Axis, Family, Grid, Position, Shape, diagonals};
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::LINE_CELLS;

/// A set of lines, for grids of any shape that has them. Unless a set says otherwise, its
/// lines are listed in the reading order of their first cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lines {
    Along(Axis),
    /// Along a coordinate, counted from 1.
    Axis(i128),
    /// The diagonals within planes, in the order that `diagonals::in_planes` gives.
    Diagonals {
        wrapped: bool,
        family: Option<Family>,
    },
    /// The diagonals through all the sides.
    Triagonals {
        wrapped: bool,
    },
    /// Rectangles that tile each plane.
    Boxes {
        height: i128,
        width: i128,
    },
    /// From every cell, a block of this length along every side, wrapping round.
    Blocks(i128),
    /// Each pair of cells that share a side, by first cell and then by second.
    Neighbors,
    /// A line for each number in a map, in ascending order of those numbers.
    Regions(Arc<Grid>),
    Cells,
    Own(Vec<Position>),
}

impl Lines {
    /// The lines of this set in a grid of this shape. There may be none.
    pub fn of(&self, shape: Shape) -> Result<Vec<Line>> {
        match self {
            Self::Along(axis) => {
                along(shape, axis.require_within(shape, "`rows` and `columns`")?)
            }
            Self::Axis(number) => along(shape, numbered_axis(shape, *number)?),
            Self::Diagonals { wrapped, family } => {
                diagonals::in_planes(shape, *wrapped, *family)
            }
            Self::Triagonals { wrapped } => diagonals::through_space(shape, *wrapped),
            Self::Boxes { height, width } => boxes(shape, *height, *width),
            Self::Blocks(length) => blocks(shape, *length),
            Self::Neighbors => neighbors(shape),
            Self::Regions(map) => regions(shape, map),
            Self::Cells => {
                let cells = (0..shape.cells()).collect();
                Ok(vec![Line { label: Label::Whole, cells }])
            }
            Self::Own(positions) => {
                let cells = positions.iter().map(|position| shape.locate(position));
                let cells = cells.collect::<Result<_>>()?;
                Ok(vec![Line { label: Label::Own, cells }])
            }
        }
    }

    /// One line, through these cells in this order.
    pub fn own(positions: Vec<Position>) -> Result<Self> {
        if positions.is_empty() {
            bail!(BadValue, "a line needs cells";
                hint: "list them: `line([[1, 1], [1, 2]])`");
        }

        let mut seen = HashSet::new();
        if let Some(item) = positions.iter().position(|position| !seen.insert(position)) {
            bail!(BadValue, "this line has cell {:?} twice", positions[item];
                hint: "list each cell once"; in_item(item));
        }
        Ok(Self::Own(positions))
    }

    /// A line for each different number in the map. Its blank cells are on no line.
    pub fn regions(map: &Grid) -> Result<Self> {
        admit_cells(map.values().flatten().count())?;
        Ok(Self::Regions(Arc::new(map.clone())))
    }
}

fn numbered_axis(shape: Shape, number: i128) -> Result<usize> {
    if (1..=shape.dimensions() as i128).contains(&number) {
        return Ok(number as usize - 1);
    }
    bail!(OutOfRange, "{} has no axis {number}", shape.singular();
        hint: "count the axes from 1 to {}", shape.dimensions())
}

fn along(shape: Shape, axis: usize) -> Result<Vec<Line>> {
    let side = shape.sides()[axis];
    let stride = shape.stride(axis);
    let count = shape.cells() / side;
    // Very many short lines take far more memory than the grid does, so the number of
    // lines is held to the limit.
    admit_cells(count)?;

    let line = |index: usize| {
        let start = index / stride * stride * side + index % stride;
        let cells = (0..side).map(|step| start + step * stride).collect();
        Line { label: Label::Along(axis), cells }
    };
    Ok((0..count).map(line).collect())
}

fn boxes(shape: Shape, height: i128, width: i128) -> Result<Vec<Line>> {
    let divides = |length: i128, side: usize| length >= 1 && side as i128 % length == 0;
    if !divides(height, shape.height()) || !divides(width, shape.width()) {
        let hint = if shape.height() == shape.width() {
            format!("use a height and a width that divide {}", shape.width())
        } else {
            format!(
                "use a height that divides {} and a width that divides {}",
                shape.height(),
                shape.width()
            )
        };
        return Err(misfit(&format!("boxes of {height} × {width}"), shape, hint));
    }

    let [height, width] = [height, width].map(|length| length as usize);
    admit_cells(shape.cells() / (height * width))?;

    // The height divides that of a plane, so no box reaches into the next plane.
    let mut lines = Vec::new();
    for top in (0..shape.planes() * shape.height()).step_by(height) {
        for left in (0..shape.width()).step_by(width) {
            let starts = (top..top + height).map(|row| row * shape.width() + left);
            let cells = starts.flat_map(|start| start..start + width).collect();
            lines.push(Line { label: Label::Box, cells });
        }
    }
    Ok(lines)
}

fn blocks(shape: Shape, length: i128) -> Result<Vec<Line>> {
    let shortest = shape.sides().iter().copied().min().unwrap_or(1);
    if !(1..=shortest as i128).contains(&length) {
        let hint = format!("use a size from 1 to {shortest}");
        return Err(misfit(&format!("blocks of {length}"), shape, hint));
    }

    let length = length as usize;
    let size = length.pow(shape.dimensions() as u32);
    LINE_CELLS.admit(shape.cells().saturating_mul(size))?;

    let block = |corner: usize| {
        // The block grows by one side at a time, and so stays in its own reading order.
        let mut cells = vec![0];
        for (axis, &side) in shape.sides().iter().enumerate() {
            let start = shape.coordinate(corner, axis);
            let extended = |outer: usize| {
                (start..start + length).map(move |at| outer * side + at % side)
            };
            cells = cells.into_iter().flat_map(extended).collect();
        }
        Line { label: Label::Block, cells }
    };
    Ok((0..shape.cells()).map(block).collect())
}

fn misfit(what: &str, shape: Shape, hint: String) -> Fault {
    fault!(BadValue, "{what} do not fit a grid of {}", shape.measure();
        hint: "{hint}")
}

fn neighbors(shape: Shape) -> Result<Vec<Line>> {
    let pairs_along = |&side: &usize| shape.cells() / side * (side - 1);
    let pairs: usize = shape.sides().iter().map(pairs_along).sum();
    admit_cells(2 * pairs)?;

    let mut lines = Vec::with_capacity(pairs);
    for cell in 0..shape.cells() {
        let mut stride = 1;
        for &side in shape.sides().iter().rev() {
            if cell / stride % side + 1 < side {
                let cells = vec![cell, cell + stride];
                lines.push(Line { label: Label::Pair, cells });
            }
            stride *= side;
        }
    }
    Ok(lines)
}

fn regions(shape: Shape, map: &Grid) -> Result<Vec<Line>> {
    if map.shape != shape {
        bail!(BadValue, "the map of these regions is {}, and does not fit {}",
            map.shape.singular(), shape.singular();
            hint: "give `regions` a map of shape {:?}", shape.sides());
    }

    let mut regions: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
    for (cell, value) in map.values().enumerate() {
        if let Some(value) = value {
            regions.entry(value).or_default().push(cell);
        }
    }
    let line = |(value, cells)| Line { label: Label::Region(value), cells };
    Ok(regions.into_iter().map(line).collect())
}
