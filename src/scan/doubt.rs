//! Tells which squares cannot be trusted.
//!
//! A *suspect* does not look like a square of the picture. But an obstruction may have the
//! very colour of the ink or the paper, as a black coat or the heart of glare has. Then
//! only its outline is suspect, and the doubt is carried inwards from there, over the plain
//! area of that colour. If the picture repeats, its slips show how far that area reaches.

use std::collections::VecDeque;

use super::cells::CellShades;
use super::extent::{Extent, cell_in};
use super::oddness::Look;
use super::repeats::{majority, periods};
use crate::tiling::Picture;

/// A shade this near to halfway is neither colour.
const UNCLEAR: f32 = 0.13;
/// Of the squares beside a change of colour, at most this share may differ from a copy.
const MOST_SLIPS: f64 = 0.25;
/// A longer period is tried if it has this many times fewer slips, and is taken if it adds
/// this much to the share of undisturbed squares.
const BETTER_BY: f64 = 1.15;
const CLEAR_GAIN: f64 = 0.04;
/// One plain area with this many slips is something in front of the work.
const SLIPS_OF_AN_OBSTRUCTION: usize = 8;
/// Within this many steps of a slip, a thin obstruction may pass between other squares.
const CLOSE_TO_A_SLIP: usize = 2;
/// A slip is doubtful if there is doubt on both sides of it, within this many steps.
const WIDEST_STRIPE: isize = 4;
/// A part that doubt has cut off is doubtful too, if this share of it is slips.
const SLIPS_OF_AN_ISLAND: f64 = 0.1;
/// So is any part with fewer squares than this.
const SMALLEST_PART: usize = 5;

type Square = [usize; 2];

pub struct Doubt {
    /// The squares that are neither black nor white, but for those inside an obstruction.
    pub unclear: Picture,
    pub all: Picture,
    /// The same, with the squares that only the repeats have cleared. A lattice that is too
    /// coarse repeats as well, so these count against a lattice.
    pub odd: Picture,
    /// If the picture repeats, each square as most of its copies have it.
    pub expected: Option<Picture>,
    /// False if there is no doubt, or if the repeats show that it is not the pattern's own.
    /// A lattice that is too coarse has the same suspects in each copy.
    pub may_be_in_the_pattern: bool,
}

pub fn doubt(cells: &CellShades, extent: &Extent) -> Doubt {
    let size = [1, 0].map(|axis| (extent[axis].end - extent[axis].start) as usize);
    let cell = |[row, column]: Square| cell_in(extent, row, column);
    let shade = |square| cells.shade(cell(square)).unwrap_or(0.5);
    let look = |square| match cells.look(cell(square)) {
        Look::Own | Look::Faint | Look::Odd if cells.is_mixed(cell(square)) => {
            Look::Crossed
        }
        Look::Own | Look::Faint | Look::Odd if (shade(square) - 0.5).abs() < UNCLEAR => {
            Look::Foreign
        }
        look => look,
    };
    let looks: Vec<Look> = squares(size).map(look).collect();
    let look = |[row, column]: Square| looks[row * size[1] + column];

    // Noise makes a square a little odd now and then, but not several side by side.
    let suspects = mask(size, |square| {
        let company =
            || around(square, size).filter(|&other| !look(other).is_usual()).count();
        look(square) == Look::Foreign
            || cells.is_mixed(cell(square))
            || !look(square).is_usual() && company() > 1
    });
    let picture = cells.picture(extent).with_doubt(&suspects);

    let is_in_plain_obstruction = |square| {
        let is_alike = |&other: &Square| {
            look(other) == Look::Foreign && (shade(other) - shade(square)).abs() < UNCLEAR
        };
        around(square, size).filter(is_alike).count() >= 4
    };

    let mut scene = Scene::new(picture);
    // A crossword only seems to repeat.
    if !cells.is_ruled {
        scene.find_repeats();
    }
    let mut all = suspects;
    for is_black in [false, true] {
        let has_the_colour = |&square: &Square| cells.is_black(cell(square)) == is_black;
        let is_outline = |square: Square| match look(square) {
            Look::Own => false,
            // A patch of faint squares is no noise.
            Look::Faint => {
                let alike = around(square, size).filter(has_the_colour);
                has_the_colour(&square)
                    && alike.filter(|&it| look(it) != Look::Own).count() >= 7
            }
            Look::Odd => has_the_colour(&square),
            // Something foreign beside a square explains why an edge crosses it.
            Look::Crossed | Look::Foreign => {
                !around(square, size).any(is_in_plain_obstruction)
            }
        };
        for square in scene.covered_in(is_black, &is_outline) {
            all.paint(square, true);
        }
    }
    for square in scene.islands(&all) {
        all.paint(square, true);
    }

    // Noise and blur also make a few squares side by side a little odd. A patch of those is
    // cleared if it is all that the other copies lead one to expect.
    let is_as_expected = |&square: &Square| {
        let has_no_slip_beside = !around(square, size).any(|other| scene.is_slip(other));
        let is_clear = look(square) != Look::Foreign
            && !cells.is_mixed(cell(square))
            && (shade(square) - 0.5).abs() >= UNCLEAR;
        is_clear
            && has_no_slip_beside
            && scene.expected(square) == Some(cells.is_black(cell(square)))
    };
    let odd = all.clone();
    for patch in patches(&all).into_iter().filter(|_| !scene.has_recurring_suspects) {
        if patch.iter().all(is_as_expected) {
            patch.into_iter().for_each(|square| all.paint(square, false));
        }
    }

    // An obstruction may have stripes that look like ink or paper, between others that do not.
    let is_in_a_stripe =
        |&square: &Square| scene.is_slip(square) && lies_between(square, &all);
    for square in squares(size).filter(is_in_a_stripe).collect::<Vec<_>>() {
        all.paint(square, true);
    }

    let is_obstructed = is_obstructed(&all);
    let unclear = mask(size, |square| {
        let is_unclear =
            (shade(square) - 0.5).abs() < UNCLEAR || cells.is_mixed(cell(square));
        let is_inside =
            || around(square, size).all(|[row, column]| all.is_black(row, column));
        is_unclear && !(is_obstructed && is_inside())
    });
    let may_be_in_the_pattern = all.black_count() > 0 && scene.has_recurring_suspects;
    Doubt {
        unclear,
        all,
        odd,
        may_be_in_the_pattern,
        expected: scene.majority,
    }
}

/// Whether so much doubt can be put down to something in front of the work. A wrong lattice
/// puts most squares in doubt.
pub fn is_obstructed(doubtful: &Picture) -> bool {
    2 * doubtful.black_count() < doubtful.size().iter().product()
}

/// A picture whose suspects are doubtful, and what its repeats lead one to expect.
struct Scene {
    picture: Picture,
    /// The squares that touch one of the other colour. They are surely in view.
    at_a_change: Picture,
    /// If the picture repeats, each square as most of its copies have it.
    majority: Option<Picture>,
    /// False if the picture repeats, and no square is suspect in most of its copies.
    has_recurring_suspects: bool,
}

impl Scene {
    fn new(picture: Picture) -> Self {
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
            has_recurring_suspects: true,
        }
    }

    fn find_repeats(&mut self) {
        let (Some(rows), Some(columns)) = (self.period(1), self.period(0)) else {
            return;
        };
        let expected = self.majority_over([rows, columns]);
        // An obstruction leaves most of the work alone. A false period has slips everywhere.
        if self.undisturbed_share(&expected) < 0.5 {
            return;
        }
        self.majority = Some(expected);

        // A square is suspect in most copies if it is so in over two thirds.
        let weight = |square| if self.colour(square).is_none() { 1 } else { 2 };
        let recurs =
            |suspects| majority(suspects, [rows, columns], weight).black_count() > 0;
        self.has_recurring_suspects = self.picture.doubtful().is_some_and(recurs);
    }

    /// The period along an axis that leaves the most squares undisturbed. With fewer than two
    /// copies, some squares would have only their own vote.
    fn period(&self, axis: usize) -> Option<usize> {
        let size = self.picture.size();
        let in_view = self.picture.with_doubt(&self.at_a_change.inverted());
        let candidates = periods(&in_view, axis, MOST_SLIPS, BETTER_BY);
        let scored = candidates
            .into_iter()
            .filter(|period| 2 * period <= size[1 - axis])
            .map(|period| {
                let mut both = size;
                both[1 - axis] = period;
                (period, self.undisturbed_share(&self.majority_over(both)))
            });
        let best = scored.reduce(|best, longer| {
            if longer.1 > best.1 + CLEAR_GAIN {
                longer
            } else {
                best
            }
        });
        best.map(|(period, _)| period)
    }

    fn majority_over(&self, period: [usize; 2]) -> Picture {
        let weight = |[row, column]: Square| {
            if self.at_a_change.is_black(row, column) {
                4
            } else {
                1
            }
        };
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

    fn colour(&self, [row, column]: Square) -> Option<bool> {
        self.picture.colour(row, column)
    }

    fn expected(&self, [row, column]: Square) -> Option<bool> {
        self.majority.as_ref()?.colour(row, column)
    }

    fn is_slip(&self, square: Square) -> bool {
        self.colour(square)
            .zip(self.expected(square))
            .is_some_and(|(own, expected)| own != expected)
    }

    /// The squares that an obstruction of this colour may cover. `is_outline` says
    /// whether a square may be a sign of one.
    fn covered_in(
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

    /// The squares of the small parts that `doubtful` cuts off, if they are not like the
    /// rest of the picture. The paper inside the border of a label is one.
    fn islands(&self, doubtful: &Picture) -> Vec<Square> {
        let size = doubtful.size();
        let mut is_taken = doubtful.clone();
        let mut islands = Vec::new();
        for start in squares(size) {
            let mut part = Vec::new();
            let mut waiting = vec![start];
            while let Some(square @ [row, column]) = waiting.pop() {
                if !is_taken.is_black(row, column) {
                    is_taken.paint(square, true);
                    part.push(square);
                    waiting.extend(
                        around(square, size)
                            .filter(|other| other[0] == row || other[1] == column),
                    );
                }
            }
            let slips = part.iter().filter(|&&square| self.is_slip(square)).count();
            let is_plain =
                || part.iter().all(|&square| self.colour(square) == self.colour(start));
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

/// Whether there are black squares close by on two opposite sides, in any direction.
fn lies_between([row, column]: Square, marks: &Picture) -> bool {
    let [rows, columns] = marks.size();
    let meets_a_mark = |down: isize, right: isize| {
        (1..=WIDEST_STRIPE).any(|steps| {
            let row = row.wrapping_add_signed(steps * down);
            let column = column.wrapping_add_signed(steps * right);
            row < rows && column < columns && marks.is_black(row, column)
        })
    };
    [(0, 1), (1, 0), (1, 1), (1, -1)]
        .into_iter()
        .any(|(down, right)| meets_a_mark(down, right) && meets_a_mark(-down, -right))
}

/// The sets of black squares that touch, at a side or at a corner.
fn patches(picture: &Picture) -> Vec<Vec<Square>> {
    let mut left = picture.clone();
    let mut patches = Vec::new();
    for start in picture.black_squares() {
        let mut patch = Vec::new();
        let mut waiting = vec![start];
        while let Some(square @ [row, column]) = waiting.pop() {
            if left.is_black(row, column) {
                left.paint(square, false);
                patch.push(square);
                waiting.extend(around(square, picture.size()));
            }
        }
        patches.extend((!patch.is_empty()).then_some(patch));
    }
    patches
}

/// The most steps that it takes from any square to one of this colour.
fn widest_gap(picture: &Picture, is_black: bool) -> usize {
    let size = picture.size();
    let mut is_reached = mask(size, |[row, column]| {
        picture.colour(row, column) == Some(is_black)
    });
    let mut waiting: VecDeque<(Square, usize)> =
        is_reached.black_squares().map(|it| (it, 0)).collect();
    let mut widest = 0;
    while let Some((square, steps)) = waiting.pop_front() {
        widest = steps;
        for next @ [row, column] in around(square, size) {
            if !is_reached.is_black(row, column) {
                is_reached.paint(next, true);
                waiting.push_back((next, steps + 1));
            }
        }
    }
    widest
}

fn squares([rows, columns]: [usize; 2]) -> impl Iterator<Item = Square> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]))
}

fn mask(size: [usize; 2], is_marked: impl Fn(Square) -> bool) -> Picture {
    Picture::from_fn(size, |row, column| is_marked([row, column]))
}

/// A square, and the up to eight that touch it.
fn around(
    [row, column]: Square,
    [rows, columns]: [usize; 2],
) -> impl Iterator<Item = Square> {
    let near = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
    near(row, rows)
        .flat_map(move |row| near(column, columns).map(move |column| [row, column]))
}
