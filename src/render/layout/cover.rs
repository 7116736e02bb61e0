//! Sets the cover of a document.

use super::plate::scale_to_fit;
use super::{Container, Setter};
use crate::base::fault::{Result, bail};
use crate::base::styled::Target;
use crate::render::Figure;
use crate::render::panel::{LandmarkKind, Panel};
use crate::render::paths::rectangle;
use crate::render::point::{ACROSS, DOWN, Point};

/// The distance of words from the edge, as a share of the page's width.
const MARGIN_SHARE: f64 = 0.1;
/// The words on a cover are this many times as large as the text.
const ENLARGEMENT: f64 = 2.2;

impl Setter<'_> {
    /// A diagram fills the page and its bleed, and loses what overhangs. Anything else is
    /// fitted inside. A plate's caption stands on a label.
    pub(super) fn cover(&self, figure: &Figure, size: Point) -> Result<Panel> {
        let (content, caption) = figure.parts();
        let own = self.for_plate(caption);
        let bleed = self.style.bleed.map_or(0.0, |bleed| bleed.pixels());
        let with_bleed = size.map(|side| side + 2.0 * bleed);
        let margin = MARGIN_SHARE * size[ACROSS];
        let room = size.map(|side| (side - 2.0 * margin).max(side / 2.0));

        let drawing = match content {
            Figure::Diagram(diagram) => {
                let natural = own.natural_drawing(diagram)?;
                let scale = 1.0 / scale_to_fit(with_bleed, natural.size);
                natural.scaled(scale)
            }
            other => {
                let large = Self { em: ENLARGEMENT * self.em, ..own.clone() };
                let whole = large.in_cell(other, room[ACROSS])?.into_panel(room[ACROSS]);
                let scale = scale_to_fit(whole.size, room).min(1.0);
                whole.scaled(scale)
            }
        };
        let corner = [0, 1].map(|axis| (size[axis] - drawing.size[axis]) / 2.0);
        let mut parts = vec![(corner, drawing.flattened())];

        let large = Self {
            em: ENLARGEMENT * self.em,
            ..own.inside(Container::Cell)
        };
        let padding = large.em;
        let words = large.caption(caption, (room[ACROSS] - 2.0 * padding).max(padding));
        if words.size[DOWN] > 0.0 {
            let label = words.padded(padding);
            if label.size[DOWN] > size[DOWN] - margin {
                bail!(BadValue, "the words of the cover are too long for its page";
                    hint: "shorten its title or its note, or move some words into the document");
            }
            let (edge, paper) = (rectangle([0.0; 2], label.size), own.style.paper());
            parts.push((
                [margin; 2],
                label.over(move |pen| pen.fill(edge.clone(), paper)),
            ));
        }

        let (ground, paper) = (rectangle([-bleed; 2], with_bleed), own.style.paper());
        let mut cover = Panel::placed(size, parts);
        if cover.notes().next().is_some() {
            bail!(BadValue, "a cover has no room for a footnote";
                hint: "make its words the `note` of the cover's plate, or move it into the document");
        }
        if paper != self.style.paper() {
            cover = cover.over(move |pen| pen.fill(ground.clone(), paper));
        }
        let name = caption.and_then(|caption| caption.name.clone());
        let target = name.map(|name| LandmarkKind::Target(Target::Named(name)));
        Ok(target.into_iter().fold(cover, Panel::marked))
    }
}
