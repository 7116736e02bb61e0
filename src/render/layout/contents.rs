//! Sets the table of contents. Sizes and spaces are in ems.

use kurbo::{BezPath, Circle, Shape};

use super::plate::FIGURE_SPACE;
use super::prose::{ProseStyle, text_too_large};
use super::{Flow, Setter};
use crate::base::fault::Result;
use crate::render::figure::ContentsEntry;
use crate::render::panel::{LandmarkKind, Panel};
use crate::render::point::DOWN;
use crate::render::{Anchor, Emphasis};

/// The room for the number of a page.
const NUMBER_WIDTH: f64 = 3.0;
const SECTION_INDENT: f64 = 1.4;
const SPACE_ABOVE_CHAPTER: f64 = 0.8;
const SPACE_ABOVE_SECTION: f64 = 0.2;
/// The dots that lead the eye to the number: their distance, and their radius.
const LEADER_PITCH: f64 = 0.5;
const LEADER_DOT: f64 = 0.045;

impl Setter<'_> {
    pub(super) fn contents(
        &self,
        entries: &[ContentsEntry],
        flow: &mut Flow,
    ) -> Result<()> {
        let has_sections = entries.iter().any(|entry| entry.level > 1);
        for entry in entries {
            self.admit(&entry.text)?;
            let is_over_sections = has_sections && entry.level == 1;
            let space = if is_over_sections {
                SPACE_ABOVE_CHAPTER
            } else {
                SPACE_ABOVE_SECTION
            };
            flow.space(space * self.em);
            let row =
                self.contents_row(entry, is_over_sections, self.measure(flow.width()));
            flow.push(
                row.marked(LandmarkKind::Link(entry.target.clone())),
                text_too_large,
            )?;
        }
        flow.space(FIGURE_SPACE * self.em);
        Ok(())
    }

    fn contents_row(&self, entry: &ContentsEntry, is_bold: bool, width: f64) -> Panel {
        let style = ProseStyle { is_hyphenated: false, ..self.body_style() };
        let left = (entry.level - 1) as f64 * SECTION_INDENT * self.em;
        let room = (width - left - NUMBER_WIDTH * self.em).max(self.em);
        let text = entry
            .text
            .clone()
            .emphasised(Emphasis { bold: is_bold, ..Emphasis::PLAIN });
        let words = self.text_block(&text, room, style);

        let page = self.page_numbers.cite(&entry.target);
        let number =
            self.text_block(&page, width, ProseStyle { anchor: Anchor::Right, ..style });
        let height = words.size[DOWN].max(number.size[DOWN]);

        let lines = self.prose.lines(&text, room / self.em, style.shortest_end, None);
        let words_end = left / self.em + lines.last().map_or(0.0, |line| line.width());
        let number_start = width / self.em - self.prose.widths(&page)[1];
        let baseline = height / self.em - 0.38;
        let leader = self.leader([words_end, number_start], baseline);

        let number_top = height - number.size[DOWN];
        let parts = vec![
            ([left, 0.0], words),
            ([0.0; 2], leader),
            ([0.0, number_top], number),
        ];
        Panel::placed([width, height], parts)
    }

    /// Dots between two places on a baseline. Those of all the rows line up.
    fn leader(&self, [start, end]: [f64; 2], baseline: f64) -> Panel {
        let [first, last] = [start, end].map(|place| (place / LEADER_PITCH) as usize);
        let colour = self.style.tint(0.55);
        let dots = Panel::new([0.0; 2], move |pen| {
            let dot = |step: usize| {
                Circle::new((step as f64 * LEADER_PITCH, baseline), LEADER_DOT)
                    .path_elements(0.1)
            };
            pen.fill((first + 2..last).flat_map(dot).collect::<BezPath>(), colour)
        });
        dots.scaled(self.em)
    }
}
