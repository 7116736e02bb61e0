//! A formula as a linear combination: a constant plus multiples of its other parts.

use super::{Formula, Operation};

#[derive(Default)]
pub struct Linear {
    /// Each term with its factor, in strictly ascending order of terms. No term is a
    /// number, a sum or a multiple, and no factor is 0.
    pub terms: Vec<(Formula, i128)>,
    pub constant: i128,
}

impl Linear {
    /// The sum of these multiples. `None` on overflow.
    pub fn of(multiples: &[(&Formula, i128)]) -> Option<Self> {
        let mut unmerged = Self::default();
        for &(formula, factor) in multiples {
            unmerged.add(formula, factor)?;
        }

        unmerged.terms.sort_unstable();
        let mut terms = Vec::new();
        for same in unmerged.terms.chunk_by(|a, b| a.0 == b.0) {
            let factor = Operation::Sum.apply(same.iter().map(|&(_, factor)| factor))?;
            if factor != 0 {
                terms.push((same[0].0.clone(), factor));
            }
        }
        Some(Self { terms, constant: unmerged.constant })
    }

    fn add(&mut self, formula: &Formula, factor: i128) -> Option<()> {
        match (formula, formula.parts()) {
            (Formula::Number(number), _) => {
                self.constant = self.constant.checked_add(number.checked_mul(factor)?)?;
            }
            (_, Some((Operation::Sum, operands))) => {
                for operand in operands {
                    self.add(operand, factor)?;
                }
            }
            (
                _,
                Some((
                    Operation::Product,
                    [Formula::Number(by), other] | [other, Formula::Number(by)],
                )),
            ) => self.add(other, factor.checked_mul(*by)?)?,
            _ => self.terms.push((formula.clone(), factor)),
        }
        Some(())
    }

    /// Each cell with its factor, if all the terms are plain cells.
    pub fn cells(&self) -> Option<Vec<(usize, i128)>> {
        let as_cell = |(term, factor): &(Formula, i128)| match term {
            Formula::Leaf(cell) => Some((*cell, *factor)),
            Formula::Node(_) | Formula::Number(_) => None,
        };
        self.terms.iter().map(as_cell).collect()
    }

    pub fn starts_negative(&self) -> bool {
        self.terms.first().is_some_and(|&(_, factor)| factor < 0)
    }

    pub fn into_formula(self) -> Formula {
        let multiple = |(term, factor)| match factor {
            1 => term,
            _ => Formula::node(Operation::Product, vec![term, Formula::Number(factor)]),
        };
        let mut operands: Vec<Formula> = self.terms.into_iter().map(multiple).collect();
        if self.constant != 0 || operands.is_empty() {
            operands.push(Formula::Number(self.constant));
        }
        match operands.len() {
            1 => operands.remove(0),
            _ => Formula::node(Operation::Sum, operands),
        }
    }
}
