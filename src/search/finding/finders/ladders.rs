//! States bounds on a sum as clauses, in the order encoding. A term's *ladder* has a literal
//! for each of its numbers, which says that the term is at least that. A bound on the sum
//! then leads, by the first term's ladder, to bounds on the rest. That propagates as well
//! as interval arithmetic, and sums with the same last terms share their clauses.

use std::cmp::Ordering;

use batsat::Lit;
use rustc_hash::FxHashMap;

use super::encoding::Encoder;
use crate::grid::Comparison;
use crate::grid::formula::{Formula, Linear};

const MOST_TERMS: usize = 64;

/// An equation of two terms does better with a literal for each number.
pub fn suits_ladders(sum: &Linear, comparison: Comparison) -> bool {
    let fewest = if comparison == Comparison::EQUAL {
        3
    } else {
        2
    };
    comparison != Comparison::UNEQUAL && (fewest..=MOST_TERMS).contains(&sum.terms.len())
}

/// A term, and the terms after it.
struct Tail {
    /// The index of the term's ladder, and of the tail after it.
    ladder: usize,
    rest: Option<usize>,
    /// The least and the most that they all add up to.
    reach: [i128; 2],
}

#[derive(Default)]
pub struct Ladders {
    /// Each has its numbers in ascending order, with their literals.
    ladders: Vec<Vec<(i128, Lit)>>,
    ladder_of: FxHashMap<(Formula, i128), usize>,
    tails: Vec<Tail>,
    tail_of: FxHashMap<(usize, Option<usize>), usize>,
    /// For a tail and a bound, the literal that implies that the tail is within it.
    within: FxHashMap<(usize, i128), Lit>,
}

impl Encoder<'_, '_> {
    /// One or two literals that together imply the comparison.
    pub(super) fn bounds_on(
        &mut self,
        sum: &Linear,
        comparison: Comparison,
        bound: i128,
    ) -> Option<Vec<Lit>> {
        let gap = i128::from(!comparison.accepts(Ordering::Equal));
        let mut literals = Vec::new();
        for (sign, beyond) in [(1, Ordering::Greater), (-1, Ordering::Less)] {
            if comparison.accepts(beyond) {
                continue;
            }
            let mut tail = None;
            for (term, factor) in sum.terms.iter().rev() {
                let ladder = self.ladder(term, sign * factor)?;
                tail = Some(self.ladders.tail(ladder, tail)?);
            }
            literals.push(self.at_most(tail, sign * bound - gap)?);
        }
        Some(literals)
    }

    fn ladder(&mut self, term: &Formula, factor: i128) -> Option<usize> {
        let key = (term.clone(), factor);
        if let Some(&known) = self.ladders.ladder_of.get(&key) {
            return Some(known);
        }
        let mut rungs = self.cases(term)?;
        rungs.iter_mut().for_each(|(number, _)| *number *= factor);
        if factor < 0 {
            rungs.reverse();
        }
        self.spend(4 * rungs.len())?;

        let mut above = !self.always;
        for (index, (_, literal)) in rungs.iter_mut().enumerate().rev() {
            let at_least = if index == 0 {
                self.always
            } else {
                self.derived()
            };
            let exactly = std::mem::replace(literal, at_least);
            self.clause(vec![!exactly, at_least]);
            self.clause(vec![!exactly, !above]);
            self.clause(vec![!above, at_least]);
            self.clause(vec![!at_least, exactly, above]);
            above = at_least;
        }
        self.ladders.ladder_of.insert(key, self.ladders.ladders.len());
        self.ladders.ladders.push(rungs);
        Some(self.ladders.ladders.len() - 1)
    }

    /// A literal that implies that a tail adds up to at most the bound.
    fn at_most(&mut self, tail: Option<usize>, bound: i128) -> Option<Lit> {
        let [least, most] = self.ladders.reach_of(tail);
        let Some(tail) = tail.filter(|_| (least..most).contains(&bound)) else {
            return Some(if most <= bound {
                self.always
            } else {
                !self.always
            });
        };
        if let Some(&known) = self.ladders.within.get(&(tail, bound)) {
            return Some(known);
        }

        let Tail { ladder, rest, .. } = self.ladders.tails[tail];
        let within = self.leaning(false);
        for rung in 0..self.ladders.ladders[ladder].len() {
            let (number, at_least) = self.ladders.ladders[ladder][rung];
            let rest_is_within = self.at_most(rest, bound - number)?;
            if rest_is_within != self.always {
                self.spend(1)?;
                self.clause(vec![!within, !at_least, rest_is_within]);
            }
            if rest_is_within == !self.always {
                break;
            }
        }
        self.ladders.within.insert((tail, bound), within);
        Some(within)
    }
}

impl Ladders {
    fn reach_of(&self, tail: Option<usize>) -> [i128; 2] {
        tail.map_or([0, 0], |tail| self.tails[tail].reach)
    }

    fn tail(&mut self, ladder: usize, rest: Option<usize>) -> Option<usize> {
        let rungs = &self.ladders[ladder];
        let [least, most] = self.reach_of(rest);
        let reach = [least + rungs.first()?.0, most + rungs.last()?.0];
        Some(*self.tail_of.entry((ladder, rest)).or_insert_with(|| {
            self.tails.push(Tail { ladder, rest, reach });
            self.tails.len() - 1
        }))
    }
}
