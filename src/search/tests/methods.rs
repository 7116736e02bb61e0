//! Forces each method of counting in turn, and holds it to brute force, to the plain search
//! and to published counts.

use super::formulas::FormulaMaker;
use super::models::{
    any_lattice_model, any_model, any_plain_rule, any_position, any_rule, model_of, pick,
    small_kinds,
};
use super::search::{counted, members_of, with_frames};
use crate::base::chance::Chance;
use crate::base::control::Control;
use crate::base::method::Method;
use crate::grid::*;
use crate::search::CountOptions;
use crate::search::counting::ways::Way;
use crate::search::engines::Preference;
use crate::search::{Counting, Shard};
use crate::testing::thorough;

const AMPLE_ROOM: usize = 1 << 30;
const ROWS: Lines = Lines::Along(Axis::Rows);
const COLUMNS: Lines = Lines::Along(Axis::Columns);

fn diagonals(wrapped: bool) -> Lines {
    Lines::Diagonals { wrapped, family: None }
}

pub fn forcing(way: Way, room_for_states: usize) -> CountOptions {
    CountOptions {
        way: Some(way),
        forces_rare_paths: true,
        room_for_states,
        ..CountOptions::default()
    }
}

fn searched(model: &Model) -> u128 {
    let plainly = with_frames(Preference::Quickest, 200_000);
    counted(model, Counting::ALL, plainly, &Control::default())
}

pub fn has_chosen(explanation: &str, way: Way) -> bool {
    let words: &[&str] = match way {
        Way::Search => &["planned order", "fewest options"],
        Way::ChainedSearch => &["as tables"],
        Way::SweepByCells => &["cell by cell"],
        Way::SweepByValues => &["value by value"],
        Way::SweepByLayers => &[" layer"],
        Way::Series => &["sets of values"],
        Way::Placements => &["whole value"],
    };
    let chosen = explanation.lines().nth(1).unwrap_or_default();
    words.iter().any(|words| chosen.contains(words))
}

/// Checks a count by one method. Returns what `--explain` says, if that method was used.
fn assert_counts(model: &Model, way: Way, expected: u128, seed: u64) -> Option<String> {
    let threads = std::num::NonZero::new(if seed.is_multiple_of(8) { 2 } else { 1 });
    let control = Control::with_threads(threads).explaining();
    let count = |counting, room| counted(model, counting, forcing(way, room), &control);
    assert_eq!(
        count(Counting::ALL, AMPLE_ROOM),
        expected,
        "seed {seed}, {way:?}"
    );
    let explanation = control
        .take_explanations()
        .into_iter()
        .find(|it| has_chosen(it, way))?;

    // With so little room, tables are spilled.
    let room = if expected < 2000 { 1000 } else { 20_000 };
    if way.method() == Method::Sweep {
        assert_eq!(count(Counting::ALL, room), expected, "seed {seed}, spilled");
    }
    if seed.is_multiple_of(3) {
        let part = |index| {
            count(
                Counting { shard: Shard { index, of: 3 }, ..Counting::ALL },
                room,
            )
        };
        assert_eq!(
            (0..3).map(part).sum::<u128>(),
            expected,
            "seed {seed}, shards"
        );

        let limit = 1 + u128::from(seed) % (2 * expected + 1);
        let limited = count(Counting::up_to(limit), AMPLE_ROOM);
        assert_eq!(
            limited.min(limit),
            expected.min(limit),
            "seed {seed}, limit"
        );
    }
    Some(explanation)
}

#[test]
fn every_method_agrees_with_brute_force() {
    let kinds = small_kinds();
    let mut uses = [0; Way::SPECIAL.len()];
    for seed in 0..1500 {
        let model = any_model(seed, &kinds, false);
        let expected = members_of(&model).len() as u128;
        for (way, uses) in Way::SPECIAL.into_iter().zip(&mut uses) {
            *uses += usize::from(assert_counts(&model, way, expected, seed).is_some());
        }
    }
    let [values, cells, chained, _, placements, layers] = uses;
    assert!(
        cells.min(chained).min(layers) > 700 && placements > 80 && values > 20,
        "{uses:?}"
    );
}

#[test]
fn a_count_that_overruns_is_planned_again() {
    let kinds = [
        (Shape::square(4), 3),
        (Shape::square(5), 2),
        (Shape::square(4), 4),
    ];
    let mut given_up = 0;
    for seed in 0..thorough::cases(40, 200) as u64 {
        let model = any_model(seed, &kinds, true);
        let expected = searched(&model);
        let control = Control::default().explaining();
        // Every plan is reviewed as soon as it starts, and is then taken to need minutes.
        let options = CountOptions {
            first_review: Some(0.0),
            least_lesson: 1e11,
            ..CountOptions::default()
        };
        for limit in [u128::MAX, 1, 2, 7] {
            let count = counted(&model, Counting::up_to(limit), options, &control);
            assert_eq!(
                count.min(limit),
                expected.min(limit),
                "seed {seed}, limit {limit}"
            );
        }
        given_up +=
            usize::from(control.take_explanations().concat().contains("given up"));
    }
    assert!(given_up > 2, "only {given_up} were given up");
}

#[test]
fn orders_among_distinct_cells_are_swept_by_values() {
    let mut uses = 0;
    for seed in 0..200 {
        let chance = &mut Chance::new(seed);
        let shape = Shape::new(&pick(chance, &[[2, 3], [1, 5], [2, 2]])).unwrap();
        let values = Vec::from_iter(0..(shape.cells() + chance.below(3)) as i128);
        let mut rules = vec![Rule::Distinct(Lines::Cells)];
        for _ in 0..chance.below(6) {
            let others = [
                Operand::Cell(any_position(chance, shape)),
                Operand::Number(pick(chance, &values)),
            ];
            rules.push(Rule::Compare(
                any_position(chance, shape),
                Comparison::AT_MOST,
                pick(chance, &others),
            ));
        }
        let model = model_of(shape, Some(&values), &rules);
        let expected = members_of(&model).len() as u128;
        uses += usize::from(
            assert_counts(&model, Way::SweepByValues, expected, seed).is_some(),
        );
    }
    assert!(uses > 120, "only {uses} went by values");
}

#[test]
fn chains_agree_with_brute_force_on_connections_and_long_sums() {
    let mut telling = 0;
    for seed in 0..thorough::cases(100, 600) as u64 {
        let model = any_lattice_model(seed);
        let expected = members_of(&model).len() as u128;
        for way in [Way::SweepByCells, Way::ChainedSearch, Way::Search] {
            assert_counts(&model, way, expected, seed);
        }
        telling += usize::from(expected > 1);
    }
    assert!(telling > 50, "only {telling} had several solutions");
}

/// The columns of these tables are nearly interchangeable: some lack a value that others have,
/// and often that value can be in no row.
#[test]
fn columns_with_other_domains_are_not_exchanged() {
    let mut telling = 0;
    for seed in 0..thorough::cases(300, 3000) as u64 {
        let chance = &mut Chance::new(seed);
        let shape = Shape::new(&[3 + chance.below(2), 3]).unwrap();
        let mut values =
            Vec::from_iter(chance.permutation(8)[..4].iter().map(|&it| it as i128));
        values.sort_unstable();
        let row_sum: i128 = (0..3).map(|_| pick(chance, &values)).sum();
        let height = shape.height() as i128;
        let bound = Formula::Number(height * row_sum / 3 + chance.below(3) as i128);
        let lacking = Operand::Number(pick(chance, &values));

        let mut rules = vec![Rule::Sum(Formula::Number(row_sum), ROWS)];
        let mut conditions = Vec::new();
        for column in 0..3 {
            let cells = (column..shape.cells()).step_by(3).map(Formula::Leaf);
            let sum = Formula::node(Operation::Sum, cells.collect());
            let test = sum.compared(Comparison::AT_MOST, bound.clone()).unwrap();
            conditions.push(Condition::of_formula(&test.normalised()));
            for row in (1..=height).filter(|_| column > 0) {
                let position = vec![row, 1 + column as i128];
                rules.push(Rule::Compare(
                    position,
                    Comparison::UNEQUAL,
                    lacking.clone(),
                ));
            }
        }
        let model = model_of(shape, Some(&values), &rules).with(&conditions).unwrap();
        let expected = searched(&model);
        assert_counts(&model, Way::SweepByCells, expected, seed);
        telling += usize::from(expected > 1);
    }
    assert!(telling > 100, "only {telling} had several solutions");
}

#[test]
fn sweeps_and_placements_agree_with_the_search_in_larger_models() {
    let kinds = [
        (Shape::square(4), 4),
        (Shape::square(5), 5),
        (Shape::new(&[3, 5]).unwrap(), 5),
        (Shape::square(3), 5),
        (Shape::square(4), 3),
        (Shape::square(5), 2),
        (Shape::cube(3), 3),
    ];
    let mut uses = [0; 3];
    let cases = thorough::cases(80, 400);
    for seed in 0..cases as u64 {
        let model = any_model(seed, &kinds, true);
        let expected = searched(&model);
        for (way, uses) in [Way::SweepByLayers, Way::Placements, Way::SweepByCells]
            .into_iter()
            .zip(&mut uses)
        {
            *uses += usize::from(assert_counts(&model, way, expected, seed).is_some());
        }
    }
    assert!(
        8 * uses[0].min(uses[2]) > 3 * cases && 5 * uses[1] > cases,
        "{uses:?}"
    );
}

#[test]
fn bands_agree_with_the_search() {
    let mut by_bands = 0;
    for seed in 0..120 {
        let chance = &mut Chance::new(seed);
        let (height, width) = pick(chance, &[(2, 2), (2, 2), (2, 3), (3, 2)]);
        let side = height * width;
        let shape = Shape::square(side as usize);
        let values: Vec<i128> = (0..side).collect();

        let boxes = Lines::Boxes { height, width };
        let mut rules = Vec::from([ROWS, COLUMNS, boxes].map(Rule::Distinct));
        // Some givens keep the larger ones short.
        for value in 0..if side > 4 { 5 } else { 0 } {
            let position = any_position(chance, shape);
            rules.push(Rule::Compare(
                position,
                Comparison::EQUAL,
                Operand::Number(value),
            ));
        }
        for _ in 0..chance.below(if side > 4 { 2 } else { 3 }) {
            rules.push(any_plain_rule(chance, shape, &values));
        }
        let model = model_of(shape, Some(&values), &rules);
        let explanation =
            assert_counts(&model, Way::SweepByLayers, searched(&model), seed);
        by_bands +=
            usize::from(explanation.is_some_and(|it| it.contains("band by band")));
    }
    assert!(by_bands > 30, "only {by_bands} went by bands");
}

/// A random model whose cells all differ, with one sum for rows and one for columns.
fn any_magic_model(seed: u64) -> Model {
    let chance = &mut Chance::new(seed);
    let sides = pick(
        chance,
        &[
            [3, 3],
            [3, 3],
            [3, 3],
            [2, 4],
            [4, 2],
            [2, 6],
            [4, 4],
            [3, 5],
        ],
    );
    let shape = Shape::new(&sides).unwrap();
    let cells = shape.cells() as i128;
    let spare = if cells > 12 {
        0
    } else {
        pick(chance, &[0, 0, 1, 2, 4])
    };
    let step = pick(chance, &[1, 2]);
    let mut values: Vec<i128> =
        (0..cells + spare).map(|index| step * index - 3).collect();
    if spare > 0 && chance.below(2) == 0 {
        values[0] -= 2;
    }

    let twice_the_mean = values[1] + values[values.len() - 2];
    let total = |length: usize| Formula::Number(twice_the_mean * length as i128 / 2);
    let mut rules = vec![
        Rule::Distinct(Lines::Cells),
        Rule::Sum(total(sides[1]), ROWS),
        Rule::Sum(total(sides[0]), COLUMNS),
    ];
    let is_square = sides[0] == sides[1];
    let further_sums = if is_square { chance.below(4) } else { 0 };
    for _ in 0..further_sums {
        let columns = chance.permutation(sides[0]).into_iter();
        let own = (1..).zip(columns).map(|(row, column)| vec![row, 1 + column as i128]);
        let options = [Lines::Own(own.collect()), diagonals(false)];
        rules.push(Rule::Sum(total(sides[0]), pick(chance, &options)));
    }
    for _ in 0..chance.below(3) {
        rules.push(match chance.below(4) {
            0 if cells < 12 => FormulaMaker { chance, shape, values: &values }.rule(),
            1 if cells < 12 => any_rule(chance, shape, &values),
            _ => {
                let other = [
                    Operand::Cell(any_position(chance, shape)),
                    Operand::Number(pick(chance, &values)),
                ];
                let comparison = pick(chance, &[Comparison::LESS, Comparison::EQUAL]);
                Rule::Compare(
                    any_position(chance, shape),
                    comparison,
                    pick(chance, &other),
                )
            }
        });
    }
    model_of(shape, Some(&values), &rules)
}

#[test]
fn series_agree_with_brute_force_and_with_the_search() {
    let mut uses = 0;
    for seed in 0..300 {
        let model = any_magic_model(seed);
        let is_small = model.values.len() <= 9 && seed.is_multiple_of(10);
        let expected = if is_small {
            members_of(&model).len() as u128
        } else {
            searched(&model)
        };
        let is_used = assert_counts(&model, Way::Series, expected, seed).is_some();
        uses += usize::from(is_used && expected > 0);
    }
    assert!(uses > 90, "only {uses} had solutions and went by series");
}

#[test]
fn each_method_gives_published_counts() {
    let latin = [ROWS, COLUMNS].map(Rule::Distinct);
    let with = |rule: Rule| [&latin[..], &[rule]].concat();
    let sums =
        |total| [ROWS, COLUMNS].map(|lines| Rule::Sum(Formula::Number(total), lines));
    let magic = |total, more: &[Rule]| {
        [&sums(total), more, &[Rule::Distinct(Lines::Cells)]].concat()
    };
    let on_diagonals = Rule::Sum(Formula::Number(34), diagonals(false));

    let counts = [
        // Each count is named by its sequence in the OEIS.
        (
            "A002860",
            Way::SweepByLayers,
            7,
            0..7,
            latin.to_vec(),
            61_479_419_904_000,
        ),
        (
            "A058527",
            Way::SweepByLayers,
            8,
            0..2,
            sums(4).to_vec(),
            116_963_796_250,
        ),
        (
            "A274806",
            Way::Placements,
            7,
            0..7,
            with(Rule::Distinct(diagonals(false))),
            862_848_000,
        ),
        (
            "A342306",
            Way::Placements,
            11,
            0..11,
            with(Rule::Distinct(diagonals(true))),
            319_334_400,
        ),
        ("A271103", Way::Series, 4, 1..17, magic(34, &[]), 8 * 68_688),
        (
            "A006052",
            Way::Series,
            4,
            1..17,
            magic(34, &[on_diagonals]),
            8 * 880,
        ),
    ];
    for (source, way, order, values, rules, expected) in counts {
        let model = model_of(Shape::square(order), Some(&Vec::from_iter(values)), &rules);
        let control = Control::default().explaining();
        let count = counted(&model, Counting::ALL, forcing(way, AMPLE_ROOM), &control);
        assert_eq!(count, expected, "{source}");
        assert!(has_chosen(&control.take_explanations()[0], way), "{source}");
    }
}
