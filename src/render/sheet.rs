//! Captions, and sheets of many figures.

use super::scene::{Anchor, Drawing, Type, outline};
use super::{Caption, Colour, Figure, Style, font};

const LEADING: f64 = 1.35;
/// The width of a square figure on a sheet. Captions and gaps are measured against it.
const COLUMN: f64 = 300.0;

pub fn paragraph<'a>(
    text: Option<&str>,
    size: f64,
    bold: bool,
    room: f64,
    colour: Colour,
) -> Drawing<'a> {
    let lines = font::wrap(text.unwrap_or_default(), size, bold, room);
    Drawing::new([room, lines.len() as f64 * size * LEADING], move |pen| {
        let face = Type { size, bold, anchor: Anchor::Start, colour };
        (0..).zip(&lines).try_for_each(|(row, line)| {
            pen.text([0.0, (f64::from(row) + 0.5) * size * LEADING], line, face)
        })
    })
}

pub fn words<'a>(text: &str, style: &Style) -> Drawing<'a> {
    let widest = text
        .lines()
        .map(|line| font::width(line, 20.0, false))
        .fold(20.0, f64::max);
    paragraph(
        Some(text),
        20.0,
        false,
        (widest + 1.0).min(640.0),
        style.ink(),
    )
}

/// A hairline shows where a picture with a white edge ends.
pub fn framed<'a>(drawing: Drawing<'a>, style: &Style) -> Drawing<'a> {
    let (size, width, colour) = (drawing.size, drawing.size[0] / 500.0, style.tint(0.4));
    Drawing::new(size, move |pen| {
        pen.lines([outline([0.0; 2], size)], 2.0 * width, colour)?;
        (drawing.paint)(pen)
    })
}

/// A figure without its caption, in its own colours.
fn content<'a>(figure: &'a Figure, style: &Style) -> (Drawing<'a>, Option<&'a Caption>) {
    let (figure, caption) = match figure {
        Figure::Plate(content, caption) => (&**content, Some(caption)),
        other => (other, None),
    };
    let own =
        caption.map_or_else(|| style.clone(), |caption| style.under(&caption.colours));
    let mut drawing = figure.drawing(&own);
    if own.paper() != style.paper() {
        let (size, paper) = (drawing.size, own.paper());
        let backing = Drawing::new(size, move |pen| pen.rectangle([0.0; 2], size, paper));
        drawing = Drawing::placed(size, vec![([0.0; 2], backing), ([0.0; 2], drawing)]);
    } else if matches!(figure, Figure::Picture(..)) && style.labels != Some(true) {
        drawing = framed(drawing, style);
    }
    (drawing, caption)
}

fn captioned<'a>(
    content: Drawing<'a>,
    caption: Option<&Caption>,
    size: f64,
    style: &Style,
) -> Drawing<'a> {
    let (title, note) = caption.map_or((None, None), |caption| {
        (caption.title.as_deref(), caption.note.as_deref())
    });
    let title = paragraph(title, size, true, content.size[0], style.ink());
    let note = paragraph(note, size * 0.8, false, content.size[0], style.tint(0.72));
    Drawing::lined_up(
        [content, Drawing::lined_up([title, note], 1, size * 0.15)],
        1,
        size * 0.6,
    )
}

pub fn plate<'a>(figure: &'a Figure, style: &Style) -> Drawing<'a> {
    let (content, caption) = content(figure, style);
    let [width, height] = content.size;
    let size = ((width * height).sqrt() / 30.0).min(width / 16.0).max(13.0);
    let widened =
        Drawing::placed([width.max(14.0 * size), height], vec![([0.0; 2], content)]);
    captioned(widened, caption, size, style)
}

pub fn sheet<'a>(
    figures: &'a [Figure],
    title: Option<&str>,
    columns: Option<usize>,
    style: &Style,
) -> Drawing<'a> {
    let contents: Vec<_> = figures.iter().map(|figure| content(figure, style)).collect();
    let flatness = |drawing: &Drawing| drawing.size[0] / drawing.size[1].max(1.0);
    // Flat figures, such as a cube's planes, get wider columns, so that they stay legible.
    let steepest = contents
        .iter()
        .map(|(drawing, _)| flatness(drawing))
        .reduce(f64::min)
        .unwrap_or(1.0);
    let (width, gap) = (COLUMN * steepest.clamp(1.0, 4.0).sqrt(), COLUMN / 9.0);
    let fitted = |(drawing, caption): (Drawing<'a>, _)| {
        let scale = width / drawing.size[0].max(1.0);
        captioned(drawing.scaled(scale), caption, 13.0, style)
    };
    let cells: Vec<Drawing> = contents.into_iter().map(fitted).collect();
    let columns = columns
        .unwrap_or_else(|| best_columns(&cells, [width + gap, gap], style))
        .clamp(1, cells.len().max(1));
    let (rows, mut cells) = (cells.len().div_ceil(columns), cells.into_iter());
    let table = Drawing::lined_up(
        (0..rows).map(|_| Drawing::lined_up(cells.by_ref().take(columns), 0, gap)),
        1,
        gap,
    );
    let room = table.size[0].max(width);
    let heading = paragraph(title, (room / 54.0).max(20.0), true, room, style.ink());
    let below_heading = gap.max(room / 50.0) * 0.8;
    Drawing::lined_up([heading, table], 1, below_heading)
}

/// The number of columns that shows the figures largest on the page, or on a square one.
fn best_columns(cells: &[Drawing], [pitch, gap]: [f64; 2], style: &Style) -> usize {
    let tallest = cells.iter().map(|cell| cell.size[1]).fold(0.0, f64::max) + gap;
    let page = style
        .width
        .zip(style.height)
        .map_or(1.3, |(width, height)| width.pixels() / height.pixels());
    let room_needed = |columns: usize| {
        (columns as f64 * pitch / page)
            .max(cells.len().div_ceil(columns) as f64 * tallest)
    };
    (1..=cells.len())
        .min_by(|&a, &b| room_needed(a).total_cmp(&room_needed(b)))
        .unwrap_or(1)
}
