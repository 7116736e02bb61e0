//! Holds the sweep of lattices whose rows repeat to plain transfer matrices.

use std::collections::BTreeMap;

use super::methods::forcing;
use crate::base::chance::Chance;
use crate::base::control::Control;
use crate::grid::*;
use crate::search::chain::Blueprint;
use crate::search::chain::orders::CellOrder;
use crate::search::counting::offer::CountRequest;
use crate::search::counting::ways::Way;
use crate::search::problem::Problem;
use crate::search::{Counting, Distribution};
use crate::testing::thorough;

/// The sweep by cells must give this distribution, and its total as the count.
fn assert_swept(model: &Model, quantity: &Formula, expected: &Distribution, seed: u64) {
    let control = Control::default();
    let options = forcing(Way::SweepByCells, 1 << 30);
    let request = CountRequest::new(model.shape, Counting::ALL, options, &control);
    assert_eq!(
        model.distribution(quantity, request).unwrap(),
        *expected,
        "seed {seed}"
    );
    assert_eq!(
        model.count_for(request).unwrap(),
        expected.values().sum(),
        "seed {seed}"
    );
}

/// Long strips have a period that is replayed, and counts of several limbs. They are held to a
/// plain transfer matrix from row to row.
#[test]
fn a_long_strip_has_the_distribution_of_its_transfer_matrix() {
    for seed in 0..thorough::cases(24, 200) as u64 {
        let chance = &mut Chance::new(seed);
        let (height, width) = (6 + chance.below(70), 2 + chance.below(2));
        let shape = Shape::new(&[height, width]).unwrap();
        let (limit, unit) = (2 + chance.below(2), 1 + chance.below(3) as i128);
        let mut factors =
            || Vec::from_iter((0..width).map(|_| unit * (chance.below(4) as i128 - 1)));
        let (of_a_cell, of_a_pair) = (factors(), factors());

        let product = |factors| Formula::node(Operation::Product, factors);
        let mut terms = Vec::new();
        let mut conditions = Vec::new();
        for cell in 0..shape.cells() {
            let (own, column) = (Formula::Leaf(cell), cell % width);
            terms.push(product(vec![
                own.clone(),
                Formula::Number(of_a_cell[column]),
            ]));
            let Some(above) = cell.checked_sub(width).map(Formula::Leaf) else {
                continue;
            };
            let both = product(vec![own.clone(), above.clone()]);
            terms.push(product(vec![both, Formula::Number(of_a_pair[column])]));
            let beside = Formula::Leaf(cell - column + (column + 1) % width);
            let sum = Formula::node(Operation::Sum, vec![own, above, beside]);
            let test = sum.compared(Comparison::AT_MOST, Formula::Number(limit as i128));
            conditions.push(Condition::of_formula(&test.unwrap().normalised()));
        }
        let model = Model::new(shape, Some(&[0, 1, 2]))
            .unwrap()
            .with(&conditions)
            .unwrap();
        let quantity = Formula::node(Operation::Sum, terms).normalised();

        let row = |number: usize| {
            Vec::from_iter((0..width as u32).map(|it| number / 3_usize.pow(it) % 3))
        };
        let rows = Vec::from_iter((0..3_usize.pow(width as u32)).map(row));
        let gain = |above: &[usize], row: &[usize]| -> i128 {
            let own = |at: usize| {
                row[at] as i128 * (of_a_cell[at] + of_a_pair[at] * above[at] as i128)
            };
            (0..width).map(own).sum()
        };
        let start =
            |row: &Vec<usize>| Distribution::from([(gain(&[0; 3], row), 1_u8.into())]);
        let mut ending_in = Vec::from_iter(rows.iter().map(start));
        for _ in 1..height {
            let next = |row: &Vec<usize>| {
                let mut sum = Distribution::new();
                for (above, counts) in rows.iter().zip(&ending_in) {
                    let fits =
                        |at: usize| row[at] + above[at] + row[(at + 1) % width] <= limit;
                    let gain = gain(above, row);
                    for (value, count) in counts.iter().filter(|_| (0..width).all(fits)) {
                        *sum.entry(value + gain).or_default() += count;
                    }
                }
                sum
            };
            ending_in = rows.iter().map(next).collect();
        }
        let mut expected = Distribution::new();
        for (value, count) in ending_in.into_iter().flatten() {
            *expected.entry(value).or_default() += count;
        }

        assert_swept(&model, &quantity, &expected, seed);
    }
}

/// Each test and each term is on a few cells up to three rows apart, and is repeated all over
/// a strip. It is held to a plain sweep, which remembers the last rows whole.
#[test]
fn patterns_that_outlast_a_row_have_their_distribution() {
    for seed in 0..thorough::cases(40, 400) as u64 {
        let chance = &mut Chance::new(seed);
        let (height, width) = (4 + chance.below(14), 1 + chance.below(3));
        let shape = Shape::new(&[height, width]).unwrap();
        let mut placed_everywhere = || {
            let rows = 2 + chance.below(3);
            let offsets = [0, chance.below(rows), rows - 1]
                .map(|row| [row, chance.below(width.min(2))]);
            let fits = |&cell: &usize| {
                let is_inside = |&[down, right]: &[usize; 2]| {
                    cell / width + down < height && cell % width + right < width
                };
                offsets.iter().all(is_inside)
            };
            let cells = |cell| offsets.map(|[down, right]| cell + down * width + right);
            Vec::from_iter((0..shape.cells()).filter(fits).map(cells))
        };
        let forbidden = [placed_everywhere(), placed_everywhere()].concat();
        let counted = placed_everywhere();

        let product = |cells: &[usize; 3]| {
            let times = |a, b| Formula::node(Operation::Product, vec![a, b]);
            let [first, second, third] = cells.map(Formula::Leaf);
            times(times(first, second), third)
        };
        let never = |cells| {
            let test = product(cells).compared(Comparison::EQUAL, Formula::Number(0));
            Condition::of_formula(&test.unwrap().normalised())
        };
        let model = Model::new(shape, Some(&[0, 1])).unwrap();
        let model = model.with(&Vec::from_iter(forbidden.iter().map(never))).unwrap();
        let terms = counted.iter().map(product).collect();
        let quantity = Formula::node(Operation::Sum, terms).normalised();

        // Bit k of a state is the cell k places before the latest.
        let mut ways = BTreeMap::from([((0_u32, 0), 1_u128)]);
        for cell in 0..shape.cells() {
            let completed = |patterns: &[[usize; 3]]| -> Vec<u32> {
                let ending = patterns.iter().filter(|it| it.iter().max() == Some(&cell));
                let mask = |it: &[usize; 3]| {
                    it.iter().fold(0, |mask, at| mask | 1 << (cell - at))
                };
                ending.map(mask).collect()
            };
            let [forbidden, counted] = [completed(&forbidden), completed(&counted)];
            for ((state, total), count) in std::mem::take(&mut ways) {
                for state in [state << 1, state << 1 | 1] {
                    let hits = |masks: &[u32]| {
                        masks.iter().filter(|&&it| state & it == it).count()
                    };
                    if hits(&forbidden) == 0 {
                        let remembered = state % (2 << (3 * width));
                        *ways.entry((remembered, total + hits(&counted))).or_default() +=
                            count;
                    }
                }
            }
        }
        let mut expected = Distribution::new();
        for ((_, total), count) in ways {
            *expected.entry(total as i128).or_default() += count;
        }

        assert_swept(&model, &quantity, &expected, seed);
    }
}

/// Only then can a sweep replay them.
#[test]
fn the_rows_of_a_board_of_kings_repeat_their_steps() {
    const SIDE: usize = 12;
    let shape = Shape::square(SIDE);
    let mut conditions = Vec::new();
    for b in 0..shape.cells() {
        let touches =
            |&a: &usize| b / SIDE - a / SIDE < 2 && (a % SIDE).abs_diff(b % SIDE) < 2;
        for a in (0..b).filter(touches) {
            let sum = Formula::node(Operation::Sum, [a, b].map(Formula::Leaf).into());
            let test = sum.compared(Comparison::AT_MOST, Formula::Number(1)).unwrap();
            conditions.push(Condition::of_formula(&test.normalised()));
        }
    }
    let model = Model::new(shape, Some(&[0, 1])).unwrap().with(&conditions).unwrap();
    let problem = Problem::<1>::new(&model);
    let blueprint = Blueprint::new(&problem, None).unwrap();
    let chain = blueprint.chain(&CellOrder::of_reading(shape), 1 << 40).unwrap();
    let rows: Vec<_> = chain.steps.chunks(SIDE).collect();
    assert!((3..8).all(|row| rows[row] == rows[row + 2]));
}
