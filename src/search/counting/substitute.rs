//! Replaces a quantity by one with a narrower range, from which it can be worked out.
//!
//! A tally pays for each value in the range, even if no solution has it. The cube of a sum
//! has few values in a wide range, and so has `1000000 * a + b`.

use num_integer::Integer;

use crate::grid::formula::Linear;
use crate::grid::{Formula, Operation};

/// At most this many of a sum's factors are tried as the base of its digits.
const MOST_BASES: usize = 64;

pub struct Substitute {
    pub quantity: Formula,
    /// From a value of this quantity to that of the original.
    pub restore: Box<dyn Fn(i128) -> i128>,
}

/// `None` if no narrower quantity is seen. `range` is that of the cells.
pub fn substitute_for(quantity: &Formula, range: [i64; 2]) -> Option<Substitute> {
    let width_of = |quantity: &Formula| {
        let [least, most] = quantity.bounds(range);
        most.saturating_sub(least)
    };
    let mut candidates = Vec::from_iter(by_its_core(quantity, range));
    if let Some(sum) = Linear::of(&[(quantity, 1)]) {
        candidates
            .extend(bases(&sum).filter_map(|base| in_two_digits(&sum, base, range)));
    }
    let best = candidates.into_iter().min_by_key(|it| width_of(&it.quantity))?;
    (width_of(&best.quantity) < width_of(quantity)).then_some(best)
}

/// The quantity as a function of one of its parts.
fn by_its_core(quantity: &Formula, range: [i64; 2]) -> Option<Substitute> {
    let core = core_of(quantity);
    // The function takes the core's value as that of a cell.
    let fits_a_cell = core.bounds(range).iter().all(|&end| i64::try_from(end).is_ok());
    fits_a_cell.then_some(())?;
    let function = with_a_cell_for(core, quantity);
    Some(Substitute {
        quantity: core.clone(),
        restore: Box::new(move |value| function.value(&|_| value as i64)),
    })
}

/// The smallest part outside whose copies the formula has no cell.
fn core_of(formula: &Formula) -> &Formula {
    let Some((operation, operands)) = formula.parts() else {
        return formula;
    };
    let has_cells = |operand: &&Formula| operand.ranks().is_some();
    // Only the first of the steps is sure to need no other.
    if operation == Operation::Steps && !has_cells(&&operands[0]) {
        return formula;
    }
    let mut cores = operands.iter().filter(has_cells).map(core_of);
    cores
        .next()
        .filter(|&first| cores.all(|core| core == first))
        .unwrap_or(formula)
}

fn with_a_cell_for(core: &Formula, formula: &Formula) -> Formula {
    match formula.parts() {
        _ if formula == core => Formula::Leaf(0),
        None => formula.clone(),
        Some((operation, operands)) => {
            let operands = operands.iter().map(|it| with_a_cell_for(core, it));
            Formula::node(operation, operands.collect())
        }
    }
}

/// The sizes of the largest factors, and their greatest common divisor.
fn bases(sum: &Linear) -> impl Iterator<Item = i128> {
    let sizes = sum.terms.iter().map(|(_, factor)| factor.saturating_abs());
    let mut sizes: Vec<i128> = sizes.collect();
    sizes.sort_unstable();
    sizes.dedup();
    let common = sizes.iter().fold(0, |common, size| size.gcd(&common));
    let largest = sizes.into_iter().rev().take(MOST_BASES);
    largest.chain([common]).filter(|&base| base > 1)
}

/// Writes the sum as `base * high + low`. If `low` spans less than the base, its span can
/// serve as the base.
fn in_two_digits(sum: &Linear, base: i128, range: [i64; 2]) -> Option<Substitute> {
    let digits_of = |factor: i128| match factor.div_mod_floor(&base) {
        (high, low) if low > base / 2 => [high + 1, low - base],
        (high, low) => [high, low],
    };
    let with_factors = |new: &dyn Fn([i128; 2]) -> i128| {
        let terms = sum
            .terms
            .iter()
            .map(|(term, old)| (term.clone(), new(digits_of(*old))));
        let terms = terms.filter(|&(_, factor)| factor != 0).collect();
        Linear { terms, constant: 0 }.into_formula()
    };

    let [least, most] = with_factors(&|[_, low]| low).bounds(range);
    let span = most.checked_sub(least)?.checked_add(1).filter(|&span| span < base)?;
    let constant = sum.constant;
    Some(Substitute {
        quantity: with_factors(&|[high, low]| span * high + low),
        restore: Box::new(move |value| {
            let (high, low) = (value - least).div_mod_floor(&span);
            constant + base * high + least + low
        }),
    })
}
