//! The outline of a fill in one tile, with the parts on the tile's edges kept apart.
//! Where the neighbour is filled too, such a part is dropped, as it would leave a seam.

use kurbo::{Line, PathSeg, Point};

use super::curves::{SIDE, Subpath};
use crate::base::sorting::Order;

/// An interval on an edge: its lower and its higher coordinate.
type Interval = [f64; 2];

#[derive(Clone, Copy)]
pub enum Edge {
    Top,
    Right,
    Bottom,
    Left,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    /// The step to the tile beyond this edge, down and right.
    pub fn step(self) -> [isize; 2] {
        match self {
            Self::Top => [-1, 0],
            Self::Right => [0, 1],
            Self::Bottom => [1, 0],
            Self::Left => [0, -1],
        }
    }

    fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// An outline has its fill on the right, so it runs clockwise round the tile.
    fn line(self, [low, high]: Interval) -> Line {
        match self {
            Self::Top => Line::new((low, 0.0), (high, 0.0)),
            Self::Right => Line::new((SIDE, low), (SIDE, high)),
            Self::Bottom => Line::new((high, SIDE), (low, SIDE)),
            Self::Left => Line::new((0.0, high), (0.0, low)),
        }
    }

    /// The interval that a segment covers, if it runs along this edge.
    fn interval_of(self, segment: PathSeg) -> Option<Interval> {
        let PathSeg::Line(line) = segment else {
            return None;
        };
        let along = |point: Point| match self {
            Self::Top | Self::Bottom => point.x,
            Self::Right | Self::Left => point.y,
        };
        let [from, to] = [line.p0, line.p1].map(along);
        let interval = [from.min(to), from.max(to)];
        (self.line(interval) == line).then_some(interval)
    }
}

#[derive(Default)]
pub struct Area {
    /// The parts of the outline that are not on an edge.
    pub inner: Vec<Subpath>,
    /// For each edge, the intervals of the outline on it, in ascending order.
    edges: [Vec<Interval>; 4],
}

/// Whether a segment runs along one of the tile's edges, in either direction.
pub fn is_on_an_edge(segment: PathSeg) -> bool {
    let is_on =
        |edge: Edge| edge.interval_of(segment).or(edge.interval_of(segment.reverse()));
    Edge::ALL.into_iter().any(|edge| is_on(edge).is_some())
}

impl Area {
    /// A fill that has no neighbours. Its outlines must be closed.
    pub fn alone(outlines: Vec<Subpath>) -> Self {
        Self { inner: outlines, ..Self::default() }
    }

    /// The fill of a tile. Its outlines must be closed.
    pub fn in_tile(outlines: &[Subpath]) -> Self {
        let mut area = Self::default();
        for outline in outlines {
            let mut subpath = Vec::new();
            for &segment in outline {
                let on_edge = |edge: Edge| Some((edge, edge.interval_of(segment)?));
                if let Some((edge, interval)) = Edge::ALL.into_iter().find_map(on_edge) {
                    area.edges[edge as usize].push(interval);
                    area.inner.push(std::mem::take(&mut subpath));
                } else {
                    subpath.push(segment);
                }
            }
            area.inner.push(subpath);
        }

        area.inner.retain(|subpath| !subpath.is_empty());
        for intervals in &mut area.edges {
            intervals.order_by(|a, b| a[0].total_cmp(&b[0]));
        }
        area
    }

    /// The parts of the outline on an edge, except where the neighbour's fill meets it.
    pub fn open_edge(&self, edge: Edge, neighbour: Option<&Self>) -> Vec<Line> {
        let filled = neighbour.map_or(&[][..], |it| &it.edges[edge.opposite() as usize]);
        let mut lines = Vec::new();
        for &[mut low, high] in &self.edges[edge as usize] {
            let first = filled.partition_point(|&[_, end]| end <= low);
            for &[start, end] in filled[first..].iter().take_while(|it| it[0] < high) {
                if low < start {
                    lines.push(edge.line([low, start]));
                }
                low = end;
            }
            if low < high {
                lines.push(edge.line([low, high]));
            }
        }
        lines
    }
}
