//! Makes a new drawing from what shows of another: clipped, hatched or inverted.

use kurbo::Shape;

use super::Drawing;
use super::curves::{SIDE, in_units, subpaths};
use super::cutting::Options;
use super::hatching::Hatching;
use super::merged::{Coat, Merged};
use super::part::{Content, Ink, Part};
use super::region::{path_of, region};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::fault::{Result, bail};

/// The side of a very small page, in pixels, on which pens overlap the most.
const SMALL_PAGE: f64 = 100.0;
const CLEAR: Ink = Ink::Own(Colour { rgb: [0; 3], alpha: 0 });

impl Drawing {
    /// What lies within the fills of `to`, framed by the box round those.
    pub fn clipped(&self, to: &Self, control: &Control) -> Result<Self> {
        let window = region(to.parts(), None, control)?;
        if window.is_empty() {
            bail!(BadValue, "this has no fill, so nothing would be left inside it";
                hint: "clip to a shape that is filled: without a `stroke`, and in an \
                    ink other than \"none\""; in_field("to"));
        }
        let frame = window.bounding_box().scale_from_origin(1.0 / SIDE);

        let fill =
            |merged: &Merged, coat: &Coat| Ok(Content::Fill(in_units(merged.fill(coat))));
        let options = Options { window: Some(&window), ..Options::default() };
        let kept = self.rebuilt(options, fill, control)?;
        Ok(kept.framed(Some(frame)))
    }

    pub fn hatched(&self, hatching: Hatching, control: &Control) -> Result<Self> {
        let lines = |merged: &Merged, coat: &Coat| {
            Ok(Content::Line(
                in_units(hatching.lines_in(&merged.new_fill(coat))?),
                hatching.width,
            ))
        };
        let options = Options { outlines_text: true, ..Options::default() };
        Ok(self.rebuilt(options, lines, control)?.framed(self.frame()))
    }

    /// The merged drawing, with `for_fill` in the place of each coat's fill.
    fn rebuilt(
        &self,
        options: Options,
        for_fill: impl Fn(&Merged, &Coat) -> Result<Content>,
        control: &Control,
    ) -> Result<Self> {
        // The order of the colours is settled here, so a pen must be given some width.
        let pixel = self.extent().size().max_side() * SIDE / SMALL_PAGE;
        let options = Options { pixel, ..options };
        let merged = Merged::new(self, &|ink| ink, options, control)?;
        let holes = in_units(path_of(merged.holes.iter().cloned()));
        let mut parts = vec![Self::of(Content::Fill(holes), CLEAR)?];
        for coat in &merged.coats {
            control.check()?;
            parts.push(Self::of(for_fill(&merged, coat)?, coat.ink)?);
            for (width, lines) in merged.strokes(coat) {
                parts.push(Self::of(Content::Line(in_units(lines), width), coat.ink)?);
            }
            for (content, place) in &coat.uncut {
                parts.push(Self::of(content.clone(), coat.ink)?.transformed(*place)?);
            }
        }
        Self::sum(parts)
    }

    /// The complement: the frame, filled wherever this drawing is bare.
    pub fn inverted(&self, control: &Control) -> Result<Self> {
        let first = self.parts().next().map_or(Ink::Style, |part| part.ink);
        let is_plain = |part: Part| {
            matches!(part.content, Content::Fill(_) | Content::Label(_))
                && part.ink.colour() == first.colour()
        };
        if !self.parts().all(is_plain) {
            bail!(BadValue, "only a drawing that is filled, and in one colour, can be \
                inverted";
                hint: "swap the colours of `ink` and `paper` in the style");
        }

        let ground = Content::Fill(self.own_frame().to_path(0.0));
        let whole = Part {
            content: &ground,
            ink: Ink::Style,
            place: self.place,
        };
        let holes = self.parts().map(|part| Part { ink: CLEAR, ..part });
        let bare = region([whole].into_iter().chain(holes), None, control)?;
        let ink = first.colour().into();
        Ok(Self::of(Content::Fill(in_units(bare)), ink)?.framed(self.frame()))
    }

    /// Whether it has fills, and they enclose nothing.
    pub fn is_empty_fill(&self, control: &Control) -> Result<bool> {
        let Some(fill) = self.parts().find(|part| part.width().is_none()) else {
            return Ok(false);
        };
        // An outline that crosses itself may enclose something and still have no area.
        let fill = Part { ink: Ink::Style, ..fill };
        let has_area = subpaths(&fill.path())
            .into_iter()
            .any(|it| path_of([it]).area().abs() > SIDE);
        Ok(!has_area && region([fill].into_iter(), None, control)?.is_empty())
    }
}
