//! Finds the turn, mirror, inversion and shift that bring one picture nearest to another.

use std::fmt;

use super::{Picture, Tiling};
use crate::arithmetic::gcd;
use crate::control::Control;
use crate::fault::Result;
use crate::limits::RELATE_WORK;
use crate::motion::{Motion, Turn};
use crate::words::{counted, listed};

/// The steps are taken in this order: invert, mirror, turn, shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation {
    pub inverted: bool,
    pub turn: Turn,
    pub down: isize,
    pub right: isize,
    /// The number of squares that still differ after the steps.
    pub left_over: usize,
}

impl Relation {
    pub fn is_shifted(&self) -> bool {
        self.down != 0 || self.right != 0
    }

    /// Each step in words.
    pub fn steps(&self) -> Vec<String> {
        let mut steps = Vec::new();
        if self.inverted {
            steps.push("an inversion".into());
        }

        if self.turn == Turn::FLIP {
            steps.push("a top-bottom flip".into());
        } else {
            if self.turn.mirrored {
                steps.push("a left-right mirror".into());
            }
            match self.turn.quarters {
                0 => {}
                1 => steps.push("a turn of 90° clockwise".into()),
                2 => steps.push("a turn of 180°".into()),
                _ => steps.push("a turn of 90° counter-clockwise".into()),
            }
        }

        if self.is_shifted() {
            steps.push(self.shift_in_words());
        }
        steps
    }

    fn shift_in_words(&self) -> String {
        let mut parts = Vec::new();
        for (amount, forth, back) in
            [(self.down, "down", "up"), (self.right, "right", "left")]
        {
            if amount != 0 {
                let direction = if amount > 0 { forth } else { back };
                parts.push(format!("{} {direction}", counted(amount.abs(), "square")));
            }
        }
        format!("a shift of {}", listed(parts, "and"))
    }

    /// The better relation has the lower rank: see `relate` in docs/tilings.md.
    fn rank(&self) -> impl Ord + use<> {
        let turn_steps = match self.turn {
            Turn::FLIP => 1,
            turn => u8::from(turn.mirrored) + u8::from(turn.quarters > 0),
        };
        let steps = u8::from(self.inverted) + turn_steps + u8::from(self.is_shifted());
        let turn = Turn::all().position(|turn| turn == self.turn);
        let distance = self.down.abs() + self.right.abs();
        (
            self.left_over,
            steps,
            turn,
            self.inverted,
            distance,
            self.right.abs(),
            self.down < 0,
            self.right < 0,
        )
    }

    pub fn apply(&self, picture: &Picture) -> Picture {
        let shift = Motion::Shift { down: self.down as i128, right: self.right as i128 };
        let moved = picture.moved(Motion::Turn(self.turn)).moved(shift);
        if self.inverted {
            moved.inverted()
        } else {
            moved
        }
    }

    /// The tiling after the steps, or `None` if there is a shift, which leaves only a
    /// picture.
    pub fn apply_to_input(&self, tiling: &Tiling) -> Option<Tiling> {
        if self.is_shifted() {
            return None;
        }
        let turned = tiling.turned(self.turn);
        if self.inverted {
            Some(turned.inverted())
        } else {
            Some(turned)
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.steps();
        let how = if steps.is_empty() {
            "as they are".into()
        } else {
            format!("after {}", listed(steps, "and"))
        };

        let nearness = if self.left_over == 0 {
            "equal"
        } else {
            "nearest"
        };
        let squares = counted(self.left_over, "square");
        write!(f, "{nearness} {how}, with {squares} left over")
    }
}

/// The best shift for each turn, with and without inversion; the best of all comes first.
pub fn relations(
    from: &Picture,
    to: &Picture,
    control: &Control,
) -> Result<Vec<Relation>> {
    let target_periods = periods(to);
    let mut found = Vec::new();
    for turn in Turn::all() {
        if turn.size(from.size()) == to.size() {
            found.extend(best_shifts(from, turn, to, target_periods, control)?);
        }
    }
    if found.is_empty() {
        return Err(from.size_mismatch(to));
    }

    found.sort_by_key(Relation::rank);
    Ok(found)
}

/// The best relation with this turn and no inversion, and the best with one.
fn best_shifts(
    from: &Picture,
    turn: Turn,
    to: &Picture,
    target_periods: [usize; 2],
    control: &Control,
) -> Result<[Relation; 2]> {
    let turned = from.moved(Motion::Turn(turn));
    let [height, width] = to.size();
    let squares = height * width;

    // The outcome repeats with the period of either picture, so fewer shifts need trying.
    let own_periods = periods(&turned);
    let rows = gcd(own_periods[0] as u64, target_periods[0] as u64) as usize;
    let columns = gcd(own_periods[1] as u64, target_periods[1] as u64) as usize;
    let comparisons = (rows * columns) as u128 * squares as u128;
    RELATE_WORK.admit(comparisons.isqrt())?;

    let mut best = [false, true].map(|inverted| Relation {
        inverted,
        turn,
        down: 0,
        right: 0,
        left_over: usize::MAX,
    });
    for right in 0..columns {
        control.check()?;
        let moved = turned.moved(Motion::Shift { down: 0, right: right as i128 });
        for down in 0..rows {
            let differing = moved.differences_when_lowered(to, down);
            // An inversion leaves exactly the other squares.
            for (best, left_over) in best.iter_mut().zip([differing, squares - differing])
            {
                let tried = Relation {
                    down: shortest(down, rows),
                    right: shortest(right, columns),
                    left_over,
                    ..*best
                };
                // The first test is only a quick way to skip the second.
                if left_over <= best.left_over && tried.rank() < best.rank() {
                    *best = tried;
                }
            }
        }
    }
    Ok(best)
}

/// The shift nearest to zero that has the same effect; forwards if both ways are equal.
fn shortest(shift: usize, period: usize) -> isize {
    if 2 * shift > period {
        shift as isize - period as isize
    } else {
        shift as isize
    }
}

/// The smallest shifts, down and to the right, that leave a picture as it is.
fn periods(picture: &Picture) -> [usize; 2] {
    let [height, width] = picture.size();
    let rows = smallest_period(height, |by| {
        (by..height).all(|row| picture.row_words(row) == picture.row_words(row - by))
    });

    let row_repeats = |row: usize, by: usize| {
        (by..width).all(|column| {
            picture.is_black(row, column) == picture.is_black(row, column - by)
        })
    };
    let columns = smallest_period(width, |by| (0..rows).all(|row| row_repeats(row, by)));
    [rows, columns]
}

/// The smallest divisor of `length` after which something repeats, or else `length`.
fn smallest_period(length: usize, repeats_after: impl Fn(usize) -> bool) -> usize {
    (1..length)
        .find(|&by| length.is_multiple_of(by) && repeats_after(by))
        .unwrap_or(length)
}
