//! Small sudokus of any box: a mask of candidates for each cell, singles, and a guess at the cell
//! with the fewest.

use super::Ban;
use crate::sudoku::Sudoku;

struct Search {
    side: usize,
    /// The cells of each unit, one unit after another.
    members: Vec<usize>,
    units: Vec<[usize; 3]>,
    found: Vec<Vec<u16>>,
    most: usize,
    guesses_left: usize,
}

/// `None` if the guesses ran out. The side must be at most 32.
pub fn solutions(
    puzzle: &Sudoku,
    ban: Option<Ban>,
    most: usize,
    guesses: usize,
) -> Option<Vec<Vec<u16>>> {
    let (boxes, side) = (puzzle.boxes, puzzle.side());
    let members = (0..3 * side).flat_map(|unit| boxes.cells_of(unit)).collect();
    let units = (0..side * side).map(|cell| boxes.units_of(cell)).collect();
    let mut search = Search {
        side,
        members,
        units,
        found: Vec::new(),
        most,
        guesses_left: guesses,
    };
    let mask = |&value: &u16| {
        if value == 0 {
            search.all()
        } else {
            1 << (value - 1)
        }
    };
    let mut masks: Vec<u32> = puzzle.cells.iter().map(mask).collect();
    if let Some((cell, value)) = ban {
        masks[cell] &= !(1 << (value - 1));
    }
    let fixed = (0..masks.len())
        .filter(|&cell| masks[cell].is_power_of_two())
        .collect();
    search.descend(masks, fixed)?;
    Some(search.found)
}

impl Search {
    fn all(&self) -> u32 {
        u32::MAX >> (32 - self.side)
    }

    fn descend(&mut self, mut masks: Vec<u32>, fixed: Vec<usize>) -> Option<()> {
        if !self.propagate(&mut masks, fixed) {
            return Some(());
        }
        let open = (0..masks.len()).filter(|&cell| !masks[cell].is_power_of_two());
        let Some(cell) = open.min_by_key(|&cell| masks[cell].count_ones()) else {
            self.found.push(
                masks.iter().map(|mask| mask.trailing_zeros() as u16 + 1).collect(),
            );
            return Some(());
        };
        self.guesses_left = self.guesses_left.checked_sub(1)?;
        let mut options = masks[cell];
        while options != 0 && self.found.len() < self.most {
            masks[cell] = options & options.wrapping_neg();
            options ^= masks[cell];
            self.descend(masks.clone(), vec![cell])?;
        }
        Some(())
    }

    /// False at a contradiction.
    fn propagate(&self, masks: &mut [u32], mut fixed: Vec<usize>) -> bool {
        loop {
            while let Some(cell) = fixed.pop() {
                let value = masks[cell];
                for unit in self.units[cell] {
                    for &peer in &self.members[unit * self.side..][..self.side] {
                        if masks[peer] & value != 0 && peer != cell {
                            masks[peer] ^= value;
                            match masks[peer] {
                                0 => return false,
                                rest if rest.is_power_of_two() => fixed.push(peer),
                                _ => {}
                            }
                        }
                    }
                }
            }
            for unit in self.members.chunks(self.side) {
                let (once, twice) = unit.iter().fold((0, 0), |(once, twice), &cell| {
                    (once | masks[cell], twice | once & masks[cell])
                });
                if once != self.all() {
                    return false;
                }
                for &cell in unit {
                    let only_here = masks[cell] & !twice;
                    if only_here.is_power_of_two() && only_here != masks[cell] {
                        masks[cell] = only_here;
                        fixed.push(cell);
                    }
                }
            }
            if fixed.is_empty() {
                return !masks.contains(&0);
            }
        }
    }
}
