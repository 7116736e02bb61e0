use proptest::prelude::*;

use super::*;
use crate::chance::Chance;
use crate::control::Control;
use crate::testing::seeded;

/// Pair by pair, without the engine's idea of a unit.
pub fn is_valid(sudoku: &Sudoku) -> bool {
    let (side, Boxes { height, width }) = (sudoku.side(), sudoku.boxes);
    (0..side * side).all(|a| {
        (0..a)
            .filter(|&b| sudoku.cells[a] != 0 && sudoku.cells[a] == sudoku.cells[b])
            .all(|b| {
                let [(row_a, column_a), (row_b, column_b)] =
                    [a, b].map(|cell| (cell / side, cell % side));
                row_a != row_b
                    && column_a != column_b
                    && (row_a / height, column_a / width)
                        != (row_b / height, column_b / width)
            })
    })
}

pub fn random_grid(height: usize, width: usize, seed: u64) -> Sudoku {
    construct(
        Boxes { height, width },
        Method::Random,
        None,
        Some(seed.into()),
    )
    .unwrap()
}

/// Follows the post's four steps one by one, where the engine computes each row outright.
fn mirrored_by_steps(n: usize) -> Vec<u16> {
    let shifted = |row: &Vec<u16>, run: usize, by: usize| {
        let mut row = row.clone();
        row.chunks_mut(run).for_each(|part| part.rotate_right(by % run));
        row
    };
    let mut rows: Vec<Vec<u16>> = vec![
        (1..=(n * n) as u16).collect(),
        (1..=(n * n) as u16).rev().collect(),
    ];
    (2..n).for_each(|row| rows.push(shifted(&rows[row - 2], n * n, 2 * n)));
    (n..2 * n).for_each(|row| rows.push(shifted(&rows[row - n], n * n, n)));
    (2 * n..n * n).for_each(|row| rows.push(shifted(&rows[row - 2 * n], n / 2, 1)));
    rows.concat()
}

#[test]
fn mirrored_follows_the_published_steps() {
    for n in (2..=14).step_by(2) {
        assert_eq!(
            construct(Boxes { height: n, width: n }, Method::Metcalf, None, None)
                .unwrap()
                .cells,
            mirrored_by_steps(n)
        );
    }
}

#[test]
fn random_reaches_all_288_grids_of_4_by_4() {
    let grids: std::collections::HashSet<_> =
        (0..6000).map(|seed| random_grid(2, 2, seed).cells).collect();
    assert_eq!(grids.len(), 288);
}

/// Singles from scratch each time, as a person would find them.
fn singles_finish(puzzle: &Sudoku) -> bool {
    let (mut grid, side) = (puzzle.clone(), puzzle.side());
    loop {
        let fits = |cell: usize, value: u16| {
            grid.cells[cell] == 0
                && grid.boxes.units_of(cell).iter().all(|&unit| {
                    grid.boxes.cells_of(unit).all(|other| grid.cells[other] != value)
                })
        };
        let values = || 1..=side as u16;
        let by_cell = (0..side * side)
            .map(|cell| values().map(|value| (cell, value)).collect::<Vec<_>>());
        let by_unit = (0..3 * side).flat_map(|unit| {
            values().map(move |value| {
                puzzle.boxes.cells_of(unit).map(|cell| (cell, value)).collect()
            })
        });
        let options = by_cell.chain(by_unit).map(|pairs| {
            pairs
                .into_iter()
                .filter(|&(cell, value)| fits(cell, value))
                .collect::<Vec<_>>()
        });
        match options.into_iter().find(|pairs| pairs.len() == 1) {
            Some(only) => grid.cells[only[0].0] = only[0].1,
            None => return !grid.cells.contains(&0),
        }
    }
}

#[test]
fn a_puzzle_passes_its_test_and_no_more_can_be_blanked() {
    let control = Control::default();
    let is_unique = |puzzle: &Sudoku| solutions(puzzle, 2, &control).unwrap().len() == 1;

    for (seed, (height, width)) in (0..).zip([(2, 2), (2, 3), (3, 2), (3, 3)]) {
        for test in [SolvableBy::Search, SolvableBy::Singles] {
            let passes = |puzzle: &Sudoku| {
                if test == SolvableBy::Search {
                    is_unique(puzzle)
                } else {
                    singles_finish(puzzle)
                }
            };
            let made = puzzle(
                &random_grid(height, width, seed),
                seed.into(),
                Symmetry::Rotate180,
                Some(test),
                &control,
            )
            .unwrap();
            assert!(passes(&made));
            for cell in (0..made.cells.len()).filter(|&cell| made.cells[cell] != 0) {
                let mut fewer = made.clone();
                (fewer.cells[cell], fewer.cells[made.cells.len() - 1 - cell]) = (0, 0);
                assert!(!passes(&fewer));
            }
        }
    }
}

#[test]
fn clues_have_the_symmetry_asked_for() {
    type Image = fn(usize, usize) -> (usize, usize);
    let [half, quarter, across, down, diagonal]: [Image; 5] = [
        |r, c| (8 - r, 8 - c),
        |r, c| (c, 8 - r),
        |r, c| (r, 8 - c),
        |r, c| (8 - r, c),
        |r, c| (c, r),
    ];
    for (symmetry, expected) in [
        (Symmetry::None, [false; 5]),
        (Symmetry::Rotate180, [true, false, false, false, false]),
        (Symmetry::Rotate90, [true, true, false, false, false]),
        (Symmetry::MirrorBoth, [true, false, true, true, false]),
        (Symmetry::LeftRight, [false, false, true, false, false]),
        (Symmetry::Diagonal, [false, false, false, false, true]),
        (Symmetry::Full, [true; 5]),
    ] {
        let made = puzzle(
            &random_grid(3, 3, 1),
            1.into(),
            symmetry,
            None,
            &Control::default(),
        )
        .unwrap();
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
    fn constructions_are_valid(height in 1..6_usize, width in 1..6_usize, seed in any::<u64>()) {
        let boxes = Boxes { height, width };
        let row: Vec<i128> = Chance::new(seed).permutation(boxes.side()).iter().map(|&index| index as i128 + 1).collect();
        for (method, own_seed) in [(Method::Metcalf, None), (Method::Shifted, None), (Method::Random, Some(seed))] {
            let grid = construct(boxes, method, Some(&row), own_seed.map(Into::into)).unwrap();
            prop_assert!(is_valid(&grid) && grid.clash().is_none() && grid.clues() == boxes.side().pow(2));
            prop_assert!(grid.cells.iter().zip(&row).all(|(&cell, &given)| i128::from(cell) == given));
            prop_assert!(is_valid(&scramble(&grid, seed.into())));
        }
    }

    #[test]
    fn a_clash_is_found_exactly_when_there_is_one(cells in prop::collection::vec((0..36_usize, 1..7_u16), 0..8)) {
        let mut grid = Sudoku { boxes: Boxes { height: 2, width: 3 }, cells: vec![0; 36] };
        cells.into_iter().for_each(|(cell, value)| grid.cells[cell] = value);
        prop_assert_eq!(grid.clash().is_none(), is_valid(&grid));
    }
}
