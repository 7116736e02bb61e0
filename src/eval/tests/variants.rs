//! Sets and grades seeded variants from script text, and holds them to a plain second solver.

use std::collections::BTreeSet;

use super::plain_solver::{Other, Plain};
use crate::base::chance::Chance;
use crate::eval::output::spelt;
use crate::puzzle::Level;
use crate::testing::{evaluate_after, thorough};

const LEVELS: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Fiendish];

/// A quantity: its number of cells, its text with `A`, `B` and `C` for those, and its value.
type Quantity = (usize, &'static str, fn(&[i64]) -> i64);

const QUANTITIES: [Quantity; 8] = [
    (1, "A % 2", |n| n[0] % 2),
    (2, "(if A < B then 1 else 0)", |n| (n[0] < n[1]).into()),
    (2, "abs(A - B)", |n| (n[0] - n[1]).abs()),
    (2, "A / B", |n| n[0] / n[1]),
    (3, "A + B + C", |n| n[0] + n[1] + n[2]),
    (3, "A + B - C", |n| n[0] + n[1] - n[2]),
    (3, "A * B * C", |n| n[0] * n[1] * n[2]),
    (3, "max(A, B, C)", |n| n[0].max(n[1]).max(n[2])),
];

struct Variant {
    side: usize,
    lines: Vec<Vec<usize>>,
    others: Vec<Other>,
    /// It binds `rules`, which has members.
    script: String,
}

fn numbers(script: &str, code: &str) -> Vec<i64> {
    let text = spelt(&evaluate_after(script, code).unwrap());
    serde_json::from_str(&text.replace("blank", "0")).unwrap()
}

/// A Latin square or a sudoku, with further rules that one of its grids meets.
fn variant(seed: u64) -> Variant {
    let chance = &mut Chance::new(seed);
    let [height, width] =
        [[1, 5], [2, 3], [1, 6], [2, 3], [1, 7], [2, 4], [3, 3]][seed as usize % 7];
    let side = height * width;
    let line_of = |index: usize, is_on: &dyn Fn(usize, usize) -> usize| {
        (0..side * side)
            .filter(|cell| is_on(cell / side, cell % side) == index)
            .collect()
    };
    let mut lines: Vec<Vec<usize>> = Vec::new();
    for index in 0..side {
        lines.push(line_of(index, &|row, _| row));
        lines.push(line_of(index, &|_, column| column));
        lines.push(line_of(index, &|row, column| {
            row / height * height + column / width
        }));
    }
    let plain = format!(
        "squares(order: {side}, values: 1..{side}, require: distinct(rows, columns, boxes({height}, {width})))"
    );
    let full = numbers("", &format!("values({plain}.pick(seed: {seed}))"));

    let position = |&cell: &usize| format!("{}, {}", cell / side + 1, cell % side + 1);
    let mut cells: Vec<usize> = (0..side * side).collect();
    let mut rules = vec!["true".to_owned()];
    // One in four stays plain.
    let most = if seed.is_multiple_of(4) { 1 } else { 2 * side };
    for _ in 0..chance.below(most) {
        chance.shuffle(&mut cells);
        let mut seen = BTreeSet::new();
        let different = cells.iter().copied().filter(|&cell| seen.insert(full[cell]));
        let line: Vec<usize> =
            different.take([2, 2, 3, 4, side][chance.below(5)]).collect();
        let places: Vec<String> =
            line.iter().map(|cell| format!("[{}]", position(cell))).collect();
        rules.push(format!("distinct(line([{}]))", places.join(", ")));
        lines.push(line);
    }
    let mut others = Vec::new();
    for _ in 0..chance.below(most) {
        chance.shuffle(&mut cells);
        let (count, text, quantity) = QUANTITIES[chance.below(QUANTITIES.len())];
        let cells = cells[..count].to_vec();
        let total = quantity(&cells.iter().map(|&cell| full[cell]).collect::<Vec<_>>());
        let text = ["A", "B", "C"]
            .iter()
            .zip(&cells)
            .fold(text.to_owned(), |text, (name, cell)| {
                text.replace(name, &format!("cell({})", position(cell)))
            });
        rules.push(format!("{text} == {total}"));
        others.push(Other {
            cells,
            holds: Box::new(move |it| quantity(it) == total),
        });
    }
    let script = format!("let rules = {plain}.where(all([{}]))", rules.join(", "));
    Variant { side, lines, others, script }
}

#[test]
fn no_step_removes_a_right_value_and_the_level_is_that_of_a_plain_solver() {
    let mut levels = BTreeSet::new();
    for seed in 0..thorough::cases(70, 2000) as u64 {
        let Variant { side, lines, others, script } = variant(seed);
        // Few puzzles come out medium or hard by chance, but each plain 9 × 9 can be made so.
        let wanted = match (side, seed % 8) {
            (9, 0) => ", level: medium",
            (9, 4) => ", level: hard",
            _ => "",
        };
        let script = format!(
            "{script}
             let givens = puzzle(rules, seed: {seed}, symmetry: none{wanted})
             let riddle = rules.where(matches(givens))
             let full = riddle.first()
             let table = steps(riddle)
             let placed = flatten([it.placed for it in table])
             let is_right(it) = full.at(it.first(), it.nth(2)) == it.nth(3)"
        );
        let answers = numbers(&script, "[
            count([it for it in placed if not is_right(it)]),
            count([it for step in table for it in step.removed if is_right(it)]),
            count([it for it in values(givens) if it == blank]) - count(placed),
            [k for k in 0..3 if [easy, medium, hard, fiendish].nth(k + 1) == level(riddle)].first(),
            ] + values(givens)");
        let [
            wrongly_placed,
            wrongly_removed,
            unplaced,
            level,
            ref givens @ ..,
        ] = answers[..]
        else {
            panic!("{answers:?}");
        };
        // A constraint that leaves a cell one value is a given, which takes no step.
        let may_be_givens = others.iter().filter(|it| it.cells.len() == 1).count() as i64;
        assert_eq!([wrongly_placed, wrongly_removed], [0, 0], "{script}");
        assert!((0..=may_be_givens).contains(&unplaced), "{script}");

        // The plain solver is slow.
        if seed < 500 {
            let marks_of = |&given: &i64| match given {
                0 => (0..side).collect(),
                _ => BTreeSet::from([given as usize - 1]),
            };
            let marks = givens.iter().map(marks_of).collect();
            let mut plain = Plain { side, lines: &lines, others: &others, marks };
            let expected = (0..3).find(|&it| plain.finishes(LEVELS[it])).unwrap_or(3);
            assert_eq!(level as usize, expected, "{script}");
            levels.insert(expected);
        }
    }
    assert_eq!(levels.len(), 4);
}
