//! Seeded grids and seeded rearrangements. docs/chance.md fixes their draws.
//!
//! A grid is filled band by band, and never needs to go back. First each box shares its values out
//! over its columns, and then the band is peeled into rows. Both steps ask for a perfect matching
//! in a regular bipartite graph, which always has one (Kőnig's theorem).

use std::collections::VecDeque;

use super::{Boxes, Sudoku};
use crate::chance::{Chance, Seed};
use crate::fault::Result;
use crate::limits::PUZZLE_SIDE;

pub(super) fn fill(
    boxes: Boxes,
    seed: Seed,
    first_row: Option<&[u16]>,
) -> Result<Vec<u16>> {
    let side = PUZZLE_SIDE
        .admit(boxes.side())
        .map_err(|fault| fault.in_field("box"))?;
    let mut chance = Chance::new(seed);
    let mut unused: Vec<Vec<usize>> = vec![(0..side).collect(); side];
    let mut cells = Vec::with_capacity(side * side);
    for _band in 0..boxes.width {
        let mut shares: Vec<Vec<usize>> = Vec::new();
        for stack in unused.chunks_mut(boxes.width) {
            let places =
                (0..side).map(|place| stack[place / boxes.height].clone()).collect();
            for (column, share) in stack
                .iter_mut()
                .zip(matching(places, &mut chance).chunks(boxes.height))
            {
                column.retain(|value| !share.contains(value));
                shares.push(share.to_vec());
            }
        }
        for _row in 0..boxes.height {
            let row = matching(shares.clone(), &mut chance);
            shares
                .iter_mut()
                .zip(&row)
                .for_each(|(share, taken)| share.retain(|value| value != taken));
            cells.extend(row);
        }
    }
    let mut labels: Vec<u16> = (1..=side as u16).collect();
    cells
        .iter()
        .zip(first_row.unwrap_or_default())
        .for_each(|(&value, &label)| labels[value] = label);
    Ok(cells.into_iter().map(|value| labels[value]).collect())
}

/// Gives each place a value of its own from its options, by shortest augmenting paths.
fn matching(mut options: Vec<Vec<usize>>, chance: &mut Chance) -> Vec<usize> {
    const NONE: usize = usize::MAX;
    let count = options.len();
    options.iter_mut().for_each(|values| chance.shuffle(values));
    let (mut value_of, mut place_of) = (vec![NONE; count], vec![NONE; count]);
    for start in chance.permutation(count) {
        let mut wanted_by = vec![NONE; count];
        let mut queue = VecDeque::from([start]);
        let mut free = NONE;
        while free == NONE
            && let Some(place) = queue.pop_front()
        {
            for &value in &options[place] {
                if wanted_by[value] == NONE {
                    wanted_by[value] = place;
                    if place_of[value] == NONE {
                        free = value;
                        break;
                    }
                    queue.push_back(place_of[value]);
                }
            }
        }
        while free != NONE {
            place_of[free] = wanted_by[free];
            free = std::mem::replace(&mut value_of[wanted_by[free]], free);
        }
    }
    value_of
}

/// An equivalent grid: bands, stacks, the lines within them, and the digits, all permuted.
pub fn scramble(sudoku: &Sudoku, seed: Seed) -> Sudoku {
    let (Boxes { height, width }, side) = (sudoku.boxes, sudoku.side());
    let mut chance = Chance::new(seed);
    let mut lines = |groups: usize, length: usize| -> Vec<usize> {
        let order = chance.permutation(groups);
        let within = |group: usize| {
            chance
                .permutation(length)
                .into_iter()
                .map(move |line| group * length + line)
        };
        order.into_iter().flat_map(within).collect()
    };
    let (rows, columns) = (lines(width, height), lines(height, width));
    let mut digits: Vec<u16> = (0..=side as u16).collect();
    chance.shuffle(&mut digits[1..]);
    let cell = |row: usize, column: usize| {
        digits[usize::from(sudoku.cells[row * side + column])]
    };
    let cells = rows
        .iter()
        .flat_map(|&row| columns.iter().map(move |&column| cell(row, column)))
        .collect();
    Sudoku { boxes: sudoku.boxes, cells }
}
