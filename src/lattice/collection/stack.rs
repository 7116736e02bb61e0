//! Cubes with distinct pillars, stacked from a collection of squares.

use std::sync::Arc;

use super::{Collection, MemberSource, Visitor};
use crate::control::Control;
use crate::fault::{Fault, Result};
use crate::lattice::Shape;
use crate::limits::STORED;

impl Collection {
    /// The top `ascending` planes come in the order of the collection.
    pub fn stack(&self, ascending: i128) -> Result<Self> {
        let order = self.shape.width();
        if !self.shape.is_square() {
            let message = if self.shape.is_cube() {
                "these are cubes already".into()
            } else {
                format!("{} cannot be stacked", self.shape.plural())
            };
            return Err(Fault::value(
                message,
                "`stack` takes a collection of squares",
            ));
        }
        if !(0..=order as i128).contains(&ascending) {
            let message =
                format!("a cube of order {order} has no {ascending} top planes");
            return Err(
                Fault::value(message, format!("use a number from 0 to {order}"))
                    .in_field("ascending"),
            );
        }
        STORED.admit(order.saturating_pow(3))?;
        let stacks = Stacks {
            squares: self.clone(),
            ascending: ascending as usize,
        };
        Ok(Self {
            shape: Shape::cube(order),
            ..self.derive(Arc::new(stacks))?
        })
    }
}

struct Stacks {
    squares: Collection,
    ascending: usize,
}

struct Stacker<'a, 'b> {
    squares: Vec<&'a [i64]>,
    /// For each square, a bit for the value in each of its first cells: as many as fit. Two squares
    /// that share a bit clash.
    prints: Vec<u128>,
    prints_are_whole: bool,
    order: usize,
    ascending: usize,
    cube: Vec<i64>,
    control: &'a Control,
    visitor: &'a mut Visitor<'b>,
}

impl MemberSource for Stacks {
    fn visit(&self, _: usize, control: &Control, visitor: &mut Visitor) -> Result<bool> {
        let (stored, order) = (self.squares.stored(control)?, self.squares.shape.width());
        let squares: Vec<&[i64]> = stored.chunks(order * order).collect();
        let [low, high] = self.squares.range;
        let span = high.abs_diff(low).saturating_add(1);
        let covered = (128 / span) as usize;
        let print = |square: &&[i64]| {
            (0..)
                .zip(square.iter().take(covered))
                .map(|(cell, value)| 1 << (cell * span + value.abs_diff(low)))
                .sum()
        };
        let (prints, prints_are_whole) = (
            squares.iter().map(print).collect(),
            covered >= order * order,
        );
        let all: Vec<usize> = (0..squares.len()).collect();
        let mut stacker = Stacker {
            squares,
            prints,
            prints_are_whole,
            order,
            ascending: self.ascending,
            cube: Vec::new(),
            control,
            visitor,
        };
        stacker.add_plane(0, &all, 0)
    }
}

impl Stacker<'_, '_> {
    /// `fitting` are the squares that clash with no plane so far.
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
        let mut still_fitting = Vec::new();
        let least = if plane < self.ascending { after } else { 0 };
        for &chosen in fitting.iter().filter(|&&square| square >= least) {
            let fits = |&other: &usize| {
                self.prints[chosen] & self.prints[other] == 0
                    && (self.prints_are_whole
                        || self.squares[chosen]
                            .iter()
                            .zip(self.squares[other])
                            .all(|(a, b)| a != b))
            };
            still_fitting.clear();
            still_fitting.extend(fitting.iter().copied().filter(fits));
            if plane + 1 + still_fitting.len() < self.order {
                self.control.check()?;
                continue;
            }
            self.cube.truncate(plane * self.order * self.order);
            self.cube.extend_from_slice(self.squares[chosen]);
            if !self.add_plane(plane + 1, &still_fitting, chosen + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
