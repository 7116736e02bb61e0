//! Solves small sudokus of any box by backtracking. It keeps a mask of candidates for
//! each cell, propagates singles, and branches on the cell with the fewest candidates.
//!
//! Bit 0 of a mask is the value 1. A cell is fixed when its mask has one bit.

use super::Assignment;
use crate::sudoku::Sudoku;

/// Up to `most` solutions without the `banned` assignment, or `None` if the guesses ran
/// out. The side must be at most 32.
pub fn solutions(
    puzzle: &Sudoku,
    banned: Option<Assignment>,
    most: usize,
    guesses: usize,
) -> Option<Vec<Vec<u16>>> {
    let boxes = puzzle.boxes;
    let side = puzzle.side();
    let mut search = Backtracker {
        side,
        members: (0..3 * side).flat_map(|unit| boxes.cells_of(unit)).collect(),
        units: (0..side * side).map(|cell| boxes.units_of(cell)).collect(),
        found: Vec::new(),
        most,
        guesses_left: guesses,
    };

    let mask_of = |value: u16| match value {
        0 => search.every_value(),
        _ => 1 << (value - 1),
    };
    let mut masks: Vec<u32> = puzzle.cells.iter().copied().map(mask_of).collect();
    if let Some((cell, value)) = banned {
        masks[cell] &= !mask_of(value);
    }

    let fixed = (0..masks.len())
        .filter(|&cell| masks[cell].is_power_of_two())
        .collect();
    search.descend(masks, fixed).ok()?;
    Some(search.found)
}

struct OutOfGuesses;

struct Backtracker {
    side: usize,
    /// The cells of each unit, one unit after another.
    members: Vec<usize>,
    /// The row, column and box of each cell.
    units: Vec<[usize; 3]>,
    found: Vec<Vec<u16>>,
    most: usize,
    guesses_left: usize,
}

impl Backtracker {
    fn every_value(&self) -> u32 {
        u32::MAX >> (32 - self.side)
    }

    /// Adds the solutions within `masks` to `found`. `fixed` lists the fixed cells whose
    /// values have yet to be taken from their peers.
    fn descend(
        &mut self,
        mut masks: Vec<u32>,
        fixed: Vec<usize>,
    ) -> Result<(), OutOfGuesses> {
        if !self.propagate(&mut masks, fixed) {
            return Ok(());
        }

        let open = (0..masks.len()).filter(|&cell| !masks[cell].is_power_of_two());
        let Some(cell) = open.min_by_key(|&cell| masks[cell].count_ones()) else {
            let values = masks.iter().map(|mask| mask.trailing_zeros() as u16 + 1);
            self.found.push(values.collect());
            return Ok(());
        };

        self.guesses_left = self.guesses_left.checked_sub(1).ok_or(OutOfGuesses)?;
        let mut untried = masks[cell];
        while untried != 0 && self.found.len() < self.most {
            let lowest = untried & untried.wrapping_neg();
            untried ^= lowest;
            masks[cell] = lowest;
            self.descend(masks.clone(), vec![cell])?;
        }
        Ok(())
    }

    /// Applies naked and hidden singles until there are none. False at a contradiction.
    fn propagate(&self, masks: &mut [u32], mut fixed: Vec<usize>) -> bool {
        loop {
            while let Some(cell) = fixed.pop() {
                if !self.remove_from_peers(cell, masks, &mut fixed) {
                    return false;
                }
            }
            for unit in self.members.chunks(self.side) {
                if !self.fix_hidden_singles(unit, masks, &mut fixed) {
                    return false;
                }
            }
            if fixed.is_empty() {
                return !masks.contains(&0);
            }
        }
    }

    /// Takes a fixed cell's value from its peers. False if one is left with nothing.
    #[inline]
    fn remove_from_peers(
        &self,
        cell: usize,
        masks: &mut [u32],
        fixed: &mut Vec<usize>,
    ) -> bool {
        let value = masks[cell];
        for unit in self.units[cell] {
            for &peer in &self.members[unit * self.side..][..self.side] {
                if masks[peer] & value == 0 || peer == cell {
                    continue;
                }
                masks[peer] ^= value;
                if masks[peer] == 0 {
                    return false;
                }
                if masks[peer].is_power_of_two() {
                    fixed.push(peer);
                }
            }
        }
        true
    }

    /// Fixes each value that has one place in the unit. False if a value has none.
    #[inline]
    fn fix_hidden_singles(
        &self,
        unit: &[usize],
        masks: &mut [u32],
        fixed: &mut Vec<usize>,
    ) -> bool {
        let mut once = 0;
        let mut twice = 0;
        for &cell in unit {
            twice |= once & masks[cell];
            once |= masks[cell];
        }
        if once != self.every_value() {
            return false;
        }

        for &cell in unit {
            let only_here = masks[cell] & !twice;
            if only_here.is_power_of_two() && only_here != masks[cell] {
                masks[cell] = only_here;
                fixed.push(cell);
            }
        }
        true
    }
}
