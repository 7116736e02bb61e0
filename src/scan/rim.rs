//! Decides which plain lines round a pattern belong to the picture, and which to a frame,
//! a wall, a gutter or the paper.
//!
//! Here a *line* is a row or a column of squares, and it is *plain* if it has one colour.
//! The *pattern* is the picture without its plain outer lines. A square's *shade* runs
//! from 0 for ink to 1 for paper.
//!
//! A pattern that repeats lacks the lines that would complete its last repeat, which says
//! what they must look like. For any other, a black line belongs to the picture if it
//! ends where the picture does, unless there are black lines on all four sides.

use std::collections::HashSet;

use super::cells::CellShades;
use super::extent::Extent;
use super::lattice::{LocatedEdge, WIDEST_BAND};
use super::raster::quantile;
use super::repeats::periods;
use crate::base::sorting::Order;
use crate::tiling::Picture;

/// A line whose shade is further than this from the expected one is not the picture's.
const MOST_MISMATCH: f32 = 0.25;
/// One placing of the lacking lines wins if every other is worse by this much. The tone
/// of paper varies more than that of ink.
const CLEAR_LEAD_FOR_INK: f32 = 0.05;
const CLEAR_LEAD_FOR_PAPER: f32 = 0.07;
/// In squares. The sides of a frame are alike if their widths differ by less. It is also
/// the least width of a frame, and the step in the search for its outer edge.
const EVEN_FRAME: f64 = 0.4;
/// In a picture that repeats, at most this share of the squares differs from a copy.
const MOST_SLIPS: f64 = 0.04;
/// A longer period must have this many times fewer slips.
const BETTER_BY: f64 = 3.0;

pub struct Rim {
    /// The whole picture.
    pub extent: Extent,
    /// Whether the picture is a whole number of repeats each way.
    pub repeats: bool,
    /// Set if the lacking lines blend into the surroundings, and so could as well lie on
    /// the opposite side. It holds true if they are black, and false if they are white.
    pub hidden_edge: Option<bool>,
}

/// Adds to a pattern the plain outer lines that belong to the picture. `picture` has
/// the pattern's own squares. A ruled grid has shown its white lines already.
pub fn rim(
    cells: &CellShades,
    edges: &[LocatedEdge],
    pattern: &Extent,
    picture: &Picture,
) -> Rim {
    let axes = [0, 1].map(|axis| PatternLines { cells, pattern, picture, axis });
    let mut completions = axes
        .each_ref()
        .map(|lines| lines.by_repeats().filter(|_| !cells.is_ruled));
    if let [Some(columns), Some(rows)] = &mut completions
        && columns.hidden_edge.or(rows.hidden_edge).is_some()
    {
        centre_in_frame(
            [columns, rows],
            axes.each_ref().map(|lines| lines.next_edges(edges)),
        );
    }
    let black_runs = axes.each_ref().map(PatternLines::black_runs);
    let is_framed = black_runs.iter().flatten().all(|&run| run > 0);

    let added = [0, 1].map(|axis| match &completions[axis] {
        Some(completion) => completion.added,
        None if is_framed => [0, 0],
        None => [0, 1].map(|end| axes[axis].own_black_lines(end, black_runs)),
    });
    Rim {
        extent: [0, 1].map(|axis| {
            pattern[axis].start - added[axis][0]..pattern[axis].end + added[axis][1]
        }),
        repeats: completions.iter().all(Option::is_some),
        hidden_edge: completions
            .iter()
            .flatten()
            .find_map(|completion| completion.hidden_edge),
    }
}

/// The lines that complete the last repeat along one axis.
struct Completion {
    /// The lines to add before the pattern, and after it.
    added: [i64; 2],
    /// This means the same as in `Rim`.
    hidden_edge: Option<bool>,
}

/// A frame or a mount has one width all round. So if its outer edge shows on all four
/// sides, that places the lacking lines whose tone is the same as the frame's. For each
/// axis, `distances` says how far that edge lies before the pattern, and after it.
fn centre_in_frame(completions: [&mut Completion; 2], distances: [Option<[f64; 2]>; 2]) {
    let mut placed = Vec::new();
    let mut widths = Vec::new();
    for (completion, distances) in completions.iter().zip(distances) {
        let Some([before, after]) = distances else {
            return;
        };
        let lacking = completion.added[0] + completion.added[1];
        // Hidden lines are shared out so as to leave the frame equally wide each side.
        let added_before = match completion.hidden_edge {
            Some(_) => (((before - after + lacking as f64) / 2.0).round() as i64)
                .clamp(0, lacking),
            None => completion.added[0],
        };
        placed.push([added_before, lacking - added_before]);
        widths.extend([
            before - added_before as f64,
            after - (lacking - added_before) as f64,
        ]);
    }

    let narrowest = widths.iter().copied().fold(f64::MAX, f64::min);
    if widths.iter().all(|width| width - narrowest < EVEN_FRAME) && narrowest > EVEN_FRAME
    {
        for (completion, added) in completions.into_iter().zip(placed) {
            *completion = Completion { added, hidden_edge: None };
        }
    }
}

/// The pattern's columns if `axis` is 0, or its rows if `axis` is 1.
struct PatternLines<'a> {
    cells: &'a CellShades,
    pattern: &'a Extent,
    picture: &'a Picture,
    axis: usize,
}

impl PatternLines<'_> {
    fn cell(&self, line: i64, along: i64) -> [i64; 2] {
        if self.axis == 0 {
            [line, along]
        } else {
            [along, line]
        }
    }

    fn cells_of(&self, line: i64) -> impl Iterator<Item = [i64; 2]> {
        self.pattern[1 - self.axis]
            .clone()
            .map(move |along| self.cell(line, along))
    }

    /// The line that is `count` lines before the pattern (`end` 0) or after it (`end` 1).
    fn beyond(&self, end: usize, count: i64) -> i64 {
        let lines = &self.pattern[self.axis];
        if end == 0 {
            lines.start - count
        } else {
            lines.end - 1 + count
        }
    }

    /// The distances in squares to the nearest long edge before the pattern, and after
    /// it. An edge is long if it runs beside at least 80% of the pattern's side.
    fn next_edges(&self, edges: &[LocatedEdge]) -> Option<[f64; 2]> {
        let span = &self.pattern[1 - self.axis];
        let lines = &self.pattern[self.axis];
        let alongside = edges.iter().filter(|edge| {
            edge.axis == self.axis
                && edge.is_aligned
                && span.contains(&(edge.cell[1 - self.axis].floor() as i64))
        });
        let [before, after] = [0, 1].map(|end| {
            let distance_and_along = |edge: &LocatedEdge| {
                let at = edge.cell[self.axis];
                let distance = if end == 0 {
                    lines.start as f64 - at
                } else {
                    at - lines.end as f64
                };
                (distance, edge.cell[1 - self.axis].floor() as i64)
            };
            let mut found: Vec<(f64, i64)> =
                alongside.clone().map(distance_and_along).collect();
            found.retain(|&(distance, _)| {
                (EVEN_FRAME..WIDEST_BAND as f64).contains(&distance)
            });
            found.order_by(|a, b| a.0.total_cmp(&b.0));

            // An edge's points scatter a little, so they are sought in windows of
            // distance. These overlap by half, so that one of them holds all the points.
            (0..)
                .map(|step| f64::from(step) * EVEN_FRAME)
                .take_while(|&near| near < WIDEST_BAND as f64)
                .find_map(|near| {
                    let index_at = |least: f64| {
                        found.partition_point(|&(distance, _)| distance < least)
                    };
                    let window =
                        &found[index_at(near)..index_at(near + 2.0 * EVEN_FRAME)];
                    let covered: HashSet<i64> =
                        window.iter().map(|&(_, along)| along).collect();
                    (10 * covered.len() as i64 >= 8 * (span.end - span.start))
                        .then(|| window[window.len() / 2].0)
                })
        });
        Some([before?, after?])
    }

    /// Whether a square of the pattern is black. `None` if it is doubtful.
    fn colour(&self, cell: [i64; 2]) -> Option<bool> {
        let [column, row] =
            [0, 1].map(|axis| (cell[axis] - self.pattern[axis].start) as usize);
        self.picture.colour(row, column)
    }

    /// The lines that complete the last repeat. `None` if there is no period, if too many
    /// lines are lacking, or if the lines round the pattern do not look like them.
    fn by_repeats(&self) -> Option<Completion> {
        // A long period may owe its good fit to passing over a slip.
        let periods = periods(self.picture, self.axis, MOST_SLIPS, BETTER_BY);
        periods
            .into_iter()
            .rev()
            .find_map(|period| self.completed_to(period as i64))
    }

    fn completed_to(&self, period: i64) -> Option<Completion> {
        let lines = &self.pattern[self.axis];
        let lacking = (lines.start - lines.end).rem_euclid(period);
        if lacking > WIDEST_BAND {
            return None;
        }

        // A line's model is the line of the first repeat that it should look like.
        let model_of = |line: i64| lines.start + (line - lines.start).rem_euclid(period);
        // Any one copy may have a slip or lie under glare, so a middling one decides.
        let mismatch = |line: i64| {
            let copies = (model_of(line)..lines.end).step_by(period as usize);
            quantile(copies.map(|copy| self.mismatch(line, copy)), 0.4)
        };
        let mismatch_of_placing = |before: i64| {
            let added = (lines.start - before..lines.start)
                .chain(lines.end..lines.end + lacking - before);
            let worst = added.map(mismatch).fold(0.0, f32::max);
            (worst, before)
        };
        let mut placings: Vec<(f32, i64)> =
            (0..=lacking).map(mismatch_of_placing).collect();
        placings.order_by(|a, b| a.0.total_cmp(&b.0));
        let (best, before) = placings[0];
        if best > MOST_MISMATCH {
            return None;
        }

        let is_black = self.shade_of(model_of(lines.end), 0.5) < 0.5;
        let lead = if is_black {
            CLEAR_LEAD_FOR_INK
        } else {
            CLEAR_LEAD_FOR_PAPER
        };
        let is_hidden = placings.get(1).is_some_and(|&(second, _)| second < best + lead);
        // Hidden lines go at the right or the bottom, as the hint in `judge` assumes.
        let before = if is_hidden { 0 } else { before };
        Some(Completion {
            added: [before, lacking - before],
            hidden_edge: is_hidden.then_some(is_black),
        })
    }

    /// How far a line's shades are from those of the line that it should repeat. It is
    /// also high if the line is beyond the image, or most squares are of mixed colour.
    fn mismatch(&self, line: i64, model: i64) -> f32 {
        // What hides the pattern's outer line is likely to hide this one too.
        let lines = &self.pattern[self.axis];
        let nearest = self.cells_of(line.clamp(lines.start, lines.end - 1));
        let in_view: Vec<_> =
            (self.cells_of(line).zip(self.cells_of(model)).zip(nearest))
                .filter(|&(_, nearest)| self.colour(nearest).is_some())
                .map(|(pair, _)| pair)
                .collect();

        let of_colour = |is_black: bool| {
            let pairs = in_view
                .iter()
                .filter(|&&(_, model)| self.colour(model) == Some(is_black));
            let shade = |cell| self.cells.shade(cell).unwrap_or(f32::MAX);
            quantile(pairs.map(|&(cell, model)| shade(cell) - shade(model)), 0.5).abs()
        };
        let mixed =
            in_view.iter().filter(|&&(cell, _)| self.cells.is_mixed(cell)).count();
        let mixed_share = mixed as f32 / in_view.len().max(1) as f32;
        of_colour(true).max(of_colour(false)).max(mixed_share - 0.4)
    }

    /// The quantile `share` of a line's shades. Cells beyond the image count as white.
    fn shade_of(&self, line: i64, share: f64) -> f32 {
        quantile(
            self.cells_of(line).map(|cell| self.cells.shade(cell).unwrap_or(1.0)),
            share,
        )
    }

    /// The number of dark lines before the pattern, and after it. A line is dark if about
    /// 80% of its squares are black. The count stops just past `WIDEST_BAND`.
    fn black_runs(&self) -> [i64; 2] {
        [0, 1].map(|end| {
            let is_dark =
                |&count: &i64| self.shade_of(self.beyond(end, count), 0.8) < 0.5;
            (1..=WIDEST_BAND + 1).take_while(is_dark).count() as i64
        })
    }

    /// The number of dark lines at one end, or 0 if they are not the picture's own.
    fn own_black_lines(&self, end: usize, black_runs: [[i64; 2]; 2]) -> i64 {
        let run = black_runs[self.axis][end];
        if run == 0 || run > WIDEST_BAND {
            return 0;
        }
        let is_ink = self.shade_of(self.beyond(end, 1), 0.5) < MOST_MISMATCH;

        // A gutter or a shadow goes on past the picture's corners.
        let across = PatternLines { axis: 1 - self.axis, ..*self };
        let goes_on = |corner: usize| {
            let past = across.beyond(corner, black_runs[across.axis][corner] + 1);
            self.cells.is_black(self.cell(self.beyond(end, 1), past))
        };
        if is_ink && !goes_on(0) && !goes_on(1) {
            run
        } else {
            0
        }
    }
}
