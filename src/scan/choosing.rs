//! Grows a reading from each promising seed, and chooses between them.

use super::pyramid::Pyramid;
use super::reading::{LEAST_AGREEMENT, Reading};
use super::seeds::{LatticeSeed, MOST_STRETCH, seeds};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::sorting::Order;

const MOST_SEEDS: usize = 6;
/// Once a seed has given a good reading, another needs this share of its merit.
const WORTH_A_TRY: f64 = 0.7;
/// The factor on the merit of a reading with whole repeats, which confirm where it ends.
/// It lets that reading beat a slightly larger one that includes a line of the mount.
const WHOLE_REPEATS: f64 = 1.25;
/// As a share of the squares.
const FEW_DOUBTFUL: f64 = 0.1;

/// The best reading from any of the seeds, if there is one.
pub fn best(pyramid: &Pyramid, control: &Control) -> Result<Option<Reading>> {
    let mut readings: Vec<Reading> = Vec::new();
    let mut tried = 0;
    let mut least_merit = 0.0;
    for seed in seeds(pyramid, control)? {
        if tried == MOST_SEEDS || seed.merit < least_merit {
            break;
        }
        if readings.iter().any(|reading| reading.explains(&seed)) {
            continue;
        }
        tried += 1;
        let Some(found) = Reading::grown(&seed, pyramid, control)? else {
            continue;
        };
        if found.is_good() {
            least_merit = f64::max(least_merit, WORTH_A_TRY * seed.merit);
        }
        // Where the seed lay, the pattern may have used only every second line.
        if found.invites_finer() {
            readings.extend(Reading::grown(&seed.subdivided(2.0), pyramid, control)?);
        }
        // The strokes of letters can keep to a finer lattice than the squares that hold them.
        if !found.is_good() && found.pitch() > MOST_STRETCH * seed.pitch() {
            readings.extend(found.as_ruled(pyramid));
        }
        readings.push(found);
    }
    Ok(Reading::best_of(readings))
}

impl Reading {
    pub fn best_of(mut readings: Vec<Self>) -> Option<Self> {
        readings.order_by(|a, b| b.pitch().total_cmp(&a.pitch()));
        readings.into_iter().reduce(|best, finer| {
            if finer.improves_on(&best) {
                finer
            } else {
                best
            }
        })
    }

    fn doubtful_share(&self) -> f64 {
        self.doubtful.black_count() as f64 / self.squares()
    }

    fn odd_share(&self) -> f64 {
        self.odd.black_count() as f64 / self.squares()
    }

    /// A square that covers several of the picture's is seldom of one clear tone.
    fn invites_finer(&self) -> bool {
        self.may_be_too_coarse || self.odd_share() > 0.0
    }

    fn is_good(&self) -> bool {
        self.unclear_share() < 0.03 && self.agreement > LEAST_AGREEMENT
    }

    /// The picture's area, in pixels.
    fn area(&self) -> f64 {
        self.squares() * self.pitches().iter().product::<f64>()
    }

    /// Whether growing from the seed would only give this reading again.
    fn explains(&self, seed: &LatticeSeed) -> bool {
        let cell = self.lattice.cell_at(seed.centre);
        let reach = 0.5 * seed.radius / seed.pitch();
        let is_inside = (0..2)
            .all(|axis| (-reach..self.far_corner()[axis] + reach).contains(&cell[axis]));
        let pitches = self.lattice.pitches_at(cell);
        let is_finer = (0..2).any(|axis| seed.waves[axis].pitch() < 0.8 * pitches[axis]);
        is_inside && self.is_good() && !(is_finer && self.invites_finer())
    }

    fn merit(&self) -> f64 {
        let bonus = if self.repeats { WHOLE_REPEATS } else { 1.0 };
        bonus
            * self.area()
            * (self.agreement - LEAST_AGREEMENT / 2.0).max(0.0)
            * (1.0 - self.unclear_share()).powi(6)
            * (4.0 - 4.0 * self.doubtful_share()).min(1.0)
    }

    fn improves_on(&self, coarser: &Self) -> bool {
        let is_much_finer =
            self.squares() / self.area() > 1.7 * coarser.squares() / coarser.area();
        let is_same_place = (0.8..1.25).contains(&(self.area() / coarser.area()));
        if is_much_finer && is_same_place && coarser.agreement > LEAST_AGREEMENT {
            // The finer lattice wins only if it leaves far fewer squares in doubt.
            let is_cleaner = 4.0 * self.unclear_share() < coarser.unclear_share()
                || 4.0 * self.doubtful_share() < coarser.odd_share();
            let explains_more = match coarser.may_be_too_coarse {
                true => is_cleaner || !self.may_be_too_coarse,
                // A few slips of the finer size are no obstruction.
                false => {
                    is_cleaner
                        && self.doubtful_share() == 0.0
                        && coarser.doubtful_share() < FEW_DOUBTFUL
                }
            };
            return explains_more && self.agreement > LEAST_AGREEMENT;
        }
        let is_alike = self.picture.size() == coarser.picture.size()
            && self.repeats
            && coarser.repeats;
        if is_alike && is_same_place && self.odd_share() != coarser.odd_share() {
            return self.odd_share() < coarser.odd_share();
        }
        self.merit() > coarser.merit()
    }
}
