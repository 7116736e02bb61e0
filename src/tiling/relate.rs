//! Finds the turn, mirror, inversion and shift that bring one picture nearest to another.

use std::fmt;

use super::shifts::{Shifts, compare};
use super::{Picture, Tiling};
use crate::base::arithmetic::gcd;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::RELATE_WORK;
use crate::base::motion::{Motion, Turn};
use crate::base::sorting::Order;
use crate::base::words::{counted, listed};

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
        let [turn, shift] = self.motions();
        let moved = picture.moved(turn).moved(shift);
        if self.inverted {
            moved.inverted()
        } else {
            moved
        }
    }

    /// The turn, and then the shift.
    pub fn motions(&self) -> [Motion; 2] {
        let shift = Motion::Shift { down: self.down as i128, right: self.right as i128 };
        [Motion::Turn(self.turn), shift]
    }

    /// The tiling after the steps, or `None` if there is a shift, which leaves only a
    /// picture.
    pub fn apply_to_input(&self, tiling: &Tiling) -> Option<Tiling> {
        if self.is_shifted() {
            return None;
        }
        let turned = tiling.turned(self.turn);
        if self.inverted {
            turned.inverted().ok()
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
    let mut found = Vec::new();
    compare(from, to, control, |shifts| {
        found.extend(best_shifts(&shifts))
    })?;

    found.order_by_key(Relation::rank);
    Ok(found)
}

/// Like `relations`, but pictures of different sizes are compared by their repeats.
pub fn relations_of_repeats(
    from: &Picture,
    to: &Picture,
    control: &Control,
) -> Result<Vec<Relation>> {
    let fit = |a: &Picture, b: &Picture| {
        Turn::all().any(|turn| turn.size(a.size()) == b.size())
    };
    if fit(from, to) {
        return relations(from, to, control);
    }
    let (Some(from_repeat), Some(to_repeat)) =
        (from.repeat(control)?, to.repeat(control)?)
    else {
        let mut fault = from.size_mismatch(to);
        fault.0.hint = "pictures of different sizes can be related only if both repeat \
            exactly; `recover` takes the slips out of one"
            .into();
        return Err(fault);
    };
    if fit(&from_repeat, &to_repeat) {
        return relations(&from_repeat, &to_repeat, control);
    }

    // This is the smallest square that holds whole copies of both, however they are turned.
    let sides = [from_repeat.size(), to_repeat.size()].concat();
    let side = sides
        .into_iter()
        .fold(1, |all, side| all / gcd(all, side as u64) * side as u64);
    RELATE_WORK.admit(side.saturating_mul(side))?;
    let [from, to] =
        [from_repeat, to_repeat].map(|it| it.repeated_to([side as usize; 2]));
    relations(&from, &to, control)
}

/// The best shift after one turn, first without inversion and then with it.
fn best_shifts(shifts: &Shifts) -> [Relation; 2] {
    let [rows, columns] = shifts.period;
    let mut best = [false, true].map(|inverted| Relation {
        inverted,
        turn: shifts.turn,
        down: 0,
        right: 0,
        left_over: usize::MAX,
    });
    for (shift, &counts) in shifts.differing_and_equal.iter().enumerate() {
        // After an inversion, exactly the squares that were equal differ.
        for (best, left_over) in best.iter_mut().zip(counts) {
            if left_over > best.left_over {
                continue;
            }
            let tried = Relation {
                down: shortest(shift / columns, rows),
                right: shortest(shift % columns, columns),
                left_over,
                ..*best
            };
            if tried.rank() < best.rank() {
                *best = tried;
            }
        }
    }
    best
}

/// The shift nearest to zero that has the same effect; forwards if both ways are equal.
fn shortest(shift: usize, period: usize) -> isize {
    if 2 * shift > period {
        shift as isize - period as isize
    } else {
        shift as isize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::chance::Chance;

    /// Tries every shift of the whole picture, both ways round.
    fn by_brute_force(from: &Picture, to: &Picture) -> Vec<Relation> {
        let [height, width] = to.size().map(|side| side as isize);
        let mut found = Vec::new();
        for turn in Turn::all().filter(|turn| turn.size(from.size()) == to.size()) {
            for inverted in [false, true] {
                let mut tried = Vec::new();
                for down in -height / 2..=height / 2 {
                    for right in -width / 2..=width / 2 {
                        let steps =
                            Relation { inverted, turn, down, right, left_over: 0 };
                        let left_over =
                            steps.apply(from).differences(to).unwrap().black_count();
                        tried.push(Relation { left_over, ..steps });
                    }
                }
                found.extend(tried.into_iter().min_by_key(Relation::rank));
            }
        }
        found.sort_by_key(Relation::rank);
        found
    }

    /// A picture whose period along each side is a random divisor of that side.
    fn random_picture(size: [usize; 2], chance: &mut Chance) -> Picture {
        let [rows, columns] = size.map(|side| {
            let divisors: Vec<usize> =
                (1..=side).filter(|&by| side.is_multiple_of(by)).collect();
            divisors[chance.below(divisors.len())]
        });
        let tile = Picture::from_fn([rows, columns], |_, _| chance.below(3) == 0);
        Picture::from_fn(size, |row, column| {
            tile.is_black(row % rows, column % columns)
        })
    }

    #[test]
    fn every_relation_and_every_tie_is_as_by_brute_force() {
        let sizes = [
            [1, 1],
            [1, 7],
            [4, 4],
            [6, 6],
            [12, 12],
            [6, 10],
            [5, 11],
            [2, 67],
        ];
        let chance = &mut Chance::new(1);
        for round in 0..12 {
            for size in sizes {
                let from = random_picture(size, chance);
                let turn = [Turn::NONE, Turn::TRANSPOSE][round % 2];
                let to = random_picture(turn.size(size), chance);
                // From the seventh round on, one or both have doubtful squares.
                let [from, to] = [(from, 6), (to, 9)].map(|(picture, first_round)| {
                    let mask = random_picture(picture.size(), chance);
                    if round >= first_round {
                        picture.with_doubt(&mask)
                    } else {
                        picture
                    }
                });
                let found = relations(&from, &to, &Control::default()).unwrap();
                assert_eq!(found, by_brute_force(&from, &to), "{from:?} to {to:?}");
            }
        }
    }

    #[test]
    fn pictures_of_different_sizes_are_related_by_their_repeats() {
        let chance = &mut Chance::new(2);
        for turn in Turn::all() {
            let tile = Picture::from_fn([5, 7], |_, _| chance.below(2) == 0);
            let steps = Relation {
                inverted: true,
                turn,
                down: 2,
                right: -1,
                left_over: 0,
            };
            let from = tile.repeated_to([15, 21]);
            let cut_off = steps.apply(&tile).repeated_to([23, 18]);
            let to = cut_off
                .with_doubt(&Picture::from_fn([23, 18], |row, column| row + column < 4));
            let found = relations_of_repeats(&from, &to, &Control::default()).unwrap();
            assert_eq!(found[0], steps);
            assert!(relations_of_repeats(&tile, &to, &Control::default()).is_err());
        }
    }

    #[test]
    fn a_stop_is_heeded() {
        let control = Control::default();
        control.stop(crate::base::control::Stop::Interrupt);
        let picture = Picture::from_fn([5, 5], |row, column| row < column);
        assert!(relations(&picture, &picture, &control).is_err());
    }
}
