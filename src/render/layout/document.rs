//! Sets a document: its title, and then its parts. Sizes and spaces are in ems.

use super::prose::{ProseStyle, text_too_large};
use super::{Container, Flow, Setter};
use crate::base::fault::Result;
use crate::render::panel::{LandmarkKind, Panel};
use crate::render::point::DOWN;
use crate::render::{Document, Figure, TableKind};

const TITLE: f64 = 2.6;
/// The size of a title that has a page to itself.
const LONE_TITLE: f64 = 3.8;
const SUBTITLE: f64 = 1.4;
/// The share of a title page's spare height that lies above the title.
const ABOVE_LONE_TITLE: f64 = 0.3;

/// Whether the figure is a document whose title has the first page to itself.
pub fn has_title_page(figure: &Figure) -> bool {
    matches!(figure, Figure::Document(it) if it.title.is_some() && starts_with_break(it))
}

fn starts_with_break(document: &Document) -> bool {
    matches!(document.parts.first(), Some(Figure::PageBreak))
}

/// A heading, a record and a figure belong together on one page.
fn is_start_of_entry(parts: &[Figure]) -> bool {
    let [Figure::Heading(_), Figure::Table(table), figure] = parts else {
        return false;
    };
    matches!(table.kind, TableKind::Record)
        && matches!(figure.parts().0, Figure::Diagram(_) | Figure::Sheet(_))
}

impl Setter<'_> {
    /// A cover that has no page of its own is set as the first figure.
    pub(super) fn document(&self, document: &Document, flow: &mut Flow) -> Result<()> {
        let setter = self.inside(Container::Document);
        document.cover.iter().try_for_each(|cover| setter.set(cover, flow))?;

        let texts = [&document.title, &document.author, &document.date];
        texts.into_iter().flatten().try_for_each(|text| self.admit(text))?;
        let is_alone = starts_with_break(document) && !flow.is_endless();
        let size = if is_alone { LONE_TITLE } else { TITLE };
        if let Some(mut block) = self.title_block(document, size, flow.width()) {
            if is_alone {
                let above =
                    ABOVE_LONE_TITLE * (flow.height() - block.size[DOWN]).max(0.0);
                let size = [flow.width(), above + block.size[DOWN]];
                block = Panel::placed(size, vec![([0.0, above], block)]);
            }
            if self.container == Container::Page {
                block = block.marked(LandmarkKind::Title);
            }
            flow.space(TITLE * self.em);
            flow.push(block, text_too_large)?;
            flow.attach(2.0 * self.em);
        }
        for (index, part) in document.parts.iter().enumerate() {
            let neighbours = document.parts.get(index.wrapping_sub(1)..index + 2);
            let is_in_entry = neighbours.is_some_and(is_start_of_entry);
            let outer = flow.keeps_together;
            flow.keeps_together |= is_in_entry;
            setter.set(part, flow)?;
            flow.keeps_together = outer;
        }
        Ok(())
    }

    /// The first line of the title above a rule, and the subtitles under it.
    fn title_block(&self, document: &Document, size: f64, room: f64) -> Option<Panel> {
        let (title, subtitles) = (document.main_title(), document.subtitles());
        if title.is_none() && subtitles.is_empty() {
            return None;
        }
        let title = title.unwrap_or_default();
        // The title shrinks, so that none of its words has to be broken.
        let [longest_word, _] = self.prose.widths(&title);
        let size = size.min(room / self.em / longest_word).max(SUBTITLE);
        let main = self.text_block(&title, room, self.heading_style(size));
        let rule = self.rule(room, 0.06, self.style.ink());

        let colour = self.note_style().colour;
        let quiet = ProseStyle {
            colour,
            leading: 1.3,
            ..self.heading_style(SUBTITLE)
        };
        let subtitles = subtitles.iter().map(|line| self.text_block(line, room, quiet));
        let subtitles = Panel::lined_up(subtitles, DOWN, 0.2 * self.em);
        Some(Panel::lined_up(
            [main, rule, subtitles],
            DOWN,
            0.25 * size * self.em,
        ))
    }
}
