//! Finds the turn, mirror, inversion and shift that bring one picture nearest to another.

use std::fmt;

use super::{Picture, Tiling};
use crate::control::Control;
use crate::fault::Result;
use crate::limits::RELATE_WORK;
use crate::motion::{Motion, Turn, gcd};
use crate::words::{counted, listed};

/// The steps are taken in this order: invert, mirror, turn, shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation {
    pub inverted: bool,
    pub turn: Turn,
    pub down: isize,
    pub right: isize,
    pub left_over: usize,
}

impl Relation {
    pub fn is_shifted(&self) -> bool {
        self.down != 0 || self.right != 0
    }

    pub fn steps(&self) -> Vec<String> {
        let mut steps = Vec::new();
        steps.extend(self.inverted.then(|| "an inversion".into()));
        if self.turn == Turn::FLIP {
            steps.push("a top-bottom flip".into());
        } else {
            steps.extend(self.turn.mirrored.then(|| "a left-right mirror".into()));
            let turns = [
                "a turn of 90° clockwise",
                "a turn of 180°",
                "a turn of 90° counter-clockwise",
            ];
            steps.extend(
                self.turn
                    .quarters
                    .checked_sub(1)
                    .map(|index| turns[usize::from(index)].into()),
            );
        }
        let along = |amount: isize, forth: &str, back: &str| {
            (amount != 0).then(|| {
                format!(
                    "{} {}",
                    counted(amount.abs(), "square"),
                    if amount > 0 { forth } else { back }
                )
            })
        };
        let shifts = along(self.down, "down", "up")
            .into_iter()
            .chain(along(self.right, "right", "left"));
        steps.extend(
            self.is_shifted()
                .then(|| format!("a shift of {}", listed(shifts, "and"))),
        );
        steps
    }

    /// Orders relations that leave equally many squares: see `relate` in docs/tilings.md.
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
        let turned = picture.moved(Motion::Turn(self.turn));
        let moved = turned
            .moved(Motion::Shift { down: self.down as i128, right: self.right as i128 });
        if self.inverted {
            moved.inverted()
        } else {
            moved
        }
    }

    /// Without a shift, a tiling stays a tiling.
    pub fn apply_to_input(&self, tiling: &Tiling) -> Option<Tiling> {
        let turned = (!self.is_shifted()).then(|| tiling.turned(self.turn))?;
        Some(if self.inverted {
            turned.inverted()
        } else {
            turned
        })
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
        match self.left_over {
            0 => write!(f, "equal {how}, with 0 squares left over"),
            left => write!(
                f,
                "nearest {how}, with {} left over",
                counted(left, "square")
            ),
        }
    }
}

/// The best shift for each turn, with and without inversion; the best of all comes first.
pub fn relations(
    from: &Picture,
    to: &Picture,
    control: &Control,
) -> Result<Vec<Relation>> {
    let [height, width] = to.size();
    let target_period = periods(to);
    let mut found = Vec::new();
    for turn in Turn::all().filter(|turn| turn.size(from.size()) == to.size()) {
        let turned = from.moved(Motion::Turn(turn));
        // The outcome repeats with the period of either picture, so fewer shifts need trying.
        let own_period = periods(&turned);
        let [rows, columns] =
            [0, 1].map(|axis| gcd(own_period[axis], target_period[axis]));
        RELATE_WORK
            .admit(((rows * columns) as u128 * (height * width) as u128).isqrt())?;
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
                let unlike = moved.unlike_when_lowered(to, down);
                for (best, left_over) in
                    best.iter_mut().zip([unlike, height * width - unlike])
                {
                    let tried = Relation {
                        down: shortest(down, rows),
                        right: shortest(right, columns),
                        left_over,
                        ..*best
                    };
                    if left_over <= best.left_over && tried.rank() < best.rank() {
                        *best = tried;
                    }
                }
            }
        }
        found.extend(best);
    }
    found.sort_by_key(Relation::rank);
    if found.is_empty() {
        Err(from.size_mismatch(to))
    } else {
        Ok(found)
    }
}

fn shortest(shift: usize, period: usize) -> isize {
    shift as isize
        - if 2 * shift > period {
            period as isize
        } else {
            0
        }
}

/// The smallest shifts, down and to the right, that leave a picture as it is.
fn periods(picture: &Picture) -> [usize; 2] {
    let [height, width] = picture.size();
    let down = |by: usize| {
        (by..height).all(|row| picture.row_words(row) == picture.row_words(row - by))
    };
    let rows = (1..height)
        .find(|&by| height.is_multiple_of(by) && down(by))
        .unwrap_or(height);
    let right = |by: usize| {
        (0..rows).all(|row| {
            (by..width).all(|column| {
                picture.is_black(row, column) == picture.is_black(row, column - by)
            })
        })
    };
    [
        rows,
        (1..width)
            .find(|&by| width.is_multiple_of(by) && right(by))
            .unwrap_or(width),
    ]
}
