//! Reads the picture that one lattice shows.

use super::cells::CellShades;
use super::doubt::{doubt, is_obstructed};
use super::extent::{ChangeSums, Extent, MOST_SQUARES, corners_of};
use super::lattice::{Lattice, LocatedEdge};
use super::matrix::Point;
use super::pyramid::Pyramid;
use super::rim::rim;
use super::ruling::Ruling;
use super::samples::CellSamples;
use super::seeds::LatticeSeed;
use super::trimming::trimmed;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::tiling::Picture;

const MOST_EXTENSIONS: usize = 6;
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

impl Reading {
    pub fn grown(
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
    pub fn far_corner(&self) -> Point {
        let [rows, columns] = self.picture.size();
        [columns as f64, rows as f64]
    }

    pub fn pitches(&self) -> [f64; 2] {
        self.lattice.pitches_at(self.far_corner().map(|at| at / 2.0))
    }

    /// The shorter side of a square in the middle, in pixels.
    pub fn pitch(&self) -> f64 {
        self.pitches()[0].min(self.pitches()[1])
    }

    pub fn squares(&self) -> f64 {
        self.far_corner().iter().product()
    }

    pub fn unclear_share(&self) -> f64 {
        self.unclear.black_count() as f64 / self.squares()
    }

    /// The same squares read again as those of a ruled grid, if rules lie between them.
    pub fn as_ruled(&self, pyramid: &Pyramid) -> Option<Self> {
        let pattern = self.far_corner().map(|length| 0..length as i64);
        Ruling::of(&self.lattice, pyramid, self.pitch(), &pattern)?;
        Some(Self::around(
            self.lattice.clone(),
            pattern,
            self.pitch(),
            pyramid,
        ))
    }
}
