//! Holds each way to a distribution, a best member, a member by its rank and the classes
//! under permutations to brute force.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use super::formulas::FormulaMaker;
use super::methods::{forcing, has_chosen};
use super::models::{any_lattice_model, any_model, small_kinds};
use super::search::members_of;
use crate::base::chance::Chance;
use crate::base::control::Control;
use crate::base::method::Method;
use crate::grid::moves::next_permutation;
use crate::grid::*;
use crate::search::best::Record;
use crate::search::chain::Blueprint;
use crate::search::chain::orders::CellOrder;
use crate::search::counting::offer::CountRequest;
use crate::search::counting::ways::Way;
use crate::search::problem::Problem;
use crate::search::{Collection, Counting, Distribution, Permuting};
use crate::testing::thorough;

/// Random models with their members, and a quantity for each.
fn cases() -> impl Iterator<Item = (u64, Model, Vec<Vec<i64>>, Formula)> {
    (0..thorough::cases(200, 1200) as u64).filter_map(|seed| {
        let model = match seed % 8 {
            0 => any_lattice_model(seed),
            _ => any_model(seed, &small_kinds(), false),
        };
        let values: Vec<i128> = model.values.iter().map(|&value| value.into()).collect();
        let mut maker = FormulaMaker {
            chance: &mut Chance::new(!seed),
            shape: model.shape,
            values: &values,
        };
        let quantity = if seed % 3 == 0 {
            maker.number(2)
        } else {
            maker.long_sum()
        };
        let quantity = quantity.on_cells(model.shape, model.range()).ok()?;
        let members = members_of(&model);
        Some((seed, model, members, quantity))
    })
}

#[test]
fn every_way_gives_the_distribution() {
    let ways = [Way::SweepByCells, Way::ChainedSearch, Way::Search];
    let mut uses = [0; 3];
    for (seed, model, members, quantity) in cases() {
        let mut expected = Distribution::new();
        for member in &members {
            *expected.entry(quantity.value(&|cell| member[cell])).or_default() += 1_u8;
        }
        let control = Control::default().explaining();
        for (way, uses) in ways.into_iter().zip(&mut uses) {
            let mut options = forcing(way, if seed % 2 == 0 { 1 << 30 } else { 20_000 });
            options.work_for_frames = Some(200_000.0);
            let request =
                CountRequest::new(model.shape, Counting::ALL, options, &control);
            assert_eq!(
                model.distribution(&quantity, request).unwrap(),
                expected,
                "seed {seed}, {way:?}"
            );
            *uses += usize::from(
                control.take_explanations().iter().any(|it| has_chosen(it, way)),
            );
        }
        // This method counts for each value in turn, if it applies to all.
        let [least, most] = quantity.bounds(model.range());
        let declared = Collection::declared(model);
        if most - least < 50
            && let Ok(found) =
                declared.distribution(&quantity, Some(Method::Placements), &control)
        {
            assert_eq!(found, expected, "seed {seed}, by values");
        }
    }
    assert!(uses.iter().all(|&uses| uses > 80), "{uses:?}");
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

        let control = Control::default();
        let options = forcing(Way::SweepByCells, 1 << 30);
        let request = CountRequest::new(shape, Counting::ALL, options, &control);
        assert_eq!(
            model.distribution(&quantity, request).unwrap(),
            expected,
            "seed {seed}"
        );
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

        let control = Control::default();
        let options = forcing(Way::SweepByCells, 1 << 30);
        let request = CountRequest::new(shape, Counting::ALL, options, &control);
        assert_eq!(
            model.distribution(&quantity, request).unwrap(),
            expected,
            "seed {seed}"
        );
        assert_eq!(
            model.count_for(request).unwrap(),
            expected.values().sum(),
            "seed {seed}"
        );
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

#[test]
fn every_way_gives_a_best_member() {
    let control = Control::default();
    let mut tallied = 0;
    for (seed, model, members, quantity) in cases() {
        let side = if seed % 2 == 0 {
            Ordering::Less
        } else {
            Ordering::Greater
        };
        let score =
            |member: &Vec<i64>| side as i128 * quantity.value(&|cell| member[cell]);
        for way in ["chosen", "tightened", "tallied"] {
            let mut record = Record::new(model.shape, &quantity, side, &control);
            if way == "tallied" {
                let is_done =
                    model.tally_for_ceiling(&mut record, 1e12, &control).unwrap();
                tallied += usize::from(is_done);
            }
            if way == "chosen" {
                model.seek_best(&mut record, &control).unwrap();
            } else if !model.tighten(&mut record, 1000, &control).unwrap() {
                assert!(model.tighten(&mut record, u64::MAX, &control).unwrap());
            }
            let best = record.into_member();
            assert!(
                best.iter().all(|best| members.contains(best)),
                "seed {seed}"
            );
            assert_eq!(
                best.as_ref().map(score),
                members.iter().map(score).max(),
                "seed {seed}"
            );
        }
    }
    assert!(tallied > 80, "only {tallied} were tallied");
}

/// Each quantity has few values in a range of millions. Some are the same all over a class.
#[test]
fn wide_quantities_and_classes_have_their_distributions() {
    use Operation::{Abs, Power, Product, Sum};
    let control = Control::default();
    let mut by_burnside = 0;
    for (seed, model, _, any) in cases().step_by(2) {
        let chance = &mut Chance::new(seed);
        let node = Formula::node;
        let times =
            |formula, factor| node(Product, vec![formula, Formula::Number(factor)]);
        let cells = || (0..model.shape.cells()).map(Formula::Leaf);
        let total = node(Sum, cells().collect());
        let squares = node(
            Sum,
            cells().map(|it| node(Product, vec![it.clone(), it])).collect(),
        );
        let base = (1000 + chance.below(9000) as i128) * [1, -1][chance.below(2)];
        let quantity = match chance.below(4) {
            0 => node(Power, vec![total, Formula::Number(5)]),
            1 => node(
                Abs,
                vec![node(Sum, vec![times(total, base), Formula::Number(7)])],
            ),
            2 => node(
                Sum,
                vec![times(squares, base), times(total, -1), Formula::Number(3)],
            ),
            _ => node(
                Sum,
                vec![times(total, base * base), times(squares, base), any],
            ),
        };
        let quantity = quantity.normalised();
        // Half the models are free, so that every turn keeps them.
        let model = if seed % 4 == 0
            && model.values.len().pow(model.shape.cells() as u32) < 5000
        {
            model.with_only(Vec::new())
        } else {
            model
        };

        let value = |member: &[i64]| quantity.value(&|cell| member[cell]);
        let declared = Collection::declared(model.clone());
        let listed = Collection::listed(model.shape, members_of(&model).concat());
        let classes = [&declared, &listed].map(|it| it.up_to_symmetry().unwrap());
        by_burnside += usize::from(model.conditions.is_empty());
        for [fast, plain] in [[declared, listed], classes] {
            let stored = plain.stored(&control).unwrap();
            let members = Vec::from_iter(stored.chunks(model.shape.cells()));
            let mut expected = Distribution::new();
            for member in &members {
                *expected.entry(value(member)).or_default() += 1_u8;
            }
            let found = fast.distribution(&quantity, None, &control).unwrap();
            assert_eq!(found, expected, "seed {seed}");

            let best = fast.best(&quantity, Ordering::Greater, &control).unwrap();
            let best = best.as_ref().map(|grid| grid.numbers().unwrap());
            assert!(
                best.iter().all(|best| members.contains(best)),
                "seed {seed}"
            );
            assert_eq!(best.map(value), expected.keys().next_back().copied());

            let middle = expected.keys().nth(expected.len() / 2).copied().unwrap_or(0);
            let test = quantity
                .clone()
                .compared(Comparison::AT_MOST, Formula::Number(middle));
            let kept =
                fast.filtered(vec![Condition::of_formula(&test.unwrap().normalised())]);
            let wanted = members.iter().filter(|member| value(member) <= middle);
            assert_eq!(
                *kept.unwrap().stored(&control).unwrap(),
                wanted.flat_map(|member| member.iter().copied()).collect::<Vec<_>>(),
                "seed {seed}"
            );
        }
    }
    assert!(by_burnside > 10, "only {by_burnside} had every symmetry");
}

#[test]
fn both_ways_give_the_member_at_an_index() {
    let control = Control::default();
    let mut by_ranks = 0;
    for (seed, model, members, _) in cases() {
        let ranked = model.ranked(&control).unwrap();
        by_ranks += usize::from(ranked.is_some());
        for index in [
            Chance::new(seed).below(members.len() + 1),
            members.len().max(1) - 1,
            members.len(),
        ] {
            let expected = members.get(index).cloned();
            let pinned = model
                .member_by_pinning(&index.into(), &1_u8.into(), &control)
                .unwrap();
            assert_eq!(
                pinned,
                expected.clone().ok_or(members.len().into()),
                "seed {seed}"
            );
            if let Some(ranked) = &ranked {
                assert_eq!(ranked.count(), members.len().into(), "seed {seed}");
                let solution = expected.as_ref().map(|_| ranked.solution(index.into()));
                assert_eq!(model.checked(solution).unwrap(), expected, "seed {seed}");
            }
        }
    }
    assert!(by_ranks > 80, "only {by_ranks} were ranked");
}

/// Makes the image of a grid under a permutation.
type Image<'a> = dyn Fn(&[i64], &[usize]) -> Vec<i64> + 'a;

/// Every image of a grid, by trying all the permutations.
fn images(grid: &[i64], model: &Model, permuting: &Permuting) -> Vec<Vec<i64>> {
    let shape = model.shape;
    let mut images = vec![grid.to_vec()];
    let mut apply_all = |size: usize, image: &Image| {
        let sources = std::mem::take(&mut images);
        let mut order = Vec::from_iter(0..size);
        while {
            images.extend(sources.iter().map(|source| image(source, &order)));
            next_permutation(&mut order)
        } {}
    };
    for axis in (0..shape.dimensions()).filter(|&axis| permuting.axes[axis]) {
        apply_all(shape.sides()[axis], &|grid, order| {
            let source = |cell: usize| {
                let own = shape.coordinate(cell, axis);
                grid[cell + order[own] * shape.stride(axis) - own * shape.stride(axis)]
            };
            (0..grid.len()).map(source).collect()
        });
    }
    if permuting.values {
        apply_all(model.values.len(), &|grid, order| {
            grid.iter()
                .map(|it| model.values[order[model.values.binary_search(it).unwrap()]])
                .collect()
        });
    }
    images
}

#[test]
fn classes_under_permutations_have_their_first_members() {
    let control = Control::default();
    let mut kinds = small_kinds();
    kinds.retain(|&(_, values)| values < 5);
    kinds.extend([(Shape::new(&[3, 4]).unwrap(), 2), (Shape::square(4), 2)]);
    let mut merged = 0;
    for seed in 0..thorough::cases(300, 1500) as u64 {
        let model = any_model(seed, &kinds, false);
        let chance = &mut Chance::new(!seed);
        let axes = model.shape.sides().iter().map(|_| chance.below(4) > 0).collect();
        let permuting = Permuting { axes, values: chance.below(2) == 0 };
        let members = members_of(&model);
        if members.len() > 5000 {
            continue;
        }

        let mut seen = HashSet::new();
        let mut firsts = Vec::new();
        for member in &members {
            if !seen.contains(member) {
                seen.extend(images(member, &model, &permuting));
                firsts.push(member.clone());
            }
        }
        for source in [
            Collection::listed(model.shape, members.concat()),
            Collection::declared(model),
        ] {
            let classes = source.up_to_permutations(permuting.clone()).unwrap();
            assert_eq!(
                classes.count(Counting::ALL, &control).unwrap(),
                firsts.len().into(),
                "seed {seed}"
            );
            assert_eq!(
                *classes.stored(&control).unwrap(),
                firsts.concat(),
                "seed {seed}"
            );
        }
        merged += usize::from(firsts.len() < members.len());
    }
    assert!(merged > 100, "only {merged} had a class of several members");
}
