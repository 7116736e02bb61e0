//! The first member of each class under all permutations of some coordinates, and perhaps
//! of the values. For Latin squares and all three, these are the isotopy classes.

use std::hash::Hash;
use std::sync::Arc;

use num_bigint::BigUint;

use super::derived::Seen;
use super::least_image::LeastImage;
use super::{Collection, MemberSource};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::progress::Goal;
use crate::grid::formula::Precedence;
use crate::grid::{Condition, Formula, Model, Operation};
use crate::search::symmetry::automorphism::Automorphism;
use crate::search::{Counting, Digest, Visitor};

/// Up to this many classes are listed, which is quicker than counting them.
const FEW: u128 = 100;

#[derive(Clone, Hash)]
pub struct Permuting {
    /// For each coordinate, whether it is permuted.
    pub axes: Vec<bool>,
    pub values: bool,
}

impl Collection {
    pub fn up_to_permutations(&self, permuting: Permuting) -> Result<Self> {
        self.derive(Arc::new(Classes { base: self.clone(), permuting }))
    }
}

struct Classes {
    base: Collection,
    permuting: Permuting,
}

impl Classes {
    /// For each coordinate and then for the values: how many there are, and whether they
    /// are permuted.
    fn factors(&self, model: &Model) -> Vec<(usize, bool)> {
        let axes = model
            .shape
            .sides()
            .iter()
            .copied()
            .zip(self.permuting.axes.iter().copied());
        axes.chain([(model.values.len(), self.permuting.values)]).collect()
    }

    /// The model, if every permutation is seen to take its members to members. A swap and a
    /// full cycle of each factor generate them all.
    fn symmetric_model(&self) -> Option<&Model> {
        let model = self.base.model()?;
        let factors = self.factors(model);
        let mut generators = Vec::new();
        for (factor, &(size, is_permuted)) in factors.iter().enumerate() {
            for cycle in
                [2, size].into_iter().filter(|&cycle| is_permuted && cycle <= size)
            {
                let mut cycle_types = vec![Vec::new(); factors.len()];
                cycle_types[factor].push(cycle);
                generators.push(with_cycles(model, &cycle_types));
            }
        }
        model.is_kept_by(&generators).then_some(model)
    }

    /// What the least member of any class must meet: its slices ascend, and so do its
    /// values where they first appear.
    fn leading_conditions(&self, model: &Model) -> Result<Vec<Condition>> {
        let shape = model.shape;
        let mut tests = Vec::new();
        for axis in (0..shape.dimensions()).filter(|&axis| self.permuting.axes[axis]) {
            let mut pairs = vec![Vec::new(); shape.sides()[axis] - 1];
            for cell in 0..shape.cells() {
                if let Some(pairs) = pairs.get_mut(shape.coordinate(cell, axis)) {
                    let next = Formula::Leaf(cell + shape.stride(axis));
                    pairs.push(Precedence::of_numbers(Formula::Leaf(cell), next)?);
                }
            }
            for pairs in pairs {
                tests.push(Precedence::of_lists(&pairs)?.is_at_most);
            }
        }
        if self.permuting.values {
            // The cell that has k before it holds at most the value that has k before it.
            for (cell, &number) in model.values.iter().enumerate().take(shape.cells()) {
                tests.push(
                    Precedence::of_numbers(
                        Formula::Leaf(cell),
                        Formula::Number(number.into()),
                    )?
                    .is_at_most,
                );
            }
        }
        let all = Formula::new(Operation::All, tests)?.normalised();
        Ok(all
            .operands_of(Operation::All)
            .iter()
            .map(Condition::of_formula)
            .collect())
    }

    /// By Burnside's lemma, the number of classes is the mean number of members that a
    /// permutation fixes. That depends only on the lengths of its cycles.
    fn burnside(&self, model: &Model, control: &Control) -> Result<BigUint> {
        let _meter = control.meter(Goal::ManyCounts);
        let factors = self.factors(model);
        let first_type = |&(size, is_permuted): &(usize, bool)| {
            Vec::from_iter(is_permuted.then_some(size))
        };
        let mut cycle_types: Vec<Vec<usize>> = factors.iter().map(first_type).collect();
        let [mut total, mut permutations] = [BigUint::ZERO; 2];
        loop {
            control.check()?;
            let alike: BigUint =
                cycle_types.iter().map(|it| permutations_with(it)).product();
            total += &alike
                * model.count_fixed_by(&with_cycles(model, &cycle_types), control)?;
            permutations += alike;

            // The cycle types advance like the digits of a counter.
            let mut digits = cycle_types.iter_mut().zip(&factors);
            let has_advanced = digits.any(|(cycles, factor)| {
                next_partition(cycles) || {
                    *cycles = first_type(factor);
                    false
                }
            });
            if !has_advanced {
                return Ok(total / permutations);
            }
        }
    }
}

impl MemberSource for Classes {
    fn identify(&self, digest: &mut Digest) {
        ("permuting", &self.permuting).hash(digest);
        self.base.identify(digest);
    }

    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let mut images = LeastImage::new(self.base.shape, &self.permuting, control);
        if let Some(model) = self.symmetric_model() {
            // Every image of a member is a member, so the first is the least.
            let candidates = model.with(&self.leading_conditions(model)?)?;
            return candidates.visit(wanted, control, &mut |member| {
                if images.is_least(member, &model.values)? {
                    visitor(member)
                } else {
                    Ok(true)
                }
            });
        }
        let mut seen = Seen::default();
        self.base.visit(wanted, control, &mut |member| {
            if seen.insert(&images.of(member)?)? {
                visitor(member)
            } else {
                Ok(true)
            }
        })
    }

    fn count(&self, counting: Counting, control: &Control) -> Result<Option<BigUint>> {
        match self.symmetric_model().filter(|_| counting.limit > FEW) {
            Some(model) => Ok(Some(
                counting.shard.part_of(&self.burnside(model, control)?),
            )),
            None => Ok(None),
        }
    }
}

/// The symmetry whose factors have cycles of these lengths. What they leave over is fixed.
fn with_cycles(model: &Model, cycle_types: &[Vec<usize>]) -> Automorphism {
    let permutation = |size: usize, lengths: &[usize]| {
        let mut images: Vec<usize> = (0..size).collect();
        let mut start = 0;
        for length in lengths {
            images[start..start + length].rotate_left(1);
            start += length;
        }
        images
    };
    let shape = model.shape;
    let mut cells = vec![0];
    for (&side, lengths) in shape.sides().iter().zip(cycle_types) {
        let images = permutation(side, lengths);
        cells = cells
            .iter()
            .flat_map(|cell| images.iter().map(move |at| cell * side + at))
            .collect();
    }
    Automorphism {
        cells,
        values: permutation(model.values.len(), &cycle_types[shape.dimensions()]),
    }
}

/// The number of permutations whose cycles have these lengths, which must be sorted.
fn permutations_with(lengths: &[usize]) -> BigUint {
    let factorial = |number: usize| (1..=number).product::<BigUint>();
    let of_equal_cycles =
        |same: &[usize]| factorial(same.len()) * same.iter().product::<BigUint>();
    let centraliser: BigUint =
        lengths.chunk_by(|a, b| a == b).map(of_equal_cycles).product();
    factorial(lengths.iter().sum()) / centraliser
}

/// Steps to the next partition of the same number, with descending parts. False after the
/// last, which is all ones.
fn next_partition(parts: &mut Vec<usize>) -> bool {
    let Some(last_large) = parts.iter().rposition(|&part| part > 1) else {
        return false;
    };
    let largest = parts[last_large] - 1;
    let mut left: usize = parts.drain(last_large..).sum();
    while left > 0 {
        parts.push(left.min(largest));
        left -= left.min(largest);
    }
    true
}
