//! Says which faces a line passes through, or comes near.

use kurbo::{Line, ParamCurve, Point, Rect};

use super::{Cover, Faces};
use crate::drawing::curves::{TOLERANCE, beside, crossing, distance, gap};

impl Faces {
    /// Follows a polyline, each of whose corners comes with its time. `visit` gets each
    /// stretch that stays in one face, and what covers it on the left and on the right.
    /// Those two differ only where it runs along an edge.
    pub fn follow(
        &self,
        corners: &[(f64, Point)],
        visit: &mut dyn FnMut([f64; 2], [Cover; 2]),
    ) {
        let mut near = Vec::new();
        // The face in which the last side ran, if it met no edge.
        let mut open_face = None;
        for pair in corners.windows(2) {
            let [(start, from), (end, to)] = [pair[0], pair[1]];
            let side = Line::new(from, to);
            self.arrangement.tree.along(side, 0.0, &mut near);
            let stops = self.stops(side, &near);
            let is_clear = stops.is_empty();

            let mut last = 0.0;
            for stop in stops.into_iter().chain([1.0]) {
                let middle = side.eval((last + stop) / 2.0);
                let faces = match open_face {
                    Some(face) if near.is_empty() => [face; 2],
                    _ => self.faces_at(middle),
                };
                open_face = (is_clear && faces[0] == faces[1]).then_some(faces[0]);
                let times = [last, stop].map(|share| start + share * (end - start));
                visit(times, faces.map(|face| self.covers[face as usize]));
                last = stop;
            }
        }
    }

    /// What covers the faces that come within `reach` of a line.
    pub fn covers_near(&self, line: Line, reach: f64) -> Vec<Cover> {
        let mut edges = Vec::new();
        self.arrangement.tree.along(line, reach, &mut edges);
        edges.retain(|&edge| gap(line, self.arrangement.line(edge)) < reach);
        let halves = edges.iter().flat_map(|edge| [2 * edge, 2 * edge + 1]);
        let alone = edges.is_empty().then(|| self.face_at(line.p0));
        let faces = halves.map(|half| self.face_of[half]).chain(alone);
        faces.map(|face| self.covers[face as usize]).collect()
    }

    /// The shares of the way at which a line crosses these edges or passes their ends.
    fn stops(&self, line: Line, edges: &[usize]) -> Vec<f64> {
        let mut stops = Vec::new();
        for edge in edges.iter().map(|&edge| self.arrangement.line(edge)) {
            let ends = [edge.p0, edge.p1].map(|end| beside(line, end));
            let passed = ends.iter().filter(|(_, distance)| *distance <= TOLERANCE);
            stops.extend(passed.map(|&(share, _)| share).chain(crossing(line, edge)));
        }
        stops.retain(|share| 0.0 < *share && *share < 1.0);
        stops.sort_by(f64::total_cmp);
        stops.dedup();
        stops
    }

    /// The two faces of an edge that passes within the tolerance, or else one twice.
    fn faces_at(&self, point: Point) -> [u32; 2] {
        let least = |rect: Rect| {
            if rect.contains(point) {
                0.0
            } else {
                f64::INFINITY
            }
        };
        let nearness = |edge| {
            Some(distance(self.arrangement.line(edge), point))
                .filter(|gap| *gap <= TOLERANCE)
        };
        match self
            .arrangement
            .tree
            .cheapest(least, |edge| nearness(edge).unwrap_or(f64::INFINITY))
        {
            Some(edge) => [2 * edge, 2 * edge + 1].map(|half| self.face_of[half]),
            None => [self.face_at(point); 2],
        }
    }
}
