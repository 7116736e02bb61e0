//! How much room a drawing needs on a page.

use kurbo::{Join, Rect, Shape, Stroke, StrokeOpts};

use super::curves::{MITRE_LIMIT, SIDE, TOLERANCE};
use super::part::{Part, Width};
use super::{Drawing, corner_of};

impl Drawing {
    /// The box round the frame and all that lies outside it, in units. Lines count with
    /// their width, unless that is a pen's.
    pub fn extent(&self) -> Rect {
        let Some(frame) = self.frame() else {
            return Rect::ZERO;
        };
        let Some(repeat) = self.as_repeat() else {
            return self.parts().fold(frame, with_part);
        };
        let of_element = |it: &Self| it.parts().fold(super::UNIT_SQUARE, with_part);
        let extents: Vec<Rect> = repeat.elements.iter().map(of_element).collect();
        let placed =
            repeat.places().map(|(at, element)| extents[element] + corner_of(at));
        placed.fold(frame, |all, it| all.union(it))
    }

    /// The width of the widest pen in the drawing, in pixels of the page.
    pub fn widest_pen(&self) -> f64 {
        let pen = |part: Part| match part.width()? {
            Width::OnPaper(width) => Some(width.pixels()),
            Width::Units(_) => None,
        };
        self.distinct_parts().filter_map(pen).fold(0.0, f64::max)
    }
}

/// `extent`, grown to hold a part. An overhang within the tolerance is ignored.
fn with_part(extent: Rect, part: Part) -> Rect {
    let room = extent.scale_from_origin(SIDE).inflate(TOLERANCE, TOLERANCE);
    let reach = part.width().map_or(0.0, Width::reach);
    let with_mitres = part.rough_box().inflate(MITRE_LIMIT * reach, MITRE_LIMIT * reach);
    if part.ink.is_clear() || room.contains_rect(with_mitres) {
        return extent;
    }

    let mut outline = part.path();
    if reach > 0.0 {
        let style = Stroke::new(2.0 * reach)
            .with_join(Join::Miter)
            .with_miter_limit(MITRE_LIMIT);
        let style = style.with_caps(kurbo::Cap::Butt);
        outline = kurbo::stroke(outline, &style, &StrokeOpts::default(), TOLERANCE / 2.0);
    }
    let own = outline.bounding_box().round();
    if outline.is_empty() || !own.is_finite() || room.contains_rect(own) {
        return extent;
    }
    extent.union(own.scale_from_origin(1.0 / SIDE))
}
