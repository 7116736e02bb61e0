//! Holds the search to brute force, and its short cuts to the plain search, on random models.

use super::moves::{image, symmetries};
use super::search::{Effort, Preference};
use super::*;
use crate::chance::Chance;
use crate::control::Control;

fn pick<T: Clone>(chance: &mut Chance, options: &[T]) -> T {
    options[chance.below(options.len())].clone()
}

fn any_position(chance: &mut Chance, shape: Shape) -> Position {
    shape
        .sides()
        .iter()
        .map(|&length| 1 + chance.below(length) as i128)
        .collect()
}

/// A map of up to three regions, with some cells in none.
fn any_regions(chance: &mut Chance, shape: Shape) -> Lines {
    let values =
        (0..shape.cells()).map(|_| pick(chance, &[None, Some(0), Some(1), Some(2)]));
    Lines::regions(&Grid::with_blanks(shape, values)).unwrap()
}

/// A set of lines that the shape has.
fn any_lines(chance: &mut Chance, shape: Shape) -> Lines {
    let wrapped = chance.below(3) == 0;
    let mut own: Vec<Position> = (0..2 + chance.below(3))
        .map(|_| any_position(chance, shape))
        .collect();
    own.sort();
    own.dedup();

    let side = shape.width() as i128;
    let boxes = if side % 2 == 0 {
        Lines::Boxes { height: 2, width: side / 2 }
    } else {
        Lines::Boxes { height: 1, width: side }
    };
    let mut options = vec![
        Lines::Along(Axis::Rows),
        Lines::Along(Axis::Columns),
        Lines::Along(Axis::Pillars),
        Lines::Axis(1 + chance.below(shape.dimensions()) as i128),
        Lines::Diagonals { wrapped, family: None },
        Lines::Diagonals { wrapped, family: Some(pick(chance, &Family::ALL)) },
        Lines::Triagonals { wrapped },
        Lines::Neighbors,
        any_regions(chance, shape),
        Lines::Own(own),
        pick(chance, &[Lines::Cells, Lines::Blocks(2), boxes]),
    ];
    options.retain(|lines| lines.of(shape).is_ok());
    pick(chance, &options)
}

fn any_rule(chance: &mut Chance, shape: Shape, values: &[i128]) -> Rule {
    let lines = any_lines(chance, shape);
    let length = lines.of(shape).unwrap().first().map_or(0, |line| line.cells.len());
    let signs = [
        [false, true, false],
        [true, false, true],
        [true, false, false],
        [true, true, false],
        [false, false, true],
        [false, true, true],
    ];
    let comparison = Comparison(pick(chance, &signs));
    match chance.below(12) {
        0..3 if length <= values.len() || chance.below(8) == 0 => Rule::Distinct(lines),
        0..5 => Rule::Sum(
            (values[0] + values[values.len() - 1]) * length as i128 / 2,
            lines,
        ),
        5 => Rule::Sum((0..length).map(|_| pick(chance, values)).sum(), lines),
        6 => Rule::Complementary {
            image: pick(chance, &[Move::Center, Move::Reflect(Axis::Rows)]),
            on: lines,
            total: None,
        },
        7 if length <= values.len() => Rule::FirstAscending(lines),
        7..10 => Rule::Compare(
            any_position(chance, shape),
            comparison,
            Operand::Number(pick(chance, values)),
        ),
        _ => Rule::Compare(
            any_position(chance, shape),
            comparison,
            Operand::Cell(any_position(chance, shape)),
        ),
    }
}

/// `kinds` are shapes and numbers of values.
fn any_model(
    seed: u64,
    kinds: &[(Shape, i128)],
    is_latin: bool,
) -> (Model, Vec<i64>, Vec<Condition>) {
    let chance = &mut Chance::new(seed);
    let (shape, count) = pick(chance, kinds);
    let order = shape.width() as i128;
    let (start, step, bend) = (
        pick(chance, &[0, 1, -2]),
        pick(chance, &[1, 1, 1, 3]),
        pick(chance, &[0, 0, 0, 1]),
    );
    let values: Vec<i128> = (0..count)
        .map(|index| start + step * index + bend * index * index)
        .collect();
    let model = Model::new(shape, Some(&values)).unwrap();
    let mut rules: Vec<Rule> = (0..chance.below(4))
        .map(|_| any_rule(chance, model.shape, &values))
        .collect();
    let axes = [Axis::Rows, Axis::Columns, Axis::Pillars]
        .into_iter()
        .take(model.shape.dimensions());
    let are_sums = count < order || !is_latin && chance.below(3) == 0;
    if is_latin || chance.below(2) == 0 {
        let total = (values[0] + values[values.len() - 1]) * order / 2;
        rules.extend(axes.map(Lines::Along).map(|lines| {
            if are_sums {
                Rule::Sum(total, lines)
            } else {
                Rule::Distinct(lines)
            }
        }));
    }
    let conditions: Vec<Condition> = rules
        .iter()
        .flat_map(|rule| rule.conditions(model.shape, model.range()).unwrap())
        .collect();
    (
        model.with(&conditions).unwrap(),
        values.iter().map(|&value| value as i64).collect(),
        conditions,
    )
}

/// Tries every value in every cell, testing each condition once its last cell is filled.
fn brute_force(
    grid: &mut Vec<i64>,
    cells: usize,
    values: &[i64],
    conditions: &[Condition],
    found: &mut Vec<i64>,
) {
    if grid.len() == cells {
        return found.extend(grid.iter());
    }
    for &value in values {
        grid.push(value);
        if conditions
            .iter()
            .filter(|condition| condition.cells.iter().max() == Some(&(grid.len() - 1)))
            .all(|condition| condition.holds(grid))
        {
            brute_force(grid, cells, values, conditions, found);
        }
        grid.pop();
    }
}

fn assert_every_way_counts(model: &Model, expected: u128, seed: u64) {
    let control = Control::default();
    let work = 20_000 << (seed % 6);
    let efforts =
        [Preference::Planned, Preference::Propagating]
            .into_iter()
            .flat_map(|engine| {
                [Effort::NoSymmetry(engine), Effort::Exhaustive(engine, work)]
            });
    for effort in efforts.chain([Effort::AsNeeded]) {
        assert_eq!(
            model.count_with(Counting::ALL, effort, &control).unwrap(),
            expected,
            "seed {seed}, {effort:?}"
        );
    }
    let limit = 1 + u128::from(seed) % (2 * expected + 1);
    assert_eq!(
        model.count(Counting::up_to(limit), &control).unwrap().min(limit),
        expected.min(limit),
        "seed {seed}, limit"
    );
    if seed.is_multiple_of(4) {
        let part = |index| {
            model
                .count_with(
                    Counting { shard: Shard { index, of: 3 }, ..Counting::ALL },
                    Effort::Exhaustive(Preference::Quickest, work),
                    &control,
                )
                .unwrap()
        };
        assert_eq!(
            (0..3).map(part).sum::<u128>(),
            expected,
            "seed {seed}, shards"
        );
    }
}

#[test]
fn the_search_agrees_with_brute_force() {
    let kinds = [
        (Shape::square(2), 2),
        (Shape::square(2), 4),
        (Shape::square(2), 7),
        (Shape::square(3), 2),
        (Shape::square(3), 3),
        (Shape::square(3), 3),
        (Shape::cube(2), 2),
        (Shape::cube(2), 3),
        (Shape::square(1), 2),
        (Shape::new(&[5]).unwrap(), 3),
        (Shape::new(&[2, 3]).unwrap(), 3),
        (Shape::new(&[2, 1, 2, 2]).unwrap(), 2),
    ];
    let (control, mut with_solutions) = (Control::default(), 0);
    for seed in 0..4000 {
        let (model, values, conditions) = any_model(seed, &kinds, false);
        let (cells, mut expected) = (model.shape.cells(), Vec::new());
        brute_force(&mut Vec::new(), cells, &values, &conditions, &mut expected);
        assert_every_way_counts(&model, (expected.len() / cells) as u128, seed);
        let collection = || Collection::declared(model.clone());
        assert_eq!(
            *collection().stored(&control).unwrap(),
            expected,
            "seed {seed}"
        );
        assert_eq!(
            collection().take(3).unwrap().stored(&control).unwrap()[..],
            expected[..expected.len().min(3 * cells)],
            "seed {seed}"
        );
        assert!(
            expected.is_empty() || model.obstacle().is_none(),
            "seed {seed}"
        );
        with_solutions += usize::from(!expected.is_empty());

        if expected.len() < 2000 * cells {
            let (moves, mut classes) = (
                symmetries(model.shape).unwrap(),
                std::collections::HashSet::new(),
            );
            let least = |member: &[i64]| {
                moves.iter().map(|step| image(member, step).collect::<Vec<_>>()).min()
            };
            let firsts: Vec<i64> = expected
                .chunks(cells)
                .filter(|member| classes.insert(least(member)))
                .flatten()
                .copied()
                .collect();
            for source in [
                collection(),
                Collection::listed(model.shape, expected.clone()),
            ] {
                assert_eq!(
                    source
                        .up_to_symmetry()
                        .unwrap()
                        .count(Counting::ALL, &control)
                        .unwrap(),
                    classes.len() as i128,
                    "seed {seed}"
                );
                assert_eq!(
                    *source.up_to_symmetry().unwrap().stored(&control).unwrap(),
                    firsts,
                    "seed {seed}"
                );
            }
        }
    }
    assert!(
        with_solutions > 2000,
        "only {with_solutions} models had solutions"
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
    let mut with_solutions = 0;
    for seed in 0..1500 {
        let (model, ..) =
            any_model(seed, if seed % 40 == 1 { &rarer } else { &kinds }, true);
        let expected = model
            .count_with(
                Counting::ALL,
                Effort::NoSymmetry(Preference::Quickest),
                &Control::default(),
            )
            .unwrap();
        assert_every_way_counts(&model, expected, seed);
        with_solutions += usize::from(expected > 0);
    }
    assert!(
        with_solutions > 600,
        "only {with_solutions} models had solutions"
    );
}

#[test]
fn many_values_take_wider_masks() {
    for count in [64, 65, 256, 300] {
        let values: Vec<i128> = (1..=count).collect();
        let model = Model::square(2, Some(&values)).unwrap();
        let rules = [
            Rule::Distinct(Lines::Cells),
            Rule::Sum(count + 1, Lines::Along(Axis::Rows)),
        ];
        let conditions: Vec<Condition> = rules
            .iter()
            .flat_map(|rule| rule.conditions(model.shape, model.range()).unwrap())
            .collect();
        let pairs = count as u128 / 2;
        assert_every_way_counts(
            &model.with(&conditions).unwrap(),
            4 * pairs * (pairs - 1),
            1,
        );
    }
}

fn latin(shape: Shape) -> Collection {
    let model = Model::new(shape, None).unwrap();
    let axes = [Axis::Rows, Axis::Columns, Axis::Pillars]
        .into_iter()
        .take(model.shape.dimensions());
    let conditions: Vec<Condition> = axes
        .flat_map(|axis| {
            Rule::Distinct(Lines::Along(axis))
                .conditions(model.shape, model.range())
                .unwrap()
        })
        .collect();
    Collection::declared(model.with(&conditions).unwrap())
}

#[test]
fn stacking_latin_squares_gives_the_latin_cubes_in_order() {
    let control = Control::default();
    assert_eq!(
        latin(Shape::square(4)).stack(0).unwrap().stored(&control).unwrap(),
        latin(Shape::cube(4)).stored(&control).unwrap()
    );
}

#[test]
fn compose_agrees_with_trying_every_choice() {
    let control = Control::default();
    for source in [
        latin(Shape::square(3)),
        latin(Shape::square(4)),
        latin(Shape::cube(3)),
    ] {
        let (shape, stored) = (source.shape, source.stored(&control).unwrap());
        let mut results = vec![vec![1; shape.cells()]];
        for digit in 0..shape.dimensions() as u32 {
            let plus = |lower: &[i64], member: &[i64]| {
                lower
                    .iter()
                    .zip(member)
                    .map(|(lower, value)| {
                        lower + value * (shape.width() as i64).pow(digit)
                    })
                    .collect::<Vec<_>>()
            };
            results = results
                .iter()
                .flat_map(|lower| {
                    stored.chunks(shape.cells()).map(move |member| plus(lower, member))
                })
                .collect();
        }
        results.retain(|result| {
            result.iter().collect::<std::collections::HashSet<_>>().len() == shape.cells()
        });
        let values: Vec<i128> = (1..=shape.cells() as i128).collect();
        for seed in 0..25 {
            let composed = Collection::compose(std::slice::from_ref(&source)).unwrap();
            let conditions = if seed == 0 {
                Vec::new()
            } else {
                any_rule(&mut Chance::new(seed), shape, &values)
                    .conditions(shape, composed.range)
                    .unwrap()
            };
            let expected: Vec<i64> = results
                .iter()
                .filter(|result| {
                    conditions.iter().all(|condition| condition.holds(result))
                })
                .flatten()
                .copied()
                .collect();
            let filtered = composed.filtered(conditions).unwrap();
            assert_eq!(
                filtered.count(Counting::ALL, &control).unwrap() as usize,
                expected.len() / shape.cells(),
                "seed {seed}"
            );
            assert_eq!(*filtered.stored(&control).unwrap(), expected, "seed {seed}");
        }
    }
}
