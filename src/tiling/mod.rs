//! ArchiveElement tilings, after Peter Struycken's Computerstructuren, and the pictures that
//! they make.
//!
//! An element is a block of 2 x 2 squares. A tiling lists `size` elements, places them in
//! a pattern of `size` x `size`, and repeats that `copies` times across and down.

mod archive;
mod archive_element;
mod correlation;
mod outline;
mod picture;
mod picture_text;
mod principle;
mod recipe;
mod recover;
mod relate;
mod shifts;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::fault::Result;
use crate::motion::{Motion, Turn};
pub use archive::{read_tiling, read_tilings};
pub use archive_element::ArchiveElement;
pub use outline::trace;
pub use picture::Picture;
pub use picture_text::read_picture;
pub use principle::Principle;
pub use recipe::Recipe;
pub use recover::recover;
pub use relate::{Relation, relations};

#[derive(Clone, Debug)]
pub struct Tiling {
    pub copies: usize,
    pub elements: Vec<ArchiveElement>,
    pub principle: Principle,
    /// Indices into the elements, from 0, row by row.
    pub pattern: Vec<u16>,
    /// Made when it is first asked for.
    picture: OnceLock<Arc<Picture>>,
}

impl Tiling {
    pub fn new(recipe: &Recipe) -> Result<Self> {
        let size = recipe.checked_size()?;
        let copies = recipe.checked_copies(size)?;
        let elements = recipe.checked_elements()?;
        let pattern = recipe.checked_pattern(size)?;
        Ok(Self::from_parts(
            copies,
            elements,
            recipe.principle,
            pattern,
        ))
    }

    /// The parts must agree with each other; nothing is checked.
    fn from_parts(
        copies: usize,
        elements: Vec<ArchiveElement>,
        principle: Principle,
        pattern: Vec<u16>,
    ) -> Self {
        Self {
            copies,
            elements,
            principle,
            pattern,
            picture: OnceLock::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.elements.len()
    }

    /// The number of squares along a side.
    pub fn side(&self) -> usize {
        2 * self.size() * self.copies
    }

    /// Which of the elements a square belongs to.
    pub fn index_at(&self, row: usize, column: usize) -> usize {
        let size = self.size();
        let pattern_row = row / 2 % size;
        let pattern_column = column / 2 % size;
        usize::from(self.pattern[pattern_row * size + pattern_column])
    }

    pub fn picture(&self) -> &Arc<Picture> {
        self.picture.get_or_init(|| {
            let band = Picture::from_fn([2 * self.size(), self.side()], |row, column| {
                self.elements[self.index_at(row, column)].is_black(row % 2, column % 2)
            });
            Arc::new(band.stacked(self.copies))
        })
    }

    pub fn inverted(&self) -> Self {
        let elements = self.elements.iter().map(|element| element.inverted()).collect();
        Self::from_parts(self.copies, elements, self.principle, self.pattern.clone())
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let elements = self.elements.iter().map(|element| element.turned(turn)).collect();
        let pattern = Motion::Turn(turn).apply(&self.pattern, self.size());

        // A fixed principle cannot describe a pattern that the turn has changed.
        let principle = match self.principle.fixed_pattern(self.size()) {
            Some(fixed) if fixed != pattern => Principle::Aleadub,
            _ => self.principle,
        };
        Self::from_parts(self.copies, elements, principle, pattern)
    }
}

/// The archive line, in canonical spelling.
impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.size(), self.copies)?;
        for element in &self.elements {
            write!(f, " {}", element.code())?;
        }

        write!(f, " {}", self.principle.name())?;
        if !self.principle.is_fixed() {
            for index in &self.pattern {
                write!(f, " {}", index + 1)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
