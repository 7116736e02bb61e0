//! Counts the squares in which two pictures differ, for each turn and shift of one.
//!
//! The count repeats with the period of either picture, so only the shifts within their
//! common period differ. Both pictures are folded to that size. With 1 for black, -1 for
//! white and 0 for a doubtful square, one correlation then gives for all those shifts how
//! many more squares are equal than differ. Where there is doubt, a second gives how many
//! are compared at all.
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
    /// For each shift within the period, row by row, the numbers of squares that differ
    /// and that are equal.
    pub differing_and_equal: Vec<[usize; 2]>,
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
    let copies = (squares / shifts) as f64;
    let correlation = |worth: [f64; 2]| -> Result<_> {
        let folded = source.folded(unturned_size, worth, control)?;
        let mut correlator =
            Correlator::new(&target.folded(period, worth, control)?, period, control)?;
        Ok(move |pair: [Turn; 2]| {
            correlator.correlate(pair.map(|turn| turned(&folded, unturned_size, turn)))
        })
    };
    let has_doubt = source.picture.doubtful().or(target.picture.doubtful()).is_some();
    let mut leads = correlation([-1.0, 1.0])?;
    let mut compared = has_doubt.then(|| correlation([1.0, 1.0])).transpose()?;

    for &pair in turns.as_chunks::<2>().0 {
        let compared = compared.as_mut().map(|compared| compared(pair)).transpose()?;
        for (index, leads) in leads(pair)?.into_iter().enumerate() {
            let counts = |(shift, lead): (usize, f64)| {
                let all = compared.as_ref().map_or(shifts as f64, |it| it[index][shift]);
                [all - lead, all + lead]
                    .map(|twice| (twice * copies / 2.0).round() as usize)
            };
            let differing_and_equal = leads.into_iter().enumerate().map(counts).collect();
            take(Shifts { turn: pair[index], period, differing_and_equal });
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
            let repeats = |it: &Picture| {
                (by..height).all(|row| it.row_words(row) == it.row_words(row - by))
            };
            repeats(picture) && picture.doubtful().is_none_or(repeats)
        });

        let row_repeats = |row: usize, by: usize| {
            (by..width).all(|column| {
                picture.colour(row, column) == picture.colour(row, column - by)
            })
        };
        let columns = smallest_period(width, |by| {
            (0..rows).all(|row| !control.is_stopped() && row_repeats(row, by))
        });
        control.check()?;
        Ok(Self { picture, period: [rows, columns] })
    }

    /// Cuts the picture into pieces of a size that divides its period, and gives for each
    /// place the mean `worth` of the pieces' squares there: that of white, and of black.
    fn folded(
        &self,
        [rows, columns]: [usize; 2],
        worth: [f64; 2],
        control: &Control,
    ) -> Result<Vec<f64>> {
        let [height, width] = self.period;
        let mut counts = vec![0.0; rows * columns];
        for row in 0..height {
            control.check()?;
            let folded_row = &mut counts[row % rows * columns..][..columns];
            for start in (0..width).step_by(columns) {
                for (column, count) in (start..).zip(folded_row.iter_mut()) {
                    *count += self
                        .picture
                        .colour(row, column)
                        .map_or(0.0, |it| worth[usize::from(it)]);
                }
            }
        }

        let pieces = (height * width / counts.len()) as f64;
        Ok(counts.into_iter().map(|count| count / pieces).collect())
    }
}

/// The smallest divisor of `length` after which something repeats, or else `length`.
fn smallest_period(length: usize, repeats_after: impl Fn(usize) -> bool) -> usize {
    (1..length)
        .find(|&by| length.is_multiple_of(by) && repeats_after(by))
        .unwrap_or(length)
}
