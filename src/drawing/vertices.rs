//! A set of points in which those that nearly agree are one.

use kurbo::Point;
use rustc_hash::FxHashMap;

use super::curves::TOLERANCE;

/// The side of a bucket in steps. It is so large that most points need to look in one.
const BUCKET: f64 = 256.0;

/// The index of a point in `Vertices`.
pub type Vertex = u32;

/// Points in whole steps, no two of which are within `TOLERANCE` of each other.
#[derive(Default)]
pub struct Vertices {
    /// Each point, and the one that was put into its bucket before it.
    points: Vec<(Point, Option<Vertex>)>,
    newest_in_bucket: FxHashMap<[i32; 2], Vertex>,
}

fn bucket_of(coordinate: f64) -> i32 {
    // The offset keeps the sides of buckets off the round numbers, where most points lie.
    ((coordinate + 111.0) / BUCKET).floor() as i32
}

impl Vertices {
    /// The nearest vertex within the tolerance, or else a new one.
    pub fn snap(&mut self, point: Point) -> Vertex {
        // Rounding a new vertex must not bring it within the tolerance of another.
        let reach = TOLERANCE + 1.0;
        let buckets = |at: f64| bucket_of(at - reach)..=bucket_of(at + reach);
        let mut nearest = (reach * reach, None);
        for column in buckets(point.x) {
            for row in buckets(point.y) {
                let mut next = self.newest_in_bucket.get(&[column, row]).copied();
                while let Some(vertex) = next {
                    let (other, older) = self.points[vertex as usize];
                    if other.distance_squared(point) < nearest.0 {
                        nearest = (other.distance_squared(point), Some(vertex));
                    }
                    next = older;
                }
            }
        }
        nearest.1.unwrap_or_else(|| self.add(point.round()))
    }

    fn add(&mut self, point: Point) -> Vertex {
        let vertex = self.points.len() as Vertex;
        let older = self
            .newest_in_bucket
            .insert([point.x, point.y].map(bucket_of), vertex);
        self.points.push((point, older));
        vertex
    }

    pub fn snapped(&mut self, point: Point) -> Point {
        let vertex = self.snap(point);
        self.at(vertex)
    }

    pub fn at(&self, vertex: Vertex) -> Point {
        self.points[vertex as usize].0
    }

    pub fn count(&self) -> usize {
        self.points.len()
    }
}
