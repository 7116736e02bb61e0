//! Reads the cells of a lattice, cuts the picture out of the page, and judges the result.

use std::ops::Range;

use super::lattice::no_grid;
use super::matrix::{Homography, Point};
use super::raster::Raster;
use super::{CORNERS_HINT, Hints, Scan, refusal};
use crate::fault::{Fault, Result};
use crate::tiling::Picture;

#[derive(Clone, Copy)]
struct Cell {
    is_black: bool,
    is_doubtful: bool,
}

/// Looks at the middle of a cell, and at each of its quarters. Beyond the page all is
/// white.
fn read_cell(page: &Raster, to_page: &Homography, row: f64, column: f64) -> Cell {
    let at =
        |down: f64, right: f64| to_page.apply([column + 0.5 + right, row + 0.5 + down]);
    let sample = |point| {
        if page.contains(point) {
            page.sample(point)
        } else {
            1.0
        }
    };
    let tone_near = |down: f64, right: f64| {
        [-0.06, 0.06]
            .iter()
            .flat_map(|a| [-0.06, 0.06].map(|b| sample(at(down + a, right + b))))
            .sum::<f32>()
            / 4.0
    };

    let quarters = [[-0.2, -0.2], [-0.2, 0.2], [0.2, -0.2], [0.2, 0.2]]
        .map(|[down, right]| tone_near(down, right));
    let tone = (quarters.iter().sum::<f32>() + 3.0 * tone_near(0.0, 0.0)) / 7.0;
    let is_black = tone < 0.5;

    let dissents = |quarter: &f32| {
        if is_black {
            *quarter > 0.6
        } else {
            *quarter < 0.4
        }
    };
    Cell {
        is_black,
        is_doubtful: (tone - 0.5).abs() < 0.13 || quarters.iter().any(dissents),
    }
}

/// The picture as one lattice shows it.
pub struct Reading {
    /// From the page to cells, with the picture's top left at zero.
    pub to_cells: Homography,
    /// The side of a square, in pixels of the page.
    pub pitch: f64,
    /// Whether half-inked cells line a side, as when the squares are really smaller.
    has_fringe: bool,
    scan: Scan,
}

/// With a larger share of doubtful squares, a reading is refused.
const MOST_DOUBT: f64 = 0.1;

/// No page is read as more cells than this along a side.
const MOST_CELLS: f64 = 3000.0;

impl Reading {
    fn of(
        to_cells: Homography,
        size: [usize; 2],
        cell: impl Fn(usize, usize) -> Cell,
    ) -> Self {
        let to_page = to_cells.inverse();
        let scan = Scan {
            picture: Picture::from_fn(size, |row, column| cell(row, column).is_black),
            doubtful: Picture::from_fn(size, |row, column| cell(row, column).is_doubtful),
        };
        Self {
            to_cells,
            has_fringe: false,
            pitch: super::distance(to_page.apply([0.0, 0.0]), to_page.apply([1.0, 0.0])),
            scan,
        }
    }

    /// A picture whose place is known.
    pub fn whole(page: &Raster, to_cells: Homography, side: usize) -> Result<Self> {
        if 2 * side > page.width {
            let message =
                format!("the image has too few pixels for {side} squares to a side");
            return Err(refusal(message, "check `squares`, or use a larger scan"));
        }
        let to_page = to_cells.inverse();
        Ok(Self::of(to_cells, [side; 2], |row, column| {
            read_cell(page, &to_page, row as f64, column as f64)
        }))
    }

    /// The picture is where cells are cleanly black. Lettering and specks are not.
    pub fn cut_out(page: &Raster, on_page: Homography) -> Result<Self> {
        let width = page.width as f64;
        let height = page.height as f64;
        let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]]
            .map(|corner| on_page.apply(corner));
        let low = [0, 1].map(|axis| {
            corners
                .iter()
                .map(|corner| corner[axis])
                .fold(f64::MAX, f64::min)
                .floor()
        });
        let [columns, rows] = [0, 1].map(|axis| {
            corners
                .iter()
                .map(|corner| corner[axis] - low[axis])
                .fold(0.0, f64::max)
                .ceil()
        });
        if !(columns <= MOST_CELLS && rows <= MOST_CELLS) {
            return Err(no_grid());
        }

        let to_page = on_page.inverse();
        let read_row = |row: usize| {
            (0..columns as usize)
                .map(|column| {
                    read_cell(page, &to_page, low[1] + row as f64, low[0] + column as f64)
                })
                .collect()
        };
        let cells: Vec<Vec<Cell>> = (0..rows as usize).map(read_row).collect();

        let [rows, columns] = picture_bounds(&cells).ok_or_else(no_grid)?;
        let to_cells = on_page.then(&Homography::shift([
            -low[0] - columns.start as f64,
            -low[1] - rows.start as f64,
        ]));
        let cell =
            |row: usize, column: usize| cells[rows.start + row][columns.start + column];
        let inked = Self {
            has_fringe: has_fringe(&cells, &rows, &columns),
            ..Self::of(to_cells, [rows.len(), columns.len()], cell)
        };

        // An image that is cropped to the picture shows where its white edges end.
        let side = side_with_white_edges(&inked.scan.picture);
        let origin = corners[0].map(f64::round);
        if !is_cropped_to(side, origin, corners) {
            return Ok(inked);
        }
        let to_cells = on_page.then(&Homography::shift(origin.map(|at| -at)));
        Self::whole(page, to_cells, side)
    }

    pub fn longest_side(&self) -> usize {
        self.scan.picture.size().into_iter().max().unwrap_or(1)
    }

    fn doubtful_count(&self) -> usize {
        self.scan.doubtful.black_count()
    }

    fn improves_on(&self, coarser: &Self) -> bool {
        let extent = |reading: &Self| reading.longest_side() as f64 * reading.pitch;
        let [rows, columns] = self.scan.picture.size();
        let takes_in_the_fringe = coarser.has_fringe
            && rows == columns
            && extent(self) > extent(coarser) + self.pitch / 2.0;
        let is_cleaner = self.doubtful_share() < coarser.doubtful_share()
            && (4 * self.doubtful_count() <= coarser.doubtful_count()
                || coarser.doubtful_share() > MOST_DOUBT);
        coarser.longest_side() <= 2
            || is_cleaner
            || takes_in_the_fringe
                && self.doubtful_share() <= coarser.doubtful_share() + 0.02
    }

    fn doubtful_share(&self) -> f64 {
        self.doubtful_count() as f64
            / self.scan.picture.size().iter().product::<usize>() as f64
    }

    /// Accepts the reading, or says why not. `reduction` is the number of the image's
    /// pixels to one of the page.
    pub fn into_scan(self, hints: Hints, reduction: f64) -> Result<Scan> {
        let picture = &self.scan.picture;
        let [rows, columns] = picture.size();
        let is_oblong = rows.abs_diff(columns) > rows / 8;
        if self.doubtful_share() > MOST_DOUBT || is_oblong && self.doubtful_count() > 0 {
            let percent = 100.0 * self.doubtful_share();
            let message = format!(
                "no clean grid of squares was found: \
                 {percent:.1}% of the likeliest one is neither black nor white"
            );
            let hint = format!(
                "use a sharper scan; if it was taken at an angle, {CORNERS_HINT}"
            );
            return Err(refusal(message, hint));
        }
        if hints.corners.is_some() {
            return Ok(self.scan);
        }

        if rows.min(columns) < 3 || picture.black_count() == rows * columns {
            let message = "this image holds too few squares to show a grid";
            let hint = format!("give the number of `squares`, and {CORNERS_HINT}");
            return Err(refusal(message, hint));
        }

        let side = hints.squares.unwrap_or_else(|| side_with_white_edges(picture));
        if [rows, columns] == [side; 2] || hints.squares.is_none() && side == 0 {
            return Ok(self.scan);
        }
        if rows.max(columns) > side {
            let size = picture.size_in_words();
            let message = format!("the picture has {size}, not {side} to a side");
            let hint = "correct `squares`, or leave it out";
            return Err(refusal(message, hint).in_field("squares"));
        }
        Err(self.white_edge(side, reduction))
    }

    /// The fault for ink that covers less than the picture's `side`.
    fn white_edge(&self, side: usize, reduction: f64) -> Fault {
        let [rows, columns] = self.scan.picture.size();
        let message = format!(
            "the picture's edge is white, so its place cannot be seen: \
             the ink covers {rows} × {columns} of {side} × {side} squares"
        );

        let to_page = self.to_cells.inverse();
        let far = side as f64;
        let corners = [[0.0, 0.0], [far, 0.0], [far, far], [0.0, far]]
            .map(|cell| to_page.apply(cell).map(|at| (at * reduction).round() as i64));
        let hint = format!(
            "{CORNERS_HINT}. If the white is at the right and the bottom, \
             they are {corners:?}"
        );
        refusal(message, hint)
    }
}

/// Whether more than a fifth of the cells just beyond some side of the picture are
/// doubtful.
fn has_fringe(cells: &[Vec<Cell>], rows: &Range<usize>, columns: &Range<usize>) -> bool {
    let is_doubtful = |row: usize, column: usize| {
        cells
            .get(row)
            .and_then(|cells| cells.get(column))
            .is_some_and(|cell| cell.is_doubtful)
    };
    let is_fringe_row = |row: usize| {
        let doubtful = columns.clone().filter(|&column| is_doubtful(row, column));
        5 * doubtful.count() > columns.len()
    };
    let is_fringe_column = |column: usize| {
        let doubtful = rows.clone().filter(|&row| is_doubtful(row, column));
        5 * doubtful.count() > rows.len()
    };

    let beyond = |lines: &Range<usize>| [lines.start.wrapping_sub(1), lines.end];
    beyond(rows).into_iter().any(is_fringe_row)
        || beyond(columns).into_iter().any(is_fringe_column)
}

/// Whether the page's corners, in cells, are those of a square with this side and origin.
fn is_cropped_to(side: usize, origin: Point, page_corners: [Point; 4]) -> bool {
    let square = [[0, 0], [side, 0], [0, side], [side, side]];
    page_corners.iter().zip(square).all(|(corner, cell)| {
        (0..2).all(|axis| (corner[axis] - origin[axis] - cell[axis] as f64).abs() < 0.3)
    })
}

/// Of readings from coarse to fine, the first that is clean, or else the one that is
/// clearly best.
pub fn clearest(readings: impl Iterator<Item = Result<Reading>>) -> Result<Reading> {
    let mut best: Result<Reading> = Err(no_grid());
    for reading in readings {
        best = match (best, reading) {
            (Ok(old), Ok(new)) => Ok(if new.improves_on(&old) { new } else { old }),
            (old, new) => old.or(new),
        };
        if let Ok(best) = &best
            && best.doubtful_count() == 0
            && !best.has_fringe
            && best.longest_side() > 2
        {
            break;
        }
    }
    best
}

/// Peels rows and columns off the page until each side has a line of the picture.
fn picture_bounds(cells: &[Vec<Cell>]) -> Option<[Range<usize>; 2]> {
    let mut bounds = [0..cells.len(), 0..cells.first()?.len()];
    for is_strict in [false, true] {
        let mut has_peeled = true;
        while has_peeled {
            has_peeled = false;
            for (axis, from_end) in [(0, false), (0, true), (1, false), (1, true)] {
                let mut rest = bounds[axis].clone();
                let line = if from_end {
                    rest.next_back()?
                } else {
                    rest.next()?
                };

                let mut clean = 0;
                let mut doubtful = 0;
                for other in bounds[1 - axis].clone() {
                    let cell = if axis == 0 {
                        cells[line][other]
                    } else {
                        cells[other][line]
                    };
                    if cell.is_doubtful {
                        doubtful += 1;
                    } else if cell.is_black {
                        clean += 1;
                    }
                }

                if clean == 0 || is_strict && doubtful >= clean {
                    bounds[axis] = rest;
                    has_peeled = true;
                }
            }
        }
    }
    Some(bounds)
}

/// The side of the square that a repeating picture would have with white lines added to
/// its edges. Zero if nothing suggests that any are missing.
fn side_with_white_edges(picture: &Picture) -> usize {
    let size = picture.size();
    let at = |axis: usize, line: usize, other: usize| {
        if axis == 0 {
            picture.is_black(line, other)
        } else {
            picture.is_black(other, line)
        }
    };
    let completed = |axis: usize| {
        let (length, breadth) = (size[axis], size[1 - axis]);
        let slips = |period: usize| {
            (period..length).flat_map(move |line| {
                (0..breadth).filter(move |&other| {
                    at(axis, line, other) != at(axis, line - period, other)
                })
            })
        };
        let period = (1..=(2 * length) / 3).find(|&period| {
            slips(period).nth((length - period) * breadth / 100).is_none()
        })?;
        let whole = length.next_multiple_of(period);
        let is_white = |line: usize| {
            (0..breadth).filter(|&other| at(axis, line % period, other)).count()
                <= breadth / 50
        };
        (length..whole).all(is_white).then_some(whole)
    };

    let [rows, columns] = size;
    let is_nearly_square =
        rows != columns && 8 * rows.abs_diff(columns) <= rows.max(columns);
    match [completed(0), completed(1)] {
        [Some(height), Some(width)] if height == width => height,
        _ if is_nearly_square => rows.max(columns),
        _ => 0,
    }
}
