//! A model without its geometry: cells with sets of values, and three kinds of constraint.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::bits::Bits;
use crate::lattice::Comparison;
use crate::lattice::constraint::Test;
use crate::lattice::model::Model;
use crate::motion::gcd;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Constraint {
    /// The cells, ascending, hold different values.
    Distinct(Vec<usize>),
    /// The cells, ascending and each with its factor, add up to the total.
    Equation {
        terms: Vec<(usize, i64)>,
        total: i64,
    },
    Order {
        low: usize,
        high: usize,
        strict: bool,
    },
}

impl Constraint {
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Distinct(cells) => cells.clone(),
            Self::Equation { terms, .. } => terms.iter().map(|&(cell, _)| cell).collect(),
            Self::Order { low, high, .. } => vec![*low, *high],
        }
    }

    /// In the one form that makes equal constraints compare equal.
    fn equation(mut terms: Vec<(usize, i64)>, total: i64) -> Self {
        terms.sort_unstable();
        let merged = terms
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|term| term.1).sum()));
        let mut terms: Vec<(usize, i64)> =
            merged.filter(|&(_, factor)| factor != 0).collect();
        let sign = terms.first().map_or(1, |&(_, factor)| factor.signum());
        terms.iter_mut().for_each(|(_, factor)| *factor *= sign);
        Self::Equation { terms, total: total * sign }
    }

    fn renamed(&self, name: impl Fn(usize) -> usize) -> Self {
        match *self {
            Self::Distinct(ref cells) => {
                let mut cells: Vec<usize> =
                    cells.iter().map(|&cell| name(cell)).collect();
                cells.sort_unstable();
                Self::Distinct(cells)
            }
            Self::Equation { ref terms, total } => Self::equation(
                terms.iter().map(|&(cell, factor)| (name(cell), factor)).collect(),
                total,
            ),
            Self::Order { low, high, strict } => {
                Self::Order { low: name(low), high: name(high), strict }
            }
        }
    }

    /// Whether it only asks which cells are equal, and not what their values are.
    pub fn is_value_symmetric(&self) -> bool {
        match self {
            Self::Distinct(_) => true,
            Self::Equation { terms, total } => {
                *total == 0 && matches!(terms[..], [(_, 1), (_, -1)])
            }
            Self::Order { .. } => false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Values {
    pub numbers: Arc<[i64]>,
    pub are_consecutive: bool,
}

impl Values {
    /// The values from `low` to `high`, both included.
    #[inline]
    pub fn between<const W: usize>(&self, low: i64, high: i64) -> Bits<W> {
        Bits::below(self.count_below(high + 1))
            .without(Bits::below(self.count_below(low)))
    }

    /// The value that is this number, if there is one.
    #[inline]
    pub fn only<const W: usize>(&self, number: i64) -> Bits<W> {
        let index = match self.are_consecutive {
            true => Some((number - self.numbers[0]) as usize)
                .filter(|&index| index < self.numbers.len()),
            false => self.numbers.binary_search(&number).ok(),
        };
        index.map_or(Bits::EMPTY, Bits::single)
    }

    #[inline]
    fn count_below(&self, number: i64) -> usize {
        match self.are_consecutive {
            true => {
                (number - self.numbers[0]).clamp(0, self.numbers.len() as i64) as usize
            }
            false => self.numbers.partition_point(|&value| value < number),
        }
    }

    /// The least and the most that a cell with this domain adds to a sum.
    #[inline]
    pub fn reach<const W: usize>(&self, domain: Bits<W>, factor: i64) -> [i64; 2] {
        let ends = [domain.lowest(), domain.highest()]
            .map(|value| factor * self.numbers[value.min(self.numbers.len() - 1)]);
        if factor < 0 { [ends[1], ends[0]] } else { ends }
    }

    /// The values that, times the factor, lie from `low` to `high`.
    #[inline]
    pub fn scaled_between<const W: usize>(
        &self,
        factor: i64,
        low: i64,
        high: i64,
    ) -> Bits<W> {
        match factor {
            1 => self.between(low, high),
            2.. => self.between(-(-low).div_euclid(factor), high.div_euclid(factor)),
            _ => self.scaled_between(-factor, -high, -low),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Problem<const W: usize> {
    pub values: Values,
    pub domains: Vec<Bits<W>>,
    pub constraints: Vec<Constraint>,
}

impl<const W: usize> Problem<W> {
    pub fn new(model: &Model) -> Self {
        let (numbers, [low, high]) = (model.values.clone(), model.range());
        let values = Values {
            are_consecutive: high - low + 1 == numbers.len() as i64,
            numbers,
        };
        let domains = vec![Bits::below(values.numbers.len()); model.shape.cells()];
        let mut problem = Self { values, domains, constraints: Vec::new() };
        for condition in &model.conditions {
            problem.add(condition.test, &condition.cells);
        }
        problem.constraints.sort_unstable();
        problem.constraints.dedup();
        problem
    }

    fn add(&mut self, test: Test, cells: &[usize]) {
        let numbers = self.values.numbers.clone();
        match test {
            Test::Distinct => self
                .constraints
                .push(Constraint::Distinct(cells.to_vec()).renamed(|cell| cell)),
            Test::Sum(total) => {
                let reach = [numbers[0], numbers[numbers.len() - 1]]
                    .map(|end| i128::from(end) * cells.len() as i128);
                match (reach[0]..=reach[1]).contains(&total)
                    && (total - reach[0]) % i128::from(spacing(&numbers)) == 0
                {
                    true => self.constraints.push(Constraint::equation(
                        cells.iter().map(|&cell| (cell, 1)).collect(),
                        total as i64,
                    )),
                    false => self.domains[cells[0]] = Bits::EMPTY,
                }
            }
            Test::Chain(comparison) => cells
                .windows(2)
                .for_each(|pair| self.compare(pair[0], comparison, pair[1])),
            Test::Against(comparison, number) => {
                let passes = |&value: &usize| {
                    comparison.accepts(i128::from(numbers[value]).cmp(&number))
                };
                self.domains[cells[0]] =
                    self.domains[cells[0]].iter().filter(passes).collect();
            }
        }
    }

    fn compare(&mut self, a: usize, comparison: Comparison, b: usize) {
        let constraint = match comparison.0 {
            [_, true, _] if a == b => return,
            _ if a == b => return self.domains[a] = Bits::EMPTY,
            [true, _, true] => Constraint::Distinct(vec![a.min(b), a.max(b)]),
            [false, _, false] => Constraint::equation(vec![(a, 1), (b, -1)], 0),
            [true, equal, false] => Constraint::Order { low: a, high: b, strict: !equal },
            [false, equal, true] => Constraint::Order { low: b, high: a, strict: !equal },
        };
        self.constraints.push(constraint);
    }

    pub fn cells(&self) -> usize {
        self.domains.len()
    }

    pub fn is_value_symmetric(&self) -> bool {
        self.constraints.iter().all(Constraint::is_value_symmetric)
    }

    pub fn lines(&self) -> impl Iterator<Item = &Vec<usize>> {
        self.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Distinct(cells) => Some(cells),
            _ => None,
        })
    }

    /// A distinct line that has to use every value open to it is a sum too.
    pub fn implied_sum(&self, line: &[usize]) -> Option<Constraint> {
        let open = line.iter().fold(Bits::EMPTY, |open, &cell| open | self.domains[cell]);
        let total = open.iter().map(|value| self.values.numbers[value]).sum();
        (open.len() == line.len()).then(|| Constraint::Equation {
            terms: line.iter().map(|&cell| (cell, 1)).collect(),
            total,
        })
    }

    /// Drops the sums that a distinct line already implies.
    pub fn without_implied_sums(mut self) -> Self {
        let implied: FxHashSet<Constraint> =
            self.lines().filter_map(|line| self.implied_sum(line)).collect();
        self.constraints.retain(|constraint| !implied.contains(constraint));
        self
    }

    pub fn constraint_set(&self) -> FxHashSet<&Constraint> {
        self.constraints.iter().collect()
    }

    /// The exact test that a renaming of cells, and perhaps of values, is a symmetry.
    pub fn is_kept_by(
        &self,
        constraint_set: &FxHashSet<&Constraint>,
        cells: &[usize],
        values: Option<&[usize]>,
    ) -> bool {
        let image = |domain: Bits<W>| {
            values.map_or(domain, |values| {
                domain.iter().map(|value| values[value]).collect()
            })
        };
        let keeps_values = values.is_none_or(|values| {
            self.is_value_symmetric()
                || values.iter().enumerate().all(|(from, &to)| from == to)
        });
        keeps_values
            && self
                .domains
                .iter()
                .zip(cells)
                .all(|(&domain, &to)| image(domain) == self.domains[to])
            && self.constraints.iter().all(|constraint| {
                constraint_set.contains(&constraint.renamed(|cell| cells[cell]))
            })
    }

    /// Splits the open cells into groups that share no constraint, smallest first. The domains must
    /// be the result of propagation, which has already drawn every consequence of the fixed cells.
    pub fn open_parts(&self, domains: &[Bits<W>]) -> Vec<Self> {
        let remaining: Vec<Constraint> = self
            .constraints
            .iter()
            .filter_map(|constraint| self.remainder(constraint, domains))
            .collect();
        let mut groups = DisjointSets::new(self.cells());
        for cells in remaining.iter().map(Constraint::cells) {
            cells.iter().for_each(|&cell| groups.join(cell, cells[0]));
        }
        let mut parts: Vec<Self> = Vec::new();
        let mut homes = vec![(0, 0); self.cells()];
        for cell in (0..self.cells()).filter(|&cell| !domains[cell].is_single()) {
            let first = groups.first(cell);
            let part = if first == cell {
                parts.len()
            } else {
                homes[first].0
            };
            parts.resize_with(parts.len().max(part + 1), || {
                self.alike(Vec::new(), Vec::new())
            });
            homes[cell] = (part, parts[part].cells());
            parts[part].domains.push(domains[cell]);
        }
        for constraint in &remaining {
            parts[homes[constraint.cells()[0]].0]
                .constraints
                .push(constraint.renamed(|cell| homes[cell].1));
        }
        for part in &mut parts {
            part.constraints.sort_unstable();
            part.constraints.dedup();
        }
        parts.sort_by_key(Self::cells);
        parts.into_iter().map(Self::without_implied_sums).collect()
    }

    pub fn alike(&self, domains: Vec<Bits<W>>, constraints: Vec<Constraint>) -> Self {
        Self { values: self.values.clone(), domains, constraints }
    }

    /// What a constraint still asks of the open cells.
    fn remainder(
        &self,
        constraint: &Constraint,
        domains: &[Bits<W>],
    ) -> Option<Constraint> {
        let is_open = |cell: &usize| !domains[*cell].is_single();
        match *constraint {
            Constraint::Distinct(ref cells) => {
                Some(cells.iter().copied().filter(is_open).collect::<Vec<_>>())
                    .filter(|open| open.len() > 1)
                    .map(Constraint::Distinct)
            }
            Constraint::Equation { ref terms, total } => {
                let (open, fixed): (Vec<_>, Vec<_>) =
                    terms.iter().partition(|(cell, _)| is_open(cell));
                let known: i64 = fixed
                    .iter()
                    .map(|&(cell, factor)| self.values.reach(domains[cell], factor)[0])
                    .sum();
                (!open.is_empty()).then(|| Constraint::equation(open, total - known))
            }
            Constraint::Order { low, high, strict } => {
                (domains[low].highest() + usize::from(strict) > domains[high].lowest())
                    .then(|| constraint.clone())
            }
        }
    }
}

/// The largest step of which every difference between values is a multiple.
pub fn spacing(numbers: &[i64]) -> i64 {
    numbers
        .iter()
        .fold(0, |step, number| gcd(step, (number - numbers[0]) as usize))
        .max(1) as i64
}

/// Disjoint groups of items, each known by its first.
pub struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub fn new(items: usize) -> Self {
        Self((0..items).collect())
    }

    pub fn first(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b);
    }
}
