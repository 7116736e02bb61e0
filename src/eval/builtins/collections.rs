//! Built-ins that declare collections, and make one from another.

use std::sync::Arc;

use super::call::{Call, Many, Outcome};
use super::constraints::{Rules, conditions};
use super::convert::{FromValue, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::questions;
use super::reading::read_with;
use crate::base::diagnostic::Locate;
use crate::eval::value::{Meaning, Members, Text, Value};
use crate::grid::{Axis, Expected, Lines, Model, Shape, Symmetry, read_grids};
use crate::search::{Collection, Permuting};

pub fn builtins() -> Vec<Builtin> {
    let declaration = [Named("order"), Named("values"), Named("require")];
    vec![
        Builtin::new("squares")
            .form(declaration, declare_squares)
            .binds_this_in("require")
            .form([Positional("text")], read_squares)
            .summary(
                "The collection of all squares of an `order` that meet the constraints, \
                 or those in a text. `values` defaults to 0 up to one less than the \
                 order.",
            )
            .example(
                "squares(order: 3, values: 1..9, require: distinct(cells) and \
                 sum(15, rows, columns, diagonals)).count()",
            ),
        Builtin::new("cubes")
            .form(declaration, declare_cubes)
            .binds_this_in("require")
            .form([Positional("text")], read_cubes)
            .summary("As `squares`, for cubes.")
            .example(
                "cubes(order: 4, require: distinct(rows, columns, pillars)).count()",
            ),
        Builtin::new("grids")
            .form(
                [Named("shape"), Named("values"), Named("require")],
                declare_grids,
            )
            .binds_this_in("require")
            .form([Positional("text"), Named("shape")], read_any_grids)
            .summary(
                "As `squares`, for grids of any `shape`: a list of one to six sides. \
                 `values` defaults to 0 up to one less than the longest side. In a text, \
                 each block of rows is a grid, unless `shape` or a header says \
                 otherwise.",
            )
            .example(
                "grids(shape: [2, 3], values: 1..3, require: \
                 distinct(neighbors)).count()",
            ),
        Builtin::new("where")
            .form(
                [Positional("collection"), Positional("constraints")],
                filter,
            )
            .binds_this_in("constraints")
            .advice(
                "it tests grids against constraints; to filter any other list, write \
                 `[item for item in … if …]`",
            )
            .summary(
                "The members that meet the constraints, in their order. On a declared \
                 collection they join the search.",
            )
            .example(
                "squares(order: 4, require: distinct(rows, columns))\
                 .where(distinct(diagonals)).count()",
            ),
        Builtin::new("up_to_symmetry")
            .form([Positional("collection"), Named("permuting")], up_to_symmetry)
            .summary(
                "The first member of each class under the turns and reflections of its \
                 shape: 8 for a square, and 48 for a cube. With `permuting`, the classes are \
                 those under all permutations of what it lists.",
            )
            .example(
                "squares(order: 4, values: 1..16, require: distinct(cells) and \
                 sum(34, rows, columns, diagonals)).up_to_symmetry().count()",
            ),
        Builtin::new("sample")
            .form([Positional("collection"), Named("seed")], questions::sample)
            .summary(
                "A member by a seeded draw, each as likely as any other. The collection \
                 must be one that can be counted.",
            )
            .example("squares(order: 5, require: distinct(rows, columns)).sample(seed: 1)"),
        Builtin::new("closure")
            .form([Positional("collection"), Positional("moves")], closure)
            .summary(
                "All different images of the members under the group that the \
                 symmetries generate, ascending.",
            )
            .example(
                r#"squares("1 2\n3 4").closure(reflect(rows), reflect(columns)).count()"#,
            ),
        Builtin::new("stack")
            .form([Positional("collection"), Named("ascending")], stack)
            .summary(
                "The cubes with distinct pillars whose planes come from a collection of \
                 squares; the top `ascending` planes keep its order.",
            )
            .example(
                "stack(squares(order: 3, require: distinct(rows, columns))).count()",
            ),
        Builtin::new("permute_planes")
            .form([Positional("collection"), Named("keep")], permute_planes)
            .summary(
                "Each cube in every order of its horizontal planes that leaves plane \
                 `keep` in place.",
            )
            .example(
                "cubes(order: 3, require: distinct(rows, columns, pillars))\
                 .permute_planes(keep: 2).count()",
            ),
        Builtin::new("compose")
            .form([Positional("collections")], compose)
            .summary(
                "Every `B1 + n·B2 + n²·B3 + 1` (two terms for squares) that holds each \
                 number once. Give one collection for all digits, or one for each, with \
                 values from 0 to n - 1.",
            )
            .example(
                "compose(squares(order: 3, require: distinct(rows, columns))).first()",
            ),
    ]
}

// A grid, or a list of grids of one shape, serves as a collection.
from_value!(
    Members,
    "a collection, or a list of full grids of one shape",
    |value| {
        let items = match value.content() {
            Value::Collection(members) => return Some(Self::clone(members)),
            Value::List(list) => list.iter().collect(),
            single => vec![single.clone()],
        };
        let grids: Vec<_> =
            items.iter().map(|item| item.to_grid()?.ok()).collect::<Option<_>>()?;
        let shape = grids.first()?.shape;
        if grids.iter().any(|grid| grid.shape != shape) {
            return None;
        }
        let cells = grids.iter().flat_map(|grid| grid.values()).collect::<Option<_>>()?;
        Some(Self {
            collection: Collection::listed(shape, cells),
            boxes: None,
        })
    }
);

fn declare_squares(
    _: &mut Call,
    order: i128,
    values: Option<Vec<i128>>,
    rules: Option<Many<Rules>>,
) -> Outcome<Collection> {
    declare(Model::square(order, values.as_deref())?, rules)
}

fn declare_cubes(
    _: &mut Call,
    order: i128,
    values: Option<Vec<i128>>,
    rules: Option<Many<Rules>>,
) -> Outcome<Collection> {
    declare(Model::cube(order, values.as_deref())?, rules)
}

fn declare_grids(
    _: &mut Call,
    sides: Vec<usize>,
    values: Option<Vec<i128>>,
    rules: Option<Many<Rules>>,
) -> Outcome<Collection> {
    declare(Model::with_sides(&sides, values.as_deref())?, rules)
}

fn declare(model: Model, rules: Option<Many<Rules>>) -> Outcome<Collection> {
    let rules = rules.unwrap_or(Many(Vec::new()));
    let conditions = conditions(rules, model.shape, model.range())?;
    Ok(Collection::declared(model.with(&conditions)?))
}

fn read_squares(call: &mut Call, text: Arc<Text>) -> Outcome<Collection> {
    read(call, &text, Expected::Square, None)
}

fn read_cubes(call: &mut Call, text: Arc<Text>) -> Outcome<Collection> {
    read(call, &text, Expected::Cube, None)
}

fn read_any_grids(
    call: &mut Call,
    text: Arc<Text>,
    sides: Option<Vec<usize>>,
) -> Outcome<Collection> {
    let stated = sides.as_deref().map(Shape::new).transpose();
    let stated = stated.map_err(|fault| fault.in_field("shape"))?;
    read(call, &text, Expected::Any, stated)
}

fn read(
    call: &Call,
    text: &Arc<Text>,
    wanted: Expected,
    stated: Option<Shape>,
) -> Outcome<Collection> {
    let (shape, cells) = read_with(call, text, |text| read_grids(text, wanted, stated))?;
    Ok(Collection::listed(shape, cells))
}

fn filter(_: &mut Call, members: Members, rules: Many<Rules>) -> Outcome<Members> {
    let source = &members.collection;
    let conditions = conditions(rules, source.shape, source.range)?;
    Ok(members.replaced(source.filtered(conditions)?))
}

/// What `permuting` may list.
enum Permutable {
    Lines(Axis),
    Values,
}

from_value!(
    Permutable,
    "`rows`, `columns`, `pillars` or `values`",
    |value| match value.meaning()? {
        Meaning::Lines(Lines::Along(axis)) => Some(Self::Lines(*axis)),
        Meaning::Values => Some(Self::Values),
        _ => None,
    }
);

fn up_to_symmetry(
    _: &mut Call,
    members: Members,
    permuted: Option<Many<Permutable>>,
) -> Outcome<Members> {
    let Some(Many(permuted)) = permuted else {
        return Ok(members.replaced(members.collection.up_to_symmetry()?));
    };
    let shape = members.collection.shape;
    let mut permuting = Permuting {
        axes: vec![false; shape.dimensions()],
        values: false,
    };
    for (permutable, span) in permuted {
        // Rows change places along a column, and columns along a row.
        let along = match permutable {
            Permutable::Values => {
                permuting.values = true;
                continue;
            }
            Permutable::Lines(Axis::Rows) => Axis::Columns.within(shape),
            Permutable::Lines(Axis::Columns) => Axis::Rows.within(shape),
            Permutable::Lines(Axis::Pillars) => Some(
                Axis::Pillars
                    .require_within(shape, "`rows` and `columns`")
                    .at(&span)?,
            ),
        };
        // A grid with one side has just one row.
        if let Some(axis) = along {
            permuting.axes[axis] = true;
        }
    }
    Ok(members.replaced(members.collection.up_to_permutations(permuting)?))
}

fn closure(_: &mut Call, members: Members, moves: Many<Symmetry>) -> Outcome<Members> {
    let mut permutations = Vec::new();
    for (symmetry, span) in moves.0 {
        permutations.extend(symmetry.generators(members.collection.shape).at(&span)?);
    }
    Ok(members.replaced(members.collection.closure(&permutations)?))
}

fn stack(_: &mut Call, squares: Members, ascending: Option<i128>) -> Outcome<Collection> {
    Ok(squares.collection.stack(ascending.unwrap_or(0))?)
}

fn permute_planes(_: &mut Call, cubes: Members, keep: Option<i128>) -> Outcome<Members> {
    Ok(cubes.replaced(cubes.collection.permute_planes(keep)?))
}

fn compose(_: &mut Call, digits: Many<Members>) -> Outcome<Collection> {
    let sources: Vec<_> =
        digits.0.into_iter().map(|(digit, _)| digit.collection).collect();
    Ok(Collection::compose(&sources)?)
}
