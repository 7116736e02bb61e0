//! Numbers the rows and columns of a diagram.

use crate::colour::Colour;
use crate::render::drawing::Drawing;
use crate::render::scene::{Anchor, Type};

impl Drawing<'_> {
    /// With the rows and columns of its table numbered along the left and the top. A cell
    /// has a side of `unit`.
    pub fn numbered(
        self,
        [rows, columns]: [usize; 2],
        unit: f64,
        colour: Colour,
    ) -> Self {
        let [width, height] = self.size;
        let font_size = label_size(width.max(height), unit);
        let digits = rows.max(columns).ilog10() as f64 + 1.0;
        let label_width = (DIGIT_WIDTH * digits + 0.5) * font_size;
        let step = label_step(unit, label_width);

        let left = label_width;
        let top = 1.4 * font_size;
        // The last column's label may be wider than its column.
        let overhang = (label_width - unit).max(0.0) / 2.0;
        // The drawing may have a frame round its table.
        let inset = (width - columns as f64 * unit) / 2.0;

        Self::new([width + left + overhang, height + top], move |pen| {
            let middle = |number: usize| inset + (number as f64 - 0.5) * unit;
            let centred = Type::centred(font_size, colour);
            for column in (step..=columns).step_by(step) {
                let place = [left + middle(column), 0.5 * font_size];
                pen.text(place, &column.to_string(), centred)?;
            }

            let flush_right = Type { anchor: Anchor::End, ..centred };
            for row in (step..=rows).step_by(step) {
                let place = [left - 0.45 * font_size, top + middle(row)];
                pen.text(place, &row.to_string(), flush_right)?;
            }
            (self.paint)(&mut pen.moved([left, top], 1.0))
        })
    }
}

/// The width of a digit, as a share of the font's size, rounded up.
const DIGIT_WIDTH: f64 = 0.64;

/// The font size for the labels of a table: in step with its longer side, but legible.
fn label_size(longer_side: f64, unit: f64) -> f64 {
    // Cells this large may hold numbers, and the labels must stay smaller than those.
    let largest = if unit >= 40.0 { 0.36 * unit } else { f64::MAX };
    (longer_side / 50.0).clamp(10.0, largest)
}

/// The first of 1, 2, 5, 10, 20, … lines from label to label that keeps them apart.
fn label_step(unit: f64, label_width: f64) -> usize {
    (0..)
        .flat_map(|power| [1, 2, 5].map(|first| first * 10_usize.pow(power)))
        .find(|&step| step as f64 * unit >= label_width)
        .unwrap_or(1)
}
