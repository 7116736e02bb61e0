//! The outline of a fill, with what runs along the tile's edge kept apart. Where the
//! neighbour is filled too, that stretch is no outline, and drawing it would leave a seam.

use kurbo::{Line, PathSeg, Point};

use super::SIDE;
use super::joining::Piece;

/// A stretch of an edge: its lower and its higher coordinate.
type Stretch = [f64; 2];

#[derive(Clone, Copy)]
pub enum Edge {
    Top,
    Right,
    Bottom,
    Left,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    /// The step to the tile beyond it, down and right.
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
    fn line(self, [low, high]: Stretch) -> Line {
        match self {
            Self::Top => Line::new((low, 0.0), (high, 0.0)),
            Self::Right => Line::new((SIDE, low), (SIDE, high)),
            Self::Bottom => Line::new((high, SIDE), (low, SIDE)),
            Self::Left => Line::new((0.0, high), (0.0, low)),
        }
    }

    /// The stretch that a segment covers, if it runs along this edge.
    fn stretch_of(self, segment: PathSeg) -> Option<Stretch> {
        let PathSeg::Line(line) = segment else {
            return None;
        };
        let along = |point: Point| match self {
            Self::Top | Self::Bottom => point.x,
            Self::Right | Self::Left => point.y,
        };
        let [from, to] = [line.p0, line.p1].map(along);
        let stretch = [from.min(to), from.max(to)];
        (self.line(stretch) == line).then_some(stretch)
    }
}

#[derive(Default)]
pub struct Area {
    /// The parts of the outline that are not on an edge.
    pub inner: Vec<Piece>,
    /// For each edge, in ascending order.
    edges: [Vec<Stretch>; 4],
}

impl Area {
    /// The outlines are closed, and their fill overlaps none that it has already.
    pub fn add(&mut self, outlines: &[Piece]) {
        for outline in outlines {
            let mut piece = Vec::new();
            for &segment in outline {
                let on_edge = |edge: Edge| Some((edge, edge.stretch_of(segment)?));
                if let Some((edge, stretch)) = Edge::ALL.into_iter().find_map(on_edge) {
                    self.edges[edge as usize].push(stretch);
                    self.inner.push(std::mem::take(&mut piece));
                } else {
                    piece.push(segment);
                }
            }
            self.inner.push(piece);
        }

        self.inner.retain(|piece| !piece.is_empty());
        for stretches in &mut self.edges {
            stretches.sort_by(|a, b| a[0].total_cmp(&b[0]));
        }
    }

    /// The parts of the outline on an edge, but for those that the neighbour fills up to.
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
