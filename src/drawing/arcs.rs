//! Follows the true circle where a cubic curve stands for an arc.
//!
//! Path data gives a quarter circle as one cubic, which strays by nearly three times the
//! tolerance at a radius of one unit. Arcs of one circle would then fail to agree.

use kurbo::{CubicBez, ParamCurve, PathSeg, Point};

/// The cosines of half the angle of an arc, for which its cubic is both poor and known to
/// mean an arc: from about 120 to 46 degrees.
const HALF_ANGLES: std::ops::Range<f64> = 0.48..0.92;
/// In steps, how far rounding may have moved a control point.
const ROUNDING: f64 = 3.0;

/// A segment as it is meant.
#[derive(Clone, Copy)]
pub struct TrueSegment {
    segment: PathSeg,
    /// The centre of its circle, if it stands for an arc.
    centre: Option<Point>,
}

/// The distance from an end of an arc's cubic to the control point beside it.
fn arm(chord: f64, cosine_of_half: f64) -> f64 {
    2.0 * chord / (3.0 * (1.0 + cosine_of_half))
}

fn centre_of(CubicBez { p0, p1, p2, p3 }: CubicBez) -> Option<Point> {
    let chord = (p3 - p0).length();
    let (along, first, last) = ((p3 - p0) / chord, p1 - p0, p3 - p2);
    let [cosine, sine] =
        [along.dot(first), along.cross(first)].map(|it| it / first.length());
    let errors = [
        first.length() - arm(chord, cosine),
        along.dot(first) - along.dot(last),
        along.cross(first) + along.cross(last),
    ];
    let is_arc =
        HALF_ANGLES.contains(&cosine) && errors.iter().all(|it| it.abs() <= ROUNDING);
    is_arc.then(|| p0.midpoint(p3) - along.turn_90() * (chord / 2.0 * cosine / sine))
}

impl From<PathSeg> for TrueSegment {
    fn from(segment: PathSeg) -> Self {
        let centre = match segment {
            PathSeg::Cubic(cubic) => centre_of(cubic),
            _ => None,
        };
        Self { segment, centre }
    }
}

impl TrueSegment {
    pub fn at(self, time: f64) -> Point {
        let point = self.segment.eval(time);
        match self.centre {
            Some(centre) if 0.0 < time && time < 1.0 => {
                let radius = centre.distance(self.segment.start());
                centre + (point - centre) * (radius / centre.distance(point))
            }
            _ => point,
        }
    }

    /// The stretch between two times, which may run backwards.
    pub fn between(self, [start, end]: [f64; 2]) -> PathSeg {
        let (from, to) = (self.at(start), self.at(end));
        match self.centre {
            _ if [start, end] == [0.0, 1.0] => self.segment,
            Some(centre) if from != to => {
                let radius = centre.distance(from);
                let arm = arm(
                    from.distance(to),
                    centre.distance(from.midpoint(to)) / radius,
                );
                let tangent = |end: Point| {
                    let either_way = (end - centre).turn_90() * (arm / radius);
                    either_way * either_way.dot(to - from).signum()
                };
                CubicBez::new(from, from + tangent(from), to - tangent(to), to).into()
            }
            _ => self.segment.subsegment(start..end),
        }
    }
}
