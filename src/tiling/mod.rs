//! Element tilings, after Peter Struycken's Computerstructuren, and their pictures.
//!
//! A tiling lists elements, places them in a pattern, and repeats that down and across.
//! In the archive an element has 2 × 2 squares, and n elements have a pattern of n × n.

mod archive_element;
mod colouring;
mod correlation;
mod drawn;
mod element;
mod input;
mod outline;
mod picture;
mod principle;
mod read;
mod recipe;
mod recover;
mod relate;
mod repeat;
mod shifts;

use std::sync::{Arc, OnceLock};

use crate::base::fault::Result;
use crate::base::motion::{Motion, Turn};
use crate::drawing::{Drawing, Pattern};
pub use archive_element::ArchiveElement;
pub use colouring::Colouring;
pub use element::Element;
pub use outline::trace;
pub use picture::Picture;
pub use principle::Principle;
pub use read::{read_picture, read_tile, read_tiling, read_tilings};
pub use recipe::{GivenPattern, Recipe, Size};
pub use recover::recover;
pub use relate::{Relation, relations, relations_of_repeats};

#[derive(Clone, Debug)]
pub struct Tiling {
    /// How often the pattern is repeated, down and across.
    pub copies: [usize; 2],
    /// There is at least one element, and all that are not tiles have the same size.
    pub elements: Vec<Element>,
    pub principle: Principle,
    pub pattern: Pattern,
    /// An element's height and width in squares. `None` if any element is a tile.
    element_size: Option<[usize; 2]>,
    /// The picture is made when it is first asked for.
    picture: OnceLock<Arc<Picture>>,
}

impl Tiling {
    pub fn new(recipe: Recipe) -> Result<Self> {
        recipe.check_elements()?;
        let size = recipe.checked_size()?;
        let copies = recipe.checked_copies(size)?;
        let pattern = recipe.checked_pattern(size)?;
        Ok(Self::from_parts(
            copies,
            recipe.elements,
            recipe.principle,
            pattern,
        ))
    }

    /// The parts must agree with each other; nothing is checked.
    fn from_parts(
        copies: [usize; 2],
        elements: Vec<Element>,
        principle: Principle,
        pattern: Pattern,
    ) -> Self {
        Self {
            element_size: element::shared_size(&elements),
            copies,
            elements,
            principle,
            pattern,
            picture: OnceLock::new(),
        }
    }

    /// A tiling with tiles has no squares. In its `size`, each element counts as one.
    pub fn has_tiles(&self) -> bool {
        self.element_size.is_none()
    }

    fn element_size(&self) -> [usize; 2] {
        self.element_size.unwrap_or([1, 1])
    }

    /// The number of elements down and across the whole.
    pub fn places(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.pattern.size[axis] * self.copies[axis])
    }

    /// The height and the width of the whole, in squares.
    pub fn size(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.element_size()[axis] * self.places()[axis])
    }

    /// The tiling with each element as a drawing, in a place of one unit.
    pub fn drawing_of_tiles(&self) -> Result<Drawing> {
        let elements =
            self.elements.iter().map(Element::drawing).collect::<Result<_>>()?;
        Drawing::repeated(elements, self.pattern.clone(), self.places())
    }

    /// The row and the column of the pattern that a square comes from.
    pub fn entry_of(&self, square: [usize; 2]) -> [usize; 2] {
        let element = self.element_size();
        [0, 1].map(|axis| square[axis] / element[axis] % self.pattern.size[axis])
    }

    /// Which of the elements a square belongs to.
    pub fn index_at(&self, row: usize, column: usize) -> usize {
        let [height, width] = self.element_size();
        self.pattern.at(row / height, column / width)
    }

    /// The whole tiling as squares. The tiling must have no tiles.
    pub fn picture(&self) -> &Arc<Picture> {
        self.picture.get_or_init(|| {
            let [height, width] = self.element_size();
            let [rows, columns] = self.pattern.size;
            let one_copy =
                Picture::from_fn([rows * height, columns * width], |row, column| {
                    let element =
                        &self.elements[self.pattern.at(row / height, column / width)];
                    element.is_black(row % height, column % width)
                });
            Arc::new(one_copy.repeated(self.copies))
        })
    }

    /// Swaps black and white. It fails for a tile that has strokes or several colours.
    pub fn inverted(&self) -> Result<Self> {
        let elements =
            self.elements.iter().map(Element::inverted).collect::<Result<_>>()?;
        Ok(Self::from_parts(
            self.copies,
            elements,
            self.principle,
            self.pattern.clone(),
        ))
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let elements = self.elements.iter().map(|element| element.turned(turn)).collect();
        let pattern = self.pattern.moved(Motion::Turn(turn));
        self.rearranged(turn.size(self.copies), elements, pattern)
    }

    /// The tiling with its pattern shifted circularly, by whole elements.
    pub fn shifted(&self, down: i128, right: i128) -> Self {
        let pattern = self.pattern.moved(Motion::Shift { down, right });
        self.rearranged(self.copies, self.elements.clone(), pattern)
    }

    fn rearranged(
        &self,
        copies: [usize; 2],
        elements: Vec<Element>,
        pattern: Pattern,
    ) -> Self {
        // A fixed principle cannot describe a pattern that has changed.
        let fixed = self.principle.fixed_pattern(self.elements.len(), pattern.size);
        let principle = match fixed {
            Some(fixed) if fixed != pattern => Principle::Aleadub,
            _ => self.principle,
        };
        Self::from_parts(copies, elements, principle, pattern)
    }
}

#[cfg(test)]
mod tests;
