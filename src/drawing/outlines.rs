//! The outlines of a drawing's fills, as straight sides between shared vertices. Each
//! side remembers the stretch of a curve that it stands for.

use kurbo::{BezPath, CubicBez, Line, ParamCurve, PathSeg};

use super::clearance::clear_curves;
use super::curves::{Subpath, TOLERANCE, flattened, subpaths};
use super::vertices::{Vertex, Vertices};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::CUT_SIDES;

/// The segment that a side is a part of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// An index into `Outlines::curves`.
    Curve(u32),
    /// A number that no other line has.
    Line(u32),
}

/// A straight piece of one fill's outline.
#[derive(Clone, Copy)]
pub struct Side {
    /// The lower vertex comes first.
    pub ends: [Vertex; 2],
    pub fill: u32,
    /// Whether the outline runs from the first end to the second.
    pub is_forward: bool,
    pub is_examined: bool,
    pub source: Source,
    /// The times of the ends on a curve.
    pub times: [f32; 2],
}

impl Side {
    /// The piece of the same outline that runs between these ends, in the direction in
    /// which this one's own are listed.
    pub fn between(self, mut ends: [Vertex; 2], mut times: [f32; 2]) -> Self {
        let is_reversed = ends[1] < ends[0];
        if is_reversed {
            ends.reverse();
            times.reverse();
        }
        let is_forward = self.is_forward != is_reversed;
        Self {
            ends,
            times,
            is_forward,
            is_examined: false,
            ..self
        }
    }
}

/// The outlines of fills, before they are cut.
#[derive(Default)]
pub struct Outlines {
    pub vertices: Vertices,
    pub sides: Vec<Side>,
    pub curves: Vec<CubicBez>,
    /// The closed outlines that have curves, each with its fill. They have no sides yet.
    curved: Vec<(u32, Subpath)>,
}

impl Outlines {
    /// `path` is in steps. Each of its subpaths is closed.
    pub fn add(&mut self, fill: usize, path: &BezPath) -> Result<()> {
        for mut subpath in subpaths(path) {
            let closing = Line::new(subpath[subpath.len() - 1].end(), subpath[0].start());
            subpath.extend((closing.p0 != closing.p1).then_some(PathSeg::Line(closing)));
            if subpath.iter().all(|segment| matches!(segment, PathSeg::Line(_))) {
                self.add_sides(fill as u32, &subpath, &mut std::iter::empty())?;
            } else {
                self.curved.push((fill as u32, subpath));
            }
        }
        Ok(())
    }

    /// `are_clear` says of each segment whether its chord can stand in for it.
    fn add_sides(
        &mut self,
        fill: u32,
        outline: &Subpath,
        are_clear: &mut impl Iterator<Item = bool>,
    ) -> Result<()> {
        let first = self.vertices.snap(outline[0].start());
        let mut pen = first;
        for (index, &segment) in outline.iter().enumerate() {
            // The last segment ends on the very vertex at which the first began.
            let end = if index + 1 == outline.len() {
                first
            } else {
                self.vertices.snap(segment.end())
            };
            self.add_segment(fill, segment, [pen, end], are_clear.next() == Some(true));
            CUT_SIDES.admit(self.sides.len())?;
            pen = end;
        }
        Ok(())
    }

    fn add_segment(
        &mut self,
        fill: u32,
        segment: PathSeg,
        [mut pen, end]: [Vertex; 2],
        is_clear: bool,
    ) {
        let source = if let PathSeg::Line(_) = segment {
            Source::Line(self.sides.len() as u32)
        } else {
            self.curves.push(segment.to_cubic());
            Source::Curve(self.curves.len() as u32 - 1)
        };
        let (ends, times) = ([pen; 2], [0.0; 2]);
        let whole = Side {
            ends,
            fill,
            is_forward: true,
            is_examined: false,
            source,
            times,
        };

        let mut pen_time = 0.0;
        let inner = flattened(segment)
            .skip(1)
            .take_while(|&(time, _)| time < 1.0 && !is_clear);
        for (time, corner) in
            inner.map(|(time, at)| (time, Some(at))).chain([(1.0, None)])
        {
            let next = corner.map_or(end, |corner| self.vertices.snap(corner));
            if next != pen {
                self.sides.push(whole.between([pen, next], [pen_time, time as f32]));
                (pen, pen_time) = (next, time as f32);
            }
        }
    }

    /// Flattens the curves. `lines` are the corridors of the lines that will be followed
    /// over the fills.
    pub fn finish(
        &mut self,
        lines: impl Iterator<Item = (Line, f64)>,
        control: &Control,
    ) -> Result<()> {
        let curved = std::mem::take(&mut self.curved);
        if !curved.is_empty() {
            let straight = self.sides.iter().map(|side| {
                let [from, to] = side.ends.map(|end| self.vertices.at(end));
                (Line::new(from, to), TOLERANCE)
            });
            let outlines = curved.iter().map(|(_, outline)| outline);
            let are_clear =
                &mut clear_curves(outlines, straight.chain(lines), control)?.into_iter();
            for (fill, outline) in curved {
                self.add_sides(fill, &outline, are_clear)?;
            }
        }
        Ok(())
    }
}
