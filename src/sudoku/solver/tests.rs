//! Tests the solvers against backtracking, and against each other.

use std::collections::HashSet;

use super::lanes::{Kernel, Portable};
use super::*;
use crate::base::chance::Chance;
use crate::sudoku::tests::{fits, is_valid, random_grid};

/// Adds every solution to `found`, in sorted order.
fn by_backtracking(puzzle: &mut Sudoku, found: &mut Vec<Vec<u16>>) {
    let Some(cell) = puzzle.cells.iter().position(|&value| value == 0) else {
        found.push(puzzle.cells.clone());
        return;
    };
    for value in 1..=puzzle.side() as u16 {
        if fits(puzzle, cell, value) {
            puzzle.cells[cell] = value;
            by_backtracking(puzzle, found);
            puzzle.cells[cell] = 0;
        }
    }
}

/// A grid with 60% of its cells blank. Every third one gets a clue that may be wrong.
fn careless_puzzle(seed: u64) -> Sudoku {
    let (height, width) = [(2, 2), (2, 3), (3, 3), (3, 3)][seed as usize % 4];
    let mut puzzle = random_grid(height, width, seed);

    let mut chance = Chance::new(seed);
    let order = chance.permutation(puzzle.cells.len());
    for &cell in &order[..order.len() * 6 / 10] {
        puzzle.cells[cell] = 0;
    }
    if seed.is_multiple_of(3) {
        puzzle.cells[order[0]] = 1 + chance.below(puzzle.side()) as u16;
    }
    puzzle
}

#[test]
fn every_solver_agrees_with_backtracking() {
    const ALL: usize = usize::MAX;
    let mut counts_seen = HashSet::new();
    for seed in 0..600 {
        let puzzle = careless_puzzle(seed);
        let mut expected = Vec::new();
        let mut results = vec![masks::solutions(&puzzle, None, ALL, usize::MAX).unwrap()];
        if is_valid(&puzzle) {
            by_backtracking(&mut puzzle.clone(), &mut expected);
            results.push(sat::solutions(&puzzle, &[], ALL, &Control::default()).unwrap());
        }
        if puzzle.boxes == NINE {
            results.push(nine::solutions(&puzzle.cells, None, ALL));
            let kernel = nine::Solve { cells: &puzzle.cells, banned: None, most: ALL };
            results.push(kernel.run::<Portable>());
        }

        for mut found in results {
            found.sort();
            assert_eq!(found, expected, "seed {seed}");
        }
        counts_seen.insert(expected.len().min(2));
    }
    assert_eq!(
        counts_seen.len(),
        3,
        "puzzles with none, one and several solutions were all tried"
    );
}

#[test]
fn the_sat_solver_and_the_masks_agree_on_what_is_forced() {
    let control = Control::default();
    let grid = random_grid(3, 4, 5);
    let mut puzzle = grid.clone();
    for blanked in Chance::new(5).permutation(144).chunks(2).take(52) {
        for &cell in blanked {
            puzzle.cells[cell] = 0;
        }
        let known: Vec<Assignment> =
            blanked.iter().map(|&cell| (cell, grid.cells[cell])).collect();
        assert_eq!(
            sat::solutions(&puzzle, &known, 1, &control).unwrap().is_empty(),
            forces(puzzle.clone(), blanked, &grid, &control).unwrap()
        );
    }
}

#[test]
fn long_lists_of_candidates_still_allow_only_one() {
    // In an empty Latin square every "at most one" is long enough to become a chain.
    let empty = Sudoku {
        boxes: Boxes { height: 1, width: 27 },
        cells: vec![0; 27 * 27],
    };
    let found = solutions(&empty, 1, &Control::default()).unwrap();
    assert!(is_valid(&found[0]) && found[0].clues() == 27 * 27);
}
