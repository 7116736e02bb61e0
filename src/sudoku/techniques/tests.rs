//! Holds the techniques to the solutions of seeded puzzles, and to a plain second solver.

use std::collections::BTreeSet;

use super::*;
use crate::grid::Symmetry;
use crate::sudoku::tests::{random_grid, random_puzzle};
use crate::sudoku::{Boxes, scramble};

fn seeded(height: usize, width: usize, seed: u64) -> [Sudoku; 2] {
    let puzzle = random_puzzle([height, width], seed, Symmetry::None, None);
    [puzzle, random_grid(height, width, seed)]
}

fn level_of(technique: &str) -> Level {
    match technique.rsplit([' ', '-']).next().unwrap() {
        "single" => Level::Easy,
        "pointing" | "claiming" | "pair" | "triple" => Level::Medium,
        "quad" | "wing" | "swordfish" | "jellyfish" => Level::Hard,
        _ => Level::Fiendish,
    }
}

#[test]
fn no_step_removes_a_right_value_and_the_level_survives_scrambling() {
    let control = Control::default();
    let mut techniques = BTreeSet::new();
    let sizes = [
        (3, 3, 2000),
        (2, 2, 100),
        (2, 3, 600),
        (3, 2, 200),
        (2, 4, 400),
        (1, 6, 200),
        (2, 5, 60),
        (3, 4, 10),
    ];
    for (height, width, count) in sizes {
        for seed in 0..count {
            let [made, grid] = seeded(height, width, seed);
            let side = grid.side();
            let is_right = |&[row, column, value]: &[usize; 3]| {
                usize::from(grid.cells[(row - 1) * side + column - 1]) == value
            };

            let steps = steps(&made, &grid, &control).unwrap();
            let placed: Vec<_> = steps.iter().flat_map(|step| &step.placed).collect();
            assert_eq!(placed.len(), side * side - made.clues());
            assert!(
                placed.into_iter().all(is_right),
                "{height} × {width}, {seed}"
            );
            assert!(!steps.iter().flat_map(|step| &step.removed).any(is_right));

            let own = level(&made, &control).unwrap();
            assert_eq!(
                steps.iter().map(|step| level_of(step.technique)).max(),
                Some(own)
            );
            assert_eq!(level(&scramble(&made, seed.into()), &control).unwrap(), own);
            techniques.extend(steps.iter().map(|step| step.technique));
        }
    }
    assert_eq!(techniques.len(), 16, "only {techniques:?} were used");
}

/// The techniques as the manual defines them, on sets of (cell, value), with no regard
/// for speed.
struct Plain {
    boxes: Boxes,
    marks: Vec<BTreeSet<usize>>,
}

impl Plain {
    /// Every choice of `size` of the numbers below the side.
    fn choices(&self, size: u32) -> Vec<Vec<usize>> {
        let side = self.boxes.side();
        let masks = (0_u32..1 << side).filter(|mask| mask.count_ones() == size);
        masks
            .map(|mask| (0..side).filter(|it| mask >> it & 1 == 1).collect())
            .collect()
    }

    fn sees(&self, a: usize, b: usize) -> bool {
        a != b
            && self
                .boxes
                .units_of(a)
                .iter()
                .any(|unit| self.boxes.units_of(b).contains(unit))
    }

    /// If some rows of this table of candidates use no more columns than they are, the
    /// other rows cannot use those. Singles, subsets and fish are all of this kind.
    fn confine(&mut self, size: u32, table: impl Fn(usize, usize) -> Candidate) {
        let side = self.boxes.side();
        for rows in self.choices(size) {
            let has = |row, column| {
                self.marks[table(row, column).0].contains(&table(row, column).1)
            };
            let used: Vec<usize> =
                (0..side).filter(|&it| rows.iter().any(|&row| has(row, it))).collect();
            if used.len() > rows.len() {
                continue;
            }
            for row in (0..side).filter(|row| !rows.contains(row)) {
                for (cell, value) in used.iter().map(|&column| table(row, column)) {
                    self.marks[cell].remove(&value);
                }
            }
        }
    }

    /// One of the holders has the value, so no cell that sees them all can have it.
    fn clear_around(&mut self, holders: &[usize], value: usize) {
        for cell in 0..self.marks.len() {
            if holders.iter().all(|&holder| self.sees(cell, holder)) {
                self.marks[cell].remove(&value);
            }
        }
    }

    fn wings(&mut self) {
        let cells = 0..self.marks.len();
        for pivot in cells.clone() {
            let is_pincer =
                |&cell: &usize| self.marks[cell].len() == 2 && self.sees(cell, pivot);
            let pincers: Vec<usize> = cells.clone().filter(is_pincer).collect();
            for (&a, &b) in
                pincers.iter().flat_map(|a| pincers.iter().map(move |b| (a, b)))
            {
                let shared = Vec::from_iter(&self.marks[a] & &self.marks[b]);
                let all = &self.marks[a] | &self.marks[b];
                if all.len() == 3
                    && shared.len() == 1
                    && self.marks[pivot].is_subset(&all)
                {
                    let holders = [a, b, pivot].into_iter();
                    let holders = Vec::from_iter(
                        holders.filter(|&it| self.marks[it].contains(&shared[0])),
                    );
                    self.clear_around(&holders, shared[0]);
                }
            }
        }
    }

    fn finishes(&mut self, level: Level) -> bool {
        let side = self.boxes.side();
        loop {
            let before = self.marks.clone();
            for unit in 0..3 * side {
                let cells: Vec<usize> = self.boxes.cells_of(unit).collect();
                for size in 1..=[1, 3, 4][level as usize] {
                    self.confine(size, |place, value| (cells[place], value));
                    self.confine(size, |value, place| (cells[place], value));
                }
                for value in (0..side).filter(|_| level >= Level::Medium) {
                    let holders = cells
                        .iter()
                        .copied()
                        .filter(|&it| self.marks[it].contains(&value));
                    self.clear_around(&holders.collect::<Vec<_>>(), value);
                }
            }
            if level == Level::Hard {
                for (value, size) in
                    (0..side).flat_map(|value| [2, 3, 4].map(|size| (value, size)))
                {
                    self.confine(size, |row, column| (row * side + column, value));
                    self.confine(size, |column, row| (row * side + column, value));
                }
                self.wings();
            }
            if self.marks == before {
                return self.marks.iter().all(|marks| marks.len() == 1);
            }
        }
    }
}

#[test]
fn levels_agree_with_a_plain_reading_of_the_techniques() {
    let mut levels = BTreeSet::new();
    for (height, width, count) in [(3, 3, 80), (2, 3, 100), (2, 4, 40)] {
        for seed in 0..count {
            let [made, _] = seeded(height, width, seed);
            let marks_of = |&clue: &u16| match clue {
                0 => (0..made.side()).collect(),
                _ => BTreeSet::from([usize::from(clue) - 1]),
            };
            let marks = made.cells.iter().map(marks_of).collect();
            let mut plain = Plain { boxes: made.boxes, marks };

            let mut below_fiendish =
                [Level::Easy, Level::Medium, Level::Hard].into_iter();
            let expected = below_fiendish
                .find(|&it| plain.finishes(it))
                .unwrap_or(Level::Fiendish);
            assert_eq!(
                level(&made, &Control::default()).unwrap(),
                expected,
                "{height} × {width}, {seed}"
            );
            levels.insert(expected);
        }
    }
    assert_eq!(levels.len(), 4);
}

/// Every 4 × 4 grid is equivalent to one of these two.
#[test]
fn every_puzzle_of_side_four_is_easy() {
    let control = Control::default();
    let boxes = Boxes { height: 2, width: 2 };
    for grid in [b"1234341221434321", b"1234341223414123"] {
        for clues in 0..=u16::MAX {
            let clue = |cell: usize| u16::from(grid[cell] - b'0') * (clues >> cell & 1);
            let puzzle = Sudoku { boxes, cells: (0..16).map(clue).collect() };
            if crate::sudoku::solutions(&puzzle, 2, &control).unwrap().len() == 1 {
                assert_eq!(level(&puzzle, &control).unwrap(), Level::Easy);
            }
        }
    }
}
