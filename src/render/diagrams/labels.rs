//! Numbers the rows and columns of a diagram.

use super::Lettering;
use crate::render::Style;
use crate::render::panel::Panel;
use crate::render::scene::{Anchor, TextStyle};

/// Adds labels along the left and the top of a drawing, if the style asks for them. The
/// drawing's cells have a side of `unit`.
pub fn on_request(
    drawing: Panel,
    [rows, columns]: [usize; 2],
    unit: f64,
    font_size: f64,
    style: &Style,
    lettering: &Lettering,
) -> Panel {
    if style.labels != Some(true) {
        return drawing;
    }

    let [width, height] = drawing.size;
    let [above, before] = style.numbered_from.unwrap_or_default();
    let label_width = (lettering.width((above + rows).max(before + columns).to_string())
        + 0.5)
        * font_size;
    let step = label_step(unit, label_width);

    let left = label_width;
    let top = 1.4 * font_size;
    // The last column's label may be wider than its column.
    let overhang = (label_width - unit).max(0.0) / 2.0;
    // The drawing may have a frame round its cells.
    let inset = (width - columns as f64 * unit) / 2.0;

    let centred = TextStyle::centred(font_size, style.tint(0.75));
    let lettering = lettering.clone();
    Panel::new([width + left + overhang, height + top], move |pen| {
        let middle = |number: usize| inset + (number as f64 - 0.5) * unit;
        let numbers = |skipped: usize, count: usize| {
            (skipped + 1..=skipped + count).filter(|number| number % step == 0)
        };
        for column in numbers(before, columns) {
            let place = [left + middle(column - before), 0.5 * font_size];
            lettering.write(pen, column.to_string(), place, centred)?;
        }

        let flush_right = TextStyle { anchor: Anchor::Right, ..centred };
        for row in numbers(above, rows) {
            let place = [left - 0.45 * font_size, top + middle(row - above)];
            lettering.write(pen, row.to_string(), place, flush_right)?;
        }
        drawing.paint(&mut pen.moved([left, top], 1.0))
    })
}

/// The least of 1, 2, 5, 10, 20, … cells between labels that keeps them from overlapping.
fn label_step(unit: f64, label_width: f64) -> usize {
    (0..9)
        .flat_map(|power| [1, 2, 5].map(|first| first * 10_usize.pow(power)))
        .find(|&step| step as f64 * unit >= label_width)
        .unwrap_or(1)
}
