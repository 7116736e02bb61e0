//! A picture as a drawing, in which a square is one unit.

use std::collections::BTreeMap;

use kurbo::{BezPath, Rect, Shape};

use super::{Colouring, Picture};
use crate::base::fault::Result;
use crate::base::limits::DRAWING_SEGMENTS;
use crate::drawing::{Content, Drawing, Ink};

impl Picture {
    /// The share of the ink that a doubtful square is drawn with.
    pub const DOUBT_TINT: f64 = 0.4;

    /// With a `colouring`, each square has the ink of its element.
    pub fn drawing(&self, colouring: Option<&Colouring>) -> Result<Drawing> {
        let [rows, columns] = self.size();
        let mut paths: BTreeMap<usize, BezPath> = BTreeMap::new();
        let mut segments = 0;
        for row in 0..rows {
            let element_at = |column| {
                self.is_black(row, column)
                    .then(|| colouring.map_or(0, |it| it.index_at(row, column)))
            };
            let elements: Vec<_> = (0..columns).map(element_at).collect();
            let mut left = 0.0;
            for run in elements.chunk_by(|a, b| a == b) {
                let strip =
                    Rect::from_origin_size((left, row as f64), (run.len() as f64, 1.0));
                left = strip.x1;
                let Some(element) = run[0] else { continue };
                segments = DRAWING_SEGMENTS
                    .admit(segments + strip.path_elements(0.0).count())?;
                paths.entry(element).or_default().extend(strip.path_elements(0.0));
            }
        }

        let part = |(element, path)| {
            Drawing::of(
                Content::Fill(path),
                colouring.map_or(Ink::Style, |_| Ink::Element(element)),
            )
        };
        let mut parts: Vec<Drawing> =
            paths.into_iter().map(part).collect::<Result<_>>()?;
        if let Some(doubtful) = self.doubtful() {
            let grey = Ink::Tint((255.0 * Self::DOUBT_TINT) as u8);
            parts.push(doubtful.drawing(None)?.recoloured(&|_| grey)?);
        }
        let whole = Drawing::sum(parts)?;
        Ok(whole.framed(Some(Rect::new(0.0, 0.0, columns as f64, rows as f64))))
    }
}
