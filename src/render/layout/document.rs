//! Sets a document: its title, and then its parts. Sizes and spaces are in ems.

use super::prose::{ProseStyle, text_too_large};
use super::{Container, Flow, Setter};
use crate::base::fault::Result;
use crate::render::panel::Panel;
use crate::render::paths::lines;
use crate::render::point::DOWN;
use crate::render::{Figure, Link, Styled};

const TITLE: f64 = 2.6;
/// The size of a title that has a page to itself.
const LONE_TITLE: f64 = 3.8;
const SUBTITLE: f64 = 1.4;
/// The space above and below the target of a link.
const TARGET_SPACE: f64 = 1.6;
/// A text of fewer bytes than this is kept on one page with what follows it.
const SHORT_TEXT: usize = 1500;
/// The share of a title page's spare height that lies above the title.
const ABOVE_LONE_TITLE: f64 = 0.3;

/// Whether the figure is a document whose title has the first page to itself.
pub fn has_title_page(figure: &Figure) -> bool {
    match figure {
        Figure::Document { parts, title: Some(_) } => starts_with_break(parts),
        _ => false,
    }
}

fn starts_with_break(parts: &[Figure]) -> bool {
    matches!(parts.first(), Some(Figure::PageBreak))
}

impl Setter<'_> {
    pub(super) fn document(
        &self,
        parts: &[Figure],
        title: Option<&Styled>,
        flow: &mut Flow,
    ) -> Result<()> {
        let setter = self.inside(Container::Document);
        if let Some(title) = title {
            self.admit(title)?;
            let is_alone = starts_with_break(parts) && !flow.is_endless();
            let size = if is_alone { LONE_TITLE } else { TITLE };
            let mut block = self.title_block(title, size, flow.width());
            if is_alone {
                let above =
                    ABOVE_LONE_TITLE * (flow.height() - block.size[DOWN]).max(0.0);
                let size = [flow.width(), above + block.size[DOWN]];
                block = Panel::placed(size, vec![([0.0, above], block)]);
            }
            flow.space(TITLE * self.em);
            flow.push(block, text_too_large)?;
            flow.attach(2.0 * self.em);
        }
        parts.iter().try_for_each(|part| setter.set(part, flow))
    }

    /// Sets the target of a link. The start of a link is set by `table_cell`.
    pub(super) fn linked(
        &self,
        link: Link,
        content: &Figure,
        flow: &mut Flow,
    ) -> Result<()> {
        // The text that opens a target stays with what follows it.
        flow.space(TARGET_SPACE * self.em);
        flow.push(
            Panel::placed([0.0; 2], Vec::new()).linked(link),
            text_too_large,
        )?;
        flow.attach(0.0);
        let Figure::Document { parts, .. } = content else {
            return self.set(content, flow);
        };
        for (index, part) in parts.iter().enumerate() {
            if index == 1 {
                flow.attach(self.em);
            }
            flow.keeps_together = parts.len() > 1
                && matches!(part, Figure::Words(text) if text.text.len() < SHORT_TEXT);
            self.set(part, flow)?;
        }
        flow.keeps_together = false;
        flow.space(TARGET_SPACE * self.em);
        Ok(())
    }

    /// The first line of the title above a rule, and any others under it as a subtitle.
    fn title_block(&self, title: &Styled, size: f64, room: f64) -> Panel {
        let mut paragraphs = title.paragraphs().into_iter();
        let first = paragraphs.next().unwrap_or_default();
        // The title shrinks, so that none of its words has to be broken.
        let [longest_word, _] = self.prose.widths(&first);
        let size = size.min(room / self.em / longest_word).max(SUBTITLE);
        let main = self.text_block(&first, room, self.heading_style(size));

        let (width, ink) = (0.06 * self.em, self.style.ink());
        let rule = Panel::new([room, width], move |pen| {
            pen.stroke(
                lines([[[0.0, width / 2.0], [room, width / 2.0]]]),
                width,
                ink,
            )
        });

        let quiet = ProseStyle { size: SUBTITLE, ..self.note_style() };
        let subtitle = paragraphs.map(|line| self.text_block(&line, room, quiet));
        let subtitle = Panel::lined_up(subtitle, DOWN, 0.2 * self.em);
        Panel::lined_up([main, rule, subtitle], DOWN, 0.25 * size * self.em)
    }
}
