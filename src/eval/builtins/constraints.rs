//! Built-ins that make sets of lines, moves and constraints.

use std::sync::Arc;

use super::call::{Call, Many, Outcome};
use super::convert::{AnyGrid, FromValue, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use crate::base::diagnostic::{Locate, Span};
use crate::base::limits::{FORMULA_SIZE, LINE_CELLS};
use crate::eval::value::{Meaning, PlacedRule, Value};
use crate::grid::{
    Axis, Condition, Expression, Family, Formula, Lines, Pairing, Position, Rule, Shape,
    Symmetry, Unknown, UnknownGrid,
};

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("diagonals")
            .form([Positional("family")], diagonals)
            .summary(
                "The 2 main diagonals of each plane in one family of a cube. Without \
                 brackets, those of a square, or of all a cube's planes.",
            )
            .example(
                "cubes(order: 4, require: \
                 distinct(rows, columns, pillars, diagonals(horizontal))).count()",
            ),
        Builtin::new("pandiagonals")
            .form([Positional("family")], pandiagonals)
            .summary(
                "All wrapped diagonals of each plane in one family of a cube. Without \
                 brackets, those of a square, or of all a cube's planes.",
            )
            .example(
                "cubes(order: 5, require: \
                 distinct(rows, columns, pillars, pandiagonals(front))).count()",
            ),
        Builtin::new("boxes")
            .form([Positional("height"), Positional("width")], boxes)
            .summary("Sudoku boxes. In a cube, those of each horizontal plane.")
            .example(
                "squares(order: 4, require: distinct(rows, columns, boxes(2, \
                 2))).count()",
            ),
        Builtin::new("blocks")
            .form([Positional("side")], blocks)
            .summary(
                "Every square or cubic block with this side, wrapping round the edges.",
            )
            .example("squares(order: 4, require: distinct(blocks(2))).count()"),
        Builtin::new("axis")
            .form([Positional("number")], axis)
            .summary(
                "The lines along which one coordinate changes, counting them from 1.",
            )
            .example("lines(grid([[1, 2, 3], [4, 5, 6]]), axis(1))"),
        Builtin::new("regions")
            .form([Positional("map")], regions)
            .summary(
                "A line for each different value in a grid of the same shape, as in a \
                 jigsaw sudoku.",
            )
            .example(r#"lines(square("1 2\n3 4"), regions(square("7 7\n7 8")))"#),
        Builtin::new("line")
            .form([Positional("positions")], line)
            .summary("One line of your own, through the listed cells.")
            .example(r#"square("1 2\n3 4").satisfies(sum(5, line([[1, 1], [2, 2]])))"#),
        Builtin::new("reflect")
            .form([Positional("axis")], reflect)
            .summary(
                "The symmetry that reverses the `rows`, the `columns` or the `pillars`.",
            )
            .example(r#"square("1 4\n3 2").satisfies(complementary(reflect(rows)))"#),
        Builtin::new("half_turn")
            .form([Positional("axis")], half_turn)
            .summary(
                "The symmetry that turns a cube by 180 degrees about the direction of \
                 its `rows`, `columns` or `pillars`.",
            )
            .example(
                "cubes(\"1 2\\n3 4\\n5 6\\n7 8\")\
                 .closure(half_turn(rows), half_turn(pillars)).count()",
            ),
        Builtin::new("distinct")
            .form([Positional("sets")], distinct)
            .summary("No value comes twice on a line.")
            .example("squares(order: 4, require: distinct(rows, columns)).count()"),
        Builtin::new("complementary")
            .form(
                [Positional("move"), Named("on"), Named("total")],
                complementary,
            )
            .takes_unknowns()
            .summary(
                "Each cell of the set `on` (default `cells`) and its image add up to \
                 `total`: by default the lowest plus the highest value.",
            )
            .example(r#"square("2 7 6\n9 5 1\n4 3 8").satisfies(complementary(center))"#),
        Builtin::new("first_ascending")
            .form([Positional("sets")], first_ascending)
            .summary("The first line of each set strictly ascends.")
            .example(
                "squares(order: 5, require: \
                 distinct(rows, columns) and first_ascending(rows, columns)).count()",
            ),
        Builtin::new("matches")
            .form([Positional("grid")], matches)
            .summary("Every filled cell of this grid is given.")
            .example(
                r#"squares(order: 2, require: matches(square("1 .\n. 0"))).count()"#,
            ),
        Builtin::new("cell")
            .form([Positional("position")], cell)
            .summary(
                "A cell of whichever grid a constraint is applied to. It takes \
                 arithmetic, and a comparison makes a constraint of it.",
            )
            .example(
                "squares(order: 3, require: \
                 distinct(rows, columns) and cell(1, 1) < cell(1, 3)).count()",
            ),
    ]
}

/// A constraint, or a plain `true` or `false`.
pub enum Rules {
    Placed(Vec<PlacedRule>),
    Known(bool),
}

from_value!(Rules, "a constraint", |value| {
    match value.as_constraint() {
        Some(constraint) => Some(Self::Placed(constraint.rules.clone())),
        None => bool::from_value(value).map(Self::Known),
    }
});

impl Rules {
    /// `origin` is the argument that gave them.
    fn placed(self, origin: &Span) -> Vec<PlacedRule> {
        match self {
            Self::Placed(rules) => rules,
            Self::Known(holds) => {
                vec![PlacedRule::new(
                    Rule::Holds(Formula::Number(holds.into())),
                    origin,
                )]
            }
        }
    }
}

/// Lays constraints on the cells of one shape, whose values lie in `range`.
pub fn conditions(
    given: Many<Rules>,
    shape: Shape,
    range: [i64; 2],
) -> Outcome<Vec<Condition>> {
    let mut conditions = Vec::new();
    let mut size = 0;
    for (rules, origin) in given.0 {
        let origin = Arc::new(origin);
        for PlacedRule { rule, written, blame } in rules.placed(&origin) {
            let written = Arc::new(written);
            for mut condition in rule.conditions(shape, range).at(&blame)? {
                condition.written = Some(written.clone());
                size = LINE_CELLS.admit(size + condition.size())?;
                condition.origin = Some(origin.clone());
                conditions.push(condition);
            }
        }
    }
    Ok(conditions)
}

/// For each rule, the test that a grid meets it.
pub fn tests_on(grid: &UnknownGrid, given: Many<Rules>) -> Outcome<Vec<Expression>> {
    let mut tests = Vec::new();
    let mut size = 0;
    for (rules, origin) in given.0 {
        for PlacedRule { rule, blame, .. } in rules.placed(&origin) {
            let test = grid.meets(&rule).at(&blame)?;
            size = FORMULA_SIZE.admit(size + test.own_size())?;
            tests.push(test);
        }
    }
    Ok(tests)
}

/// A value with this meaning, which prints as the call that made it.
fn term(call: &Call, meaning: Meaning) -> Outcome {
    Ok(Value::term(meaning, call.spelling()))
}

fn diagonals(call: &mut Call, family: Family) -> Outcome {
    let lines = Lines::Diagonals { wrapped: false, family: Some(family) };
    term(call, Meaning::Lines(lines))
}

fn pandiagonals(call: &mut Call, family: Family) -> Outcome {
    let lines = Lines::Diagonals { wrapped: true, family: Some(family) };
    term(call, Meaning::Lines(lines))
}

fn boxes(call: &mut Call, height: i128, width: i128) -> Outcome {
    term(call, Meaning::Lines(Lines::Boxes { height, width }))
}

fn blocks(call: &mut Call, side: i128) -> Outcome {
    term(call, Meaning::Lines(Lines::Blocks(side)))
}

fn axis(call: &mut Call, number: i128) -> Outcome {
    term(call, Meaning::Lines(Lines::Axis(number)))
}

/// Terms are compared by their spelling, so the spelling must hold the whole map.
fn regions(_: &mut Call, map: AnyGrid) -> Outcome {
    let map = map.to_grid()?;
    let lines = Lines::regions(&map)?;
    let spelling = format!("regions({})", map.as_script());
    Ok(Value::term(Meaning::Lines(lines), spelling))
}

fn line(call: &mut Call, positions: Vec<Position>) -> Outcome {
    let lines = Lines::own(positions).map_err(|fault| fault.in_field("positions"))?;
    term(call, Meaning::Lines(lines))
}

fn reflect(call: &mut Call, axis: Axis) -> Outcome {
    term(call, Meaning::Symmetry(Symmetry::Reflect(axis)))
}

fn half_turn(call: &mut Call, axis: Axis) -> Outcome {
    term(call, Meaning::Symmetry(Symmetry::HalfTurn(axis)))
}

fn on_each_set(call: &Call, sets: Many<Lines>, rule: impl Fn(Lines) -> Rule) -> Outcome {
    let rules = sets.0.into_iter().map(|(lines, blame)| PlacedRule {
        rule: Arc::new(rule(lines)),
        written: call.span.clone(),
        blame,
    });
    Ok(Value::constraint(rules.collect(), || call.spelling()))
}

fn distinct(call: &mut Call, sets: Many<Lines>) -> Outcome {
    on_each_set(call, sets, Rule::Distinct)
}

pub fn sum(call: &mut Call, total: Expression, sets: Many<Lines>) -> Outcome {
    on_each_set(call, sets, |lines| Rule::Sum(total.clone(), lines))
}

fn first_ascending(call: &mut Call, sets: Many<Lines>) -> Outcome {
    on_each_set(call, sets, Rule::FirstAscending)
}

fn complementary(
    call: &mut Call,
    image: Pairing,
    on: Option<Lines>,
    total: Option<Expression>,
) -> Outcome {
    let rule = Rule::Complementary { image, on: on.unwrap_or(Lines::Cells), total };
    Ok(one_rule(call, rule))
}

fn matches(call: &mut Call, grid: AnyGrid) -> Outcome {
    Ok(one_rule(call, Rule::Matches(grid.to_grid()?)))
}

fn one_rule(call: &Call, rule: Rule) -> Value {
    let rules = vec![PlacedRule::new(rule, call.span)];
    Value::constraint(rules, || call.spelling())
}

fn cell(call: &mut Call, position: Many<i128>) -> Outcome {
    let cell = Formula::Leaf(Unknown::At(position.into_values()));
    Ok(Value::of_expression(cell, || call.spelling()))
}
