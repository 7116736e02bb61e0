//! Cuts the outlines of all the fills where they cross or touch, so that they form a
//! plane graph: their arrangement.
//!
//! The method is iterated snap rounding. An edge is bent through each vertex within the
//! tolerance, which leaves no slivers, and then the new edges are examined in their turn.

use std::ops::Range;

use kurbo::{Line, ParamCurve, PathSeg, Point};

use super::arcs::TrueSegment;
use super::box_tree::BoxTree;
use super::curves::{TOLERANCE, beside, with_ends};
use super::outlines::{Outlines, Side, Source};
use super::vertices::{Vertex, Vertices};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::CUT_SIDES;

/// After this many rounds an edge is cut at one vertex at a time. Its pieces are then
/// always shorter than itself, so the rounds must end.
const QUICK_ROUNDS: usize = 12;

/// An edge is all the sides that lie between the same two vertices.
pub struct Arrangement {
    outlines: Outlines,
    /// Where each edge's sides start, and last where they all end.
    starts: Vec<u32>,
    /// The edges, with the tolerance as a margin.
    pub tree: BoxTree,
}

impl Arrangement {
    pub fn of(outlines: Outlines, control: &Control) -> Result<Self> {
        let mut arrangement = Self::new(outlines);
        for round in 0.. {
            let mut cuts = arrangement.cuts(control)?;
            if cuts.is_empty() {
                break;
            }
            if round >= QUICK_ROUNDS {
                cuts.dedup_by_key(|&mut (edge, _)| edge);
            }
            arrangement = Self::new(arrangement.cut(&cuts)?);
        }
        Ok(arrangement)
    }

    fn new(mut outlines: Outlines) -> Self {
        // A stable sort makes use of the order that is left from the last round.
        outlines.sides.sort_by_key(|side| (side.ends, side.source));
        let mut starts = vec![0];
        let mut lines = Vec::new();
        for sides in outlines.sides.chunk_by(|a, b| a.ends == b.ends) {
            starts.push(starts[lines.len()] + sides.len() as u32);
            let [from, to] = sides[0].ends.map(|end| outlines.vertices.at(end));
            lines.push((Line::new(from, to), TOLERANCE));
        }
        Self { outlines, starts, tree: BoxTree::of_lines(&lines) }
    }

    pub fn vertices(&self) -> &Vertices {
        &self.outlines.vertices
    }

    pub fn edges(&self) -> Range<usize> {
        0..self.starts.len() - 1
    }

    pub fn sides(&self, edge: usize) -> &[Side] {
        &self.outlines.sides[self.starts[edge] as usize..self.starts[edge + 1] as usize]
    }

    pub fn ends(&self, edge: usize) -> [Vertex; 2] {
        self.outlines.sides[self.starts[edge] as usize].ends
    }

    pub fn line(&self, edge: usize) -> Line {
        let [from, to] = self.ends(edge).map(|end| self.vertices().at(end));
        Line::new(from, to)
    }

    /// Each edge that must be cut, ascending, with each vertex at which.
    fn cuts(&mut self, control: &Control) -> Result<Vec<(usize, Vertex)>> {
        let is_examined = |edge| self.sides(edge).iter().any(|side| side.is_examined);
        let is_new: Vec<bool> = self.edges().map(|edge| !is_examined(edge)).collect();
        let mut cuts = Vec::new();
        let mut crossings = Vec::new();
        let mut near = Vec::new();
        for (_, rect, edge) in self.tree.leaves().filter(|&(_, _, edge)| is_new[edge]) {
            control.check()?;
            self.tree.overlapping(rect, &mut near);
            for &other in near.iter().filter(|&&other| !is_new[other] || other > edge) {
                let before = cuts.len();
                cuts.extend(
                    self.ends_beside(edge, other).chain(self.ends_beside(other, edge)),
                );
                if cuts.len() == before {
                    crossings
                        .extend(self.crossing(edge, other).map(|at| ([edge, other], at)));
                }
            }
            CUT_SIDES.admit(cuts.len() + 2 * crossings.len())?;
        }

        for (edges, point) in crossings {
            let vertex = self.outlines.vertices.snap(point);
            let passing =
                edges.into_iter().filter(|&edge| !self.ends(edge).contains(&vertex));
            cuts.extend(passing.map(|edge| (edge, vertex)));
        }
        cuts.sort_unstable();
        cuts.dedup();
        Ok(cuts)
    }

    /// The cuts of `edge` at those ends of `other` that lie within the tolerance of it.
    fn ends_beside(
        &self,
        edge: usize,
        other: usize,
    ) -> impl Iterator<Item = (usize, Vertex)> {
        let line = self.line(edge);
        let is_beside = move |&end: &Vertex| {
            let point = self.vertices().at(end);
            let span = line.p0.distance_squared(line.p1);
            let makes_shorter =
                [line.p0, line.p1].iter().all(|it| it.distance_squared(point) < span);
            makes_shorter && beside(line, point).1 <= TOLERANCE
        };
        self.ends(other)
            .into_iter()
            .filter(is_beside)
            .map(move |end| (edge, end))
    }

    /// The point at which two edges cross each other, away from their ends.
    fn crossing(&self, edge: usize, other: usize) -> Option<Point> {
        let (line, other) = (self.line(edge), self.line(other));
        let [before, after] = [line.p0, line.p1].map(|end| orientation(other, end));
        let is_between = |a: i128, b: i128| a.signum() * b.signum() < 0;
        let crosses = is_between(before, after)
            && is_between(orientation(line, other.p0), orientation(line, other.p1));
        crosses.then(|| line.eval(before as f64 / (before - after) as f64))
    }

    fn cut(mut self, cuts: &[(usize, Vertex)]) -> Result<Outlines> {
        let mut pieces = Vec::new();
        let mut is_cut = vec![false; self.outlines.sides.len()];
        for cuts in cuts.chunk_by(|a, b| a.0 == b.0) {
            let edge = cuts[0].0;
            let share = |vertex| beside(self.line(edge), self.vertices().at(vertex)).0;
            let mut stops: Vec<_> = cuts.iter().map(|&(_, at)| (share(at), at)).collect();
            stops.sort_by(|a, b| a.0.total_cmp(&b.0));
            stops.insert(0, (0.0, self.ends(edge)[0]));
            stops.push((1.0, self.ends(edge)[1]));

            for (index, side) in (self.starts[edge] as usize..).zip(self.sides(edge)) {
                is_cut[index] = true;
                let [start, end] = side.times;
                let time = |share: f64| start * (1.0 - share) as f32 + end * share as f32;
                pieces.extend(stops.windows(2).map(|pair| {
                    side.between(
                        [pair[0].1, pair[1].1],
                        [time(pair[0].0), time(pair[1].0)],
                    )
                }));
                CUT_SIDES.admit(pieces.len())?;
            }
        }

        let mut is_cut = is_cut.into_iter();
        self.outlines.sides.retain_mut(|side| {
            side.is_examined = true;
            is_cut.next() == Some(false)
        });
        self.outlines.sides.append(&mut pieces);
        CUT_SIDES.admit(self.outlines.sides.len())?;
        Ok(self.outlines)
    }

    /// A closed outline with its curves and long lines restored. Each edge comes with
    /// whether it is run from its first end.
    pub fn restored(&self, edges: &[(usize, bool)]) -> Vec<PathSeg> {
        let stretch = |&(edge, is_forward): &(usize, bool)| {
            let Side { mut ends, mut times, source, .. } = self.sides(edge)[0];
            if !is_forward {
                ends.reverse();
                times.reverse();
            }
            (source, ends, times)
        };
        let goes_on = |a: &(usize, bool), b: &(usize, bool)| {
            let ((source, _, before), (next_source, _, after)) = (stretch(a), stretch(b));
            source == next_source
                && before[1] == after[0]
                && (before[0] < before[1]) == (after[0] < after[1])
        };

        // The outline is started at a corner, so that no curve is left in two.
        let is_corner = |&at: &usize| !goes_on(&edges[at - 1], &edges[at % edges.len()]);
        let start = (1..=edges.len()).rfind(is_corner).unwrap_or(0);
        let edges = [&edges[start..], &edges[..start]].concat();
        let segment = |run: &[(usize, bool)]| {
            let (source, [from, _], [start, _]) = stretch(&run[0]);
            let (_, [_, to], [_, end]) = stretch(&run[run.len() - 1]);
            let ends = [from, to].map(|end| self.vertices().at(end));
            match source {
                Source::Line(_) => Line::new(ends[0], ends[1]).into(),
                Source::Curve(curve) => {
                    let whole = TrueSegment::from(PathSeg::Cubic(
                        self.outlines.curves[curve as usize],
                    ));
                    with_ends(whole.between([start.into(), end.into()]), ends)
                }
            }
        };
        edges.chunk_by(goes_on).map(segment).collect()
    }
}

/// Positive if the point lies on the right of the line, with y downwards, and 0 if on
/// it. This is exact for whole steps.
pub fn orientation(Line { p0, p1 }: Line, point: Point) -> i128 {
    let exact = |length: f64| i128::from(length as i64);
    let (way, offset) = (p1 - p0, point - p0);
    exact(way.x) * exact(offset.y) - exact(way.y) * exact(offset.x)
}
