//! Finds the parts of different colours that overlap, and so must keep their order.

use kurbo::{Line, ParamCurve, PathSeg, Rect};
use rustc_hash::FxHashSet;

use super::box_tree::BoxTree;
use super::curves::{TOLERANCE, gap, sides};
use super::faces::Faces;
use super::lines::Stroke;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::CUT_SIDES;

/// In half widths, the mitre of a corner of 60 degrees.
const USUAL_MITRE: f64 = 2.0;

/// Pairs of indices of parts, the lower first.
#[derive(Default)]
pub struct Overlaps(FxHashSet<[usize; 2]>);

impl Overlaps {
    pub fn add(&mut self, a: usize, b: usize) -> Result<()> {
        self.0.insert([a.min(b), a.max(b)]);
        CUT_SIDES.admit(self.0.len()).map(drop)
    }

    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.0.iter().copied()
    }

    /// Adds each line with the fills that it touches, whether above or below it.
    pub fn add_fills(
        &mut self,
        strokes: &[Stroke],
        faces: &Faces,
        pixel: f64,
        control: &Control,
    ) -> Result<()> {
        for stroke in strokes {
            control.check()?;
            let has_corners = matches!(stroke.segment, PathSeg::Line(_));
            let reach =
                reach_of(stroke, pixel) * if has_corners { USUAL_MITRE } else { 1.0 };
            let covers = sides(stroke.segment)
                .flat_map(|(side, _)| faces.covers_near(side, reach));
            let mut fills: Vec<usize> = covers.filter_map(|cover| cover.top).collect();
            fills.sort_unstable();
            fills.dedup();
            fills.into_iter().try_for_each(|fill| self.add(stroke.part, fill))?;
        }
        Ok(())
    }

    /// Lines that only meet end to end do not overlap.
    pub fn add_lines(
        &mut self,
        strokes: &[Stroke],
        pixel: f64,
        control: &Control,
    ) -> Result<()> {
        if strokes.iter().all(|stroke| stroke.ink == strokes[0].ink) {
            return Ok(());
        }
        let mut owners = Vec::new();
        let mut cores = Vec::new();
        for line in strokes
            .chunk_by(|a, b| a.part == b.part && a.segment.end() == b.segment.start())
        {
            let reach = reach_of(&line[0], pixel);
            cores.extend(core_of(line, reach).into_iter().map(|side| (side, reach)));
            owners.resize(CUT_SIDES.admit(cores.len())?, &line[0]);
        }

        let tree = BoxTree::of_lines(&cores);
        let mut near = Vec::new();
        for (_, rect, own) in tree.leaves() {
            control.check()?;
            tree.overlapping(rect, &mut near);
            for &other in near
                .iter()
                .filter(|&&it| it < own && owners[it].ink != owners[own].ink)
            {
                let [(a, reach), (b, other_reach)] = [cores[own], cores[other]];
                if gap(a, b) < 0.95 * (reach + other_reach) {
                    self.add(owners[own].part, owners[other].part)?;
                }
            }
        }
        Ok(())
    }

    /// Adds each of the `chosen` parts with all those whose boxes overlap its own.
    pub fn add_boxes(
        &mut self,
        boxes: &[Rect],
        chosen: impl Iterator<Item = usize>,
        control: &Control,
    ) -> Result<()> {
        let tree = BoxTree::new(boxes.iter().copied().zip(0..));
        let mut near = Vec::new();
        for own in chosen {
            control.check()?;
            tree.overlapping(boxes[own], &mut near);
            for &other in near.iter().filter(|&&other| other != own) {
                self.add(own, other)?;
            }
        }
        Ok(())
    }
}

/// How far a line reaches to each side on the page, in steps.
fn reach_of(stroke: &Stroke, pixel: f64) -> f64 {
    (stroke.width.in_steps(pixel) / 2.0).max(2.0 * TOLERANCE)
}

/// The sides of a line, less `reach` at each end. What lies within `reach` of those then
/// stops where the line does.
fn core_of(line: &[Stroke], reach: f64) -> Vec<Line> {
    let all: Vec<Line> = line
        .iter()
        .flat_map(|it| sides(it.segment))
        .map(|(side, _)| side)
        .collect();
    let total: f64 = all.iter().map(|side| (side.p1 - side.p0).length()).sum();
    let [first, last] = [reach.min(total / 2.0), (total - reach).max(total / 2.0)];

    let mut core = Vec::new();
    let mut start = 0.0;
    for side in all {
        let span = (side.p1 - side.p0).length();
        let [from, to] = [first, last].map(|end| (end - start) / span);
        if from <= 1.0 && to >= 0.0 && span > 0.0 {
            core.push(side.subsegment(from.max(0.0)..to.min(1.0)));
        }
        start += span;
    }
    core
}
