//! Draws pictures, alone and compared.

use std::io;
use std::sync::Arc;

use crate::render::drawing::Drawing;
use crate::render::scene::{ACROSS, DOWN, Pen, Point, outline};
use crate::render::sheet::{framed, paragraph};
use crate::render::{Colour, Style};
use crate::tiling::{Picture, Tiling, trace};
use crate::words::counted;

/// A picture's longer side comes as near to this many pixels as whole squares allow.
const NATURAL_SIDE: usize = 640;
/// In pixels. It keeps a picture of a few squares from being huge.
const LARGEST_SQUARE: usize = 60;

const HIGHLIGHT: Colour = Colour::hex(0xff4d00);
/// Lets it show whether a highlighted square is black or white.
const HIGHLIGHT_ALPHA: u8 = 165;
/// Up to this many differing squares are easily missed, so each group gets a box too.
const MOST_BOXED: usize = 12;

/// The side of a square: a whole number of pixels, so that a PNG of the natural size is
/// sharp.
fn unit_for(picture: &Picture) -> f64 {
    let [height, width] = picture.size();
    (NATURAL_SIDE / height.max(width)).clamp(1, LARGEST_SQUARE) as f64
}

/// The width and the height of a picture's drawing.
fn extent_of(picture: &Picture) -> Point {
    let [rows, columns] = picture.size();
    let unit = unit_for(picture);
    [columns as f64 * unit, rows as f64 * unit]
}

pub fn picture<'a>(
    picture: &'a Picture,
    tiling: Option<&'a Tiling>,
    style: &Style,
) -> Drawing<'a> {
    highlighted(picture, tiling, None, style)
}

/// A picture, with the black squares of `differences`, of the same size, picked out.
fn highlighted<'a>(
    picture: &'a Picture,
    tiling: Option<&'a Tiling>,
    differences: Option<&'a Picture>,
    style: &Style,
) -> Drawing<'a> {
    let own_style = style.clone();
    let drawing = Drawing::new(extent_of(picture), move |pen| {
        paint_squares(pen, picture, tiling, &own_style)?;
        if own_style.gridlines == Some(true) {
            paint_gridlines(pen, picture, own_style.tint(0.45))?;
        }
        if let Some(differences) = differences {
            paint_differences(pen, differences)?;
        }
        Ok(())
    });

    if style.labels == Some(true) {
        drawing.numbered(picture.size(), unit_for(picture), style.tint(0.7))
    } else {
        drawing
    }
}

/// The black squares. A tiling's elements take the palette's colours in turn.
fn paint_squares(
    pen: &mut Pen,
    picture: &Picture,
    tiling: Option<&Tiling>,
    style: &Style,
) -> io::Result<()> {
    let unit = unit_for(picture);
    let palette = style.colours.palette.as_deref().unwrap_or_default();
    let ink = match style.colours.ink {
        Some(ink) => ink,
        // Black squares stay black on any paper that they can be seen on at all.
        None if style.paper() == Colour::BLACK => Colour::WHITE,
        None => Colour::BLACK,
    };

    // The other colours lie on top of the first, so that no paper shows between them.
    pen.squares(picture, unit, palette.first().copied().unwrap_or(ink))?;
    let Some(tiling) = tiling else { return Ok(()) };
    for (index, &colour) in palette.iter().enumerate().take(tiling.elements.len()).skip(1)
    {
        let layer = Picture::from_fn(picture.size(), |row, column| {
            tiling.index_at(row, column) % palette.len() == index
                && picture.is_black(row, column)
        });
        pen.squares(&layer, unit, colour)?;
    }
    Ok(())
}

fn paint_gridlines(pen: &mut Pen, picture: &Picture, colour: Colour) -> io::Result<()> {
    let unit = unit_for(picture);
    let width = unit / 24.0;
    pen.rules(picture.size(), [1, 1], unit, width, colour)?;

    // The border lies wholly inside the picture, which may fill its page.
    let border = outline(
        [width / 2.0; 2],
        extent_of(picture).map(|side| side - width),
    );
    pen.lines([border], width, colour)
}

fn paint_differences(pen: &mut Pen, differences: &Picture) -> io::Result<()> {
    let unit = unit_for(differences);
    pen.squares(
        differences,
        unit,
        Colour { alpha: HIGHLIGHT_ALPHA, ..HIGHLIGHT },
    )?;
    if differences.black_count() > MOST_BOXED {
        return Ok(());
    }

    let extent = extent_of(differences);
    trace(differences, |corners| {
        let line = box_round(corners, unit, extent);
        pen.lines([line], extent[ACROSS] / 200.0, HIGHLIGHT)
    })
}

/// A rectangle that stands a little clear of an outline, but stays within the picture.
fn box_round(corners: &[[u32; 2]], unit: f64, extent: Point) -> Vec<Point> {
    let clearance = (extent[ACROSS] / 60.0).max(unit / 8.0);
    let mut corner = [0.0; 2];
    let mut size = [0.0; 2];
    for axis in [ACROSS, DOWN] {
        let places = corners.iter().map(|corner| corner[axis]);
        let first = f64::from(places.clone().min().unwrap_or(0));
        let last = f64::from(places.max().unwrap_or(0));

        let low = (first * unit - clearance).clamp(0.0, extent[axis]);
        let high = (last * unit + clearance).clamp(0.0, extent[axis]);
        corner[axis] = low;
        size[axis] = high - low;
    }
    outline(corner, size)
}

/// Two pictures side by side, above a note on what is highlighted.
pub fn comparison<'a>(
    pictures: &'a [Arc<Picture>; 2],
    differences: &'a Picture,
    titles: &[Option<String>; 2],
    style: &Style,
) -> Drawing<'a> {
    let sides = [0, 1].map(|side| {
        one_side(&pictures[side], differences, titles[side].as_deref(), style)
    });
    let gap = extent_of(&pictures[0])[ACROSS] / 14.0;
    let both = Drawing::lined_up(sides, ACROSS, gap);

    let width = both.size[ACROSS];
    let legend = legend(differences.black_count());
    let note = paragraph(Some(&legend), width / 60.0, false, width, style.tint(0.75));
    Drawing::lined_up([both, note], DOWN, 10.0)
}

fn one_side<'a>(
    picture: &'a Picture,
    differences: &'a Picture,
    title: Option<&str>,
    style: &Style,
) -> Drawing<'a> {
    let mut drawing = highlighted(picture, None, Some(differences), style);
    if style.labels != Some(true) {
        drawing = framed(drawing, style);
    }

    let width = drawing.size[ACROSS];
    let caption = paragraph(title, width / 26.0, true, width, style.ink());
    Drawing::lined_up([drawing, caption], DOWN, 12.0)
}

fn legend(differences: usize) -> String {
    if differences == 0 {
        return "No square differs.".into();
    }
    let squares = counted(differences, "square");
    let differ = if differences == 1 {
        "differs"
    } else {
        "differ"
    };
    format!(
        "Marked: {squares} that {differ}, \
         dark orange where black and light orange where white."
    )
}
