//! Narrows the domains of the cells of a general constraint.
//!
//! Where few fillings are left, each is tried. Otherwise bounds are passed up the formula
//! from its cells, and the bounds that the whole must keep are passed down again (the HC4
//! algorithm). A subformula with only one cell is evaluated for each of its values.

use crate::base::bits::Bits;
use crate::grid::Comparison;
use crate::grid::formula::{Bounds, Formula, Operation};
use crate::search::problem::general::General;
use crate::search::problem::sums::DistinctSums;
use crate::search::problem::values::Values;

/// The fillings are all tried if their number, times the formula's size, is at most this.
const MOST_TO_TRY: usize = 1024;
/// Roughly nanoseconds for one step of a formula.
pub const WORK_FOR_A_STEP: u64 = 6;
/// Stands for infinity: it exceeds any number in a formula, but is far from overflow.
const FAR: i128 = 1 << 120;

/// Buffers that are reused from one revision to the next.
#[derive(Clone, Default)]
pub struct Scratch<const W: usize> {
    /// The result: cells, each with the values that it may keep.
    pub narrowed: Vec<(usize, Bits<W>)>,
    /// The number that is being tried in each cell.
    numbers: Vec<i64>,
    /// The bounds of each subformula, in preorder.
    pub(super) bounds: Vec<Bounds>,
    operand_bounds: Vec<Bounds>,
    /// The operands that a lazy evaluation has worked out so far.
    pub(super) known: Vec<i128>,
    /// The numbers of the terms that have no open cell.
    taken: Vec<i128>,
    /// The terms with one open cell: the term's index, and that cell.
    open_terms: Vec<(usize, usize)>,
    /// For each number, whether a sum with no open cell comes to it. All are false
    /// between revisions.
    is_taken: Vec<bool>,
    known_sums: Vec<usize>,
    /// The sums with one open cell: that cell, its factor, and the rest of the sum.
    open_sums: Vec<(usize, i64, i64)>,
}

pub struct Narrower<'a, const W: usize> {
    pub values: &'a Values,
    pub domains: &'a [Bits<W>],
    pub scratch: &'a mut Scratch<W>,
    /// The number of formula steps evaluated so far.
    pub steps: usize,
}

impl<const W: usize> Narrower<'_, W> {
    /// Leaves the narrowed domains in `scratch.narrowed`. False at a contradiction. If at
    /// most one cell is open, exactly the values that meet the constraint are kept.
    pub fn revise(&mut self, constraint: &General) -> bool {
        self.scratch.narrowed.clear();
        self.scratch.numbers.resize(self.domains.len(), 0);
        if constraint.is_indirect {
            return self.revise_indirect(&constraint.formula);
        }
        self.steps += constraint.cells.len();

        let mut open = 0;
        let mut cost = constraint.formula.size();
        for &cell in &constraint.cells {
            let domain = self.domains[cell];
            self.scratch.numbers[cell] = self.values.numbers[domain.lowest()];
            open += usize::from(!domain.is_single());
            cost = cost.saturating_mul(domain.len());
        }

        if open > 1
            && let Some(sums) = &constraint.sums
        {
            return self.revise_sums(sums);
        }
        if open <= 1 || cost <= MOST_TO_TRY {
            let open =
                constraint.cells.iter().filter(|&&it| !self.domains[it].is_single());
            self.scratch.narrowed.extend(open.map(|&cell| (cell, Bits::EMPTY)));
            return self.try_fillings(&constraint.formula, 0);
        }
        if let Some(terms) = constraint.distinct_terms() {
            return self.revise_distinct(terms);
        }
        if let Some((shape, terms)) = constraint.formula.as_connected() {
            return self.revise_connected(shape, terms);
        }
        self.scratch.bounds.clear();
        self.find_bounds(&constraint.formula);
        self.require(&constraint.formula, 0, [1, 1])
    }

    /// Evaluates a formula on the numbers that are being tried.
    fn value(&mut self, formula: &Formula) -> i128 {
        self.steps += formula.size();
        formula.value(&|cell| self.scratch.numbers[cell])
    }

    fn value_if(&mut self, formula: &Formula, cell: usize, value: usize) -> i128 {
        self.scratch.numbers[cell] = self.values.numbers[value];
        self.value(formula)
    }

    /// Tries every filling of the open cells from index `first` on, and keeps the values
    /// of those that make the test true. False if no filling does.
    fn try_fillings(&mut self, test: &Formula, first: usize) -> bool {
        let Some(&(cell, _)) = self.scratch.narrowed.get(first) else {
            return self.value(test) != 0;
        };
        let mut has_any = false;
        for value in self.domains[cell].iter() {
            self.scratch.numbers[cell] = self.values.numbers[value];
            if self.try_fillings(test, first + 1) {
                let kept = &mut self.scratch.narrowed[first].1;
                *kept = *kept | Bits::single(value);
                has_any = true;
            }
        }
        has_any
    }

    /// Keeps the values of a formula's one open cell that make the formula's number pass.
    pub(super) fn keep_if(
        &mut self,
        formula: &Formula,
        cell: usize,
        passes: impl Fn(i128) -> bool,
    ) -> bool {
        let mut kept = self.domains[cell];
        for value in kept.iter() {
            if !passes(self.value_if(formula, cell, value)) {
                kept.toggle(value);
            }
        }
        self.scratch.narrowed.push((cell, kept));
        !kept.is_empty()
    }

    /// Forward checking: a term with one open cell must differ from the fixed terms.
    fn revise_distinct(&mut self, terms: &[Formula]) -> bool {
        let mut taken = std::mem::take(&mut self.scratch.taken);
        taken.clear();
        self.scratch.open_terms.clear();
        for (index, term) in terms.iter().enumerate() {
            self.steps += term.size();
            match self.open_cells(term) {
                None => taken.push(self.value(term)),
                Some([low, high]) if low == high => {
                    self.scratch.open_terms.push((index, low));
                }
                Some(_) => {}
            }
        }

        taken.sort_unstable();
        let mut is_consistent = taken.windows(2).all(|pair| pair[0] != pair[1]);
        while is_consistent && let Some((index, cell)) = self.scratch.open_terms.pop() {
            let is_free = |number| taken.binary_search(&number).is_err();
            is_consistent = self.keep_if(&terms[index], cell, is_free);
        }
        self.scratch.taken = taken;
        is_consistent
    }

    /// As `revise_distinct`, for linear terms. A partial sum may overflow 64 bits, but
    /// the whole sum does not, so wrapping round does no harm.
    fn revise_sums(&mut self, DistinctSums { sums, range }: &DistinctSums) -> bool {
        let Scratch {
            narrowed, numbers, is_taken, known_sums, open_sums, ..
        } = self.scratch;
        is_taken.resize(is_taken.len().max(*range), false);
        open_sums.clear();
        self.steps += sums.len();

        let mut is_consistent = true;
        'sums: for sum in sums {
            let mut rest = sum.constant;
            let mut open = None;
            for &(cell, factor) in &sum.terms {
                if self.domains[cell].is_single() {
                    rest = rest.wrapping_add(factor * numbers[cell]);
                } else if open.replace((cell, factor)).is_some() {
                    continue 'sums;
                }
            }
            if let Some((cell, factor)) = open {
                open_sums.push((cell, factor, rest));
            } else {
                is_consistent &= !std::mem::replace(&mut is_taken[rest as usize], true);
                known_sums.push(rest as usize);
            }
        }

        for &(cell, factor, rest) in open_sums.iter().filter(|_| is_consistent) {
            let domain = self.domains[cell];
            let is_free = |&value: &usize| {
                !is_taken[rest.wrapping_add(factor * self.values.numbers[value]) as usize]
            };
            let kept: Bits<W> = domain.iter().filter(is_free).collect();
            self.steps += 1 + domain.len() / 3;
            if kept != domain {
                narrowed.push((cell, kept));
            }
        }
        for sum in known_sums.drain(..) {
            is_taken[sum] = false;
        }
        is_consistent
    }

    /// The first and the last of a formula's open cells.
    fn open_cells(&self, formula: &Formula) -> Option<[usize; 2]> {
        if let Some(cell) = formula.only_cell() {
            return (!self.domains[cell].is_single()).then_some([cell; 2]);
        }
        let (_, operands) = formula.parts()?;
        let of_operands = operands.iter().filter_map(|operand| self.open_cells(operand));
        of_operands.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// The upward pass: records the bounds of a formula and of its subformulas. A formula
    /// takes as many entries as its size, so that `require` can find its operands.
    pub(super) fn find_bounds(&mut self, formula: &Formula) -> Bounds {
        let place = self.scratch.bounds.len();
        self.scratch.bounds.push([0; 2]);
        self.steps += 2;

        let bounds = match (formula, formula.only_cell()) {
            (Formula::Number(number), _) => [*number; 2],
            (Formula::Leaf(cell), _) => {
                self.values.reach(self.domains[*cell], 1).map(i128::from)
            }
            (Formula::Node(_), Some(cell)) => {
                self.scratch.bounds.resize(place + formula.size(), [0; 2]);
                self.domains[cell].iter().fold([FAR, -FAR], |[low, high], value| {
                    let number = self.value_if(formula, cell, value);
                    [low.min(number), high.max(number)]
                })
            }
            (Formula::Node(node), None) if node.operation == Operation::Steps => {
                self.scratch.bounds.resize(place + formula.size(), [0; 2]);
                self.steps += 4 * formula.size();
                formula.bounds_given(&|cell| self.values.reach(self.domains[cell], 1))
            }
            (Formula::Node(node), None) => {
                let first = self.scratch.operand_bounds.len();
                for operand in &node.operands {
                    let bounds = self.find_bounds(operand);
                    self.scratch.operand_bounds.push(bounds);
                }
                let bounds = node.operation.bounds(&self.scratch.operand_bounds[first..]);
                self.scratch.operand_bounds.truncate(first);
                bounds
            }
        };
        self.scratch.bounds[place] = bounds;
        bounds
    }

    /// The downward pass: narrows the cells so that a formula lies within `wanted`. Its
    /// own bounds are recorded at `place`. False at a contradiction.
    fn require(&mut self, formula: &Formula, place: usize, wanted: Bounds) -> bool {
        let own = self.scratch.bounds[place];
        let [low, high] = [wanted[0].max(own[0]), wanted[1].min(own[1])];
        if low > high || [low, high] == own {
            return low <= high;
        }
        if let Some(cell) = formula.only_cell() {
            return self.keep_if(formula, cell, |number| (low..=high).contains(&number));
        }
        let Some((operation, operands)) =
            formula.parts().filter(|it| it.0 != Operation::Steps)
        else {
            return true;
        };

        let places = operands.iter().scan(place + 1, |next, operand| {
            Some(std::mem::replace(next, *next + operand.size()))
        });
        let first = self.scratch.operand_bounds.len();
        for place in places.clone() {
            self.scratch.operand_bounds.push(self.scratch.bounds[place]);
        }
        narrow_operands(
            operation,
            own,
            [low, high],
            &mut self.scratch.operand_bounds[first..],
        );

        let mut operands = operands.iter().zip(places).zip(first..);
        let is_consistent = operands.all(|((operand, place), index)| {
            self.require(operand, place, self.scratch.operand_bounds[index])
        });
        self.scratch.operand_bounds.truncate(first);
        is_consistent
    }
}

/// Replaces the operands' bounds by those that they must keep, if a result with the bounds
/// `own` is to lie within the narrower ones `wanted`.
fn narrow_operands(
    operation: Operation,
    own: Bounds,
    wanted: Bounds,
    operands: &mut [Bounds],
) {
    let [low, high] = wanted;
    let misses = |bounds: Bounds| bounds[1] < low || bounds[0] > high;
    match (operation, operands) {
        (Operation::Sum, terms) => {
            for term in terms {
                *term = [low - (own[1] - term[1]), high - (own[0] - term[0])];
            }
        }
        (Operation::Product, [term, [factor, same]])
            if factor == same && *factor != 0 =>
        {
            let [low, high] = if *factor > 0 { wanted } else { [-high, -low] };
            *term = [
                -(-low).div_euclid(factor.abs()),
                high.div_euclid(factor.abs()),
            ];
        }
        (Operation::Abs, [inner]) if inner[0] > -low => *inner = wanted,
        (Operation::Abs, [inner]) if inner[1] < low => *inner = [-high, -low],
        (Operation::Abs, [inner]) => *inner = [-high, high],
        (Operation::Min | Operation::All, terms) => {
            let is_alone = terms.iter().filter(|term| term[0] <= high).count() == 1;
            for term in terms {
                let is_minimum = is_alone && term[0] <= high;
                *term = [low, if is_minimum { high } else { FAR }];
            }
        }
        (Operation::Max | Operation::Any, terms) => {
            let is_alone = terms.iter().filter(|term| term[1] >= low).count() == 1;
            for term in terms {
                let is_maximum = is_alone && term[1] >= low;
                *term = [if is_maximum { low } else { -FAR }, high];
            }
        }
        (Operation::Compare(comparison), [left, [bound, same]]) if bound == same => {
            let wanted = if low == 1 {
                comparison
            } else {
                comparison.negated()
            };
            let Comparison([less, equal, greater]) = wanted;
            let gap = i128::from(!equal);
            let may_be_less = less && left[0] < *bound;
            let may_be_greater = greater && left[1] > *bound;
            left[0] = if may_be_less { -FAR } else { *bound + gap };
            left[1] = if may_be_greater { FAR } else { *bound - gap };
        }
        (Operation::Not, [inner]) => *inner = [1 - low; 2],
        (Operation::If, [test, then, otherwise]) => {
            if test[0] == 1 || misses(*otherwise) {
                [*test, *then] = [[1, 1], wanted];
            } else if test[1] == 0 || misses(*then) {
                [*test, *otherwise] = [[0, 0], wanted];
            }
        }
        (Operation::Element, [index, items @ ..]) if misses([0, 0]) => {
            let mut fitting = (0..).zip(&*items).filter(|&(at, &item)| {
                (index[0]..=index[1]).contains(&at) && !misses(item)
            });
            let first = fitting.next().map_or(FAR, |(at, _)| at);
            *index = [first, fitting.last().map_or(first, |(at, _)| at)];
        }
        // The other operations narrow nothing until few of their cells are open.
        _ => {}
    }
}
