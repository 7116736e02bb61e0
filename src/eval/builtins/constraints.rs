//! Built-ins that make sets of lines, moves and constraints.

use std::sync::Arc;

use super::Builtin;
use crate::diagnostic::Locate;
use crate::eval::call::{Call, Outcome};
use crate::eval::convert::Rules;
use crate::eval::value::{Meaning, Value};
use crate::lattice::{Condition, Lines, Move, Rule, Shape};
use crate::limits::LINE_CELLS;

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "diagonals",
        parameters: "family",
        summary: "The 2 main diagonals of each plane in one family of a cube. Without brackets, those of a square, or of all a cube's planes.",
        example: "cubes(order: 4, require: distinct(rows, columns, pillars, diagonals(horizontal))).count()",
        run: |call| {
            term(
                call,
                Meaning::Lines(Lines::Diagonals {
                    wrapped: false,
                    family: Some(call.get("family")?),
                }),
            )
        },
    },
    Builtin {
        name: "pandiagonals",
        parameters: "family",
        summary: "All wrapped diagonals of each plane in one family of a cube. Without brackets, those of a square, or of all a cube's planes.",
        example: "cubes(order: 5, require: distinct(rows, columns, pillars, pandiagonals(front))).count()",
        run: |call| {
            term(
                call,
                Meaning::Lines(Lines::Diagonals {
                    wrapped: true,
                    family: Some(call.get("family")?),
                }),
            )
        },
    },
    Builtin {
        name: "boxes",
        parameters: "height, width",
        summary: "Sudoku boxes. In a cube, those of each horizontal plane.",
        example: "squares(order: 4, require: distinct(rows, columns, boxes(2, 2))).count()",
        run: |call| {
            term(
                call,
                Meaning::Lines(Lines::Boxes {
                    height: call.get("height")?,
                    width: call.get("width")?,
                }),
            )
        },
    },
    Builtin {
        name: "blocks",
        parameters: "side",
        summary: "Every square or cubic block with this side, wrapping round the edges.",
        example: "squares(order: 4, require: distinct(blocks(2))).count()",
        run: |call| term(call, Meaning::Lines(Lines::Blocks(call.get("side")?))),
    },
    Builtin {
        name: "line",
        parameters: "positions",
        summary: "One line of your own, through the listed cells.",
        example: "square(\"1 2\\n3 4\").satisfies(sum(5, line([[1, 1], [2, 2]])))",
        run: |call| {
            term(
                call,
                Meaning::Lines(
                    Lines::own(call.get("positions")?)
                        .map_err(|fault| fault.in_field("positions"))?,
                ),
            )
        },
    },
    Builtin {
        name: "reflect",
        parameters: "axis",
        summary: "The move that reverses the `rows`, the `columns` or the `pillars`.",
        example: "square(\"1 4\\n3 2\").satisfies(complementary(reflect(rows)))",
        run: |call| term(call, Meaning::Move(Move::Reflect(call.get("axis")?))),
    },
    Builtin {
        name: "half_turn",
        parameters: "axis",
        summary: "The move that turns a cube by 180 degrees about the direction of its `rows`, `columns` or `pillars`.",
        example: "cubes(\"1 2\\n3 4\\n5 6\\n7 8\").closure(half_turn(rows), half_turn(pillars)).count()",
        run: |call| term(call, Meaning::Move(Move::HalfTurn(call.get("axis")?))),
    },
    Builtin {
        name: "distinct",
        parameters: "sets...",
        summary: "No value comes twice on a line.",
        example: "squares(order: 4, require: distinct(rows, columns)).count()",
        run: |call| on_each_set(call, Rule::Distinct),
    },
    Builtin {
        name: "sum",
        parameters: "total, sets...",
        summary: "Every line adds up to the total.",
        example: "squares(order: 3, values: 0..1, require: sum(1, rows, columns)).count()",
        run: |call| {
            let total = call.get("total")?;
            on_each_set(call, |lines| Rule::Sum(total, lines))
        },
    },
    Builtin {
        name: "complementary",
        parameters: "move, [on:], [total:]",
        summary: "Each cell of the set `on` (default `cells`) and its image add up to `total`: by default the lowest plus the highest value.",
        example: "square(\"2 7 6\\n9 5 1\\n4 3 8\").satisfies(complementary(center))",
        run: |call| {
            let rule = Rule::Complementary {
                image: call.get("move")?,
                on: call.optional("on")?.unwrap_or(Lines::Cells),
                total: call.optional("total")?,
            };
            term(
                call,
                Meaning::Constraint(vec![(Arc::new(rule), call.span.clone())]),
            )
        },
    },
    Builtin {
        name: "first_ascending",
        parameters: "sets...",
        summary: "The first line of each set, the one through cell 1, 1, strictly ascends.",
        example: "squares(order: 5, require: distinct(rows, columns) and first_ascending(rows, columns)).count()",
        run: |call| on_each_set(call, Rule::FirstAscending),
    },
    Builtin {
        name: "cell",
        parameters: "position...",
        summary: "A cell. Compared with a number or another cell, it makes a constraint.",
        example: "squares(order: 3, require: distinct(rows, columns) and cell(1, 1) < cell(1, 3)).count()",
        run: |call| {
            term(
                call,
                Meaning::Cell(
                    call.all("position")?.into_iter().map(|(at, _)| at).collect(),
                ),
            )
        },
    },
];

fn term(call: &Call, meaning: Meaning) -> Outcome {
    Ok(Value::term(meaning, call.spelling()))
}

fn on_each_set(call: &Call, rule: impl Fn(Lines) -> Rule) -> Outcome {
    term(
        call,
        Meaning::Constraint(
            call.all("sets")?
                .into_iter()
                .map(|(lines, span)| (Arc::new(rule(lines)), span))
                .collect(),
        ),
    )
}

/// The constraints in one parameter, for grids of one shape.
pub fn conditions(
    call: &Call,
    name: &str,
    shape: Shape,
    range: [i64; 2],
) -> Outcome<Vec<Condition>> {
    let (mut all, mut cells) = (Vec::new(), 0);
    for (rule, span) in call.all(name)?.into_iter().flat_map(|(Rules(rules), _)| rules) {
        let more = rule.conditions(shape, range).at(&span)?;
        cells = LINE_CELLS.admit(
            cells + more.iter().map(|condition| condition.cells.len()).sum::<usize>(),
        )?;
        all.extend(more);
    }
    Ok(all)
}
