//! Sets the running heads: the title on left pages, and the chapter on right pages.

use super::Setter;
use super::flow::SLACK;
use super::prose::ProseStyle;
use crate::render::panel::{LandmarkKind, Panel};
use crate::render::point::DOWN;
use crate::render::{Anchor, Emphasis, Figure, Styled};

/// Their size, in ems.
const SIZE: f64 = 0.9;

pub struct RunningHeads {
    title: Styled,
    /// The latest heading of level 1.
    chapter: Styled,
}

impl RunningHeads {
    pub fn of(figure: &Figure) -> Self {
        let title = figure.title().map(Styled::without_references).unwrap_or_default();
        Self {
            title: title.paragraphs().into_iter().next().unwrap_or_default(),
            chapter: Styled::default(),
        }
    }

    /// The head for the next page. A page that shows the title has none, and nor has a
    /// right page that opens with a chapter's heading.
    pub fn above(&mut self, page: &Panel, is_left: bool) -> Option<&Styled> {
        let mut is_needless = page.size[DOWN] == 0.0;
        let mut opens_with_chapter = false;
        for landmark in &page.landmarks {
            match &landmark.kind {
                LandmarkKind::Heading { level: 1, text } => {
                    self.chapter = text.without_references();
                    opens_with_chapter |= landmark.area[0][DOWN] < SLACK;
                }
                LandmarkKind::Title => is_needless = true,
                _ => {}
            }
        }
        match is_left {
            _ if is_needless => None,
            true => Some(&self.title),
            false => Some(&self.chapter).filter(|_| !opens_with_chapter),
        }
    }
}

impl Setter<'_> {
    /// One line at the outer side of the page. What is too long for it ends in "…".
    pub(super) fn running_head(&self, text: &Styled, width: f64, is_left: bool) -> Panel {
        let anchor = if is_left { Anchor::Left } else { Anchor::Right };
        let style = ProseStyle {
            size: SIZE,
            anchor,
            is_hyphenated: false,
            ..self.note_style()
        };
        let in_italics = |words: String| Styled::from(words).emphasised(Emphasis::ITALIC);

        let mut head = in_italics(text.on_one_line());
        let room = width / (SIZE * self.em);
        if self.prose.widths(&head)[1] > room {
            let lines = self.prose.lines(&head, room - 1.5, 0.0, None);
            head = in_italics(format!("{}…", lines[0].text()));
        }
        self.text_block(&head, width, style)
    }
}
