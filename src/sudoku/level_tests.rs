//! Holds the techniques to the solutions of seeded sudokus.

use std::collections::BTreeSet;

use super::{Sudoku, level};
use crate::base::control::Control;
use crate::grid::Symmetry;
use crate::puzzle::{Entry, Level, steps};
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
            let is_right = |Entry { position, number }: &Entry| {
                i64::from(grid.cells[position[0] * side + position[1]]) == *number
            };

            let steps =
                steps(&made.boxes.rules(), &made.cells, &grid.cells, &control).unwrap();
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
