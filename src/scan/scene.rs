//! What a picture's repeats lead one to expect of each square.

use super::masks::{Square, around, mask, squares};
use super::repeats::{majority, periods, place_in};
use crate::tiling::Picture;

/// Of the squares beside a change of colour, at most this share may differ from a copy.
const MOST_SLIPS: f64 = 0.25;
/// A longer period is tried if it has this many times fewer slips, and is taken if it adds
/// this much to the share of undisturbed squares.
const BETTER_BY: f64 = 1.15;
const CLEAR_GAIN: f64 = 0.04;
/// An obstruction leaves most of the work alone. A false period has slips everywhere.
const LEAST_UNDISTURBED: f64 = 0.5;

/// A picture whose suspects are doubtful, and what its repeats lead one to expect.
pub struct Scene {
    pub picture: Picture,
    /// The squares that touch one of the other colour. They are surely in view.
    pub at_a_change: Picture,
    /// If the picture repeats, each square as most of its copies have it.
    pub majority: Option<Picture>,
    /// The rows and columns after which it repeats, if it does.
    period: Option<[usize; 2]>,
    /// False if the picture repeats, and no square is suspect in most of its copies.
    pub has_recurring_suspects: bool,
}

impl Scene {
    pub fn new(picture: Picture) -> Self {
        let size = picture.size();
        let at_a_change = mask(size, |square @ [row, column]| {
            let Some(own) = picture.colour(row, column) else {
                return false;
            };
            around(square, size)
                .any(|[row, column]| picture.colour(row, column) == Some(!own))
        });
        Self {
            picture,
            at_a_change,
            majority: None,
            period: None,
            has_recurring_suspects: true,
        }
    }

    pub fn find_repeats(&mut self) {
        let (Some(rows), Some(columns)) = (self.period_along(1), self.period_along(0))
        else {
            return;
        };
        let expected = self.majority_over([rows, columns]);
        if self.undisturbed_share(&expected) < LEAST_UNDISTURBED {
            return;
        }
        self.majority = Some(expected);
        self.period = Some([rows, columns]);

        // A square is suspect in most copies if it is so in over two thirds.
        let weight = |square| if self.colour(square).is_none() { 1 } else { 2 };
        let recurs =
            |suspects| majority(suspects, [rows, columns], weight).black_count() > 0;
        self.has_recurring_suspects = self.picture.doubtful().is_some_and(recurs);
    }

    /// The period along an axis that leaves the most squares undisturbed. With fewer than two
    /// copies, some squares would have only their own vote.
    fn period_along(&self, axis: usize) -> Option<usize> {
        // The squares at a change leave out a plain obstruction. But in a sparse pattern they
        // can agree at a false period, and then the whole picture has to tell.
        let in_view = self.picture.with_doubt(&self.at_a_change.inverted());
        [&in_view, &self.picture].into_iter().find_map(|evidence| {
            let (period, share) = self.best_period(evidence, axis)?;
            (share >= LEAST_UNDISTURBED).then_some(period)
        })
    }

    /// The best of the periods at which `evidence` repeats, with its undisturbed share.
    fn best_period(&self, evidence: &Picture, axis: usize) -> Option<(usize, f64)> {
        let size = self.picture.size();
        let scored = periods(evidence, axis, MOST_SLIPS, BETTER_BY)
            .into_iter()
            .filter(|period| 2 * period <= size[1 - axis])
            .map(|period| {
                let mut both = size;
                both[1 - axis] = period;
                (period, self.undisturbed_share(&self.majority_over(both)))
            });
        scored.reduce(|best, longer| {
            if longer.1 > best.1 + CLEAR_GAIN {
                longer
            } else {
                best
            }
        })
    }

    fn majority_over(&self, period: [usize; 2]) -> Picture {
        // A change beside a suspect may be the edge of an obstruction.
        let is_in_view = |square @ [row, column]: Square| {
            self.at_a_change.is_black(row, column)
                && around(square, self.picture.size()).all(|it| self.colour(it).is_some())
        };
        let weight = |square| if is_in_view(square) { 4 } else { 1 };
        majority(&self.picture, period, weight)
    }

    /// The share of the squares at a change that have no unexpected square within two steps.
    fn undisturbed_share(&self, expected: &Picture) -> f64 {
        let size = self.picture.size();
        let mut disturbed = mask(size, |_| false);
        for square @ [row, column] in squares(size) {
            if self
                .colour(square)
                .is_some_and(|own| Some(own) != expected.colour(row, column))
            {
                let near = around(square, size).flat_map(|it| around(it, size));
                near.for_each(|near| disturbed.paint(near, true));
            }
        }
        self.at_a_change.without(&disturbed).black_count() as f64
            / self.at_a_change.black_count() as f64
    }

    pub fn colour(&self, [row, column]: Square) -> Option<bool> {
        self.picture.colour(row, column)
    }

    pub fn expected(&self, [row, column]: Square) -> Option<bool> {
        self.majority.as_ref()?.colour(row, column)
    }

    /// The squares of a repeating picture that their copies do not confirm. An obstruction
    /// can outvote the other copies, so one of those must agree, and be beyond doubt.
    pub fn unconfirmed(&self, doubtful: &Picture) -> Picture {
        let size = self.picture.size();
        let Some(period) = self.period else {
            return mask(size, |_| false);
        };
        let agrees = |square @ [row, column]: Square| {
            !doubtful.is_black(row, column)
                && self.colour(square) == self.expected(square)
        };
        let mut agreeing = vec![0; period[0] * period[1]];
        for square in squares(size).filter(|&square| agrees(square)) {
            agreeing[place_in(period, square)] += 1;
        }
        mask(size, |square| {
            !agrees(square) || agreeing[place_in(period, square)] < 2
        })
    }

    /// A *slip* is a square in view that differs from most of its copies.
    pub fn is_slip(&self, square: Square) -> bool {
        self.colour(square)
            .zip(self.expected(square))
            .is_some_and(|(own, expected)| own != expected)
    }
}
