//! Turns a reading into one with larger squares, where its lattice was finer than need be.

use super::reading::Reading;
use crate::tiling::Picture;

impl Reading {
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
