//! Tests the constructions and the puzzles against plain reference versions.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::base::chance::Chance;
use crate::base::control::Control;
use crate::grid::{Shape, Symmetry};
use crate::puzzle::{Difficulty, Level, Recipe, SolvableBy};
use crate::testing::seeded;

/// Checks pair by pair, without the engine's idea of a unit.
pub fn is_valid(sudoku: &Sudoku) -> bool {
    let side = sudoku.side();
    let Boxes { height, width } = sudoku.boxes;
    let row = |cell: usize| cell / side;
    let column = |cell: usize| cell % side;
    let box_of = |cell: usize| (row(cell) / height, column(cell) / width);
    let clash = |a: usize, b: usize| {
        let same_value = sudoku.cells[a] != 0 && sudoku.cells[a] == sudoku.cells[b];
        same_value
            && (row(a) == row(b) || column(a) == column(b) || box_of(a) == box_of(b))
    };
    (0..side * side).all(|a| (0..a).all(|b| !clash(a, b)))
}

/// Whether the cell is blank, and none of its units holds the value.
pub fn fits(sudoku: &Sudoku, cell: usize, value: u16) -> bool {
    let boxes = sudoku.boxes;
    let lacks_value = |unit| boxes.cells_of(unit).all(|peer| sudoku.cells[peer] != value);
    sudoku.cells[cell] == 0 && boxes.units_of(cell).into_iter().all(lacks_value)
}

pub fn random_grid(height: usize, width: usize, seed: u64) -> Sudoku {
    let boxes = Boxes { height, width };
    construct(boxes, Method::Random, None, Some(seed.into())).unwrap()
}

pub fn random_puzzle(
    [height, width]: [usize; 2],
    seed: u64,
    symmetry: Symmetry,
    test: Option<SolvableBy>,
) -> Sudoku {
    let grid = random_grid(height, width, seed);
    let recipe = Recipe {
        symmetry,
        difficulty: test.map(Difficulty::AtMost),
        min_clues: 0,
    };
    puzzle(&grid, seed.into(), recipe, &Control::default()).unwrap()
}

/// Follows Metcalf's four steps one by one, where the engine computes each row outright.
fn mirrored_by_steps(n: usize) -> Vec<u16> {
    let side = n * n;
    let shifted = |row: &[u16], run: usize, by: usize| {
        let mut row = row.to_vec();
        for part in row.chunks_mut(run) {
            part.rotate_right(by % run);
        }
        row
    };

    let values = 1..=side as u16;
    let mut rows: Vec<Vec<u16>> = vec![values.clone().collect(), values.rev().collect()];
    for row in 2..n {
        rows.push(shifted(&rows[row - 2], side, 2 * n));
    }
    for row in n..2 * n {
        rows.push(shifted(&rows[row - n], side, n));
    }
    for row in 2 * n..side {
        rows.push(shifted(&rows[row - 2 * n], n / 2, 1));
    }
    rows.concat()
}

#[test]
fn mirrored_follows_the_published_steps() {
    for n in (2..=14).step_by(2) {
        let boxes = Boxes { height: n, width: n };
        let grid = construct(boxes, Method::Metcalf, None, None).unwrap();
        assert_eq!(grid.cells, mirrored_by_steps(n));
    }
}

#[test]
fn random_reaches_all_288_grids_of_4_by_4() {
    let grids: HashSet<_> = (0..6000).map(|seed| random_grid(2, 2, seed).cells).collect();
    assert_eq!(grids.len(), 288);
}

/// The cell and the value of a single, found from scratch as a person would.
fn find_single(grid: &Sudoku) -> Option<(usize, u16)> {
    let side = grid.side();
    let values = 1..=side as u16;
    for cell in 0..side * side {
        let candidates: Vec<u16> =
            values.clone().filter(|&value| fits(grid, cell, value)).collect();
        if let [value] = candidates[..] {
            return Some((cell, value));
        }
    }
    for unit in 0..3 * side {
        for value in values.clone() {
            let cells = grid.boxes.cells_of(unit);
            let places: Vec<usize> =
                cells.filter(|&cell| fits(grid, cell, value)).collect();
            if let [cell] = places[..] {
                return Some((cell, value));
            }
        }
    }
    None
}

fn passes(puzzle: &Sudoku, test: SolvableBy) -> bool {
    match test {
        SolvableBy::Search => {
            solutions(puzzle, 2, &Control::default()).unwrap().len() == 1
        }
        SolvableBy::Singles => {
            let mut grid = puzzle.clone();
            while let Some((cell, value)) = find_single(&grid) {
                grid.cells[cell] = value;
            }
            !grid.cells.contains(&0)
        }
    }
}

#[test]
fn a_puzzle_passes_its_test_and_no_more_can_be_blanked() {
    for (seed, boxes) in (0..).zip([[2, 2], [2, 3], [3, 2], [3, 3]]) {
        for test in [SolvableBy::Search, SolvableBy::Singles] {
            let made = random_puzzle(boxes, seed, Symmetry::Rotate180, Some(test));
            assert!(passes(&made, test));

            for cell in (0..made.cells.len()).filter(|&cell| made.cells[cell] != 0) {
                let opposite = made.cells.len() - 1 - cell;
                let mut fewer = made.clone();
                fewer.cells[cell] = 0;
                fewer.cells[opposite] = 0;
                assert!(!passes(&fewer, test));
            }
        }
    }
}

#[test]
fn clues_have_the_symmetry_asked_for() {
    type Image = fn(usize, usize) -> (usize, usize);
    let half: Image = |row, column| (8 - row, 8 - column);
    let quarter: Image = |row, column| (column, 8 - row);
    let across: Image = |row, column| (row, 8 - column);
    let down: Image = |row, column| (8 - row, column);
    let diagonal: Image = |row, column| (column, row);

    for (symmetry, expected) in [
        (Symmetry::None, [false; 5]),
        (Symmetry::Rotate180, [true, false, false, false, false]),
        (Symmetry::Rotate90, [true, true, false, false, false]),
        (Symmetry::MirrorBoth, [true, false, true, true, false]),
        (Symmetry::LeftRight, [false, false, true, false, false]),
        (Symmetry::Diagonal, [false, false, false, false, true]),
        (Symmetry::Full, [true; 5]),
    ] {
        let made = random_puzzle([3, 3], 1, symmetry, None);
        let is_blank = |(row, column): (usize, usize)| made.cells[9 * row + column] == 0;
        let keeps = |image: Image| {
            (0..81).all(|cell| {
                is_blank((cell / 9, cell % 9)) == is_blank(image(cell / 9, cell % 9))
            })
        };
        assert_eq!(
            [half, quarter, across, down, diagonal].map(keeps),
            expected,
            "{symmetry:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn constructions_are_valid(
        height in 1..6_usize,
        width in 1..6_usize,
        seed in any::<u64>(),
    ) {
        let boxes = Boxes { height, width };
        let order = Chance::new(seed).permutation(boxes.side());
        let row: Vec<i128> = order.iter().map(|&index| index as i128 + 1).collect();

        for (method, own_seed) in [
            (Method::Metcalf, None),
            (Method::Shifted, None),
            (Method::Random, Some(seed.into())),
        ] {
            let grid = construct(boxes, method, Some(&row), own_seed).unwrap();
            prop_assert!(is_valid(&grid));
            prop_assert!(grid.clash().is_none());
            prop_assert_eq!(grid.clues(), boxes.side().pow(2));
            for (&cell, &given) in grid.cells.iter().zip(&row) {
                prop_assert_eq!(i128::from(cell), given);
            }
            prop_assert!(is_valid(&scramble(&grid, seed.into())));
        }
    }

    #[test]
    fn a_clash_is_found_exactly_when_there_is_one(
        clues in prop::collection::vec((0..36_usize, 1..7_u16), 0..8),
    ) {
        let boxes = Boxes { height: 2, width: 3 };
        let mut grid = Sudoku { boxes, cells: vec![0; 36] };
        for (cell, value) in clues {
            grid.cells[cell] = value;
        }
        prop_assert_eq!(grid.clash().is_none(), is_valid(&grid));
    }
}

/// The procedure of docs/chance.md, step by step.
fn levelled_by_the_manual(
    grid: &Sudoku,
    seed: u64,
    wanted: Level,
    min_clues: usize,
) -> Sudoku {
    let control = Control::default();
    let is_allowed = |puzzle: &Sudoku| {
        puzzle.clues() >= min_clues
            && solutions(puzzle, 2, &control).unwrap().len() == 1
            && level(puzzle, &control).unwrap() <= wanted
    };
    let mut chance = Chance::new(seed);
    loop {
        let mut orbits = Symmetry::Rotate180.orbits(Shape::square(grid.side())).unwrap();
        chance.shuffle(&mut orbits);
        let mut puzzle = grid.clone();
        for orbit in orbits {
            let mut fewer = puzzle.clone();
            orbit.iter().for_each(|&cell| fewer.cells[cell] = 0);
            if is_allowed(&fewer) {
                puzzle = fewer;
            }
        }
        if level(&puzzle, &control).unwrap() == wanted {
            return puzzle;
        }
    }
}

#[test]
fn a_puzzle_of_a_level_is_the_one_that_the_manual_defines() {
    for seed in 0..12 {
        let grid = if seed % 4 == 3 {
            random_grid(2, 4, seed)
        } else {
            random_grid(3, 3, seed)
        };
        let min_clues = if seed % 4 == 1 { 31 } else { 0 };
        for wanted in [Level::Easy, Level::Medium, Level::Hard, Level::Fiendish] {
            let difficulty = Some(Difficulty::Exactly(wanted));
            let recipe = Recipe { difficulty, min_clues, ..Recipe::default() };
            let made = puzzle(&grid, seed.into(), recipe, &Control::default()).unwrap();
            assert_eq!(made, levelled_by_the_manual(&grid, seed, wanted, min_clues));
        }
    }
}

#[test]
fn a_shaped_puzzle_has_its_shape_and_one_solution() {
    let control = Control::default();
    for (seed, boxes) in (0..12).zip([[2, 2], [2, 3], [3, 3], [4, 2]].into_iter().cycle())
    {
        // The clues of a known puzzle show that the shape can be had.
        let known = random_puzzle(boxes, seed, Symmetry::Rotate90, None);
        let shape_of =
            |it: &Sudoku| it.cells.iter().map(|&value| value != 0).collect::<Vec<_>>();
        let made = shaped(known.boxes, &shape_of(&known), seed.into(), &control).unwrap();
        assert_eq!(shape_of(&made), shape_of(&known));
        assert_eq!(solutions(&made, 2, &control).unwrap().len(), 1);
    }
}
