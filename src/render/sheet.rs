//! Captions, and sheets of many figures.

use super::diagrams::Lettering;
use super::drawing::Drawing;
use super::paths::rectangle;
use super::scene::{ACROSS, Anchor, DOWN, TextStyle};
use super::text::{Emphasis, Styled, Typeface, Typesetter};
use super::{Caption, Figure, Style};
use crate::colour::Colour;

/// From one line of text to the next, as a multiple of the font's size.
const LEADING: f64 = 1.35;

/// The font size of a figure that is only words.
const WORDS_SIZE: f64 = 20.0;
/// Such a figure wraps at this width.
const WIDEST_WORDS: f64 = 640.0;

/// The font size of a title on a sheet, and the least on a plate by itself.
const CAPTION_SIZE: f64 = 13.0;

/// The width of a square figure on a sheet. Captions and gaps are measured against it.
const COLUMN: f64 = 300.0;
/// Between the figures of a sheet, both across and down.
const GAP: f64 = COLUMN / 9.0;
/// The width over the height that a sheet aims for, unless both are given.
const DEFAULT_ASPECT: f64 = 1.3;

pub fn drawing(figure: &Figure, style: &Style) -> Drawing {
    match figure {
        Figure::Diagram(diagram) => {
            let typesetter = Typesetter::new(Typeface::Sans);
            diagram.drawing(style, &Lettering::shared_by([diagram], &typesetter))
        }
        Figure::Words(text) => words(text, style),
        Figure::Plate(..) => plate(figure, style),
        Figure::Sheet { figures, title, columns } => {
            sheet(figures, title.as_deref(), *columns, style)
        }
    }
}

/// Text that is wrapped to a width of `room`. Without text it has no height.
pub fn paragraph(
    text: Option<&str>,
    size: f64,
    bold: bool,
    room: f64,
    colour: Colour,
) -> Drawing {
    let text = Styled::from(text.unwrap_or_default())
        .emphasised(Emphasis { bold, ..Emphasis::PLAIN });
    let lines = Typesetter::new(Typeface::Sans).lines(&text, room / size, 0.4);
    let height = lines.len() as f64 * size * LEADING;
    let face = TextStyle { size, anchor: Anchor::Left, colour };

    Drawing::new([room, height], move |pen| {
        for (row, line) in lines.iter().enumerate() {
            let baseline = (row as f64 * LEADING + 1.0) * size;
            pen.text(line, [0.0, baseline], face)?;
        }
        Ok(())
    })
}

pub fn words(text: &str, style: &Style) -> Drawing {
    let widest = Typesetter::new(Typeface::Sans).widths(&text.into())[1] * WORDS_SIZE;
    // The spare pixel keeps a rounding error from wrapping the widest line.
    let room = (widest + 1.0).min(WIDEST_WORDS);
    paragraph(Some(text), WORDS_SIZE, false, room, style.ink())
}

/// A hairline shows where a picture with a white edge ends.
pub fn framed(drawing: Drawing, style: &Style) -> Drawing {
    let size = drawing.size;
    let half_width = size[ACROSS] / 500.0;
    let colour = style.tint(0.4);
    Drawing::new(size, move |pen| {
        pen.stroke(rectangle([0.0; 2], size), 2.0 * half_width, colour)?;
        drawing.paint(pen)
    })
}

/// A drawing on a rectangle of its own paper.
fn backed(drawing: Drawing, paper: Colour) -> Drawing {
    let size = drawing.size;
    let backing =
        Drawing::new(size, move |pen| pen.fill(rectangle([0.0; 2], size), paper));
    Drawing::placed(size, vec![([0.0; 2], backing), ([0.0; 2], drawing)])
}

/// A figure drawn in its own colours, and the caption that has yet to be put under it.
fn content<'a>(figure: &'a Figure, style: &Style) -> (Drawing, Option<&'a Caption>) {
    let (figure, caption) = match figure {
        Figure::Plate(content, caption) => (&**content, Some(caption)),
        other => (other, None),
    };
    let own_style = match caption {
        Some(caption) => style.under(&caption.colours),
        None => style.clone(),
    };

    let mut drawing = drawing(figure, &own_style);
    if own_style.paper() != style.paper() {
        drawing = backed(drawing, own_style.paper());
    } else if matches!(figure, Figure::Diagram(diagram) if diagram.is_bare(style)) {
        drawing = framed(drawing, style);
    }
    (drawing, caption)
}

/// `size` is the font size of the title.
fn captioned(
    content: Drawing,
    caption: Option<&Caption>,
    size: f64,
    style: &Style,
) -> Drawing {
    let title = caption.and_then(|caption| caption.title.as_deref());
    let note = caption.and_then(|caption| caption.note.as_deref());

    let room = content.size[ACROSS];
    let title = paragraph(title, size, true, room, style.ink());
    let note = paragraph(note, size * 0.8, false, room, style.tint(0.72));
    let text = Drawing::lined_up([title, note], DOWN, size * 0.15);
    Drawing::lined_up([content, text], DOWN, size * 0.6)
}

/// One figure above its caption.
pub fn plate(figure: &Figure, style: &Style) -> Drawing {
    let (content, caption) = content(figure, style);
    let [width, height] = content.size;
    // The caption grows with the figure's area, but stays small under a narrow one.
    let size = ((width * height).sqrt() / 30.0).min(width / 16.0).max(CAPTION_SIZE);

    // Even under a tiny figure, a line of the caption has room for a few words.
    let room = width.max(14.0 * size);
    let widened = Drawing::placed([room, height], vec![([0.0; 2], content)]);
    captioned(widened, caption, size, style)
}

/// Figures scaled to one width, in rows under a heading.
pub fn sheet(
    figures: &[Figure],
    title: Option<&str>,
    columns: Option<usize>,
    style: &Style,
) -> Drawing {
    let contents: Vec<_> = figures.iter().map(|figure| content(figure, style)).collect();
    let width = column_width(contents.iter().map(|(drawing, _)| drawing));
    let mut cells = Vec::with_capacity(contents.len());
    for (drawing, caption) in contents {
        let scale = width / drawing.size[ACROSS].max(1.0);
        cells.push(captioned(
            drawing.scaled(scale),
            caption,
            CAPTION_SIZE,
            style,
        ));
    }

    let columns = columns
        .unwrap_or_else(|| best_columns(&cells, width, style))
        .clamp(1, cells.len().max(1));
    let table = in_rows(cells, columns);

    let room = table.size[ACROSS].max(width);
    let heading_size = (room / 54.0).max(20.0);
    let heading = paragraph(title, heading_size, true, room, style.ink());
    let below_heading = GAP.max(room / 50.0) * 0.8;
    Drawing::lined_up([heading, table], DOWN, below_heading)
}

/// If all the figures are flat, as a cube's planes are, they get up to twice the usual
/// width, so that they stay legible.
fn column_width<'b>(drawings: impl Iterator<Item = &'b Drawing>) -> f64 {
    let least_aspect = drawings
        .map(|drawing| drawing.size[ACROSS] / drawing.size[DOWN].max(1.0))
        .reduce(f64::min)
        .unwrap_or(1.0);
    COLUMN * least_aspect.clamp(1.0, 4.0).sqrt()
}

fn in_rows(cells: Vec<Drawing>, columns: usize) -> Drawing {
    let count = cells.len().div_ceil(columns);
    let mut cells = cells.into_iter();
    let rows =
        (0..count).map(|_| Drawing::lined_up(cells.by_ref().take(columns), ACROSS, GAP));
    Drawing::lined_up(rows, DOWN, GAP)
}

/// The number of columns that shows the figures largest on the page.
fn best_columns(cells: &[Drawing], cell_width: f64, style: &Style) -> usize {
    let column_pitch = cell_width + GAP;
    let row_pitch = cells.iter().map(|cell| cell.size[DOWN]).fold(0.0, f64::max) + GAP;
    let aspect = match (style.width, style.height) {
        (Some(width), Some(height)) => width.pixels() / height.pixels(),
        _ => DEFAULT_ASPECT,
    };

    // The height of the smallest page of that shape that holds the figures.
    let height_needed = |columns: usize| {
        let rows = cells.len().div_ceil(columns);
        (columns as f64 * column_pitch / aspect).max(rows as f64 * row_pitch)
    };
    (1..=cells.len())
        .min_by(|&a, &b| height_needed(a).total_cmp(&height_needed(b)))
        .unwrap_or(1)
}
