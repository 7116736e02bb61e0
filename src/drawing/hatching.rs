//! Replaces fills by parallel lines.

use kurbo::{Affine, BezPath, Point};

use super::curves::{SIDE, TOLERANCE, sides};
use super::part::Width;
use crate::base::fault::Result;
use crate::base::limits::DRAWING_SEGMENTS;

#[derive(Clone, Copy)]
pub struct Hatching {
    /// From one line to the next, in units.
    pub spacing: f64,
    pub width: Width,
    /// Turns level lines to the wanted angle.
    pub turn: Affine,
}

impl Hatching {
    /// The lines within a merged fill, by the scanline method. Both are in steps.
    pub(super) fn lines_in(&self, fill: &BezPath) -> Result<BezPath> {
        let spacing = self.spacing * SIDE;
        // Line n lies at n + ½ spacings. One that runs along an edge counts as just
        // below.
        let first_from = |y: f64| ((y - 0.25) / spacing - 0.5).ceil() as i64;
        let level = self.turn.inverse() * fill;

        let mut crossings = Vec::new();
        for (side, _) in level.segments().flat_map(sides) {
            let [from, to] = [side.p0, side.p1];
            let lines = first_from(from.y.min(to.y))..first_from(from.y.max(to.y));
            DRAWING_SEGMENTS.admit(crossings.len() as i64 + (lines.end - lines.start))?;
            crossings.extend(lines.map(|line| {
                let y = (line as f64 + 0.5) * spacing;
                let share = ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
                (line, Point::new(from.x + share * (to.x - from.x), y))
            }));
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.x.total_cmp(&b.1.x)));

        // A merged fill does not overlap itself, so each line enters and leaves it in
        // turn.
        let mut path = BezPath::new();
        for pair in crossings
            .chunks_exact(2)
            .filter(|it| it[1].1.x - it[0].1.x > TOLERANCE)
        {
            path.move_to(pair[0].1);
            path.line_to(pair[1].1);
        }
        Ok(self.turn * path)
    }
}
