//! The numbers of the pages that a document cites, as they are known so far.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use crate::base::styled::{Styled, Target};
use crate::render::Page;
use crate::render::panel::LandmarkKind;

/// After this many passes a number keeps the room of its widest form. That ends a cycle
/// in which "10" pushes its target back to page 9, and "9" lets it forward again.
const FREE_PASSES: usize = 4;
/// A space with the width of a digit.
const FIGURE_SPACE: char = '\u{2007}';

#[derive(Default)]
pub struct PageNumbers {
    cited: RefCell<FxHashMap<Target, Citation>>,
    passes: Cell<usize>,
}

#[derive(Default)]
struct Citation {
    /// From 1, and 0 before the first pass has ended.
    page: usize,
    least_digits: usize,
}

impl PageNumbers {
    /// The number of a target's page, as the last pass left it.
    pub fn cite(&self, target: &Target) -> Styled {
        let mut cited = self.cited.borrow_mut();
        let citation = cited.entry(target.clone()).or_default();
        let mut text = citation.page.to_string();
        let padding = citation.least_digits.saturating_sub(text.len());
        text.extend(std::iter::repeat_n(FIGURE_SPACE, padding));
        text.into()
    }

    /// Takes the numbers from the pages of a pass, and says whether any was wrong.
    pub fn correct(&self, pages: &[Page]) -> bool {
        self.passes.update(|passes| passes + 1);
        let mut cited = self.cited.borrow_mut();
        let mut was_wrong = false;
        for (number, page) in (1_usize..).zip(pages) {
            for landmark in &page.drawing.landmarks {
                if let LandmarkKind::Target(target) = &landmark.kind
                    && let Some(citation) = cited.get_mut(target)
                {
                    was_wrong |= citation.page != number;
                    if self.passes.get() > FREE_PASSES {
                        let digits = citation.page.max(number).to_string().len();
                        citation.least_digits = citation.least_digits.max(digits);
                    }
                    citation.page = number;
                }
            }
        }
        was_wrong
    }
}
