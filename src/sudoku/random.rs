//! Seeded grids and seeded rearrangements. docs/chance.md fixes their draws.
//!
//! A grid is filled band by band, and never needs to go back. First each box shares its
//! values out over its columns, and then the band is peeled into rows. Both steps ask for
//! a perfect matching in a regular bipartite graph, which always has one (Kőnig's
//! theorem).

use std::collections::VecDeque;

use super::{Boxes, Sudoku};
use crate::base::chance::{Chance, Seed};
use crate::base::fault::Result;
use crate::base::limits::PUZZLE_SIDE;

/// The cells of a random full grid, relabelled to begin with `first_row` if that is
/// given.
pub(super) fn fill(
    boxes: Boxes,
    seed: Seed,
    first_row: Option<&[u16]>,
) -> Result<Vec<u16>> {
    let side = PUZZLE_SIDE
        .admit(boxes.side())
        .map_err(|fault| fault.in_field("box"))?;
    let mut chance = Chance::new(seed);

    // For each column, the values that it still lacks. Values count from 0 here.
    let mut unused: Vec<Vec<usize>> = vec![(0..side).collect(); side];
    let mut cells = Vec::with_capacity(side * side);
    for _band in 0..boxes.width {
        let mut shares = share_out(&mut unused, boxes, &mut chance);
        for _row in 0..boxes.height {
            let row = perfect_matching(shares.clone(), &mut chance);
            for (share, taken) in shares.iter_mut().zip(&row) {
                share.retain(|value| value != taken);
            }
            cells.extend(row);
        }
    }

    let mut labels: Vec<u16> = (1..=side as u16).collect();
    if let Some(first_row) = first_row {
        for (&value, &label) in cells.iter().zip(first_row) {
            labels[value] = label;
        }
    }
    Ok(cells.into_iter().map(|value| labels[value]).collect())
}

/// Takes from each column's `unused` values those that it gets in the next band, so that
/// the columns of each box have every value between them.
fn share_out(
    unused: &mut [Vec<usize>],
    boxes: Boxes,
    chance: &mut Chance,
) -> Vec<Vec<usize>> {
    let mut shares = Vec::new();
    for stack in unused.chunks_mut(boxes.width) {
        // The places of a box are numbered column by column.
        let options = (0..boxes.side())
            .map(|place| stack[place / boxes.height].clone())
            .collect();
        let values = perfect_matching(options, chance);
        for (column, share) in stack.iter_mut().zip(values.chunks(boxes.height)) {
            column.retain(|value| !share.contains(value));
            shares.push(share.to_vec());
        }
    }
    shares
}

/// Stands for no place, or no value, in a matching that is not yet whole.
const NONE: usize = usize::MAX;

/// Gives each place a value of its own from its options, by shortest augmenting paths.
fn perfect_matching(mut options: Vec<Vec<usize>>, chance: &mut Chance) -> Vec<usize> {
    for values in &mut options {
        chance.shuffle(values);
    }

    let count = options.len();
    let mut value_of = vec![NONE; count];
    let mut place_of = vec![NONE; count];
    let mut wanted_by = vec![NONE; count];
    let mut queue = VecDeque::with_capacity(count);
    for start in chance.permutation(count) {
        queue.clear();
        queue.push_back(start);
        let mut free =
            nearest_free_value(&mut queue, &options, &place_of, &mut wanted_by);

        // Back along the path, each place takes the value that it wants and frees its
        // own.
        while free != NONE {
            let place = wanted_by[free];
            place_of[free] = place;
            free = std::mem::replace(&mut value_of[place], free);
        }
    }
    value_of
}

/// Searches breadth first from the place in `queue` for a value that no place has.
/// `wanted_by` gets, for each value that is reached, the place from which it was reached.
fn nearest_free_value(
    queue: &mut VecDeque<usize>,
    options: &[Vec<usize>],
    place_of: &[usize],
    wanted_by: &mut [usize],
) -> usize {
    wanted_by.fill(NONE);
    while let Some(place) = queue.pop_front() {
        for &value in &options[place] {
            if wanted_by[value] != NONE {
                continue;
            }
            wanted_by[value] = place;
            if place_of[value] == NONE {
                return value;
            }
            queue.push_back(place_of[value]);
        }
    }
    NONE
}

/// An equivalent grid: bands, stacks, the lines within them, and the digits, all
/// permuted.
pub fn scramble(sudoku: &Sudoku, seed: Seed) -> Sudoku {
    let Boxes { height, width } = sudoku.boxes;
    let side = sudoku.side();

    let mut chance = Chance::new(seed);
    let rows = shuffled_lines(width, height, &mut chance);
    let columns = shuffled_lines(height, width, &mut chance);
    // A blank stays a blank.
    let mut digits: Vec<u16> = (0..=side as u16).collect();
    chance.shuffle(&mut digits[1..]);

    let mut cells = Vec::with_capacity(side * side);
    for &row in &rows {
        for &column in &columns {
            let value = sudoku.cells[row * side + column];
            cells.push(digits[usize::from(value)]);
        }
    }
    Sudoku { boxes: sudoku.boxes, cells }
}

/// An order of the rows, or of the columns, that keeps each band or stack together.
fn shuffled_lines(groups: usize, per_group: usize, chance: &mut Chance) -> Vec<usize> {
    let mut lines = Vec::with_capacity(groups * per_group);
    for group in chance.permutation(groups) {
        for line in chance.permutation(per_group) {
            lines.push(group * per_group + line);
        }
    }
    lines
}
