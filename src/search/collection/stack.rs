//! Cubes with distinct pillars, stacked from a collection of squares.

use std::hash::Hash;
use std::sync::Arc;

use super::{Collection, MemberSource};
use crate::base::control::Control;
use crate::base::fault::{Result, bail};
use crate::base::limits::STORED;
use crate::grid::Shape;
use crate::search::{Digest, Visitor};

impl Collection {
    /// The top `ascending` planes come in the order of the collection.
    pub fn stack(&self, ascending: i128) -> Result<Self> {
        if !self.shape.is_square() {
            let message = if self.shape.is_cube() {
                "these are cubes already".into()
            } else {
                format!("{} cannot be stacked", self.shape.plural())
            };
            bail!(BadValue, "{message}"; hint: "`stack` takes a collection of squares");
        }

        let order = self.shape.width();
        if !(0..=order as i128).contains(&ascending) {
            bail!(BadValue, "a cube of order {order} has no {ascending} top planes";
                hint: "use a number from 0 to {order}"; in_field("ascending"));
        }

        let shape = Shape::cube(order);
        STORED.admit(shape.cells())?;
        let stacks = Stacks {
            squares: self.clone(),
            ascending: ascending as usize,
        };
        Ok(Self { shape, ..self.derive(Arc::new(stacks))? })
    }
}

struct Stacks {
    squares: Collection,
    ascending: usize,
}

impl MemberSource for Stacks {
    fn identify(&self, digest: &mut Digest) {
        ("stack", self.ascending).hash(digest);
        self.squares.identify(digest);
    }

    fn visit(&self, _: usize, control: &Control, visitor: &mut Visitor) -> Result<bool> {
        let stored = self.squares.stored(control)?;
        let shape = self.squares.shape;
        let mut stacker = Stacker {
            squares: ClashTable::new(&stored, shape, self.squares.range),
            order: shape.width(),
            ascending: self.ascending,
            cube: Vec::new(),
            control,
            visitor,
        };
        let all: Vec<usize> = (0..stacker.squares.cells.len()).collect();
        stacker.add_plane(0, &all, 0)
    }
}

/// The squares, ready to be tested for clashes: two clash if they agree in any cell.
struct ClashTable<'a> {
    cells: Vec<&'a [i64]>,
    /// For each square, a bit for the value in each of its first cells: as many as fit.
    /// Two squares that share a bit clash.
    fingerprints: Vec<u128>,
    /// Whether the fingerprints cover every cell, and so show every clash.
    are_exact: bool,
}

impl<'a> ClashTable<'a> {
    fn new(stored: &'a [i64], shape: Shape, [low, high]: [i64; 2]) -> Self {
        let bits_for_a_cell = high.abs_diff(low).saturating_add(1);
        let covered = (u64::from(u128::BITS) / bits_for_a_cell) as usize;
        let fingerprint = |square: &[i64]| {
            let mut bits = 0;
            for (cell, value) in (0..).zip(square.iter().take(covered)) {
                bits |= 1 << (cell * bits_for_a_cell + value.abs_diff(low));
            }
            bits
        };

        Self {
            cells: stored.chunks(shape.cells()).collect(),
            fingerprints: stored.chunks(shape.cells()).map(fingerprint).collect(),
            are_exact: covered >= shape.cells(),
        }
    }

    #[inline]
    fn clash(&self, a: usize, b: usize) -> bool {
        if self.fingerprints[a] & self.fingerprints[b] != 0 {
            return true;
        }
        !self.are_exact && self.cells[a].iter().zip(self.cells[b]).any(|(x, y)| x == y)
    }
}

struct Stacker<'a, 'b> {
    squares: ClashTable<'a>,
    order: usize,
    ascending: usize,
    /// The cells of the planes so far.
    cube: Vec<i64>,
    control: &'a Control,
    visitor: &'a mut Visitor<'b>,
}

impl Stacker<'_, '_> {
    /// Finishes the cube in every way; false if the visitor had enough. `fitting` are the
    /// squares that clash with no plane so far. `after` is 1 more than the index of the
    /// square that was chosen last.
    fn add_plane(
        &mut self,
        plane: usize,
        fitting: &[usize],
        after: usize,
    ) -> Result<bool> {
        if plane == self.order {
            return (self.visitor)(&self.cube);
        }
        self.control.check()?;

        let least = if plane < self.ascending { after } else { 0 };
        let mut still_fitting = Vec::new();
        for &chosen in fitting.iter().filter(|&&square| square >= least) {
            let fits = |&other: &usize| !self.squares.clash(chosen, other);
            still_fitting.clear();
            still_fitting.extend(fitting.iter().copied().filter(fits));
            if plane + 1 + still_fitting.len() < self.order {
                self.control.check()?;
                continue;
            }

            self.cube.truncate(plane * self.order * self.order);
            self.cube.extend_from_slice(self.squares.cells[chosen]);
            if !self.add_plane(plane + 1, &still_fitting, chosen + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
