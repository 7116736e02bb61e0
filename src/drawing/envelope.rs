//! The room that something takes, as far as that is known without going through it.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect};

use crate::base::sorting::Order;

/// A hull with more corners loses every other one, which changes it very little.
const MOST_CORNERS: usize = 128;

/// A box, and the convex hull that it was put round. A box alone would grow each time
/// that it is turned and boxed again, as in a `fold` that turns a drawing and adds to it.
#[derive(Clone, Default)]
pub struct Envelope {
    pub rect: Rect,
    /// `None` if the box is all that is known.
    hull: Option<Arc<[Point]>>,
}

impl From<Rect> for Envelope {
    fn from(rect: Rect) -> Self {
        Self { rect, hull: None }
    }
}

fn is_slanted(place: Affine) -> bool {
    let [a, b, c, d, ..] = place.as_coeffs();
    a * b != 0.0 || c * d != 0.0
}

impl Envelope {
    fn corners(&self, place: Affine) -> impl Iterator<Item = Point> {
        let Rect { x0, y0, x1, y1 } = self.rect;
        let of_box = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
        let of_hull = self.hull.as_deref().unwrap_or_default().iter().copied();
        let corners = of_hull.chain(of_box.into_iter().filter(|_| self.hull.is_none()));
        corners.map(move |corner| place * corner)
    }

    /// The box round it, once it is placed.
    pub fn placed(&self, place: Affine) -> Rect {
        if !is_slanted(place) {
            return place.transform_rect_bbox(self.rect);
        }
        let boxes = self.corners(place).map(|corner| Rect::from_points(corner, corner));
        boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// Round all of these, each in its place. `None` if there are none.
    pub fn round<'a>(
        all: impl Iterator<Item = (&'a Self, Affine)> + Clone,
    ) -> Option<Self> {
        let rect = all
            .clone()
            .map(|(it, place)| it.placed(place))
            .reduce(|a, b| a.union(b))?;
        // Upright boxes are simply boxed: that makes the room grow only once.
        if all.clone().all(|(it, place)| it.hull.is_none() && !is_slanted(place)) {
            return Some(rect.into());
        }
        let hull = convex_hull(all.flat_map(|(it, place)| it.corners(place)).collect());
        let step = hull.len().div_ceil(MOST_CORNERS);
        Some(Self {
            rect,
            hull: Some(hull.into_iter().step_by(step).collect()),
        })
    }
}

/// Andrew's monotone chain. There must be at least two points.
fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.order_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Point> = Vec::new();
    for _ in ["one side", "the other side"] {
        let start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[start..]
                && (b - a).cross(point - b) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
