//! Stacks accents that a font leaves on top of each other. DejaVu Sans, for one, places
//! only the first accent on a letter.

use kurbo::{Rect, Shape, Vec2};

use super::{Font, Glyph};

/// Accents that a font has placed itself may overlap by this many ems.
const NESTING: f64 = 0.04;
/// The gap in ems between a lifted accent and what lies under it.
const CLEARANCE: f64 = 0.05;

/// Lifts colliding accents. `cluster` is one letter and its accents, from left to right.
pub fn stack(cluster: &mut [Glyph], font: &Font) {
    if cluster.len() < 2 {
        return;
    }

    let mut pen = 0.0;
    let mut inked: Option<Rect> = None;
    for glyph in cluster {
        let Some(outline) = font.outline(glyph.id) else {
            continue;
        };
        let [right, up] = glyph.offset.map(f64::from);
        let mut bounds = outline.bounding_box() + Vec2::new(pen + right, -up);
        pen += f64::from(glyph.advance);

        // y runs downwards from the baseline.
        let is_accent_above = glyph.advance == 0.0 && -bounds.y1 > font.x_height;
        if let Some(under) = inked.filter(|_| is_accent_above) {
            let overlap = bounds.y1 - under.y0;
            if overlap > NESTING && (under.x0..under.x1).contains(&bounds.center().x) {
                glyph.offset[1] += (overlap + CLEARANCE) as f32;
                bounds = bounds - Vec2::new(0.0, overlap + CLEARANCE);
            }
        }
        inked = Some(inked.map_or(bounds, |under| under.union(bounds)));
    }
}
