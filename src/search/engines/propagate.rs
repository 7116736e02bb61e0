//! The engine for tight or partly filled models: it propagates each choice to a fixed
//! point, then branches on the cell with the smallest domain.

use super::narrow::{Narrower, Scratch, WORK_FOR_A_STEP};
use super::network::{GROUPS, LONG_LINE, Network};
use super::tally::Tally;
use super::trail::Trail;
use crate::base::bits::Bits;
use crate::search::problem::general::General;
use crate::search::problem::{Constraint, Problem};

/// Domains that shrink as cells are assigned. A method that returns `bool` gives false at
/// a contradiction, unless it says otherwise.
#[derive(Clone)]
pub struct Propagator<'a, const W: usize> {
    network: &'a Network<W>,
    pub domains: Vec<Bits<W>>,
    trail: Trail<W>,
    /// Fixed cells whose value has yet to be removed from their peers.
    newly_fixed: Vec<usize>,
    /// The groups of constraints that have yet to be revised.
    awake: u128,
    scratch: Scratch<W>,
    /// Roughly nanoseconds, but the same on every machine.
    pub work: u64,
}

impl<'a, const W: usize> Propagator<'a, W> {
    /// `None` if propagation alone shows that there is no solution.
    pub fn new(network: &'a Network<W>) -> Option<Self> {
        Self::within(network, &network.problem.domains)
    }

    /// As `new`, with each cell also kept to the values that are allowed for it.
    pub fn within(network: &'a Network<W>, allowed: &[Bits<W>]) -> Option<Self> {
        let both = network.problem.domains.iter().zip(allowed);
        let domains: Vec<Bits<W>> = both.map(|(&own, &allowed)| own & allowed).collect();
        if domains.contains(&Bits::EMPTY) {
            return None;
        }

        let newly_fixed =
            (0..domains.len()).filter(|&cell| domains[cell].is_single()).collect();
        let mut propagator = Self {
            network,
            domains,
            trail: Trail::default(),
            newly_fixed,
            awake: u128::MAX,
            scratch: Scratch::default(),
            work: 0,
        };
        let is_consistent = propagator.propagate();
        propagator.trail.clear();
        is_consistent.then_some(propagator)
    }

    pub fn problem(&self) -> &'a Problem<W> {
        &self.network.problem
    }

    /// The value of each cell, once all are fixed.
    pub fn solution(&self) -> impl Iterator<Item = u16> {
        debug_assert!(self.domains.iter().all(|domain| domain.is_single()));
        self.domains.iter().map(|domain| domain.lowest() as u16)
    }

    /// The present state, for `undo` to return to. The first state has the mark 0.
    pub fn mark(&self) -> usize {
        self.trail.mark()
    }

    pub fn undo(&mut self, mark: usize) {
        self.trail.undo(mark, &mut self.domains);
    }

    /// Carries on from other domains, which must be the result of propagation.
    pub fn resume(&mut self, domains: &[Bits<W>]) {
        self.trail.clear();
        self.domains.copy_from_slice(domains);
    }

    /// Gives cells their values, and propagates. After a contradiction only `undo` and
    /// `resume` make sense.
    pub fn assign(&mut self, givens: impl IntoIterator<Item = (usize, usize)>) -> bool {
        self.newly_fixed.clear();
        self.awake = 0;
        for (cell, value) in givens {
            if !self.narrow(cell, Bits::single(value)) {
                return false;
            }
        }
        self.propagate()
    }

    /// As `assign`, but it removes a value from a cell's domain.
    pub fn forbid(&mut self, cell: usize, value: usize) -> bool {
        self.newly_fixed.clear();
        self.awake = 0;
        self.narrow(cell, self.domains[cell].without(Bits::single(value)))
            && self.propagate()
    }

    /// Makes the present state the first, with mark 0. Earlier states cannot be restored.
    pub fn commit(&mut self) {
        self.trail.clear();
    }

    #[inline]
    fn narrow(&mut self, cell: usize, allowed: Bits<W>) -> bool {
        let old = self.domains[cell];
        let new = old & allowed;
        if new != old {
            self.trail.record(cell, &old, &new);
            self.domains[cell] = new;
            self.awake |= self.network.watchers[cell];
            if new.is_single() {
                self.newly_fixed.push(cell);
            }
        }
        !new.is_empty()
    }

    /// Runs to a fixed point, with the cheap exclusions before any revision.
    fn propagate(&mut self) -> bool {
        let constraints = &self.network.problem.constraints;
        loop {
            if let Some(cell) = self.newly_fixed.pop() {
                if !self.exclude_from_peers(cell) {
                    return false;
                }
            } else if self.awake != 0 {
                let group = self.awake.trailing_zeros() as usize;
                self.awake &= self.awake - 1;
                let mut members = (group..constraints.len()).step_by(GROUPS);
                if !members.all(|index| self.revise(index, &constraints[index])) {
                    return false;
                }
            } else {
                return true;
            }
        }
    }

    /// Removes a fixed cell's value from every other cell on its lines.
    fn exclude_from_peers(&mut self, cell: usize) -> bool {
        let network = self.network;
        let peers = &network.peers[cell];
        let long_lines = &network.long_lines[cell];
        self.work += 10 + 3 * (peers.len() + LONG_LINE * long_lines.len()) as u64;

        let taken = self.domains[cell];
        let mut exclude = |other: usize| {
            (self.domains[other] & taken).is_empty()
                || self.narrow(other, self.domains[other].without(taken))
        };
        if !peers.iter().all(|&other| exclude(other as usize)) {
            return false;
        }
        for &line in long_lines {
            if let Constraint::Distinct(cells) =
                &network.problem.constraints[line as usize]
                && !cells.iter().all(|&other| other == cell || exclude(other))
            {
                return false;
            }
        }
        true
    }

    fn revise(&mut self, index: usize, constraint: &Constraint) -> bool {
        match *constraint {
            Constraint::Distinct(ref cells) => {
                self.work += 8 + 2 * cells.len() as u64;
                self.place_hidden_singles(cells)
            }
            // A value-symmetric equation says that two cells are equal.
            Constraint::Equation { ref terms, .. } if constraint.is_value_symmetric() => {
                let [a, b] = [terms[0].0, terms[1].0];
                self.narrow(a, self.domains[b]) && self.narrow(b, self.domains[a])
            }
            Constraint::Equation { ref terms, total } => {
                self.work += 8 + 10 * terms.len() as u64;
                self.bound_terms(terms, total)
            }
            Constraint::Order { low, high, strict } => {
                self.work += 10;
                self.bound_pair(low, high, strict)
            }
            Constraint::General(ref general) => match &self.network.supports[index][..] {
                [] => self.revise_general(general),
                supports => {
                    self.revise_pair([general.cells[0], general.cells[1]], supports)
                }
            },
        }
    }

    #[inline(never)]
    fn revise_pair(&mut self, [first, second]: [usize; 2], supports: &[Bits<W>]) -> bool {
        self.work += 10 + 2 * self.domains[first].len() as u64;
        let mut kept = self.domains[first];
        let mut supported = Bits::EMPTY;
        for value in kept.iter() {
            supported = supported | supports[value];
            if (supports[value] & self.domains[second]).is_empty() {
                kept.toggle(value);
            }
        }
        self.narrow(first, kept) && self.narrow(second, supported)
    }

    #[inline(never)]
    fn revise_general(&mut self, general: &General) -> bool {
        let mut narrower = Narrower {
            values: &self.network.problem.values,
            domains: &self.domains,
            scratch: &mut self.scratch,
            steps: 0,
        };
        let is_consistent = narrower.revise(general);
        self.work += WORK_FOR_A_STEP * narrower.steps as u64;

        is_consistent
            && (0..self.scratch.narrowed.len()).all(|index| {
                let (cell, allowed) = self.scratch.narrowed[index];
                self.narrow(cell, allowed)
            })
    }

    /// Where a line needs all the values open to it, a value with one place goes there.
    fn place_hidden_singles(&mut self, cells: &[usize]) -> bool {
        let [mut once, mut twice, mut fixed] = [Bits::EMPTY; 3];
        for &cell in cells {
            let domain = self.domains[cell];
            twice = twice | (once & domain);
            once = once | domain;
            let if_fixed = if domain.is_single() {
                domain
            } else {
                Bits::EMPTY
            };
            fixed = fixed | if_fixed;
        }

        let open = once.len();
        let hidden = once.without(twice | fixed);
        if open != cells.len() || hidden.is_empty() {
            return open >= cells.len();
        }
        cells.iter().all(|&cell| {
            let here = self.domains[cell] & hidden;
            here.is_empty() || (here.is_single() && self.narrow(cell, here))
        })
    }

    /// Bounds propagation: keeps each term within what the others leave of the total.
    #[inline]
    fn bound_terms(&mut self, terms: &[(usize, i64)], total: i64) -> bool {
        let values = &self.network.problem.values;
        let [mut least, mut most] = [0, 0];
        for &(cell, factor) in terms {
            let [own_least, own_most] = values.reach(self.domains[cell], factor);
            least += own_least;
            most += own_most;
        }

        terms.iter().all(|&(cell, factor)| {
            let [own_least, own_most] = values.reach(self.domains[cell], factor);
            let low = total - (most - own_most);
            let high = total - (least - own_least);
            self.narrow(cell, values.scaled_between(factor, low, high))
        })
    }

    #[inline]
    fn bound_pair(&mut self, low: usize, high: usize, strict: bool) -> bool {
        let too_low = Bits::below(self.domains[low].lowest() + usize::from(strict));
        if !self.narrow(high, self.domains[high].without(too_low)) {
            return false;
        }
        let low_enough = Bits::below(self.domains[high].highest() + usize::from(!strict));
        self.narrow(low, low_enough)
    }

    /// Searches below the present domains, and restores them afterwards. False if the
    /// tally stopped it.
    pub fn search(&mut self, tally: &mut Tally) -> bool {
        self.search_by(&mut SmallestDomain, tally)
    }

    /// As `search`, with another brancher. It is also false if the brancher gives up.
    pub fn search_by(
        &mut self,
        brancher: &mut impl Brancher<W>,
        tally: &mut Tally,
    ) -> bool {
        let start = self.mark();
        let mut decisions: Vec<Decision<W>> = Vec::new();
        let mut is_consistent = true;

        let finished = loop {
            if is_consistent {
                if let Some(cell) = brancher.cell(&self.domains) {
                    let untried = self.domains[cell];
                    decisions.push(Decision { cell, untried, mark: self.mark() });
                } else if !tally.take(self.solution()) {
                    break false;
                }
            }

            while decisions.last().is_some_and(|last| last.untried.is_empty()) {
                decisions.pop();
            }
            let Some(decision) = decisions.last_mut() else {
                break true;
            };
            self.undo(decision.mark);

            let work_before = self.work;
            let value = brancher.value(decision.untried);
            decision.untried.toggle(value);
            is_consistent = self.assign([(decision.cell, value)]);

            // Choosing a cell looks at about half of them.
            if !tally.spend(self.work - work_before + self.domains.len() as u64 / 2) {
                break false;
            }
            if !is_consistent && !brancher.goes_on_after_conflict(decision.cell) {
                break false;
            }
        };

        self.undo(start);
        finished
    }
}

/// A cell that the search has branched on.
struct Decision<const W: usize> {
    cell: usize,
    untried: Bits<W>,
    /// The state before the cell was assigned.
    mark: usize,
}

/// Chooses the cells and values that a search tries.
pub trait Brancher<const W: usize> {
    /// The cell to branch on. `None` when no cell is open.
    fn cell(&mut self, domains: &[Bits<W>]) -> Option<usize>;

    fn value(&mut self, untried: Bits<W>) -> usize {
        untried.lowest()
    }

    /// Called when a value for this cell leads to a contradiction. False ends the search.
    fn goes_on_after_conflict(&mut self, _cell: usize) -> bool {
        true
    }
}

struct SmallestDomain;

impl<const W: usize> Brancher<W> for SmallestDomain {
    fn cell(&mut self, domains: &[Bits<W>]) -> Option<usize> {
        tightest_cell(domains)
    }
}

/// The first of the open cells with the fewest values.
pub fn tightest_cell<const W: usize>(domains: &[Bits<W>]) -> Option<usize> {
    let mut best = None;
    let mut fewest = usize::MAX;
    for (cell, domain) in domains.iter().enumerate() {
        if !domain.is_single() && domain.len() < fewest {
            best = Some(cell);
            fewest = domain.len();
            // No open cell has fewer.
            if fewest == 2 {
                break;
            }
        }
    }
    best
}
