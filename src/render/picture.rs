//! Draws pictures, alone and compared.

use std::sync::Arc;

use super::scene::{Drawing, outline};
use super::sheet::{framed, paragraph};
use super::{Colour, Style};
use crate::tiling::{Picture, Tiling};
use crate::words::counted;

/// A square is a whole number of pixels, so that a PNG of the natural size is sharp.
fn unit_for(picture: &Picture) -> f64 {
    let [height, width] = picture.size();
    (640 / height.max(width)).clamp(1, 60) as f64
}

pub fn picture<'a>(picture: &'a Picture, tiling: Option<&'a Tiling>, style: &Style) -> Drawing<'a> {
    marked(picture, tiling, None, style)
}

fn marked<'a>(
    picture: &'a Picture,
    tiling: Option<&'a Tiling>,
    marks: Option<&'a Picture>,
    style: &Style,
) -> Drawing<'a> {
    let (size, unit, own) = (picture.size(), unit_for(picture), style.clone());
    let extent = [size[1] as f64 * unit, size[0] as f64 * unit];
    let drawing = Drawing::new(extent, move |pen| {
        let palette = own.colours.palette.as_deref().unwrap_or_default();
        // The other colours lie on top of the first, so that no paper shows between them.
        pen.squares(picture, unit, palette.first().copied().unwrap_or(own.ink()))?;
        if let Some(tiling) = tiling {
            for (turn, &colour) in palette.iter().enumerate().take(tiling.size()).skip(1) {
                let has_colour = |row, column| {
                    tiling.index_at(row, column) % palette.len() == turn
                        && picture.is_black(row, column)
                };
                pen.squares(&Picture::from_fn(size, has_colour), unit, colour)?;
            }
        }
        if own.gridlines == Some(true) {
            pen.rules(size, [1, 1], unit, unit / 24.0, own.tint(0.45))?;
            pen.lines(
                [outline([unit / 48.0; 2], extent.map(|length| length - unit / 24.0))],
                unit / 24.0,
                own.tint(0.45),
            )?;
        }
        let Some(marks) = marks else { return Ok(()) };
        pen.squares(marks, unit, Colour { alpha: 165, ..DIFFERENCE })?;
        // A few squares are easily missed, so they get a box as well.
        let boxed = marks.black_squares().take(if marks.black_count() <= 12 { 12 } else { 0 });
        let (reach, width) = ((extent[0] / 80.0).max(unit / 8.0), extent[0] / 250.0);
        let around = |[row, column]: [usize; 2]| {
            let [low, high] = [-reach, unit + reach].map(|by| {
                [(column, 0), (row, 1)]
                    .map(|(at, axis)| (at as f64 * unit + by).clamp(0.0, extent[axis]))
            });
            outline(low, [high[0] - low[0], high[1] - low[1]])
        };
        pen.lines(boxed.map(around), width, DIFFERENCE)
    });
    if style.labels == Some(true) { drawing.numbered(size, unit, style.tint(0.7)) } else { drawing }
}

const DIFFERENCE: Colour = Colour::hex(0xff4d00);

pub fn comparison<'a>(
    pictures: &'a [Arc<Picture>; 2],
    differences: &'a Picture,
    titles: &[Option<String>; 2],
    style: &Style,
) -> Drawing<'a> {
    let sides = pictures.iter().zip(titles).map(|(picture, title)| {
        let drawing = marked(picture, None, Some(differences), style);
        let drawing = if style.labels == Some(true) { drawing } else { framed(drawing, style) };
        let caption =
            paragraph(title.as_deref(), drawing.size[0] / 26.0, true, drawing.size[0], style.ink());
        Drawing::lined_up([drawing, caption], 1, 12.0)
    });
    let gap = pictures[0].size()[1] as f64 * unit_for(&pictures[0]) / 14.0;
    let both = Drawing::lined_up(sides, 0, gap);
    let verdict = match differences.black_count() {
        0 => "No square differs.".into(),
        count => format!(
            "Marked in orange: {} that {}.",
            counted(count, "square"),
            if count == 1 { "differs" } else { "differ" }
        ),
    };
    let note =
        paragraph(Some(&verdict), both.size[0] / 60.0, false, both.size[0], style.tint(0.75));
    Drawing::lined_up([both, note], 1, 10.0)
}
