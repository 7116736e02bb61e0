//! Finds how a picture repeats, though it has slips and doubtful squares.
//!
//! A *slip* is a square that differs from its copies.

use crate::tiling::Picture;

/// At most about this many lines are compared, however large the picture is.
const MOST_LINES: usize = 128;
/// A period needs at least this share of the known squares to have a known copy.
const LEAST_COMPARED: f64 = 0.15;

/// Numbers of columns (axis 0) or rows after which a picture repeats, ascending. At most the
/// share `tolerance` of the pairs of copies differ. A short period may nearly fit where a
/// longer one fits truly, so each further one is given that lowers the share by `factor`.
pub fn periods(
    picture: &Picture,
    axis: usize,
    tolerance: f64,
    factor: f64,
) -> Vec<usize> {
    let (length, breadth) = (picture.size()[1 - axis], picture.size()[axis]);
    let line = |across: usize| -> Vec<Option<bool>> {
        let colour = |along| {
            if axis == 0 {
                picture.colour(across, along)
            } else {
                picture.colour(along, across)
            }
        };
        (0..length).map(colour).collect()
    };
    let lines: Vec<_> =
        (0..breadth).step_by((breadth / MOST_LINES) | 1).map(line).collect();
    let known = lines.iter().flatten().flatten().count();

    let share_of_slips = |period: usize| {
        let [mut compared, mut slips] = [0_usize; 2];
        for (a, b) in lines.iter().flat_map(|line| line.iter().zip(&line[period..])) {
            compared += usize::from(a.is_some() && b.is_some());
            slips += usize::from(a.is_some() && b.is_some() && a != b);
        }
        let share = slips as f64 / compared as f64;
        (share <= tolerance && compared as f64 >= LEAST_COMPARED * known as f64)
            .then_some(share)
    };

    let mut periods = Vec::new();
    let mut least = f64::MAX;
    // The picture must show at least one and a half repeats.
    for period in 1..=2 * length / 3 {
        let Some(share) = share_of_slips(period) else {
            continue;
        };
        if share < least / factor {
            periods.push(period);
            least = share;
        }
        if share < 0.002 {
            break;
        }
    }
    periods
}

/// A number that a square shares with its copies: its place in a period, as that is read.
pub fn place_in([rows, columns]: [usize; 2], [row, column]: [usize; 2]) -> usize {
    row % rows * columns + column % columns
}

/// The picture as most of its copies have each square. `weight` gives each its votes, and
/// `period` is in rows and columns.
pub fn majority(
    picture: &Picture,
    period: [usize; 2],
    weight: impl Fn([usize; 2]) -> i32,
) -> Picture {
    let [rows, columns] = picture.size();
    let mut leads = vec![0; period[0] * period[1]];
    for row in 0..rows {
        for column in 0..columns {
            let vote = picture
                .colour(row, column)
                .map_or(0, |is_black| if is_black { 1 } else { -1 });
            leads[place_in(period, [row, column])] += vote * weight([row, column]);
        }
    }
    Picture::from_colours(picture.size(), |row, column| {
        Some(leads[place_in(period, [row, column])])
            .filter(|&lead| lead != 0)
            .map(|lead| lead > 0)
    })
}
