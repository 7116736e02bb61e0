//! Makes drawings of diagrams and of text. A grid is painted as for a page, and its marks
//! are kept, so that it looks the same in both.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Affine, Rect};
use rustc_hash::FxHashMap;

use super::lettering::CELL;
use super::{Diagram, shared_lettering};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::fault::bail;
use crate::base::fault::{Fault, Result};
use crate::base::limits::DRAWING_SEGMENTS;
use crate::base::styled::Reference;
use crate::drawing::{Content, Drawing, Ink, Label, Width};
use crate::render::scene::{Mark, Pen, Selection};
use crate::render::text::{Line, Styled, Typeface, Typesetter};
use crate::render::{Caption, Style};

/// From one line of text to the next, in units.
const LEADING: f64 = 1.2;
/// The letters of this many different texts are remembered.
const MOST_REMEMBERED: usize = 10_000;

thread_local! {
    // A script may make a drawing of each of thousands of numbers, many of them alike.
    static SANS: Rc<Typesetter> = Typesetter::new(Typeface::Sans.into());
    static LABELS: RefCell<FxHashMap<Styled, Arc<Label>>> = RefCell::default();
}

impl Diagram {
    /// The diagram without paper, in the colours and with the markings of a caption.
    pub fn as_drawing(&self, caption: &Caption, control: &Control) -> Result<Drawing> {
        let mut style = caption.applied_to(&Style::default());
        // The paper is left behind, so it must not choose the ink.
        style.colours.paper = style.colours.ink.and(style.colours.paper);
        let colours = &caption.colours;
        let has_colours = colours.ink.is_some() || colours.palette.is_some();
        let plain = match self {
            Self::Drawing(drawing) => Drawing::clone(drawing),
            Self::Picture { squares, colouring, .. } => {
                squares.drawing(colouring.as_ref())?
            }
            Self::Sudoku { .. } | Self::Grid(_) => {
                style.is_see_through = true;
                return self.recorded(&style, has_colours, control);
            }
        };
        match has_colours {
            true => plain.recoloured(&|ink| Ink::Own(style.colour_of(ink))),
            false => Ok(plain),
        }
    }

    /// Unless the style `has_colours`, greys are kept as tints of whatever ink the page
    /// has.
    fn recorded(
        &self,
        style: &Style,
        has_colours: bool,
        control: &Control,
    ) -> Result<Drawing> {
        let lettering = shared_lettering([self], &SANS.with(Rc::clone), style)?;
        let panel = self.drawing(style, &lettering);
        let ink_for = |colour: Colour| match colour.rgb {
            [red, green, blue] if red == green && green == blue && !has_colours => {
                Ink::Tint(255 - red)
            }
            _ => Ink::Own(colour),
        };

        let mut parts = Vec::new();
        let mut segments = 0;
        let mut keep = |mark: Mark| {
            let part = match mark {
                Mark::Fill { path, colour } if colour.alpha < u8::MAX => {
                    Drawing::of(Content::Wash(path), Ink::Own(colour))?
                }
                Mark::Fill { path, colour } => {
                    Drawing::of(Content::Fill(path), ink_for(colour))?
                }
                Mark::Stroke { path, width, colour } => Drawing::of(
                    Content::Line(path, Width::Units(width)),
                    ink_for(colour),
                )?,
                Mark::Text(text) => {
                    let [left, baseline] = text.start();
                    let size = text.style.size;
                    let middle = (left + size * text.line.width() / 2.0, baseline);
                    let place = Affine::translate(middle) * Affine::scale(size);
                    label(text.line, ink_for(text.style.colour))?.transformed(place)?
                }
                Mark::Squares(_) | Mark::Image(_) | Mark::Layer(_) => {
                    return Ok(());
                }
            };
            segments = DRAWING_SEGMENTS.admit(segments + part.segments())?;
            parts.push(part);
            Ok(())
        };

        // A border straddles the edge of the cells, and the panel has room for it all
        // round.
        let size = panel.size.map(|pixels| pixels / CELL);
        let border = match self.cells() {
            Some([_, columns]) => (size[0] - columns as f64) / 2.0,
            None => lettering.heavy_rule / 2.0 / CELL,
        };
        let mut pen = Pen::new(&mut keep, Selection::All, control);
        let painted = panel.paint(&mut pen.moved([-border; 2], 1.0 / CELL));
        painted.map_err(|error| Fault::io(error, "draw", Path::new("the grid")))?;
        let frame = Rect::new(0.0, 0.0, size[0] - 2.0 * border, size[1] - 2.0 * border);
        Ok(Drawing::sum(parts)?.framed(Some(frame)))
    }

    /// The rows and columns of a sudoku or of a flat grid.
    fn cells(&self) -> Option<[usize; 2]> {
        match self {
            Self::Sudoku { grid, .. } => Some([grid.side(); 2]),
            Self::Grid(grid) if grid.shape.dimensions() <= 2 => {
                Some([grid.shape.height(), grid.shape.width()])
            }
            _ => None,
        }
    }
}

/// A line of text with the middle of its baseline at the origin.
fn label(line: &Line, ink: Ink) -> Result<Drawing> {
    let mut text = Styled::default();
    for span in line.spans() {
        let part = Styled::from(span.text).emphasised(span.emphasis);
        text.append(&part.text, &part.markup);
    }
    let known = LABELS.with_borrow_mut(|labels| {
        if labels.len() >= MOST_REMEMBERED {
            labels.clear();
        }
        let new = |text: &Styled| {
            Arc::new(Label {
                text: text.clone(),
                outline: line.centred_outline(),
                lack: line.lack(),
            })
        };
        labels.entry(text).or_insert_with_key(new).clone()
    });
    Drawing::of(Content::Label(known), ink)
}

/// Text of one unit in size, centred on the origin. Its frame is as wide as its longest
/// line.
pub fn text_as_drawing(text: &Styled, ink: Ink) -> Result<Drawing> {
    if text.references().any(Reference::is_inserted) {
        bail!(BadValue, "a footnote or a page's number cannot be part of a drawing";
            hint: "put it in the `title` or the `note` of a plate");
    }
    let typesetter = SANS.with(Rc::clone);
    let paragraphs = text.paragraphs();
    let half_spread = LEADING * (paragraphs.len() as f64 - 1.0) / 2.0;
    let mut lines = Vec::new();
    let mut width: f64 = 0.0;
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let Some(line) = typesetter.label(paragraph) else {
            continue;
        };
        let baseline =
            LEADING * index as f64 - half_spread + typesetter.digit_height / 2.0;
        lines.push(label(&line, ink)?.transformed(Affine::translate((0.0, baseline)))?);
        width = width.max(line.width());
    }
    let frame = Rect::from_center_size((0.0, 0.0), (width, 1.0 + 2.0 * half_spread));
    let frame = (!lines.is_empty()).then_some(frame);
    Ok(Drawing::sum(lines)?.framed(frame))
}
