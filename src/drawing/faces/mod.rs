//! The faces of an arrangement, what covers each, and the outlines round groups of them.
//!
//! Each edge is two half-edges, one each way. A half-edge belongs to the face on its
//! right.

mod cover;
mod probing;

use kurbo::{Line, Point, Rect};

use super::arrangement::{Arrangement, orientation};
use super::curves::Subpath;
use super::vertices::Vertex;
use crate::base::control::Control;
use crate::base::fault::Result;
use cover::Windings;
pub use cover::{Cover, Role};

/// Half-edge 2n runs along edge n from its first end, and 2n + 1 runs back.
type HalfEdge = usize;

/// The face that surrounds everything.
const OUTSIDE: u32 = 0;
const UNKNOWN: u32 = u32::MAX;

fn twin(half: HalfEdge) -> HalfEdge {
    half ^ 1
}

pub struct Faces {
    arrangement: Arrangement,
    /// For each half-edge, the one that follows it round its face.
    next: Vec<u32>,
    face_of: Vec<u32>,
    covers: Vec<Cover>,
}

impl Faces {
    /// `roles` has an entry for each fill, from the lowest.
    pub fn new(
        arrangement: Arrangement,
        roles: &[Role],
        control: &Control,
    ) -> Result<Self> {
        let face_of = vec![UNKNOWN; 2 * arrangement.edges().len()];
        let mut faces = Self {
            arrangement,
            next: Vec::new(),
            face_of,
            covers: Vec::new(),
        };
        faces.link();
        let count = faces.find_faces(control)?;
        faces.covers = faces.find_covers(count, roles);
        Ok(faces)
    }

    fn halves(&self) -> std::ops::Range<HalfEdge> {
        0..self.face_of.len()
    }

    fn tail(&self, half: HalfEdge) -> Vertex {
        self.arrangement.ends(half / 2)[half % 2]
    }

    fn line(&self, half: HalfEdge) -> Line {
        let line = self.arrangement.line(half / 2);
        if half.is_multiple_of(2) {
            line
        } else {
            line.reversed()
        }
    }

    /// Sorts the half-edges clockwise round each vertex. A face goes on by the sharpest
    /// turn to the right.
    fn link(&mut self) {
        let count = self.arrangement.vertices().count();
        let mut by_tail = Groups::new(count, self.halves().map(|half| self.tail(half)));
        let mut next = vec![0; self.face_of.len()];
        for vertex in 0..count {
            let leaving = by_tail.members(vertex as u32);
            leaving.sort_unstable_by(|&a, &b| {
                let (a, b) = (self.line(a as usize), self.line(b as usize));
                let is_upward = |Line { p0, p1 }: Line| (p1.y, p1.x) < (p0.y, p0.x);
                is_upward(a)
                    .cmp(&is_upward(b))
                    .then_with(|| 0.cmp(&orientation(a, b.p1)))
            });
            for (index, &half) in leaving.iter().enumerate() {
                next[twin(half as usize)] =
                    leaving[(index + leaving.len() - 1) % leaving.len()];
            }
        }
        self.next = next;
    }

    /// Gives each half-edge its face, and gives the number of faces.
    ///
    /// A cycle of half-edges is either the rim of a new face, or a hole in the face that
    /// lies to the left of it. Holes are taken from the left, so that face is known.
    fn find_faces(&mut self, control: &Control) -> Result<usize> {
        let mut count = 1;
        let mut holes = Vec::new();
        let mut is_seen = vec![false; self.face_of.len()];
        for first in self.halves() {
            if is_seen[first] {
                continue;
            }
            let mut twice_area = 0;
            let mut leftmost = self.line(first).p0;
            for half in cycle(&self.next, first) {
                is_seen[half] = true;
                let line = self.line(half);
                twice_area += orientation(line, Point::ZERO);
                leftmost = if line.p0.x < leftmost.x {
                    line.p0
                } else {
                    leftmost
                };
            }
            if twice_area > 0 {
                cycle(&self.next, first).for_each(|half| self.face_of[half] = count);
                count += 1;
            } else {
                holes.push((leftmost, first));
            }
        }

        holes.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        for (leftmost, first) in holes {
            control.check()?;
            let face = self.face_at(leftmost);
            cycle(&self.next, first).for_each(|half| self.face_of[half] = face);
        }
        Ok(count as usize)
    }

    /// The face at a point, by a ray to the left. The ray runs between two rows of steps,
    /// so it meets no vertex.
    fn face_at(&self, Point { x, y }: Point) -> u32 {
        let y = y.floor() + 0.5;
        let least = |rect: Rect| match rect.y0 <= y && y <= rect.y1 && rect.x0 <= x {
            true => x - rect.x1,
            false => f64::INFINITY,
        };
        let way_left = |edge: usize| {
            let Line { p0, p1 } = self.arrangement.line(edge);
            let share = (y - p0.y) / (p1.y - p0.y);
            let gap = x - (p0.x + share * (p1.x - p0.x)).max(p0.x.min(p1.x));
            let is_hit = (p0.y < y) != (p1.y < y) && gap > 0.0;
            if is_hit { gap } else { f64::INFINITY }
        };
        self.arrangement
            .tree
            .cheapest(least, way_left)
            .map_or(OUTSIDE, |edge| {
                let Line { p0, p1 } = self.arrangement.line(edge);
                let upward = 2 * edge + usize::from(p0.y < p1.y);
                self.face_of[upward]
            })
    }

    /// Goes from face to face, depth first, and keeps each fill's winding number.
    fn find_covers(&self, count: usize, roles: &[Role]) -> Vec<Cover> {
        let mut rims = Groups::new(count, self.face_of.iter().copied());
        let mut windings = Windings::new(roles);
        let enter = |windings: &mut Windings, half: HalfEdge| {
            windings.cross(self.arrangement.sides(half / 2), half.is_multiple_of(2))
        };
        let mut covers = vec![None; count];
        covers[OUTSIDE as usize] = Some(Cover::default());

        // Each face on the way, with how much of its rim is done and where it was
        // entered.
        let mut way = vec![(OUTSIDE, 0, None)];
        while let Some((face, done, entry)) = way.last_mut() {
            let Some(&half) = rims.members(*face).get(*done) else {
                entry.inspect(|&entry| enter(&mut windings, twin(entry)));
                way.pop();
                continue;
            };
            *done += 1;
            let entry = twin(half as usize);
            let beyond = self.face_of[entry];
            if covers[beyond as usize].is_none() {
                enter(&mut windings, entry);
                covers[beyond as usize] = Some(windings.cover());
                way.push((beyond, 0, Some(entry)));
            }
        }
        covers.into_iter().map(Option::unwrap_or_default).collect()
    }

    pub fn covers(&self) -> &[Cover] {
        &self.covers
    }

    /// The outlines round the faces that `group_of` puts together, each with its group.
    /// An outline keeps close to its faces, so islands that touch at a corner stay apart.
    pub fn outlines(
        &self,
        group_of: impl Fn(Cover) -> Option<usize>,
    ) -> Vec<(usize, Subpath)> {
        let groups: Vec<_> = self.covers.iter().map(|&cover| group_of(cover)).collect();
        let group = |half: HalfEdge| groups[self.face_of[half] as usize];
        let is_rim = |half: HalfEdge| group(half) != group(twin(half));

        let mut outlines = Vec::new();
        let mut is_traced = vec![false; self.face_of.len()];
        let mut edges = Vec::new();
        for first in self.halves().filter(|&half| is_rim(half)) {
            let Some(own) = group(first).filter(|_| !is_traced[first]) else {
                continue;
            };
            edges.clear();
            let mut half = first;
            while !std::mem::replace(&mut is_traced[half], true) {
                edges.push((half / 2, half.is_multiple_of(2)));
                half = self.next[half] as usize;
                while !is_rim(half) {
                    half = self.next[twin(half)] as usize;
                }
            }
            outlines.push((own, self.arrangement.restored(&edges)));
        }
        outlines
    }
}

fn cycle(next: &[u32], first: HalfEdge) -> impl Iterator<Item = HalfEdge> {
    std::iter::successors(Some(first), move |&half| {
        Some(next[half] as usize).filter(|&half| half != first)
    })
}

/// Numbers from 0 up, gathered by a key each: a counting sort.
struct Groups {
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Groups {
    fn new(
        count: usize,
        keys: impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone,
    ) -> Self {
        let mut starts = vec![0; count + 1];
        keys.clone().for_each(|key| starts[key as usize] += 1);
        for key in 1..=count {
            starts[key] += starts[key - 1];
        }
        let mut members = vec![0; keys.len()];
        for (member, key) in keys.enumerate().rev() {
            starts[key as usize] -= 1;
            members[starts[key as usize] as usize] = member as u32;
        }
        Self { starts, members }
    }

    fn members(&mut self, key: u32) -> &mut [u32] {
        let [start, end] = [key, key + 1].map(|key| self.starts[key as usize] as usize);
        &mut self.members[start..end]
    }
}
