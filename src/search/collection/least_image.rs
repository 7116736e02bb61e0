//! The least grid, in reading order, that permutations of coordinates and values make of a
//! given one. It is the canonical form of the grid's class.
//!
//! It is built a row at a time, by branch and bound. Each choice of a slice, or of a label
//! for a value, is a branch. Columns are not chosen but sorted: those that the rows so far
//! cannot tell apart form a *block*, within which the next row is put in order.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Permuting;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::sorting::Order;
use crate::grid::Shape;

/// The most cells that are kept of the arrangements that have been tried.
const MOST_REMEMBERED: usize = 1 << 22;

/// A grid on its way to an image. Each cell holds the rank of its value.
#[derive(Clone)]
struct Arrangement {
    cells: Vec<u32>,
    /// For each column, whether a block starts there.
    starts: Vec<bool>,
    /// The ranks below this are final. The others may still be exchanged.
    labelled: u32,
}

pub struct LeastImage<'a> {
    shape: Shape,
    permuting: &'a Permuting,
    control: &'a Control,
    /// The least image so far. It may lack its end, where a new branch has beaten it.
    best: Vec<u32>,
    /// Whether to stop at the first sign of a lesser image, and whether there was one.
    stops_if_beaten: bool,
    is_beaten: bool,
    /// The arrangements that have been tried, each with its number of finished rows.
    tried: FxHashSet<(usize, Vec<u32>)>,
}

impl<'a> LeastImage<'a> {
    pub fn new(shape: Shape, permuting: &'a Permuting, control: &'a Control) -> Self {
        Self {
            shape,
            permuting,
            control,
            best: Vec::new(),
            stops_if_beaten: false,
            is_beaten: false,
            tried: FxHashSet::default(),
        }
    }

    /// The least image. If values are permuted, they are numbered from 0.
    pub fn of(&mut self, grid: &[i64]) -> Result<Vec<i64>> {
        let mut values = grid.to_vec();
        values.sort_unstable();
        values.dedup();
        self.search(grid, &values, false)?;
        let number = |&rank: &u32| {
            if self.permuting.values {
                rank.into()
            } else {
                values[rank as usize]
            }
        };
        Ok(self.best.iter().map(number).collect())
    }

    /// Whether no image is less. `values` are all that may be permuted, ascending.
    pub fn is_least(&mut self, grid: &[i64], values: &[i64]) -> Result<bool> {
        self.search(grid, values, true)?;
        Ok(!self.is_beaten)
    }

    fn search(
        &mut self,
        grid: &[i64],
        values: &[i64],
        stops_if_beaten: bool,
    ) -> Result<()> {
        self.best = grid
            .iter()
            .map(|it| values.partition_point(|value| value < it) as u32)
            .collect();
        (self.stops_if_beaten, self.is_beaten) = (stops_if_beaten, false);
        self.tried.clear();

        let mut starts =
            vec![!self.permuting.axes[self.shape.dimensions() - 1]; self.shape.width()];
        starts[0] = true;
        let labelled = if self.permuting.values { 0 } else { u32::MAX };
        self.choose_slices(
            &Arrangement { cells: self.best.clone(), starts, labelled },
            0,
            0,
        )
    }

    fn is_over(&self) -> bool {
        self.stops_if_beaten && self.is_beaten
    }

    /// Brings each possible slice to a row, for the axes from this one on. An axis has a
    /// choice only at the first row that has a coordinate.
    fn choose_slices(
        &mut self,
        grid: &Arrangement,
        row: usize,
        axis: usize,
    ) -> Result<()> {
        let shape = self.shape;
        let first = row * shape.width();
        if first == shape.cells() {
            return Ok(());
        }
        if axis + 1 == shape.dimensions() {
            self.control.check()?;
            return self.sort_from(grid.clone(), row, 0);
        }
        let own = shape.coordinate(first, axis);
        let is_open = self.permuting.axes[axis] && first == own * shape.stride(axis);
        let end = if is_open {
            shape.sides()[axis]
        } else {
            own + 1
        };
        for other in own..end {
            let mut chosen = grid.clone();
            let stride = shape.stride(axis);
            for outer in chosen.cells.chunks_mut(stride * shape.sides()[axis]) {
                outer[own * stride..(other + 1) * stride].rotate_right(stride);
            }
            self.choose_slices(&chosen, row, axis + 1)?;
            if self.is_over() {
                break;
            }
        }
        Ok(())
    }

    /// Puts a row in order, from a column at which a block starts. Where values that have
    /// no label yet tie for the next place, each is tried.
    fn sort_from(
        &mut self,
        mut grid: Arrangement,
        row: usize,
        mut column: usize,
    ) -> Result<()> {
        let width = self.shape.width();
        let first = row * width;
        while column < width {
            let end = (column + 1..width).find(|&it| grid.starts[it]).unwrap_or(width);
            let block = &grid.cells[first + column..first + end];
            let least = block.iter().copied().min().unwrap_or(0);
            if least >= grid.labelled {
                for rank in commonest(block) {
                    self.control.check()?;
                    self.sort_from(grid.with_label_for(rank), row, column)?;
                    if self.is_over() {
                        break;
                    }
                }
                return Ok(());
            }

            let taken = grid.bring_forward(first, column..end, least, width);
            if !(column..column + taken).all(|it| self.admits(first + it, least)) {
                return Ok(());
            }
            column += taken;
        }

        // Branches often come to the same grid, if its slices that are still to be chosen
        // are sorted.
        let finished = first + width;
        let stride = self.shape.stride(0);
        if self.permuting.axes[0] && self.shape.dimensions() > 1 {
            let open = &mut grid.cells[finished.next_multiple_of(stride)..];
            let mut slices: Vec<&[u32]> = open.chunks(stride).collect();
            slices.order_by(Ord::cmp);
            let sorted = slices.concat();
            open.copy_from_slice(&sorted);
        }
        if self.tried.len() * grid.cells.len() > MOST_REMEMBERED {
            self.tried.clear();
        }
        if self.tried.insert((row, grid.cells.clone())) {
            self.choose_slices(&grid, row + 1, 0)?;
        }
        Ok(())
    }

    /// Whether a branch with this rank in this cell is to go on.
    fn admits(&mut self, cell: usize, rank: u32) -> bool {
        if self.best.get(cell).is_some_and(|&best| rank >= best) {
            return rank == self.best[cell];
        }
        self.is_beaten = true;
        self.best.truncate(cell);
        self.best.push(rank);
        !self.stops_if_beaten
    }
}

impl Arrangement {
    /// The grid in which this rank has become the next label.
    fn with_label_for(&self, rank: u32) -> Self {
        let label = self.labelled;
        let exchanged = |&own: &u32| match own {
            _ if own == rank => label,
            _ if own == label => rank,
            _ => own,
        };
        Self {
            cells: self.cells.iter().map(exchanged).collect(),
            starts: self.starts.clone(),
            labelled: label + 1,
        }
    }

    /// Splits a block, with the columns first in which the row from `first` holds this
    /// rank. Returns their number.
    fn bring_forward(
        &mut self,
        first: usize,
        block: Range<usize>,
        rank: u32,
        width: usize,
    ) -> usize {
        let mut place = block.start;
        for column in block.clone() {
            if self.cells[first + column] == rank {
                if column > place {
                    self.cells
                        .chunks_mut(width)
                        .for_each(|row| row[place..=column].rotate_right(1));
                }
                place += 1;
            }
        }
        if place < block.end {
            self.starts[place] = true;
        }
        place - block.start
    }
}

/// The ranks that come most often in a block.
fn commonest(block: &[u32]) -> Vec<u32> {
    let mut sorted = block.to_vec();
    sorted.sort_unstable();
    let runs = || sorted.chunk_by(|a, b| a == b);
    let most = runs().map(<[u32]>::len).max().unwrap_or(0);
    runs().filter(|run| run.len() == most).map(|run| run[0]).collect()
}
