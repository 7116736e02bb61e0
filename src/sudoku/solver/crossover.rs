//! Measures from which size the SAT solver beats bit masks, for `LARGEST_FOR_MASKS`.

use std::time::Instant;

use super::{masks, sat};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::grid::Symmetry;
use crate::puzzle::{Difficulty, Recipe, SolvableBy};
use crate::sudoku::{Boxes, Method, Sudoku, construct, puzzle};

/// Prints a line for each size. docs/performance.md has the table.
pub fn print_crossover() {
    let control = Control::default();
    for [height, width] in [[2, 3], [3, 4], [3, 5], [4, 4], [3, 6]] {
        let boxes = Boxes { height, width };
        let puzzles = (0..8).map(|seed| seeded_puzzle(boxes, seed, &control));
        let puzzles: Vec<Sudoku> =
            puzzles.collect::<Result<_>>().expect("the sizes are small");
        let seconds = |solutions: &dyn Fn(&Sudoku) -> Option<Vec<Vec<u16>>>| {
            let started = Instant::now();
            assert!(
                puzzles
                    .iter()
                    .all(|it| solutions(it).is_some_and(|all| all.len() == 1))
            );
            started.elapsed().as_secs_f64()
        };

        let by_masks = seconds(&|puzzle| masks::solutions(puzzle, None, 2, usize::MAX));
        let by_sat = seconds(&|puzzle| sat::solutions(puzzle, &[], 2, &control).ok());
        let ratio = by_masks / by_sat;
        println!(
            "side {}: masks take {ratio:.2} times as long as SAT",
            boxes.side()
        );
    }
}

fn seeded_puzzle(boxes: Boxes, seed: u64, control: &Control) -> Result<Sudoku> {
    let grid = construct(boxes, Method::Random, None, Some(seed.into()))?;
    let recipe = Recipe {
        symmetry: Symmetry::Rotate180,
        difficulty: Some(Difficulty::AtMost(SolvableBy::Search)),
        min_clues: 0,
    };
    puzzle(&grid, seed.into(), recipe, control)
}
