//! Models for the tests, most of them drawn at random.

use super::formulas::FormulaMaker;
use crate::base::chance::Chance;
use crate::grid::*;
use crate::search::Collection;

pub fn pick<T: Clone>(chance: &mut Chance, options: &[T]) -> T {
    options[chance.below(options.len())].clone()
}

pub fn any_position(chance: &mut Chance, shape: Shape) -> Position {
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

pub fn any_comparison(chance: &mut Chance) -> Comparison {
    let signs = [
        [false, true, false],
        [true, false, true],
        [true, false, false],
        [true, true, false],
        [false, false, true],
        [false, true, true],
    ];
    Comparison(pick(chance, &signs))
}

pub fn any_rule(chance: &mut Chance, shape: Shape, values: &[i128]) -> Rule {
    match chance.below(3) {
        0 => FormulaMaker { chance, shape, values }.rule(),
        _ => any_plain_rule(chance, shape, values),
    }
}

pub fn any_plain_rule(chance: &mut Chance, shape: Shape, values: &[i128]) -> Rule {
    let lines = any_lines(chance, shape);
    let length = lines.of(shape).unwrap().first().map_or(0, |line| line.cells.len());
    let comparison = any_comparison(chance);
    match chance.below(12) {
        0..3 if length <= values.len() || chance.below(8) == 0 => Rule::Distinct(lines),
        0..5 => Rule::Sum(
            Formula::Number((values[0] + values[values.len() - 1]) * length as i128 / 2),
            lines,
        ),
        5 => Rule::Sum(
            Formula::Number((0..length).map(|_| pick(chance, values)).sum()),
            lines,
        ),
        6 => Rule::Complementary {
            image: Pairing::new(pick(
                chance,
                &[Symmetry::Center, Symmetry::Reflect(Axis::Rows)],
            ))
            .unwrap(),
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

/// Shapes with numbers of values, small enough for brute force.
pub fn small_kinds() -> Vec<(Shape, i128)> {
    vec![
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
    ]
}

/// `kinds` are shapes with numbers of values. A model that `is_latin` always constrains
/// every straight line, and keeps its values distinct there if it has enough.
pub fn any_model(seed: u64, kinds: &[(Shape, i128)], is_latin: bool) -> Model {
    let chance = &mut Chance::new(seed);
    let (shape, count) = pick(chance, kinds);
    let order = shape.width() as i128;

    let start = pick(chance, &[0, 1, -2]);
    let step = pick(chance, &[1, 1, 1, 3]);
    let bend = pick(chance, &[0, 0, 0, 1]);
    let values: Vec<i128> = (0..count)
        .map(|index| start + step * index + bend * index * index)
        .collect();

    let mut rules: Vec<Rule> = (0..chance.below(4))
        .map(|_| any_rule(chance, shape, &values))
        .collect();
    let are_sums = count < order || (!is_latin && chance.below(3) == 0);
    if is_latin || chance.below(2) == 0 {
        let total = (values[0] + values[values.len() - 1]) * order / 2;
        for lines in straight_lines(shape) {
            rules.push(if are_sums {
                Rule::Sum(Formula::Number(total), lines)
            } else {
                Rule::Distinct(lines)
            });
        }
    }
    model_of(shape, Some(&values), &rules)
}

/// A model of a dozen cells or more with two values, and the constraints that chains have
/// special parts for.
pub fn any_lattice_model(seed: u64) -> Model {
    let chance = &mut Chance::new(seed);
    let sides: &[usize] =
        pick(chance, &[&[4, 4][..], &[3, 5], &[2, 7], &[2, 2, 3], &[14]]);
    let shape = Shape::new(sides).unwrap();
    let values = pick(chance, &[[0, 1], [-1, 2]]);
    let mut rules = Vec::new();
    for _ in 0..1 + chance.below(3) {
        let comparison = any_comparison(chance);
        let bound = Formula::Number(chance.below(16) as i128 - 3);
        let given = Operand::Number(pick(chance, &values));
        let mut maker = FormulaMaker { chance, shape, values: &values };
        rules.push(match maker.chance.below(6) {
            0 | 1 => Rule::Holds(maker.connected()),
            2 | 3 => Rule::Holds(maker.long_sum().compared(comparison, bound).unwrap()),
            4 => Rule::Compare(any_position(chance, shape), Comparison::EQUAL, given),
            _ => Rule::Sum(Formula::Number(1), Lines::Axis(1)),
        });
    }
    model_of(shape, Some(&values), &rules)
}

pub fn latin(shape: Shape) -> Collection {
    let rules: Vec<Rule> = straight_lines(shape).map(Rule::Distinct).collect();
    Collection::declared(model_of(shape, None, &rules))
}

pub fn model_of(shape: Shape, values: Option<&[i128]>, rules: &[Rule]) -> Model {
    let model = Model::new(shape, values).unwrap();
    let conditions: Vec<Condition> = rules
        .iter()
        .flat_map(|rule| rule.conditions(shape, model.range()).unwrap())
        .collect();
    model.with(&conditions).unwrap()
}

fn straight_lines(shape: Shape) -> impl Iterator<Item = Lines> {
    let all = [Axis::Rows, Axis::Columns, Axis::Pillars].map(Lines::Along);
    all.into_iter().take(shape.dimensions())
}
