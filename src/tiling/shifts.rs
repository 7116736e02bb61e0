//! Counts the squares in which two pictures differ, for each turn and shift of one.
//!
//! The count repeats with the period of either picture, so only the shifts within their
//! common period differ. Both pictures are folded to that size, and one correlation then
//! gives, for all those shifts, the squares that are black in both.
//!
//! The counts are exact. They are below 2³¹, and the transform keeps some 14 digits, so
//! rounding always finds the whole number.

use super::Picture;
use super::correlation::Correlator;
use crate::base::arithmetic::gcd;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::RELATE_WORK;
use crate::base::motion::Turn;

/// The outcome of all the shifts after one turn.
pub struct Shifts {
    pub turn: Turn,
    /// The period of the counts, down and to the right.
    pub period: [usize; 2],
    /// For each shift within the period, row by row, the number of squares that differ.
    pub differing: Vec<usize>,
}

/// Calls `take` with the counts for each turn that gives `from` the size of `to`.
pub fn compare(
    from: &Picture,
    to: &Picture,
    control: &Control,
    mut take: impl FnMut(Shifts),
) -> Result<()> {
    let fits = |turn: &Turn| turn.size(from.size()) == to.size();
    let turns: Vec<Turn> = Turn::all().filter(fits).collect();
    if turns.is_empty() {
        return Err(from.size_mismatch(to));
    }
    let source = Repeating::new(from, control)?;
    let target = Repeating::new(to, control)?;

    // The turns that swap the sides have one period, and the others another.
    let (upright, sideways): (Vec<Turn>, Vec<Turn>) =
        turns.into_iter().partition(|turn| turn.quarters % 2 == 0);
    for alike in [upright, sideways] {
        if !alike.is_empty() {
            compare_turns(&source, &target, &alike, control, &mut take)?;
        }
    }
    Ok(())
}

/// Correlates the turns in pairs, so their number must be even. Either all or none of
/// them must swap the sides.
fn compare_turns(
    source: &Repeating,
    target: &Repeating,
    turns: &[Turn],
    control: &Control,
    take: &mut impl FnMut(Shifts),
) -> Result<()> {
    let turned_period = turns[0].size(source.period);
    let period = [0, 1]
        .map(|side| gcd(turned_period[side] as u64, target.period[side] as u64) as usize);
    let [height, width] = target.picture.size();
    let squares = height * width;
    let shifts = period[0] * period[1];
    RELATE_WORK.admit((shifts as u64 * squares as u64).isqrt())?;

    let unturned_size = turns[0].size(period);
    let folded = source.folded(unturned_size, control)?;
    let mut correlator =
        Correlator::new(&target.folded(period, control)?, period, control)?;

    let black = source.picture.black_count() + target.picture.black_count();
    let copies = (squares / shifts) as f64;
    let count_differing = |sum: f64| {
        let black_in_both = (sum * copies).round() as usize;
        black - 2 * black_in_both
    };
    for &pair in turns.as_chunks::<2>().0 {
        let tables = pair.map(|turn| turned(&folded, unturned_size, turn));
        for (turn, sums) in pair.into_iter().zip(correlator.correlate(tables)?) {
            let differing = sums.into_iter().map(count_differing).collect();
            take(Shifts { turn, period, differing });
        }
    }
    Ok(())
}

fn turned(table: &[f64], size: [usize; 2], turn: Turn) -> Vec<f64> {
    let [rows, columns] = turn.size(size);
    let mut turned = Vec::with_capacity(table.len());
    for row in 0..rows {
        for column in 0..columns {
            let [row, column] = turn.source([row, column], size);
            turned.push(table[row * size[1] + column]);
        }
    }
    turned
}

struct Repeating<'a> {
    picture: &'a Picture,
    /// The smallest shifts, down and to the right, that leave the picture as it is.
    period: [usize; 2],
}

impl<'a> Repeating<'a> {
    fn new(picture: &'a Picture, control: &Control) -> Result<Self> {
        let [height, width] = picture.size();
        let rows = smallest_period(height, |by| {
            (by..height).all(|row| picture.row_words(row) == picture.row_words(row - by))
        });

        let row_repeats = |row: usize, by: usize| {
            (by..width).all(|column| {
                picture.is_black(row, column) == picture.is_black(row, column - by)
            })
        };
        let columns = smallest_period(width, |by| {
            (0..rows).all(|row| !control.is_stopped() && row_repeats(row, by))
        });
        control.check()?;
        Ok(Self { picture, period: [rows, columns] })
    }

    /// Cuts the picture into pieces of a size that divides its period, and gives for each
    /// place the share of the pieces that are black there.
    fn folded(&self, [rows, columns]: [usize; 2], control: &Control) -> Result<Vec<f64>> {
        let [height, width] = self.period;
        let mut counts = vec![0_u32; rows * columns];
        for row in 0..height {
            control.check()?;
            let folded_row = &mut counts[row % rows * columns..][..columns];
            for start in (0..width).step_by(columns) {
                for (column, count) in (start..).zip(folded_row.iter_mut()) {
                    *count += u32::from(self.picture.is_black(row, column));
                }
            }
        }

        let pieces = (height * width / counts.len()) as f64;
        Ok(counts.into_iter().map(|count| f64::from(count) / pieces).collect())
    }
}

/// The smallest divisor of `length` after which something repeats, or else `length`.
fn smallest_period(length: usize, repeats_after: impl Fn(usize) -> bool) -> usize {
    (1..length)
        .find(|&by| length.is_multiple_of(by) && repeats_after(by))
        .unwrap_or(length)
}
