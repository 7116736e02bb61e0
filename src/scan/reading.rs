//! Reads the picture that one lattice shows, and chooses between such readings.

use super::cells::CellShades;
use super::doubt::{doubt, is_obstructed};
use super::extent::{ChangeSums, Extent, MOST_SQUARES, corners_of};
use super::lattice::{Lattice, LocatedEdge};
use super::matrix::Point;
use super::pyramid::Pyramid;
use super::rim::rim;
use super::ruling::Ruling;
use super::samples::CellSamples;
use super::seeds::{LatticeSeed, MOST_STRETCH, seeds};
use super::trimming::trimmed;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::sorting::Order;
use crate::tiling::Picture;

const MOST_SEEDS: usize = 6;
const MOST_EXTENSIONS: usize = 6;
/// Once a seed has given a good reading, another needs this share of its merit.
const WORTH_A_TRY: f64 = 0.7;
/// The factor on the merit of a reading with whole repeats, which confirm where it ends.
/// It lets that reading beat a slightly larger one that includes a line of the mount.
const WHOLE_REPEATS: f64 = 1.25;
/// As a share of the squares.
const FEW_DOUBTFUL: f64 = 0.1;
/// In pixels of the image. Smaller squares cannot be told from noise.
pub const SMALLEST_PITCH: f64 = 1.9;
/// Edges that agree less than this with a lattice may do so by chance.
pub const LEAST_AGREEMENT: f64 = 0.35;

pub struct Reading {
    /// The lattice, with the picture's top left corner at cell `[0, 0]`.
    pub lattice: Lattice,
    pub picture: Picture,
    pub doubtful: Picture,
    /// The doubtful squares that are neither black nor white. The rest are hidden.
    pub unclear: Picture,
    /// Whether the doubt may belong to the pattern itself, and not to something before it.
    pub may_be_too_coarse: bool,
    /// The squares that were in doubt before the repeats cleared any.
    pub odd: Picture,
    /// How well the edges in the picture keep to the lattice, from -1 to 1.
    pub agreement: f64,
    /// Whether the picture is a whole number of repeats each way.
    pub repeats: bool,
    /// Set if the outer lines blend into the surroundings: true for black, false for
    /// white.
    pub hidden_edge: Option<bool>,
    /// Whether lines are ruled between the white squares, which settles their size.
    pub is_ruled: bool,
}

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

    fn grown(
        seed: &LatticeSeed,
        pyramid: &Pyramid,
        control: &Control,
    ) -> Result<Option<Self>> {
        if seed.pitch() < SMALLEST_PITCH {
            return Ok(None);
        }
        let level = pyramid.for_pitch(seed.pitch());
        let mut lattice = Lattice::grown(seed, level, control)?;

        let pattern_of = |lattice: &Lattice| {
            let located: Vec<LocatedEdge> = lattice.locate_all(level).collect();
            let home = lattice.cell_at(seed.centre);
            let sums = ChangeSums::new(&located, home, seed.pitch() / level.scale);
            let extent = sums.extent(home, 0.6 * seed.radius / seed.pitch())?;
            let is_likely = |range: &std::ops::Range<i64>| {
                (2..=MOST_SQUARES).contains(&(range.end - range.start))
            };
            extent.iter().all(is_likely).then_some(extent)
        };
        let Some(first) = pattern_of(&lattice) else {
            return Ok(None);
        };
        lattice.refit(&level.edges, corners_of(&first));
        let Some(pattern) = pattern_of(&lattice) else {
            return Ok(None);
        };
        if pattern != first {
            lattice.refit(&level.edges, corners_of(&pattern));
        }
        control.check()?;
        Ok(Some(Self::around(lattice, pattern, seed.pitch(), pyramid)))
    }

    /// Reads the picture that holds a pattern, after settling where that picture ends.
    fn around(
        mut lattice: Lattice,
        mut pattern: Extent,
        pitch: f64,
        pyramid: &Pyramid,
    ) -> Self {
        let level = pyramid.for_pitch(pitch);
        let mut is_ruled = false;
        // Beyond the pattern the lattice drifts, so it is fitted again as the rules lead on.
        for _ in 0..MOST_EXTENSIONS {
            let Some(ruling) = Ruling::of(&lattice, pyramid, pitch, &pattern) else {
                break;
            };
            is_ruled = true;
            let extent = ruling.extent(&pattern);
            if extent == pattern {
                break;
            }
            pattern = extent;
            lattice.refit(&level.edges, corners_of(&pattern));
        }
        let read = |lattice: &Lattice, pattern: &Extent| {
            let cells = CellShades::read(CellSamples::of(
                lattice, pyramid, pitch, pattern, is_ruled,
            ));
            let doubt = doubt(&cells, pattern);
            let known = cells.picture(pattern).with_doubt(&doubt.odd);
            (cells, known, doubt.expected)
        };
        let (mut cells, mut known, expected) = read(&lattice, &pattern);
        let smaller = trimmed(&pattern, &known, expected.as_ref())
            .filter(|it| *it != pattern && !is_ruled);
        let was_trimmed = smaller.is_some();
        if let Some(smaller) = smaller {
            pattern = smaller;
            lattice.refit(&level.edges, corners_of(&pattern));
            (cells, known, _) = read(&lattice, &pattern);
        }

        let edges: Vec<LocatedEdge> = lattice.locate_all(level).collect();
        let rim = rim(&cells, &edges, &pattern, &known);
        let mut reading = Self::of(&lattice, &cells, &rim.extent, pyramid);
        reading.repeats = rim.repeats;
        reading.hidden_edge = rim.hidden_edge;
        // The lines that were dropped may be those of a finer lattice. Whole repeats speak
        // against that, unless the outer squares that are left are cut by the image's edge.
        let is_in_image = |cell: Point| {
            level
                .tones
                .contains(reading.lattice.place_of(cell).map(|at| at / level.scale))
        };
        let is_uncut = is_in_image([0.25; 2])
            && is_in_image(reading.far_corner().map(|at| at - 0.25));
        reading.may_be_too_coarse |= was_trimmed && !(rim.repeats && is_uncut);
        reading.coarsest()
    }

    /// Reads the picture that fills a known extent of the lattice.
    pub fn of(
        lattice: &Lattice,
        cells: &CellShades,
        extent: &Extent,
        pyramid: &Pyramid,
    ) -> Self {
        let [low, high] = corners_of(extent);
        let doubt = doubt(cells, extent);
        let picture = cells.picture(extent);

        let [width, height] =
            lattice.pitches_at([0, 1].map(|axis| (low[axis] + high[axis]) / 2.0));
        let edges = lattice.locate_all(pyramid.for_pitch(width.min(height)));
        let is_inside = |edge: &LocatedEdge| {
            (0..2).all(|axis| {
                (low[axis] + 0.3..high[axis] - 0.3).contains(&edge.cell[axis])
            })
        };
        // The edges of an obstruction say nothing of the lattice.
        let is_obstructed = is_obstructed(&doubt.all);
        let is_in_view = |edge: &LocatedEdge| {
            let [column, row] = [0, 1].map(|axis| (edge.cell[axis] - low[axis]) as usize);
            !is_obstructed || !doubt.all.is_black(row, column)
        };
        let mut sums = [[0.0, 1.0]; 2];
        for edge in edges.filter(is_inside).filter(is_in_view) {
            let [sum, count] = &mut sums[edge.axis];
            *sum += if edge.is_aligned {
                edge.agreement()
            } else {
                0.0
            };
            *count += 1.0;
        }

        let of_edges = sums.iter().map(|[sum, count]| sum / count).fold(1.0, f64::min);
        Self {
            lattice: lattice.reindexed(low, [1.0; 2]),
            may_be_too_coarse: doubt.may_be_in_the_pattern,
            picture,
            unclear: doubt.unclear,
            doubtful: doubt.all,
            odd: doubt.odd,
            // In a ruled grid the edges of letters do not count against the lattice.
            agreement: if cells.is_ruled { 1.0 } else { of_edges },
            is_ruled: cells.is_ruled,
            repeats: false,
            hidden_edge: None,
        }
    }

    /// The bottom right corner on the lattice: the numbers of columns and of rows.
    fn far_corner(&self) -> Point {
        let [rows, columns] = self.picture.size();
        [columns as f64, rows as f64]
    }

    fn pitches(&self) -> [f64; 2] {
        self.lattice.pitches_at(self.far_corner().map(|at| at / 2.0))
    }

    /// The shorter side of a square in the middle, in pixels.
    pub fn pitch(&self) -> f64 {
        self.pitches()[0].min(self.pitches()[1])
    }

    fn squares(&self) -> f64 {
        self.far_corner().iter().product()
    }

    pub fn unclear_share(&self) -> f64 {
        self.unclear.black_count() as f64 / self.squares()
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

    /// The same squares read again as those of a ruled grid, if rules lie between them.
    fn as_ruled(&self, pyramid: &Pyramid) -> Option<Self> {
        let pattern = self.far_corner().map(|length| 0..length as i64);
        Ruling::of(&self.lattice, pyramid, self.pitch(), &pattern)?;
        Some(Self::around(
            self.lattice.clone(),
            pattern,
            self.pitch(),
            pyramid,
        ))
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

    /// The same reading in the largest squares that show the same picture.
    ///
    /// The edges show only blocks, which may be several squares wide or high. Blocks are
    /// divided so that the squares come out square, and if possible the picture too.
    pub fn coarsest(self) -> Self {
        const MOST_PARTS: usize = 6;
        /// These terms of the cost are weighed against the log of a square's aspect
        /// ratio.
        const FOR_A_SQUARE_PICTURE: f64 = 0.35;
        const FOR_EACH_PART: f64 = 0.2;
        const FOR_PASSING_OVER_SLIPS: f64 = 0.1;
        /// A few misread squares, or slips, can make too fine a lattice look right.
        const SHARE_OF_SLIPS: f64 = 0.02;

        if self.is_ruled {
            return self;
        }
        let cost_of_shape = |merged: [f64; 2]| {
            let [width, height] = [0, 1].map(|axis| self.pitches()[axis] * merged[axis]);
            let [columns, rows] =
                [0, 1].map(|axis| (self.far_corner()[axis] / merged[axis]).round());
            let bonus = if columns == rows {
                FOR_A_SQUARE_PICTURE
            } else {
                0.0
            };
            (width / height).ln().abs() - bonus
        };

        let mut choices = Vec::new();
        for (slips, surcharge) in [(0.0, 0.0), (SHARE_OF_SLIPS, FOR_PASSING_OVER_SLIPS)] {
            let blocks = [0, 1].map(|axis| self.block_length(axis, slips) as f64);
            for across in 1..=MOST_PARTS {
                for down in 1..=MOST_PARTS {
                    let merged = [blocks[0] / across as f64, blocks[1] / down as f64];
                    let for_parts = FOR_EACH_PART * across.min(down) as f64;
                    choices.push((cost_of_shape(merged) + for_parts + surcharge, merged));
                }
            }
        }
        let best = choices.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        self.resampled(best.map_or([1.0; 2], |(_, merged)| merged))
    }

    /// The largest number of columns (axis 0) or rows to a block, such that at most the
    /// share `slips` of the changes of colour fall inside blocks.
    fn block_length(&self, axis: usize, slips: f64) -> usize {
        let lines = self.picture.size()[1 - axis];
        let breadth = self.picture.size()[axis];
        let square = |line: usize, along: usize| {
            if axis == 0 {
                [along, line]
            } else {
                [line, along]
            }
        };
        let known = self.picture.with_doubt(&self.doubtful);
        let changes_at = |line: usize| {
            (0..breadth)
                .filter(|&along| {
                    let pair = [square(line - 1, along), square(line, along)];
                    let [before, after] =
                        pair.map(|[row, column]| known.colour(row, column));
                    before.zip(after).is_some_and(|(before, after)| before != after)
                })
                .count()
        };
        let changes: Vec<usize> = (1..lines).map(changes_at).collect();
        let most_within = slips * changes.iter().sum::<usize>() as f64;
        let fits = |&length: &usize| {
            let within = (1..lines).filter(|line| !line.is_multiple_of(length));
            lines.is_multiple_of(length)
                && within.map(|line| changes[line - 1]).sum::<usize>() as f64
                    <= most_within
        };
        (1..=lines).rev().find(fits).unwrap_or(1)
    }

    /// The same reading in new squares, each `merged` of the present ones wide and high.
    pub fn resampled(self, merged: [f64; 2]) -> Self {
        let [columns, rows] =
            [0, 1].map(|axis| (self.far_corner()[axis] / merged[axis]).round() as usize);
        // The present squares that a new one overlaps.
        let under = |row: usize, column: usize| {
            let [columns, rows] = [(column, 0), (row, 1)].map(|(at, axis)| {
                let [start, end] = [at, at + 1].map(|at| at as f64 * merged[axis]);
                (start + 1e-6) as usize..(end - 1e-6).ceil() as usize
            });
            rows.flat_map(move |row| columns.clone().map(move |column| (row, column)))
        };
        let share_of = |picture: &Picture, row: usize, column: usize| {
            let black =
                under(row, column).filter(|&(row, column)| picture.is_black(row, column));
            black.count() as f64 / under(row, column).count() as f64
        };
        let picture = Picture::from_fn([rows, columns], |row, column| {
            share_of(&self.picture, row, column) > 0.5
        });
        let carried_over = |marked: &Picture| {
            Picture::from_fn([rows, columns], |row, column| {
                let is_mixed = share_of(&self.picture, row, column).fract() > 0.0;
                is_mixed || share_of(marked, row, column) > 0.0
            })
        };
        Self {
            lattice: self.lattice.reindexed([0.0; 2], merged),
            picture,
            doubtful: carried_over(&self.doubtful),
            odd: carried_over(&self.odd),
            unclear: carried_over(&self.unclear),
            ..self
        }
    }
}
