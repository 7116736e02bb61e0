//! How far an obstruction reaches that has the very colour of the ink or the paper.

use std::collections::VecDeque;

use super::masks::{
    DIRECTIONS, Square, Touch, around, mask, patches, ray, squares, widest_gap,
};
use super::scene::Scene;
use crate::tiling::Picture;

/// One plain area with this many slips is something in front of the work.
const SLIPS_OF_AN_OBSTRUCTION: usize = 8;
/// Within this many steps of a slip, a thin obstruction may pass between other squares.
const CLOSE_TO_A_SLIP: usize = 2;
/// The tip of an obstruction may pass between other squares for this many steps.
const LONGEST_TIP: usize = 3;
/// A part that doubt has cut off is doubtful too, if this share of it is slips.
const SLIPS_OF_AN_ISLAND: f64 = 0.1;
/// So is any part with fewer squares than this.
const SMALLEST_PART: usize = 5;

impl Scene {
    /// The squares that an obstruction of this colour may cover. `is_outline` says
    /// whether a square may be a sign of one.
    pub fn covered_in(
        &self,
        is_black: bool,
        is_outline: &dyn Fn(Square) -> bool,
    ) -> Vec<Square> {
        let size = self.picture.size();
        let mut flood = Flood::over(self, is_black);
        let Some(majority) = &self.majority else {
            let is_start =
                |square: Square| self.colour(square).is_none() && is_outline(square);
            let has_company = |&square: &Square| {
                around(square, size).filter(|&it| is_start(it)).count() > 1
            };
            return flood
                .from(
                    squares(size)
                        .filter(|&it| is_start(it))
                        .filter(has_company)
                        .collect(),
                    usize::MAX,
                )
                .0;
        };

        // Under an obstruction each square of the other colour is a slip, so the slips lie
        // no further apart than those do. Without a slip, nothing of interest is hidden.
        let reach = 2 * widest_gap(majority, !is_black) + 1;
        let mut covered = Vec::new();
        for slip in squares(size)
            .filter(|&it| self.is_slip(it) && self.colour(it) == Some(is_black))
        {
            let (area, inner) = flood.from(vec![slip], reach);
            let slips = area.iter().filter(|&&square| self.is_slip(square)).count();
            // An obstruction shows its outline only where it lies over the other colour.
            let meets_outline = |&square: &Square| {
                let shows = |other| {
                    self.is_slip(square)
                        || self.colour(other).is_some()
                        || self.expected(other) != Some(is_black)
                };
                around(square, size).any(|it| is_outline(it) && shows(it))
            };
            if slips >= SLIPS_OF_AN_OBSTRUCTION || inner.iter().any(meets_outline) {
                covered.extend(area);
            }
        }
        covered
    }

    /// Whether a square's own colour runs on into an obstruction, along its row or column.
    pub fn is_at_a_tip(&self, square: Square, obstructions: &Picture) -> bool {
        DIRECTIONS[..4].iter().any(|&direction| {
            ray(square, direction, obstructions.size())
                .take(LONGEST_TIP)
                .take_while(|&other| self.colour(other) == self.colour(square))
                .any(|[row, column]| obstructions.is_black(row, column))
        })
    }

    /// The squares of the small parts that `doubtful` cuts off, if they are not like the
    /// rest of the picture. The paper inside the border of a label is one.
    pub fn islands(&self, doubtful: &Picture) -> Vec<Square> {
        let size = doubtful.size();
        let mut islands = Vec::new();
        for part in patches(&doubtful.inverted(), Touch::AtASide) {
            let slips = part.iter().filter(|&&square| self.is_slip(square)).count();
            let is_plain =
                || part.iter().all(|&square| self.colour(square) == self.colour(part[0]));
            let is_unlike = match self.majority {
                Some(_) => slips as f64 > SLIPS_OF_AN_ISLAND * part.len() as f64,
                None => is_plain(),
            };
            if (is_unlike || part.len() < SMALLEST_PART)
                && 2 * part.len() < size[0] * size[1]
            {
                islands.extend(part);
            }
        }
        islands
    }
}

/// A flood fill over the squares of one colour. It takes each square only once.
struct Flood<'a> {
    scene: &'a Scene,
    is_black: bool,
    is_taken: Picture,
}

impl<'a> Flood<'a> {
    fn over(scene: &'a Scene, is_black: bool) -> Self {
        Self {
            scene,
            is_black,
            is_taken: mask(scene.picture.size(), |_| false),
        }
    }

    /// Gives the squares that it takes, and those of them from which it has gone on. It
    /// goes on from a square that touches the other colour only close to a slip, and never
    /// further than `reach` steps from a start or a slip.
    fn from(
        &mut self,
        mut starts: Vec<Square>,
        reach: usize,
    ) -> (Vec<Square>, Vec<Square>) {
        let close = if self.scene.majority.is_some() {
            CLOSE_TO_A_SLIP
        } else {
            0
        };
        let size = self.is_taken.size();
        starts.retain(|&[row, column]| !self.is_taken.is_black(row, column));
        starts.iter().for_each(|&start| self.is_taken.paint(start, true));
        let mut waiting: VecDeque<(Square, usize)> =
            starts.iter().map(|&start| (start, 0)).collect();
        let (mut taken, mut inner) = (starts, Vec::new());
        while let Some((square, steps)) = waiting.pop_front() {
            inner.push(square);
            for next @ [row, column] in around(square, size) {
                if self.is_taken.is_black(row, column)
                    || self.scene.colour(next) != Some(self.is_black)
                {
                    continue;
                }
                self.is_taken.paint(next, true);
                taken.push(next);
                if self.scene.is_slip(next) {
                    waiting.push_front((next, 0));
                } else if steps < close
                    || steps + 1 < reach && !self.scene.at_a_change.is_black(row, column)
                {
                    waiting.push_back((next, steps + 1));
                }
            }
        }
        (taken, inner)
    }
}
