//! The sizes of a merged drawing, by which a cutter's job is priced.

use kurbo::{Affine, Rect, Shape};

use super::Drawing;
use super::curves::SIDE;
use super::cutting::Options;
use super::part::{Content, Part};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::fault::Result;

/// All are in units.
#[derive(Default)]
pub struct Measures {
    /// `None` if nothing shows. Lines count without their width.
    pub bounds: Option<Rect>,
    pub area: f64,
    pub length: f64,
}

impl Drawing {
    /// The drawing is measured in black on white, with its text as fills.
    pub fn measures(&self, control: &Control) -> Result<Measures> {
        let options = Options { outlines_text: true, ..Options::default() };
        let merged = self.merged(
            &|ink| ink.colour().unwrap_or(Colour::BLACK),
            options,
            control,
        )?;

        let mut measures = Measures::default();
        let mut boxes = Vec::new();
        for coat in &merged.coats {
            control.check()?;
            let fill = merged.new_fill(coat);
            measures.area += fill.area() / (SIDE * SIDE);
            for path in merged.strokes(coat).map(|(_, lines)| lines).chain([fill]) {
                measures.length += path.perimeter(0.01) / SIDE;
                boxes.extend((!path.is_empty()).then(|| path.bounding_box()));
            }
            let image = |(content, place): &(Content, Affine)| {
                Part { content, ink: coat.ink, place: *place }.path().bounding_box()
            };
            boxes.extend(coat.uncut.iter().map(image));
        }
        let in_steps = boxes.into_iter().reduce(|a, b| a.union(b));
        measures.bounds = in_steps.map(|bounds| bounds.scale_from_origin(1.0 / SIDE));
        Ok(measures)
    }
}
