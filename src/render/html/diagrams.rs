//! Writes a diagram as SVG inside the page.

use std::io;

use super::Writer;
use crate::render::{Diagram, Figure, Style, Styled, Survey, Typeface, pages, svg};

impl Writer<'_> {
    pub(super) fn diagram(
        &mut self,
        diagram: &Diagram,
        description: Option<&Styled>,
    ) -> io::Result<()> {
        // A web page has no sheets of paper, so the diagram has its natural size.
        let style = Style {
            width: None,
            height: None,
            margin: None,
            facing_margins: None,
            bleed: None,
            page: None,
            landscape: None,
            page_numbers: None,
            running_heads: None,
            ..self.style.clone()
        };
        let mut pages = pages(&Figure::Diagram(diagram.clone()), &style, self.control)?;
        let page = &mut pages[0];
        page.title = description.map(Styled::on_one_line).filter(|it| !it.is_empty());
        // A browser is unlikely to have any font but the sans.
        page.outlines_text |= style
            .font
            .as_ref()
            .is_some_and(|it| !matches!(it.first(), Typeface::Sans));
        if page.outlines_text {
            Survey::of(&pages, self.control)?.require_all_characters()?;
        }

        let classes = [
            ("framed", diagram.needs_frame(&style)),
            ("on-white", style.paper().alpha == 0),
        ];
        let class = classes
            .map(|(name, applies)| if applies { name } else { "" })
            .join(" ");
        svg::write_inline(
            &pages[0],
            class.trim(),
            &mut self.images,
            self.control,
            self.out,
        )
    }
}
