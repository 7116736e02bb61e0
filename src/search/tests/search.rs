//! Holds the search to brute force, and its short cuts to the plain search.

use std::collections::HashSet;

use super::models::{any_model, model_of, small_kinds};
use crate::base::control::Control;
use crate::grid::moves::{image, symmetries};
use crate::grid::*;
use crate::search::CountOptions;
use crate::search::counting::ways::Way;
use crate::search::engines::Preference;
use crate::search::{Collection, Counting, Shard};
use crate::testing::thorough;

/// Tries every value in every cell, testing each condition once its last cell is filled.
fn brute_force(model: &Model, grid: &mut Vec<i64>, found: &mut Vec<i64>) {
    let cell = grid.len();
    if cell == model.shape.cells() {
        found.extend_from_slice(grid);
        return;
    }

    let ends_here = |condition: &&Condition| condition.cells.iter().max() == Some(&cell);
    for &value in model.values.iter() {
        grid.push(value);
        let mut due = model.conditions.iter().filter(ends_here);
        if due.all(|condition| condition.holds(grid)) {
            brute_force(model, grid, found);
        }
        grid.pop();
    }
}

/// All the members in ascending order, by brute force.
pub fn members_of(model: &Model) -> Vec<Vec<i64>> {
    let mut cells = Vec::new();
    brute_force(model, &mut Vec::new(), &mut cells);
    cells.chunks(model.shape.cells()).map(<[i64]>::to_vec).collect()
}

pub fn counted(
    model: &Model,
    counting: Counting,
    options: CountOptions,
    control: &Control,
) -> u128 {
    model
        .count_with(counting, options, control)
        .unwrap()
        .try_into()
        .unwrap()
}

fn without_symmetry(engine: Preference) -> CountOptions {
    CountOptions {
        way: Some(Way::Search),
        engine,
        uses_symmetry: false,
        ..CountOptions::default()
    }
}

pub fn with_frames(engine: Preference, work: u32) -> CountOptions {
    CountOptions {
        uses_symmetry: true,
        work_for_frames: Some(work.into()),
        ..without_symmetry(engine)
    }
}

fn assert_every_way_counts(model: &Model, expected: u128, seed: u64) {
    let control = Control::default();
    let count = |counting, options| counted(model, counting, options, &control);
    let work = 20_000 << (seed % 6);

    for options in [
        without_symmetry(Preference::Planned),
        with_frames(Preference::Planned, work),
        without_symmetry(Preference::Propagating),
        with_frames(Preference::Propagating, work),
        CountOptions::default(),
    ] {
        assert_eq!(
            count(Counting::ALL, options),
            expected,
            "seed {seed}, {options:?}"
        );
    }

    let limit = 1 + u128::from(seed) % (2 * expected + 1);
    let limited = count(Counting::up_to(limit), CountOptions::default());
    assert_eq!(
        limited.min(limit),
        expected.min(limit),
        "seed {seed}, limit"
    );

    if seed.is_multiple_of(4) {
        let part = |index| {
            let counting = Counting { shard: Shard { index, of: 3 }, ..Counting::ALL };
            count(counting, with_frames(Preference::Quickest, work))
        };
        let total: u128 = (0..3).map(part).sum();
        assert_eq!(total, expected, "seed {seed}, shards");
    }
}

fn assert_lists(model: &Model, members: &[i64], seed: u64) {
    let control = Control::default();
    let all = Collection::declared(model.clone());
    assert_eq!(*all.stored(&control).unwrap(), members, "seed {seed}");

    // A new collection, so that nothing is remembered from the listing above.
    let few = Collection::declared(model.clone()).take(3_u8.into()).unwrap();
    let expected = &members[..members.len().min(3 * model.shape.cells())];
    assert_eq!(*few.stored(&control).unwrap(), expected, "seed {seed}");
}

fn assert_classes(model: &Model, members: &[i64], seed: u64) {
    let moves = symmetries(model.shape).unwrap();
    let mut classes = HashSet::new();
    let mut firsts = Vec::new();
    for member in members.chunks(model.shape.cells()) {
        let images = moves.iter().map(|step| image(member, step).collect::<Vec<_>>());
        if classes.insert(images.min()) {
            firsts.extend_from_slice(member);
        }
    }

    let control = Control::default();
    let declared = Collection::declared(model.clone());
    let listed = Collection::listed(model.shape, members.to_vec());
    for source in [declared, listed] {
        let reduced = || source.up_to_symmetry().unwrap();
        let count = reduced().count(Counting::ALL, &control).unwrap();
        assert_eq!(count, classes.len().into(), "seed {seed}");
        assert_eq!(*reduced().stored(&control).unwrap(), firsts, "seed {seed}");
    }
}

#[test]
fn the_search_agrees_with_brute_force() {
    let kinds = small_kinds();
    let mut with_solutions = 0;
    let cases = thorough::cases(800, 4000);
    for seed in 0..cases as u64 {
        let model = any_model(seed, &kinds, false);
        let mut members = Vec::new();
        brute_force(&model, &mut Vec::new(), &mut members);
        let count = members.len() / model.shape.cells();

        assert_every_way_counts(&model, count as u128, seed);
        assert_lists(&model, &members, seed);
        if count < 2000 {
            assert_classes(&model, &members, seed);
        }
        if count > 0 {
            with_solutions += 1;
        }
    }
    assert!(
        2 * with_solutions > cases,
        "only {with_solutions} had solutions"
    );
}

#[test]
fn symmetry_changes_no_count_in_larger_models() {
    let kinds = [
        (Shape::square(4), 4),
        (Shape::square(4), 4),
        (Shape::square(3), 5),
        (Shape::square(3), 4),
        (Shape::square(4), 2),
        (Shape::square(4), 3),
        (Shape::cube(3), 3),
        (Shape::square(5), 2),
    ];
    let rarer = [
        (Shape::square(5), 5),
        (Shape::cube(4), 4),
        (Shape::square(4), 5),
        (Shape::cube(3), 4),
    ];

    let control = Control::default();
    let plainly = without_symmetry(Preference::Quickest);
    let mut with_solutions = 0;
    let cases = thorough::cases(150, 1500);
    for seed in 0..cases as u64 {
        let model = any_model(seed, if seed % 40 == 1 { &rarer } else { &kinds }, true);
        let expected = counted(&model, Counting::ALL, plainly, &control);
        assert_every_way_counts(&model, expected, seed);
        with_solutions += usize::from(expected > 0);
    }
    assert!(
        5 * with_solutions > 2 * cases,
        "only {with_solutions} had solutions"
    );
}

#[test]
fn many_values_take_wider_masks() {
    for count in [64, 65, 256, 300] {
        let values: Vec<i128> = (1..=count).collect();
        let rules = [
            Rule::Distinct(Lines::Cells),
            Rule::Sum(Formula::Number(count + 1), Lines::Along(Axis::Rows)),
        ];
        let model = model_of(Shape::square(2), Some(&values), &rules);
        let pairs = count as u128 / 2;
        assert_every_way_counts(&model, 4 * pairs * (pairs - 1), 1);
    }
}
