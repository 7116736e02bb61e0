//! Says in words how two pictures differ, and how near a turn or a shift brings them.

use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::motion::Turn;
use crate::base::words::{counted, differ, listed, position, some_of};
use crate::eval::value::{PictureValue, Value};
use crate::tiling::{Picture, Relation, relations};

/// With more differing squares than this, only the first `SAMPLE` are listed.
const FEW_SQUARES: usize = 8;
const SAMPLE: usize = 3;

/// Beyond this many squares, looking for a turn or a shift would hold up the report.
const LARGEST_RELATED: usize = 300 * 300;

/// Which relations are worth mentioning between pictures that are not equal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NearMisses {
    Any,
    OnlyShifts,
}

/// `values` are the tilings or plates that the pictures come from.
pub fn describe_pictures(
    values: [&Value; 2],
    [left, right]: [&PictureValue; 2],
    near_misses: NearMisses,
    control: &Control,
) -> Result<String> {
    let [a, b] = [&*left.squares, &*right.squares];
    if let Ok(sure) = a.differences(b)
        && let Some(count) = doubtful_in_either(a, b)
    {
        let unsure = counted(count, "doubtful square");
        return Ok(match sure.black_count() {
            0 => format!("equal but for {unsure}, which could not be read"),
            _ => format!(
                "{}; not counting {unsure}",
                differing_squares(values, a, &sure)
            ),
        });
    }
    if a == b {
        return Ok(format!("equal in all {}", a.size_in_words()));
    }

    let (fact, count) = match a.differences(b) {
        Ok(differences) => (
            differing_squares(values, a, &differences),
            differences.black_count(),
        ),
        Err(_) => {
            let [left, right] = [a, b].map(Picture::size_in_words);
            (
                format!("the left side has {left}, and the right side {right}"),
                usize::MAX,
            )
        }
    };

    let nearest = nearest_relations(a, b, near_misses, control)?;
    let after =
        |relation: &Relation| format!("after {}", listed(relation.steps(), "and"));
    Ok(match nearest.first() {
        Some(best) if best.left_over == 0 => {
            let is_as_good = |other: &&Relation| {
                other.left_over == 0 && other.steps().len() == best.steps().len()
            };
            let ways: Vec<String> =
                nearest.iter().filter(is_as_good).take(2).map(after).collect();
            format!("equal {}; as they are, {fact}", ways.join(", or "))
        }
        Some(best) if best.left_over <= count / 2 => {
            format!(
                "{fact}; {} only {}",
                after(best),
                differ(best.left_over, "square")
            )
        }
        _ => fact,
    })
}

/// The number of squares that are doubtful in either picture of one size, unless that is 0.
fn doubtful_in_either(a: &Picture, b: &Picture) -> Option<usize> {
    match (a.doubtful(), b.doubtful()) {
        (Some(a), Some(b)) => Some(a.black_count() + b.without(a).black_count()),
        (one, other) => one.or(other).map(Picture::black_count),
    }
}

fn differing_squares(
    values: [&Value; 2],
    left: &Picture,
    differences: &Picture,
) -> String {
    let count = differences.black_count();
    let is_few = count <= FEW_SQUARES;
    let mut fact = differ(count, "square");
    if !is_few
        && let Some([row, column]) =
            values.iter().find_map(|side| pattern_entry(side, differences))
    {
        fact += &format!(", all from pattern row {row}, column {column}");
    }

    let squares = differences.black_squares().map(|square| position(&square));
    fact += &format!(
        ": {}",
        some_of(squares, count, if is_few { count } else { SAMPLE })
    );

    let is_black = |[row, column]: [usize; 2]| left.is_black(row, column);
    if differences.black_squares().all(is_black) {
        fact += " (black against white)";
    } else if !differences.black_squares().any(is_black) {
        fact += " (white against black)";
    }
    fact
}

/// The row and column, from 1, of the pattern entry that all the differences lie in.
fn pattern_entry(value: &Value, differences: &Picture) -> Option<[usize; 2]> {
    let tiling = value.as_tiling()?;
    let entry_of = |square: [usize; 2]| tiling.entry_of(square).map(|at| at + 1);
    let mut entries = differences.black_squares().map(entry_of);
    let first = entries.next()?;
    entries.all(|entry| entry == first).then_some(first)
}

/// The relations between two pictures, best first. There are none if the pictures are too
/// large, or if no turn makes their sizes equal.
fn nearest_relations(
    a: &Picture,
    b: &Picture,
    near_misses: NearMisses,
    control: &Control,
) -> Result<Vec<Relation>> {
    if a.size().iter().product::<usize>() > LARGEST_RELATED {
        return Ok(Vec::new());
    }
    let mut nearest = relations(a, b, control).unwrap_or_default();
    control.check()?;
    if near_misses == NearMisses::OnlyShifts {
        nearest.retain(|relation| relation.turn == Turn::NONE && !relation.inverted);
    }
    Ok(nearest)
}
