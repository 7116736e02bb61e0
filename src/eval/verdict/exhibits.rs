//! The pictures that go with a verdict, captioned for someone who cannot read the script.

use std::sync::Arc;

use super::Verdict;
use crate::base::control::Control;
use crate::base::diagnostic::Span;
use crate::base::fault::Result;
use crate::base::words::clipped;
use crate::drawing::Drawing;
use crate::eval::figure::marked_plate;
use crate::eval::value::{Evidence, Scanned, Value};
use crate::read::image::Image;
use crate::render::{Caption, Diagram, Emphasis, Figure, Sheet, Styled, has_boxes};
use crate::tiling::Picture;

/// The side of a close-up, in squares.
const CLOSE_UP: usize = 10;
/// With more differing squares than this, only the first gets a close-up.
const FEW: usize = 12;
const MOST_CLOSE_UPS: usize = 3;

/// A photograph in a report has at most this many pixels along a side.
const PHOTOGRAPH_SIDE: usize = 1200;

const OF_DIFFERENCES: &str = "Each square that differs has an orange dot.";
const OF_BOXES: &str = "A thin box stands round each group of them.";
const OF_DOUBT: &str =
    "A grey square is hidden or unclear in the photograph, and is not compared.";

impl Verdict {
    /// The pictures that show its reasons, two to a row.
    pub fn exhibits(&self, control: &Control) -> Result<Vec<Figure>> {
        let mut exhibits = Vec::new();
        for reason in &self.reasons {
            match &reason.evidence {
                Evidence::Stated { about, .. } => {
                    exhibits.extend(photographs(about)?);
                    let panel = panel(about, caption_of(about, None), control);
                    exhibits.extend(exhibit(panel.into_iter().collect(), &[]));
                }
                Evidence::Compared(sides) => {
                    for (side, _) in sides {
                        exhibits.extend(photographs(side)?);
                    }
                    exhibits.extend(
                        compared_pictures(sides).or_else(|| side_by_side(sides, control)),
                    );
                }
            }
        }
        Ok(exhibits)
    }
}

/// Plates two to a row, above the sentences of a legend. `None` if there is no plate.
fn exhibit(panels: Vec<Figure>, legend: &[&str]) -> Option<Figure> {
    let sheet = Sheet {
        figures: panels.into(),
        columns: Some(2),
        ..Sheet::default()
    };
    let note = (!legend.is_empty()).then(|| legend.join(" ").into());
    let caption = Caption { note, ..Caption::default() };
    (!sheet.figures.is_empty()).then(|| Figure::plate(Figure::Sheet(sheet), caption))
}

/// The photograph that a picture was read from, if any: as it was taken, and straightened.
fn photographs(value: &Value) -> Result<Option<Figure>> {
    let Some(Scanned { source, .. }) =
        value.picture_value().and_then(|picture| picture.scan)
    else {
        return Ok(None);
    };
    let plate = |image: Image, title: &str| -> Result<Figure> {
        let diagram = Diagram::Drawing(Drawing::of_image(image.into())?.into());
        Ok(Figure::plate(
            Figure::Diagram(diagram),
            Caption { title: Some(title.into()), ..Caption::default() },
        ))
    };
    let panels = vec![
        plate(source.as_taken(PHOTOGRAPH_SIDE)?, "The photograph")?,
        plate(
            source.straightened(PHOTOGRAPH_SIDE)?,
            "The part that was read, straightened",
        )?,
    ];
    Ok(exhibit(panels, &[]))
}

fn panel(value: &Value, caption: Caption, control: &Control) -> Option<Figure> {
    value.cells()?;
    Some(Figure::plate(
        value.content().figure(control).ok()?,
        caption,
    ))
}

fn captions_of(sides: &[(Value, Span); 2]) -> [Caption; 2] {
    [0, 1].map(|side| {
        let (value, span) = &sides[side];
        caption_of(
            value,
            Some((["The left side", "The right side"][side], span)),
        )
    })
}

/// The caption of a panel. A value without a title is named after its `side` of the
/// comparison, and the note quotes its code.
fn caption_of(value: &Value, side: Option<(&str, &Span)>) -> Caption {
    let plate = value.as_plate();
    let own = plate.map(|plate| plate.caption.clone()).unwrap_or_default();
    let title = own.title.or(own.derivation.map(Styled::from));
    let mono = |text: String| Styled::from(text).emphasised(Emphasis::MONO);
    let code = side
        .filter(|_| title.is_none())
        .map(|(_, span)| mono(clipped(span.text())));
    let origin = plate.and_then(|plate| plate.origin.as_deref());
    let note = own.note.or(origin.and_then(|origin| origin.caption.note.clone()));

    // A cited source prints the input from before any transform, so that is shown too.
    let before = origin.and_then(|origin| input_of(&origin.content));
    let input = match (before, input_of(value)) {
        (Some(before), Some(after)) if before != after => Some(
            [mono(before), ", which becomes ".into(), mono(after)]
                .into_iter()
                .collect(),
        ),
        (_, line) => line.map(mono),
    };
    let is_in_note =
        |line: &Styled| note.as_ref().is_some_and(|note| note.text.contains(&*line.text));
    let input = input.filter(|line| !is_in_note(line));

    Caption {
        title: title
            .map(|it| it.without_references())
            .or(side.map(|(name, _)| name.into())),
        note: Some(
            Styled::on_lines([note, code, input].into_iter().flatten())
                .without_references(),
        ),
        numbered_from: Some([0, 0]),
        ..Caption::default()
    }
}

fn input_of(value: &Value) -> Option<String> {
    value.as_tiling()?.input().ok()
}

fn side_by_side(sides: &[(Value, Span); 2], control: &Control) -> Option<Figure> {
    let captioned = sides.iter().zip(captions_of(sides));
    let panels: Vec<Figure> = captioned
        .filter_map(|((value, _), caption)| panel(value, caption, control))
        .collect();
    exhibit(panels, &[])
}

fn compared_pictures(sides: &[(Value, Span); 2]) -> Option<Figure> {
    let pictures = [sides[0].0.picture_value()?, sides[1].0.picture_value()?];
    let differences =
        Arc::new(pictures[0].squares.differences(&pictures[1].squares).ok()?);
    let captions = captions_of(sides);

    let mut panels = Vec::new();
    for (picture, caption) in pictures.iter().zip(&captions) {
        panels.push(marked_plate(
            picture.squares.clone(),
            differences.clone(),
            caption.clone(),
        ));
    }
    for corner in close_ups(&differences) {
        for (picture, whole) in pictures.iter().zip(&captions) {
            let mut title = Styled::from("Close-up: ");
            if let Some(name) = &whole.title {
                title.append(&name.text, &name.markup);
            }
            let caption = Caption {
                title: Some(title),
                numbered_from: Some(corner),
                ..Caption::default()
            };
            let [squares, differences] =
                [&picture.squares, &differences].map(|it| window(it, corner));
            panels.push(marked_plate(squares, differences, caption));
        }
    }
    let mut legend = Vec::new();
    legend.extend((differences.black_count() > 0).then_some(OF_DIFFERENCES));
    legend.extend(has_boxes(&differences).then_some(OF_BOXES));
    legend.extend(pictures.iter().find_map(|it| it.squares.doubtful()).map(|_| OF_DOUBT));
    exhibit(panels, &legend)
}

/// The top left square of each close-up. A small picture needs none.
fn close_ups(differences: &Picture) -> Vec<[usize; 2]> {
    let size = differences.size();
    if size.iter().all(|&side| side <= 2 * CLOSE_UP) {
        return Vec::new();
    }
    let shown = if differences.black_count() <= FEW {
        FEW
    } else {
        1
    };
    let mut waiting: Vec<[usize; 2]> = differences.black_squares().take(shown).collect();

    let mut corners = Vec::new();
    while let Some(&first) = waiting.first().filter(|_| corners.len() < MOST_CLOSE_UPS) {
        let is_near = |square: &&[usize; 2]| {
            (0..2).all(|axis| square[axis].abs_diff(first[axis]) < CLOSE_UP / 2)
        };
        let corner = [0, 1].map(|axis| {
            let near = waiting.iter().filter(is_near).map(|square| square[axis]);
            let twice_the_middle =
                near.clone().min().unwrap_or(0) + near.max().unwrap_or(0) + 1;
            (twice_the_middle.saturating_sub(CLOSE_UP) / 2)
                .min(size[axis].saturating_sub(CLOSE_UP))
        });
        waiting.retain(|square| {
            (0..2).any(|axis| {
                !(corner[axis]..corner[axis] + CLOSE_UP).contains(&square[axis])
            })
        });
        corners.push(corner);
    }
    corners
}

fn window(picture: &Picture, [top, left]: [usize; 2]) -> Arc<Picture> {
    let size = picture.size().map(|side| side.min(CLOSE_UP));
    Picture::from_colours(size, |row, column| picture.colour(top + row, left + column))
        .into()
}
