use std::time::Instant;

use super::lanes::{Job, Portable};
use super::*;
use crate::chance::Chance;
use crate::sudoku::tests::{is_valid, random_grid};
use crate::sudoku::{Symmetry, puzzle};

fn by_backtracking(puzzle: &mut Sudoku, found: &mut Vec<Vec<u16>>) {
    let Some(cell) = puzzle.cells.iter().position(|&value| value == 0) else {
        return found.push(puzzle.cells.clone());
    };
    let boxes = puzzle.boxes;
    for value in 1..=puzzle.side() as u16 {
        if boxes
            .units_of(cell)
            .iter()
            .all(|&unit| boxes.cells_of(unit).all(|other| puzzle.cells[other] != value))
        {
            puzzle.cells[cell] = value;
            by_backtracking(puzzle, found);
            puzzle.cells[cell] = 0;
        }
    }
}

#[test]
fn every_solver_agrees_with_backtracking() {
    let mut sizes = std::collections::HashSet::new();
    for seed in 0..600 {
        let (mut chance, (height, width)) = (
            Chance::new(seed),
            [(2, 2), (2, 3), (3, 3), (3, 3)][seed as usize % 4],
        );
        let mut puzzle = random_grid(height, width, seed);
        let cells = puzzle.cells.len();
        let order = chance.permutation(cells);
        order[..cells * 6 / 10]
            .iter()
            .for_each(|&cell| puzzle.cells[cell] = 0);
        if seed % 3 == 0 {
            puzzle.cells[order[0]] = 1 + chance.below(puzzle.side()) as u16;
        }
        let mut expected = Vec::new();
        if is_valid(&puzzle) {
            by_backtracking(&mut puzzle.clone(), &mut expected);
        }
        let mut results =
            vec![masks::solutions(&puzzle, None, usize::MAX, usize::MAX).unwrap()];
        results.extend(is_valid(&puzzle).then(|| {
            sat::solutions(&puzzle, &[], usize::MAX, &Control::default()).unwrap()
        }));
        if puzzle.boxes == NINE {
            results.push(nine::solutions(&puzzle.cells, None, usize::MAX));
            results.push(
                nine::Solve { cells: &puzzle.cells, ban: None, most: usize::MAX }
                    .run::<Portable>(),
            );
        }
        for mut found in results {
            found.sort();
            assert_eq!(found, expected, "seed {seed}");
        }
        sizes.insert(expected.len().min(2));
    }
    assert_eq!(
        sizes.len(),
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
        blanked.iter().for_each(|&cell| puzzle.cells[cell] = 0);
        let known: Vec<Ban> =
            blanked.iter().map(|&cell| (cell, grid.cells[cell])).collect();
        assert_eq!(
            sat::solutions(&puzzle, &known, 1, &control).unwrap().is_empty(),
            forces(&puzzle, blanked, &grid, &control).unwrap()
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

/// Prints the table behind `LARGEST_FOR_MASKS`; see docs/performance.md.
#[test]
#[ignore = "a measurement, not a test"]
fn crossover() {
    let control = Control::default();
    for (height, width) in [(2, 3), (3, 4), (3, 5), (4, 4), (3, 6)] {
        let make = |seed| {
            puzzle(
                &random_grid(height, width, seed),
                seed.into(),
                Symmetry::Rotate180,
                Some(crate::sudoku::SolvableBy::Search),
                &control,
            )
            .unwrap()
        };
        let puzzles: Vec<Sudoku> = (0..8).map(make).collect();
        let timed = |solve: &dyn Fn(&Sudoku) -> usize| {
            let started = Instant::now();
            assert!(puzzles.iter().all(|puzzle| solve(puzzle) == 1));
            started.elapsed().as_secs_f64()
        };
        let by_masks =
            timed(&|puzzle| masks::solutions(puzzle, None, 2, usize::MAX).unwrap().len());
        let by_sat =
            timed(&|puzzle| sat::solutions(puzzle, &[], 2, &control).unwrap().len());
        println!(
            "side {}: masks take {:.2} times as long as SAT",
            height * width,
            by_masks / by_sat
        );
    }
}
