//! Built-ins that make one collection from another.

use super::Builtin;
use super::constraints::conditions;
use crate::diagnostic::Locate;
use crate::eval::call::{Call, Outcome};
use crate::eval::value::Members;
use crate::lattice::{Collection, Move};

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "where",
        parameters: "collection, constraints...",
        summary: "The members that meet the constraints, in their order. On a declared collection they join the search.",
        example: "squares(order: 4, require: distinct(rows, columns)).where(distinct(diagonals)).count()",
        run: |call| {
            derived(call, |source| {
                Ok(source.filtered(conditions(
                    call,
                    "constraints",
                    source.shape,
                    source.range,
                )?)?)
            })
        },
    },
    Builtin {
        name: "dedup",
        parameters: "collection",
        summary: "The first occurrence of each member.",
        example: "squares(\"0 1\\n1 0\\n\\n0 1\\n1 0\").dedup().count()",
        run: |call| derived(call, |source| Ok(source.dedup()?)),
    },
    Builtin {
        name: "up_to_symmetry",
        parameters: "collection",
        summary: "The first member of each class under the 8 or 48 turns and reflections.",
        example: "squares(order: 4, values: 1..16, require: distinct(cells) and sum(34, rows, columns, diagonals)).up_to_symmetry().count()",
        run: |call| derived(call, |source| Ok(source.up_to_symmetry()?)),
    },
    Builtin {
        name: "closure",
        parameters: "collection, moves...",
        summary: "All different images of the members under the group that the moves generate, ascending.",
        example: "squares(\"1 2\\n3 4\").closure(reflect(rows), reflect(columns)).count()",
        run: |call| {
            derived(call, |source| {
                let moves = call
                    .all::<Move>("moves")?
                    .into_iter()
                    .map(|(step, span)| step.of(source.shape).at(&span));
                Ok(source.closure(&moves.collect::<Result<Vec<_>, _>>()?)?)
            })
        },
    },
    Builtin {
        name: "stack",
        parameters: "collection, [ascending:]",
        summary: "The cubes with distinct pillars whose planes come from a collection of squares; the top `ascending` planes keep its order.",
        example: "stack(squares(order: 3, require: distinct(rows, columns))).count()",
        run: |call| {
            Ok(call
                .get::<Members>("collection")?
                .collection
                .stack(call.optional("ascending")?.unwrap_or(0))?
                .into())
        },
    },
    Builtin {
        name: "permute_planes",
        parameters: "collection, [keep:]",
        summary: "Each cube in every order of its horizontal planes that leaves plane `keep` in place.",
        example: "cubes(order: 3, require: distinct(rows, columns, pillars)).permute_planes(keep: 2).count()",
        run: |call| {
            derived(call, |source| {
                Ok(source.permute_planes(call.optional("keep")?)?)
            })
        },
    },
    Builtin {
        name: "compose",
        parameters: "collections...",
        summary: "Every `B1 + n·B2 + n²·B3 + 1` (two terms for squares) that holds each number once. Give one collection for all digits, or one for each, with values from 0 to n - 1.",
        example: "compose(squares(order: 3, require: distinct(rows, columns))).first()",
        run: |call| {
            let sources: Vec<Collection> = call
                .all::<Members>("collections")?
                .into_iter()
                .map(|(members, _)| members.collection)
                .collect();
            Ok(Collection::compose(&sources)?.into())
        },
    },
];

/// Sudokus stay sudokus.
fn derived(
    call: &Call,
    derive: impl FnOnce(&Collection) -> Outcome<Collection>,
) -> Outcome {
    let source = call.get::<Members>("collection")?;
    Ok(Members {
        collection: derive(&source.collection)?,
        boxes: source.boxes,
    }
    .into())
}
