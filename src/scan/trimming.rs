//! Drops the outer lines of a pattern that it owes to an obstruction.
//!
//! Whatever stands in front of a work may stick out past its frame. Where its edges happen
//! to lie on the lattice, the wall there seems to have a pattern too.

use super::extent::Extent;
use crate::tiling::Picture;

/// Without repeats, a line is dropped if this share of its squares is doubtful.
const MOST_DOUBTFUL: f64 = 0.9;

/// `picture` has the pattern's squares, and `expected` those that its repeats call for.
/// `None` if no line is left.
pub fn trimmed(
    pattern: &Extent,
    picture: &Picture,
    expected: Option<&Picture>,
) -> Option<Extent> {
    let [rows, columns] = picture.size();
    let mut kept = [0..columns, 0..rows];
    for axis in [0, 1, 0, 1] {
        let span = kept[1 - axis].clone();
        let colours = |picture: &Picture, line: usize| -> Vec<Option<bool>> {
            let colour = |along| {
                if axis == 0 {
                    picture.colour(along, line)
                } else {
                    picture.colour(line, along)
                }
            };
            span.clone().map(colour).collect()
        };
        let belongs = |&line: &usize| {
            let own = colours(picture, line);
            match expected {
                Some(expected) => has_changes_of(&own, &colours(expected, line)),
                None => {
                    (own.iter().flatten().count() as f64)
                        > (1.0 - MOST_DOUBTFUL) * own.len() as f64
                }
            }
        };
        let mut lines = kept[axis].clone().filter(belongs);
        let first = lines.next()?;
        kept[axis] = first..lines.next_back().unwrap_or(first) + 1;
    }
    Some([0, 1].map(|axis| {
        let start = pattern[axis].start;
        start + kept[axis].start as i64..start + kept[axis].end as i64
    }))
}

/// Whether a line shows most of the changes of colour that are expected where it is in
/// view, and not only one.
fn has_changes_of(own: &[Option<bool>], expected: &[Option<bool>]) -> bool {
    let pairs = own.windows(2).zip(expected.windows(2));
    let changes =
        pairs.filter(|(_, pair)| pair[0].zip(pair[1]).is_some_and(|(a, b)| a != b));
    let in_view = changes.filter(|(own, _)| own.iter().all(Option::is_some));
    let shown = in_view.clone().filter(|(own, expected)| own == expected).count();
    shown > 1 && 2 * shown > in_view.count()
}
