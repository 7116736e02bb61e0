//! Says in words how two values differ, and how near they come.

use super::compare::{differing_cells, equal, number_tables};
use super::output::brief;
use super::value::Value;
use crate::control::Control;
use crate::fault::Result;
use crate::lattice::Counting;
use crate::motion::Turn;
use crate::tiling::{Picture, Relation, relations};
use crate::words::{clipped, counted, listed, position, some_of};

const SHOWN: usize = 8;

/// Beyond so many squares, looking for a turn or a shift would hold up the report.
const LARGEST_RELATED: usize = 300 * 300;

/// With `only_shifts`, no turn or inversion is offered as a near miss.
pub fn describe(
    left: &Value,
    right: &Value,
    only_shifts: bool,
    control: &Control,
) -> Result<String> {
    if let Some((a, b)) = left.picture().zip(right.picture()) {
        return describe_pictures([left, right], [a, b], only_shifts, control);
    }
    if let Some([a, b]) = number_tables(left, right) {
        if a.size() != b.size() {
            return Ok(format!(
                "the left side has order {}, and the right side order {}",
                a.size()[0],
                b.size()[0]
            ));
        }
        let show = |value: Option<i64>| {
            value.map_or("a blank".into(), |value| value.to_string())
        };
        let cells = differing_cells([a, b]).map(|(at, [a, b])| {
            format!("{} has {} against {}", position(&at), show(a), show(b))
        });
        return Ok(match differing_cells([a, b]).count() {
            0 => "equal in every cell".into(),
            count => format!(
                "{}: {}",
                differ(count, "cell"),
                some_of(cells, count, SHOWN)
            ),
        });
    }
    Ok(match (left.content(), right.content()) {
        (Value::Collection(a), Value::Collection(b)) => {
            let [first, second] = [
                a.collection.count(Counting::ALL, control)?,
                b.collection.count(Counting::ALL, control)?,
            ];
            match a.collection.mismatch(&b.collection, control)? {
                None => format!("both have the same {}", counted(first, "member")),
                Some((member, [here, there])) => {
                    let rows: Vec<String> = member
                        .numbers()?
                        .chunks(member.shape.width())
                        .take(30)
                        .map(|row| {
                            row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
                        })
                        .collect();
                    let sizes = format!(
                        "the left side has {}, and the right side {second}",
                        counted(first, "member")
                    );
                    format!(
                        "{sizes}; {} is {} on the left, and {} on the right",
                        rows.join(" / "),
                        counted(here, "time"),
                        counted(there, "time")
                    )
                }
            }
        }
        (Value::List(a), Value::List(b)) => {
            let lengths = (a.len() != b.len()).then(|| {
                format!(
                    "the left side has {}, and the right side {}",
                    counted(a.len(), "item"),
                    b.len()
                )
            });
            let unequal = a
                .iter()
                .zip(b.iter())
                .enumerate()
                .find(|(_, (a, b))| !matches!(equal(a, b, control), Ok(Ok(true))));
            let item = unequal
                .map(|(index, (a, b))| {
                    describe(&a, &b, only_shifts, control)
                        .map(|fact| format!("in item {}, {fact}", index + 1))
                })
                .transpose()?;
            let facts: Vec<String> = lengths.into_iter().chain(item).collect();
            if facts.is_empty() {
                format!("both sides are {}", brief(left))
            } else {
                facts.join("; ")
            }
        }
        (Value::Text(a), Value::Text(b))
            if a.span.text() != b.span.text() && brief(left) == brief(right) =>
        {
            let same: usize = a
                .span
                .text()
                .chars()
                .zip(b.span.text().chars())
                .take_while(|(a, b)| a == b)
                .map(|(a, _)| a.len_utf8())
                .sum();
            format!(
                "after the same start, the left side goes on \"{}\", and the right side \"{}\"",
                clipped(&a.span.text()[same..]),
                clipped(&b.span.text()[same..])
            )
        }
        _ if brief(left) == brief(right) => format!("both sides are {}", brief(left)),
        _ => format!(
            "the left side is {}, and the right side is {}",
            brief(left),
            brief(right)
        ),
    })
}

fn differ(count: usize, noun: &str) -> String {
    format!(
        "{} {}",
        counted(count, noun),
        if count == 1 { "differs" } else { "differ" }
    )
}

fn describe_pictures(
    values: [&Value; 2],
    [a, b]: [&Picture; 2],
    only_shifts: bool,
    control: &Control,
) -> Result<String> {
    if a == b {
        return Ok(format!("equal in all {}", a.size_in_words()));
    }
    let differences = a.differences(b).ok();
    let count = differences.as_ref().map_or(usize::MAX, Picture::black_count);
    let mut fact = match &differences {
        None => format!(
            "the left side has {}, and the right side {}",
            a.size_in_words(),
            b.size_in_words()
        ),
        Some(differences) => {
            let shade = |[row, column]: [usize; 2]| {
                if a.is_black(row, column) {
                    "black against white"
                } else {
                    "white against black"
                }
            };
            let squares = differences.black_squares().map(|square| position(&square));
            let first = differences.black_squares().next().map_or("", shade);
            let alike =
                if differences.black_squares().all(|square| shade(square) == first) {
                    format!(" ({first})")
                } else {
                    String::new()
                };
            let origin = values
                .iter()
                .filter(|_| count > SHOWN)
                .find_map(|value| pattern_entry(value, differences))
                .unwrap_or_default();
            format!(
                "{}{origin}: {}{alike}",
                differ(count, "square"),
                some_of(squares, count, if count > SHOWN { 3 } else { SHOWN })
            )
        }
    };
    let is_small = a.size().iter().product::<usize>() <= LARGEST_RELATED;
    let mut nearest = if is_small {
        relations(a, b, control).unwrap_or_default()
    } else {
        Vec::new()
    };
    control.check()?;
    nearest.retain(|relation| {
        !only_shifts || relation.turn == Turn::NONE && !relation.inverted
    });
    let steps =
        |relation: &Relation| format!("after {}", listed(relation.steps(), "and"));
    match nearest.first() {
        Some(best) if best.left_over == 0 => {
            let as_simple = nearest.iter().filter(|other| {
                other.left_over == 0 && other.steps().len() == best.steps().len()
            });
            fact = format!(
                "equal {}; as they are, {fact}",
                as_simple.take(2).map(steps).collect::<Vec<_>>().join(", or ")
            );
        }
        Some(best) if best.left_over <= count / 2 => {
            fact += &format!(
                "; {} only {}",
                steps(best),
                differ(best.left_over, "square")
            )
        }
        _ => {}
    }
    Ok(fact)
}

/// Names the one entry of a tiling's pattern that all the differences come from.
fn pattern_entry(value: &Value, differences: &Picture) -> Option<String> {
    let Value::Tiling(tiling) = value.content() else {
        return None;
    };
    let mut entries = differences
        .black_squares()
        .map(|square| square.map(|at| at / 2 % tiling.size() + 1));
    let first = entries.next()?;
    entries
        .all(|entry| entry == first)
        .then(|| format!(", all from pattern row {}, column {}", first[0], first[1]))
}
