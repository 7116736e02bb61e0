//! Sets what stands in from the margin: lists and quotations. Spaces are in ems.

use super::prose::{PARAGRAPH_SPACE, ProseStyle, text_too_large};
use super::{Flow, Setter};
use crate::base::fault::Result;
use crate::render::panel::Panel;
use crate::render::point::DOWN;
use crate::render::{Anchor, Figure};

/// The space before a list's markers, and that between a marker and its item.
const MARKER_SPACE: f64 = 0.6;
const ITEM_SPACE: f64 = 0.25;
const QUOTATION_INDENT: f64 = 2.0;
/// However deep lists are nested, their text keeps this width.
const NARROWEST: f64 = 10.0;

impl Setter<'_> {
    pub(super) fn list(
        &self,
        items: &[Figure],
        first_number: Option<u64>,
        flow: &mut Flow,
    ) -> Result<()> {
        let marker = |index| Figure::marker_of_item(first_number, index);
        let widest = self.prose.widths(&marker(items.len().saturating_sub(1)))[1];
        let marker_room = (MARKER_SPACE + widest) * self.em;
        let style = ProseStyle { anchor: Anchor::Right, ..self.paragraph_style() };
        let is_nested = flow.indent[0] > 0.0;

        let indent = marker_room + MARKER_SPACE * self.em;
        self.indented([indent, 0.0], flow, |flow| {
            // Where the text is too narrow to stand in further, the markers hang out.
            let left = (flow.indent[0] - indent).max(0.0);
            for (index, item) in items.iter().enumerate() {
                if index > 0 || is_nested {
                    flow.exact_space(ITEM_SPACE * self.em);
                }
                let marker = self.text_block(&marker(index), marker_room, style);
                let height = marker.size[DOWN];
                flow.next_markers.push((left, marker));
                self.set(item, flow)?;
                if !flow.next_markers.is_empty() {
                    flow.push(Panel::empty([0.0, height]), text_too_large)?;
                }
            }
            Ok(())
        })?;
        flow.space(PARAGRAPH_SPACE * self.em);
        Ok(())
    }

    pub(super) fn quotation(&self, content: &Figure, flow: &mut Flow) -> Result<()> {
        let indent = QUOTATION_INDENT * self.em;
        flow.space(self.em);
        self.indented([indent; 2], flow, |flow| self.set(content, flow))?;
        flow.space(self.em);
        Ok(())
    }

    /// Narrows the flow for `set`. The indents are in pixels, from the left and from the
    /// right end of a paragraph.
    fn indented(
        &self,
        [left, right]: [f64; 2],
        flow: &mut Flow,
        set: impl FnOnce(&mut Flow) -> Result<()>,
    ) -> Result<()> {
        let outer = flow.indent;
        let measure = self.measure(flow.width());
        let right = if measure - left - right < NARROWEST * self.em {
            0.0
        } else {
            right
        };
        flow.indent[1] += flow.width() - measure + right;
        if outer[0] == 0.0 || measure - left >= NARROWEST * self.em {
            flow.indent[0] += left.min(measure / 2.0);
        }
        set(flow)?;
        flow.indent = outer;
        Ok(())
    }
}
