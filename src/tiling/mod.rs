//! Element tilings, after Peter Struycken's Computerstructuren, and the pictures that they make.

mod archive;
mod element;
mod outline;
mod picture;
mod picture_text;
mod principle;
mod recover;
mod relate;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::chance::Seed;
use crate::fault::{Code, Fault, Result};
use crate::limits::{PICTURE_SIDE, TILING_SIZE};
use crate::motion::{Motion, Turn};
use crate::words::counted;
pub use archive::{read_tiling, read_tilings};
pub use element::Element;
pub use outline::trace;
pub use picture::Picture;
pub use picture_text::read_picture;
pub use principle::Principle;
pub use recover::recover;
pub use relate::{Relation, relations};

/// What a tiling is made from, as given and not yet checked.
pub struct Recipe {
    pub size: Option<i128>,
    pub copies: i128,
    pub elements: Vec<i128>,
    pub principle: Principle,
    pub pattern: Option<Vec<i128>>,
    pub seed: Option<Seed>,
    pub weights: Option<Vec<i128>>,
}

#[derive(Clone, Debug)]
pub struct Tiling {
    pub copies: usize,
    pub elements: Vec<Element>,
    pub principle: Principle,
    /// Indices into the elements, from 0, row by row.
    pub pattern: Vec<u16>,
    picture: OnceLock<Arc<Picture>>,
}

impl Tiling {
    pub fn new(recipe: &Recipe) -> Result<Self> {
        let size = TILING_SIZE
            .admit(recipe.elements.len())
            .map_err(|fault| fault.in_field("elements"))?;
        if size == 0 {
            let hint = "list at least one, as in `elements: [0 21 22 40]`";
            return Err(
                Fault::value("a tiling needs elements", hint).in_field("elements")
            );
        }
        if let Some(stated) = recipe.size.filter(|&stated| stated != size as i128) {
            let message = format!(
                "the size is {stated}, but there are {}",
                counted(size, "element")
            );
            return Err(Fault::value(
                message,
                format!("write `size: {size}`, or leave it out"),
            )
            .in_field("size"));
        }
        if recipe.copies < 1 {
            let message = format!("a pattern cannot be repeated {} times", recipe.copies);
            return Err(Fault::value(message, "use 1 or more copies").in_field("copies"));
        }
        let side = recipe.copies.saturating_mul(2 * size as i128);
        PICTURE_SIDE.admit(side).map_err(|fault| fault.in_field("copies"))?;
        let element = |(item, &code)| {
            Element::from_code(code)
                .map_err(|fault| fault.in_field("elements").in_item(item))
        };
        let elements = recipe
            .elements
            .iter()
            .enumerate()
            .map(element)
            .collect::<Result<_>>()?;
        Ok(Self::of(
            recipe.copies as usize,
            elements,
            recipe.principle,
            recipe.pattern(size)?,
        ))
    }

    fn of(
        copies: usize,
        elements: Vec<Element>,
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
        self.pattern[row / 2 % self.size() * self.size() + column / 2 % self.size()]
            .into()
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
        Self::of(self.copies, elements, self.principle, self.pattern.clone())
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let elements = self.elements.iter().map(|element| element.turned(turn)).collect();
        let pattern = Motion::Turn(turn).apply(&self.pattern, self.size());
        let outgrown = self
            .principle
            .fixed_pattern(self.size())
            .is_some_and(|fixed| fixed != pattern);
        Self::of(
            self.copies,
            elements,
            if outgrown {
                Principle::Aleadub
            } else {
                self.principle
            },
            pattern,
        )
    }
}

/// The archive line, in canonical spelling.
impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.size(), self.copies)?;
        self.elements
            .iter()
            .try_for_each(|element| write!(f, " {}", element.code()))?;
        write!(f, " {}", self.principle.name())?;
        let written: &[u16] = if self.principle.is_fixed() {
            &[]
        } else {
            &self.pattern
        };
        written.iter().try_for_each(|index| write!(f, " {}", index + 1))
    }
}

impl Recipe {
    fn pattern(&self, size: usize) -> Result<Vec<u16>> {
        let name = self.principle.name();
        if self.weights.is_some()
            && (self.principle != Principle::Ratiodub || self.seed.is_none())
        {
            let hint = "use `choice: ratiodub` with a `seed:`, or remove `weights:`";
            return Err(Fault::value("weights only steer a seeded RATIODUB", hint)
                .in_field("weights"));
        }
        let given = self
            .pattern
            .as_deref()
            .map(|indices| checked_pattern(indices, size))
            .transpose()?;
        let makes_its_own = |field| {
            let hint = format!("remove the {field}, or choose ALEADUB");
            Err(Fault::value(
                format!("{name} makes its own pattern, and takes no {field}"),
                hint,
            )
            .in_field(field))
        };
        match (self.principle.fixed_pattern(size), given, self.seed) {
            (Some(_), _, Some(_)) => makes_its_own("seed"),
            (Some(fixed), Some(given), None) if fixed != given => {
                makes_its_own("pattern")
            }
            (Some(pattern), _, None) | (None, Some(pattern), None) => Ok(pattern),
            (None, None, Some(seed)) => {
                self.principle.draw(size, seed, self.weights.as_deref())
            }
            (None, Some(_), Some(_)) => {
                let hint =
                    "keep `pattern:` to use that one, or `seed:` to draw a new one";
                Err(
                    Fault::value("this tiling has both a pattern and a seed", hint)
                        .in_field("seed"),
                )
            }
            (None, None, None) => {
                let hint = format!(
                    "add `pattern:` with {}, or `seed: 1` to draw one",
                    counted(size * size, "index")
                );
                Err(Fault::new(
                    Code::MissingArgument,
                    format!("{name} needs a pattern"),
                    hint,
                )
                .in_field("choice"))
            }
        }
    }
}

fn checked_pattern(indices: &[i128], size: usize) -> Result<Vec<u16>> {
    let (found, wanted) = (indices.len(), size * size);
    if found != wanted {
        let message = format!(
            "the pattern has {}, but {size} x {size} takes {wanted}",
            counted(found, "index")
        );
        let hint = match found < wanted {
            true => format!("add {}: there are {size} rows of {size}", wanted - found),
            false => {
                format!("remove {}: there are {size} rows of {size}", found - wanted)
            }
        };
        return Err(Fault::value(message, hint)
            .in_field("pattern")
            .in_item(wanted.min(found.saturating_sub(1))));
    }
    let index = |(item, &index): (usize, &i128)| {
        if (1..=size as i128).contains(&index) {
            return Ok(index as u16 - 1);
        }
        let message = format!("index {index} names no element: there are {size}");
        let hint = format!(
            "use 1 to {size}: an index is a place in the list of elements, not an element's code"
        );
        Err(Fault::value(message, hint).in_field("pattern").in_item(item))
    };
    indices.iter().enumerate().map(index).collect()
}

#[cfg(test)]
mod tests;
