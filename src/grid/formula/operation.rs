//! The operations in formulas, on numbers and on intervals.

use std::cmp::Ordering;

use crate::base::arithmetic::{power, quotient, remainder};
use crate::grid::{Comparison, Shape};

/// The least and the most that something can be.
pub type Bounds = [i128; 2];

/// Every operation is total: a division by zero, or a negative power, gives 0. Only
/// `Provided` says that such a result does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operation {
    Sum,
    /// Unlike a sum, it has just two operands.
    Product,
    Quotient,
    Remainder,
    Power,
    Abs,
    Min,
    Max,
    Compare(Comparison),
    /// Whether no two operands are equal.
    Distinct,
    Not,
    All,
    Any,
    /// The second operand if the first is true, and otherwise the third.
    If,
    /// The second operand, which has a meaning only if the first is true.
    Provided,
    /// The first operand is an index, from 0, into the others. Out of range it gives 0.
    Element,
    /// Whether the cells of a grid that are not 0 form one piece. It holds the number of
    /// sides. The operands are those sides, and then the cells.
    Connected(u8),
    /// The last operand. It and the others may use those before them, by `Step`.
    Steps,
    /// The operand with this index in the `Steps` that it stands in.
    Step(u32),
}

impl Operation {
    pub fn is_associative(self) -> bool {
        matches!(
            self,
            Self::Sum | Self::Min | Self::Max | Self::All | Self::Any
        )
    }

    pub fn is_commutative(self) -> bool {
        self.is_associative() || matches!(self, Self::Product | Self::Distinct)
    }

    /// Whether one operand with this value is the result, whatever the others are.
    pub fn is_settled_by(self, operand: i128) -> bool {
        matches!((self, operand), (Self::All, 0) | (Self::Any, 1))
    }

    pub fn gives_truth(self) -> bool {
        matches!(
            self,
            Self::Compare(_)
                | Self::Distinct
                | Self::Not
                | Self::All
                | Self::Any
                | Self::Connected(_)
        )
    }

    /// The result of the operation. `None` on overflow, and for a `Step`.
    #[inline]
    pub fn apply(self, mut operands: impl Iterator<Item = i128>) -> Option<i128> {
        match self {
            Self::Sum => operands.try_fold(0, i128::checked_add),
            Self::Product => operands.next()?.checked_mul(operands.next()?),
            Self::Quotient | Self::Remainder | Self::Power => {
                self.apply_to_pair(operands.next()?, operands.next()?)
            }
            Self::Abs => operands.next()?.checked_abs(),
            Self::Min => operands.min(),
            Self::Max => operands.max(),
            Self::Compare(comparison) => {
                let ordering = operands.next()?.cmp(&operands.next()?);
                Some(comparison.accepts(ordering).into())
            }
            Self::Distinct => {
                let mut sorted: Vec<i128> = operands.collect();
                sorted.sort_unstable();
                Some(sorted.windows(2).all(|pair| pair[0] != pair[1]).into())
            }
            Self::Not => Some((operands.next()? == 0).into()),
            Self::All => Some(operands.all(|operand| operand != 0).into()),
            Self::Any => Some(operands.any(|operand| operand != 0).into()),
            Self::If if operands.next()? != 0 => operands.next(),
            Self::If | Self::Provided => operands.nth(1),
            Self::Element => {
                let index = usize::try_from(operands.next()?).ok();
                Some(index.and_then(|index| operands.nth(index)).unwrap_or(0))
            }
            Self::Connected(sides) => {
                let exact: Vec<Bounds> = operands.map(|number| [number; 2]).collect();
                Some(of_connection(sides, &exact)?[0])
            }
            Self::Steps => operands.last(),
            Self::Step(_) => None,
        }
    }

    fn apply_to_pair(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Quotient if right != 0 => quotient(left, right),
            Self::Remainder if right != 0 => remainder(left, right),
            Self::Power if right >= 0 => power(left, right),
            _ => Some(0),
        }
    }

    /// Bounds on the result, which are exact if each operand is one number. They
    /// saturate.
    pub fn bounds(self, operands: &[Bounds]) -> Bounds {
        let ends = |end: usize| operands.iter().map(move |bounds| bounds[end]);
        if operands.iter().all(|[low, high]| low == high) {
            return self.apply(ends(0)).map_or([i128::MIN, i128::MAX], |it| [it; 2]);
        }

        match self {
            Self::Sum => [0, 1].map(|end| ends(end).fold(0, i128::saturating_add)),
            Self::Product => at_corners(operands[0], operands[1], i128::saturating_mul),
            Self::Quotient => of_quotient(operands[0], operands[1]),
            Self::Remainder => {
                let [low, high] = operands[1];
                [low.saturating_add(1).min(0), high.saturating_sub(1).max(0)]
            }
            Self::Power => of_power(operands[0], operands[1]),
            Self::Abs => {
                let [low, high] = operands[0];
                let least = low.max(high.saturating_neg()).max(0);
                [least, magnitude(operands[0])]
            }
            Self::Min | Self::All => [0, 1].map(|end| ends(end).min().unwrap_or(1)),
            Self::Max | Self::Any => [0, 1].map(|end| ends(end).max().unwrap_or(0)),
            Self::Compare(comparison) => {
                of_comparison(comparison, operands[0], operands[1])
            }
            Self::Distinct => {
                let known = operands.iter().filter(|[low, high]| low == high);
                [0, self.apply(known.map(|bounds| bounds[0])).unwrap_or(1)]
            }
            Self::Not => [0, 1],
            Self::If => match operands[0] {
                [1, 1] => operands[1],
                [0, 0] => operands[2],
                _ => {
                    let [then, otherwise] = [operands[1], operands[2]];
                    [then[0].min(otherwise[0]), then[1].max(otherwise[1])]
                }
            },
            Self::Provided => operands[1],
            Self::Element => of_element(operands[0], &operands[1..]),
            Self::Connected(sides) => of_connection(sides, operands).unwrap_or([0, 1]),
            Self::Steps | Self::Step(_) => operands[operands.len() - 1],
        }
    }
}

fn of_element([first, last]: Bounds, items: &[Bounds]) -> Bounds {
    let may_miss = first < 0 || last >= items.len() as i128;
    let within_reach =
        (0..).zip(items).filter(|(index, _)| (first..=last).contains(index));
    let results = within_reach.map(|(_, &item)| item).chain(may_miss.then_some([0, 0]));
    results
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .unwrap_or([0, 0])
}

fn of_connection(sides: u8, operands: &[Bounds]) -> Option<Bounds> {
    let (sides, cells) = operands.split_at(sides.into());
    let sides: Vec<usize> = sides.iter().map(|side| side[0] as usize).collect();
    let may_be_in = cells.iter().map(|&cell| cell != [0, 0]).collect();
    let pieces = Shape::new(&sides).ok()?.pieces(may_be_in);

    let must_be_in = |&cell: &usize| cells[cell][0] > 0 || cells[cell][1] < 0;
    let certain = pieces.iter().filter(|piece| piece.iter().any(must_be_in)).count();
    let must_hold = pieces.len() == 1 && pieces[0].iter().all(must_be_in);
    let may_hold = !pieces.is_empty() && certain <= 1;
    Some([must_hold.into(), may_hold.into()])
}

fn magnitude([low, high]: Bounds) -> i128 {
    low.saturating_abs().max(high.saturating_abs())
}

/// The bounds of a function that is monotonic in each operand.
fn at_corners(left: Bounds, right: Bounds, function: fn(i128, i128) -> i128) -> Bounds {
    let corners = left.map(|left| right.map(|right| function(left, right)));
    let corners = corners.as_flattened().iter().copied();
    [
        corners.clone().fold(i128::MAX, i128::min),
        corners.fold(i128::MIN, i128::max),
    ]
}

fn of_quotient(dividend: Bounds, divisor: Bounds) -> Bounds {
    if divisor[0] > 0 || divisor[1] < 0 {
        return at_corners(dividend, divisor, |a, b| {
            quotient(a, b).unwrap_or(i128::MAX)
        });
    }
    [-magnitude(dividend), magnitude(dividend)]
}

fn of_power(base: Bounds, exponent: Bounds) -> Bounds {
    let raised = |base, exponent: i128| power(base, exponent.max(0)).unwrap_or(i128::MAX);
    let most = raised(magnitude(base), exponent[1]).max(1);
    match base[0] {
        1.. if exponent[0] >= 0 => [raised(base[0], exponent[0]), most],
        0.. => [0, most],
        _ => [-most, most],
    }
}

fn of_comparison(comparison: Comparison, left: Bounds, right: Bounds) -> Bounds {
    let possible = [
        (Ordering::Less, left[0] < right[1]),
        (Ordering::Equal, left[0] <= right[1] && right[0] <= left[1]),
        (Ordering::Greater, left[1] > right[0]),
    ];
    let mut verdicts = possible
        .into_iter()
        .filter(|&(_, is_possible)| is_possible)
        .map(|(ordering, _)| comparison.accepts(ordering));
    let must_hold = verdicts.clone().all(|holds| holds);
    [must_hold.into(), verdicts.any(|holds| holds).into()]
}
