//! Checks what a tiling is made from, and settles where its pattern comes from.

use super::{ArchiveElement, Principle};
use crate::chance::Seed;
use crate::fault::{Code, Fault, Result};
use crate::limits::{PICTURE_SIDE, TILING_SIZE};
use crate::words::counted;

/// What a tiling is made from, as given and not yet checked.
pub struct Recipe {
    pub size: Option<i128>,
    pub copies: i128,
    /// The elements' codes.
    pub elements: Vec<i128>,
    pub principle: Principle,
    /// Indices into the elements, from 1, row by row.
    pub pattern: Option<Vec<i128>>,
    pub seed: Option<Seed>,
    pub weights: Option<Vec<i128>>,
}

impl Recipe {
    /// The number of elements, which a stated size must match.
    pub(super) fn checked_size(&self) -> Result<usize> {
        let size = TILING_SIZE
            .admit(self.elements.len())
            .map_err(|fault| fault.in_field("elements"))?;
        if size == 0 {
            let message = "a tiling needs elements";
            let hint = "list at least one, as in `elements: [0 21 22 40]`";
            return Err(Fault::value(message, hint).in_field("elements"));
        }

        if let Some(stated) = self.size
            && stated != size as i128
        {
            let elements = counted(size, "element");
            let message = format!("the size is {stated}, but there are {elements}");
            let hint = format!("write `size: {size}`, or leave it out");
            return Err(Fault::value(message, hint).in_field("size"));
        }
        Ok(size)
    }

    pub(super) fn checked_copies(&self, size: usize) -> Result<usize> {
        if self.copies < 1 {
            let message = format!("a pattern cannot be repeated {} times", self.copies);
            return Err(Fault::value(message, "use 1 or more copies").in_field("copies"));
        }

        let side = self.copies.saturating_mul(2 * size as i128);
        PICTURE_SIDE.admit(side).map_err(|fault| fault.in_field("copies"))?;
        Ok(self.copies as usize)
    }

    pub(super) fn checked_elements(&self) -> Result<Vec<ArchiveElement>> {
        let mut elements = Vec::with_capacity(self.elements.len());
        for (item, &code) in self.elements.iter().enumerate() {
            let element = ArchiveElement::from_code(code)
                .map_err(|fault| fault.in_field("elements").in_item(item))?;
            elements.push(element);
        }
        Ok(elements)
    }

    /// The pattern that the principle fixes, or that was given, or that the seed draws.
    pub(super) fn checked_pattern(&self, size: usize) -> Result<Vec<u16>> {
        let takes_weights = self.principle == Principle::Ratiodub && self.seed.is_some();
        if self.weights.is_some() && !takes_weights {
            let message = "weights only steer a seeded RATIODUB";
            let hint = "use `choice: ratiodub` with a `seed:`, or remove `weights:`";
            return Err(Fault::value(message, hint).in_field("weights"));
        }

        let given = match &self.pattern {
            Some(indices) => Some(checked_indices(indices, size)?),
            None => None,
        };
        if let Some(fixed) = self.principle.fixed_pattern(size) {
            if self.seed.is_some() {
                return Err(self.makes_its_own_pattern("seed"));
            }
            if given.is_some_and(|given| given != fixed) {
                return Err(self.makes_its_own_pattern("pattern"));
            }
            return Ok(fixed);
        }

        match (given, self.seed) {
            (Some(pattern), None) => Ok(pattern),
            (None, Some(seed)) => {
                self.principle.draw(size, seed, self.weights.as_deref())
            }
            (Some(_), Some(_)) => {
                let message = "this tiling has both a pattern and a seed";
                let hint =
                    "keep `pattern:` to use that one, or `seed:` to draw a new one";
                Err(Fault::value(message, hint).in_field("seed"))
            }
            (None, None) => {
                let message = format!("{} needs a pattern", self.principle.name());
                let indices = counted(size * size, "index");
                let hint =
                    format!("add `pattern:` with {indices}, or `seed: 1` to draw one");
                Err(Fault::new(Code::MissingArgument, message, hint).in_field("choice"))
            }
        }
    }

    fn makes_its_own_pattern(&self, field: &'static str) -> Fault {
        let name = self.principle.name();
        let message = format!("{name} makes its own pattern, and takes no {field}");
        let hint = format!("remove the {field}, or choose ALEADUB");
        Fault::value(message, hint).in_field(field)
    }
}

/// A pattern as written, with its indices made to count from 0.
fn checked_indices(indices: &[i128], size: usize) -> Result<Vec<u16>> {
    if indices.len() != size * size {
        return Err(wrong_length(indices.len(), size));
    }

    let mut pattern = Vec::with_capacity(indices.len());
    for (item, &index) in indices.iter().enumerate() {
        if !(1..=size as i128).contains(&index) {
            let message = format!("index {index} names no element: there are {size}");
            let hint = format!(
                "use 1 to {size}: an index is a place in the list of elements, \
                 not an element's code"
            );
            return Err(Fault::value(message, hint).in_field("pattern").in_item(item));
        }
        pattern.push(index as u16 - 1);
    }
    Ok(pattern)
}

/// Points at the first index too many, or at the last of too few.
fn wrong_length(found: usize, size: usize) -> Fault {
    let wanted = size * size;
    let indices = counted(found, "index");
    let message =
        format!("the pattern has {indices}, but {size} x {size} takes {wanted}");

    let verb = if found < wanted { "add" } else { "remove" };
    let difference = found.abs_diff(wanted);
    let hint = format!("{verb} {difference}: there are {size} rows of {size}");

    let item = wanted.min(found.saturating_sub(1));
    Fault::value(message, hint).in_field("pattern").in_item(item)
}
