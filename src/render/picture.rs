//! Draws pictures, alone and compared.

use std::sync::Arc;

use super::scene::{Drawing, outline};
use super::sheet::{framed, paragraph};
use super::{Colour, Style};
use crate::tiling::{Picture, Tiling, trace};
use crate::words::counted;

/// A square is a whole number of pixels, so that a PNG of the natural size is sharp.
fn unit_for(picture: &Picture) -> f64 {
    let [height, width] = picture.size();
    (640 / height.max(width)).clamp(1, 60) as f64
}

pub fn picture<'a>(
    picture: &'a Picture,
    tiling: Option<&'a Tiling>,
    style: &Style,
) -> Drawing<'a> {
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
        // Black squares stay black on any paper that they can be seen on at all.
        let ink = own.colours.ink.unwrap_or(if own.paper() == Colour::BLACK {
            Colour::WHITE
        } else {
            Colour::BLACK
        });
        // The other colours lie on top of the first, so that no paper shows between them.
        pen.squares(picture, unit, palette.first().copied().unwrap_or(ink))?;
        if let Some(tiling) = tiling {
            for (turn, &colour) in palette.iter().enumerate().take(tiling.size()).skip(1)
            {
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
                [outline(
                    [unit / 48.0; 2],
                    extent.map(|length| length - unit / 24.0),
                )],
                unit / 24.0,
                own.tint(0.45),
            )?;
        }
        let Some(marks) = marks else { return Ok(()) };
        pen.squares(marks, unit, Colour { alpha: 165, ..DIFFERENCE })?;
        // A few squares are easily missed, so each group of them gets a box as well.
        let reach = (extent[0] / 60.0).max(unit / 8.0);
        let mut surround = |corners: &[[u32; 2]]| {
            let end = |axis: usize, pick: fn(f64, f64) -> f64, by: f64| {
                let places =
                    corners.iter().map(|corner| f64::from(corner[axis]) * unit + by);
                places.reduce(pick).unwrap_or(0.0).clamp(0.0, extent[axis])
            };
            let low = [0, 1].map(|axis| end(axis, f64::min, -reach));
            pen.lines(
                [outline(
                    low,
                    [0, 1].map(|axis| end(axis, f64::max, reach) - low[axis]),
                )],
                extent[0] / 200.0,
                DIFFERENCE,
            )
        };
        if marks.black_count() <= 12 {
            trace(marks, &mut surround)
        } else {
            Ok(())
        }
    });
    if style.labels == Some(true) {
        drawing.numbered(size, unit, style.tint(0.7))
    } else {
        drawing
    }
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
        let drawing = if style.labels == Some(true) {
            drawing
        } else {
            framed(drawing, style)
        };
        let caption = paragraph(
            title.as_deref(),
            drawing.size[0] / 26.0,
            true,
            drawing.size[0],
            style.ink(),
        );
        Drawing::lined_up([drawing, caption], 1, 12.0)
    });
    let gap = pictures[0].size()[1] as f64 * unit_for(&pictures[0]) / 14.0;
    let both = Drawing::lined_up(sides, 0, gap);
    let verdict = match differences.black_count() {
        0 => "No square differs.".into(),
        count => format!(
            "Marked: {} that {}, dark orange where black and light orange where white.",
            counted(count, "square"),
            if count == 1 { "differs" } else { "differ" }
        ),
    };
    let note = paragraph(
        Some(&verdict),
        both.size[0] / 60.0,
        false,
        both.size[0],
        style.tint(0.75),
    );
    Drawing::lined_up([both, note], 1, 10.0)
}
