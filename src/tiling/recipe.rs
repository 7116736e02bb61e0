//! Checks what a tiling is made from, and settles where its pattern comes from.

use super::element::shared_size;
use super::{Element, Pattern, Principle};
use crate::base::chance::Seed;
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::{PATTERN_SIZE, PICTURE_SIDE, TILING_SIZE};
use crate::base::words::{counted, position};

/// What a tiling is made from, as given and not yet checked.
pub struct Recipe {
    pub size: Option<Size>,
    /// How often the pattern is repeated, down and across.
    pub copies: [i128; 2],
    pub elements: Vec<Element>,
    pub principle: Principle,
    pub pattern: Option<GivenPattern>,
    pub seed: Option<Seed>,
    pub weights: Option<Vec<i128>>,
}

#[derive(Clone, Copy)]
pub enum Size {
    /// The number of elements, which is what an archive line calls the size.
    OfList(i128),
    /// The rows and columns of the pattern.
    OfPattern([i128; 2]),
}

pub struct GivenPattern {
    /// Places in the list of elements, from 1, row by row.
    pub places: Vec<i128>,
    /// The number of rows and of columns, unless it was given as one list.
    pub size: Option<[usize; 2]>,
}

impl GivenPattern {
    pub fn flat(places: Vec<i128>) -> Self {
        Self { places, size: None }
    }
}

impl Recipe {
    pub(super) fn check_elements(&self) -> Result<()> {
        let count = TILING_SIZE
            .admit(self.elements.len())
            .map_err(|fault| fault.in_field("elements"))?;
        if count == 0 {
            bail!(BadValue, "a tiling needs elements";
                hint: "list at least one, as in `elements: [0 21 22 40]`";
                in_field("elements"));
        }

        let mut first = None;
        for (item, element) in self.elements.iter().enumerate() {
            let Some(size) = element.size() else { continue };
            let first = *first.get_or_insert(size);
            if size != first {
                return Err(unlike_shapes(item, size, first));
            }
        }
        Ok(())
    }

    /// The rows and columns of the pattern: as stated, or as given, or else n × n.
    pub(super) fn checked_size(&self) -> Result<[usize; 2]> {
        let count = self.elements.len();
        let given = self.pattern.as_ref().and_then(|pattern| pattern.size);
        let size = match self.size {
            Some(Size::OfPattern(stated)) => checked_sides(stated, given),
            Some(Size::OfList(stated)) if stated != count as i128 => {
                let elements = counted(count, "element");
                bail!(BadValue, "the size is {stated}, but there are {elements}";
                    hint: "write `size: {count}`, or leave it out; for a pattern of \
                        another size, give its rows and columns: `size: [{stated}, \
                        {stated}]`")
            }
            _ => Ok(given.unwrap_or([count; 2])),
        };
        size.map_err(|fault| fault.in_field("size"))
    }

    pub(super) fn checked_copies(&self, size: [usize; 2]) -> Result<[usize; 2]> {
        let squares = shared_size(&self.elements).unwrap_or([1, 1]);
        for (axis, &copies) in self.copies.iter().enumerate() {
            if copies < 1 {
                bail!(BadValue, "a pattern cannot be repeated {copies} times";
                    hint: "use 1 or more copies"; in_field("copies"));
            }

            let side = copies.saturating_mul(size[axis] as i128 * squares[axis] as i128);
            let blamed = if copies > 1 { "copies" } else { "size" };
            PICTURE_SIDE.admit(side).map_err(|fault| fault.in_field(blamed))?;
        }
        Ok(self.copies.map(|copies| copies as usize))
    }

    /// The pattern that the principle fixes, or that was given, or that the seed draws.
    pub(super) fn checked_pattern(&self, size: [usize; 2]) -> Result<Pattern> {
        let takes_weights = self.principle.takes_weights() && self.seed.is_some();
        if self.weights.is_some() && !takes_weights {
            bail!(BadValue, "weights only steer a seeded ALEADUB or RATIODUB";
                hint: "use `choice: ratiodub` with a `seed:`, or remove `weights:`";
                in_field("weights"));
        }

        let count = self.elements.len();
        let given = match &self.pattern {
            Some(given) => Some(checked_places(given, count, size)?),
            None => None,
        };
        if let Some(fixed) = self.principle.fixed_pattern(count, size) {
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
                self.principle.draw(count, size, seed, self.weights.as_deref())
            }
            (Some(_), Some(_)) => {
                bail!(BadValue, "this tiling has both a pattern and a seed";
                    hint: "keep `pattern:` to use that one, or `seed:` to draw a new one";
                    in_field("seed"))
            }
            (None, None) => {
                let indices = counted(size[0] * size[1], "index");
                bail!(MissingArgument, "{} needs a pattern", self.principle.name();
                    hint: "add `pattern:` with {indices}, or `seed: 1` to draw one";
                    in_field("choice"))
            }
        }
    }

    fn makes_its_own_pattern(&self, field: &'static str) -> Fault {
        let name = self.principle.name();
        fault!(BadValue, "{name} makes its own pattern, and takes no {field}";
            hint: "remove the {field}, or choose ALEADUB"; in_field(field))
    }
}

fn unlike_shapes(item: usize, size: [usize; 2], first: [usize; 2]) -> Fault {
    let [found, wanted] =
        [size, first].map(|[height, width]| format!("{height} × {width}"));
    fault!(BadValue,
        "element {} has {found} squares, but the first has {wanted}", item + 1;
        hint: "give all the elements one shape; an archive code stands for 2 × 2 squares";
        in_field("elements"); in_item(item))
}

fn checked_sides(stated: [i128; 2], given: Option<[usize; 2]>) -> Result<[usize; 2]> {
    let [rows, columns] = stated;
    if rows < 1 || columns < 1 {
        bail!(BadValue, "a pattern cannot be {rows} × {columns}";
            hint: "give it 1 or more rows and columns");
    }
    PATTERN_SIZE.admit(rows.saturating_mul(columns))?;

    let size = stated.map(|side| side as usize);
    if let Some([height, width]) = given.filter(|&given| given != size) {
        bail!(BadValue,
            "the size is {rows} × {columns}, but the pattern is {height} × {width}";
            hint: "leave the size out; the pattern shows it");
    }
    Ok(size)
}

/// A pattern as written, with its places made to count from 0.
fn checked_places(
    given: &GivenPattern,
    count: usize,
    size: [usize; 2],
) -> Result<Pattern> {
    let [rows, columns] = size;
    PATTERN_SIZE
        .admit(given.places.len())
        .map_err(|fault| fault.in_field("pattern"))?;
    if given.places.len() != rows * columns {
        return Err(wrong_length(given.places.len(), size));
    }

    let mut entries = Vec::with_capacity(given.places.len());
    for (index, &place) in given.places.iter().enumerate() {
        if (1..=count as i128).contains(&place) {
            entries.push(place as u16 - 1);
            continue;
        }

        let [row, column] = [index / columns, index % columns];
        let (item, entry) = match given.size {
            Some(_) => (row, format!("{place}, at {},", position(&[row, column]))),
            None => (index, place.to_string()),
        };
        bail!(BadValue, "index {entry} names no element: there are {count}";
            hint: "use 1 to {count}: an index is a place in the list of elements, not an \
                element's code";
            in_field("pattern"); in_item(item));
    }
    Ok(Pattern { size, entries })
}

/// Points at the first index too many, or at the last of too few.
fn wrong_length(found: usize, [rows, columns]: [usize; 2]) -> Fault {
    let wanted = rows * columns;
    let indices = counted(found, "index");
    let verb = if found < wanted { "add" } else { "remove" };
    let difference = found.abs_diff(wanted);
    let item = wanted.min(found.saturating_sub(1));
    fault!(BadValue, "the pattern has {indices}, but {rows} × {columns} takes {wanted}";
        hint: "{verb} {difference}: there are {rows} rows of {columns}";
        in_field("pattern"); in_item(item))
}
