//! Says in words how two values differ.

use super::pictures::{NearMisses, describe_pictures};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::words::{clipped, counted, differ, some_of};
use crate::eval::equality::{Equality, comparable_cells, differing_cells, equality};
use crate::eval::output::brief;
use crate::eval::value::{List, Record, Value, shape_of};
use crate::grid::Grid;
use crate::render::cells::Cells;
use crate::search::{Collection, Counting};

const MOST_CELLS_LISTED: usize = 8;
const MOST_ROWS_LISTED: usize = 30;

pub fn describe(
    left: &Value,
    right: &Value,
    near_misses: NearMisses,
    control: &Control,
) -> Result<String> {
    if let (Some(a), Some(b)) = (left.picture_value(), right.picture_value()) {
        return describe_pictures([left, right], [&a, &b], near_misses, control);
    }
    if let Some(both) = comparable_cells(left, right) {
        return describe_cells(both);
    }
    let difference = match (left.content(), right.content()) {
        (Value::Collection(a), Value::Collection(b)) => {
            Some(describe_collections(&a.collection, &b.collection, control)?)
        }
        (Value::List(a), Value::List(b)) => list_difference(a, b, near_misses, control)?,
        (Value::Record(a), Value::Record(b)) => {
            record_difference(a, b, near_misses, control)?
        }
        (Value::Text(a), Value::Text(b)) if brief(left) == brief(right) => {
            late_difference(a.as_str(), b.as_str())
        }
        _ => None,
    };
    Ok(difference.unwrap_or_else(|| both_sides(&brief(left), &brief(right))))
}

fn both_sides(left: &str, right: &str) -> String {
    if left == right {
        return format!("both sides are {left}");
    }
    format!("the left side is {left}, and the right side is {right}")
}

fn describe_cells([a, b]: [Cells; 2]) -> Result<String> {
    let shape = shape_of(a)?;
    if a.size() != b.size() {
        return Ok(both_sides(&shape.singular(), &shape_of(b)?.singular()));
    }
    let count = differing_cells([a, b]).count();
    if count == 0 {
        return Ok("equal in every cell".into());
    }

    let show =
        |value: Option<i64>| value.map_or("a blank".into(), |value| value.to_string());
    let cells = differing_cells([a, b]).map(|(cell, [a, b])| {
        format!(
            "{} has {} against {}",
            shape.name_of(cell),
            show(a),
            show(b)
        )
    });
    let some = some_of(cells, count, MOST_CELLS_LISTED);
    Ok(format!("{}: {some}", differ(count, "cell")))
}

fn describe_collections(
    a: &Collection,
    b: &Collection,
    control: &Control,
) -> Result<String> {
    let left_size = counted(a.count(Counting::ALL, control)?, "member");
    let right_size = b.count(Counting::ALL, control)?;
    let Some((member, [on_left, on_right])) = a.mismatch(b, control)? else {
        return Ok(format!("both have the same {left_size}"));
    };
    Ok(format!(
        "the left side has {left_size}, and the right side {right_size}; {} is {} on \
         the left, and {} on the right",
        rows_on_one_line(&member)?,
        counted(on_left, "time"),
        counted(on_right, "time")
    ))
}

fn rows_on_one_line(grid: &Grid) -> Result<String> {
    let spelt =
        |row: &[i64]| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
    let rows = grid.numbers()?.chunks(grid.shape.width()).take(MOST_ROWS_LISTED);
    Ok(rows.map(spelt).collect::<Vec<_>>().join(" / "))
}

fn list_difference(
    a: &List,
    b: &List,
    near_misses: NearMisses,
    control: &Control,
) -> Result<Option<String>> {
    let mut facts = Vec::new();
    if a.len() != b.len() {
        let length = counted(a.len(), "item");
        facts.push(format!(
            "the left side has {length}, and the right side {}",
            b.len()
        ));
    }
    for (index, (a, b)) in a.iter().zip(b.iter()).enumerate() {
        if equality(a.known()?, b.known()?, control)? != Equality::Equal {
            let fact = describe(&a, &b, near_misses, control)?;
            facts.push(format!("in item {}, {fact}", index + 1));
            break;
        }
    }
    Ok((!facts.is_empty()).then(|| facts.join("; ")))
}

fn record_difference(
    a: &Record,
    b: &Record,
    near_misses: NearMisses,
    control: &Control,
) -> Result<Option<String>> {
    for (side, record, other) in [("left", a, b), ("right", b, a)] {
        if let Some((name, _)) =
            record.fields().find(|(name, _)| other.get(name).is_none())
        {
            return Ok(Some(format!(
                "only the {side} side has the field `{}`",
                clipped(name)
            )));
        }
    }
    for ((name, a), b) in a.fields().zip(b.values_for(a.names()).unwrap_or_default()) {
        if equality(a.known()?, b.known()?, control)? != Equality::Equal {
            let fact = describe(a, b, near_misses, control)?;
            return Ok(Some(format!("in the field `{}`, {fact}", clipped(name))));
        }
    }
    Ok(None)
}

/// Quotes two texts from their first difference, for when their clipped starts are alike.
fn late_difference(a: &str, b: &str) -> Option<String> {
    let common = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
    let start: usize = common.map(|(character, _)| character.len_utf8()).sum();
    (a != b).then(|| {
        format!(
            "after the same start, the left side goes on \"{}\", and the right side \
             \"{}\"",
            clipped(&a[start..]),
            clipped(&b[start..])
        )
    })
}
