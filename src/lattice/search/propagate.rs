//! The engine for tight or partly filled models: it draws every consequence of a choice, then
//! branches on the cell with the fewest values left.

use super::bits::Bits;
use super::problem::{Constraint, Problem};
use super::tally::Tally;

/// A problem with an index from cells to their constraints.
pub struct Network<const W: usize> {
    pub problem: Problem<W>,
    /// For each cell, the other cells that must differ from it; or its lines, if those are long.
    peers: Vec<Vec<u32>>,
    long_lines: Vec<Vec<u32>>,
    /// For each cell, its constraints. Bit `b` stands for numbers `b`, `b + 128` and so on.
    watchers: Vec<u128>,
}

const LONG_LINE: usize = 64;

impl<const W: usize> Network<W> {
    pub fn new(problem: Problem<W>) -> Self {
        let cells = problem.cells();
        let (mut peers, mut long_lines, mut watchers) = (
            vec![Vec::new(); cells],
            vec![Vec::new(); cells],
            vec![0; cells],
        );
        for (index, constraint) in problem.constraints.iter().enumerate() {
            for cell in constraint.cells() {
                watchers[cell] |= 1 << (index % 128);
                match constraint {
                    Constraint::Distinct(line) if line.len() > LONG_LINE => {
                        long_lines[cell].push(index as u32)
                    }
                    Constraint::Distinct(line) => peers[cell].extend(
                        line.iter()
                            .filter(|&&other| other != cell)
                            .map(|&other| other as u32),
                    ),
                    _ => {}
                }
            }
        }
        for others in &mut peers {
            others.sort_unstable();
            others.dedup();
        }
        Self { problem, peers, long_lines, watchers }
    }
}

#[derive(Clone)]
pub struct Propagator<'a, const W: usize> {
    network: &'a Network<W>,
    pub domains: Vec<Bits<W>>,
    /// Earlier domains, for going back.
    trail: Vec<(usize, Bits<W>)>,
    newly_fixed: Vec<usize>,
    dirty: u128,
    /// Roughly nanoseconds, but the same on every machine.
    pub work: u64,
}

impl<'a, const W: usize> Propagator<'a, W> {
    /// `None` if propagation alone shows that there is no solution.
    pub fn new(network: &'a Network<W>) -> Option<Self> {
        let domains = network.problem.domains.clone();
        let newly_fixed =
            (0..domains.len()).filter(|&cell| domains[cell].is_single()).collect();
        let mut propagator = Self {
            network,
            domains,
            trail: Vec::new(),
            newly_fixed,
            dirty: u128::MAX,
            work: 0,
        };
        let possible = !propagator.domains.contains(&Bits::EMPTY) && propagator.settle();
        propagator.trail.clear();
        possible.then_some(propagator)
    }

    pub fn problem(&self) -> &'a Problem<W> {
        &self.network.problem
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for (cell, domain) in self.trail.drain(mark..).rev() {
            self.domains[cell] = domain;
        }
    }

    /// Carries on from other domains, which must be settled.
    pub fn resume(&mut self, domains: &[Bits<W>]) {
        self.trail.clear();
        self.domains.copy_from_slice(domains);
    }

    /// False at a contradiction, after which only `undo` and `resume` make sense.
    pub fn assign(&mut self, givens: impl IntoIterator<Item = (usize, usize)>) -> bool {
        self.newly_fixed.clear();
        self.dirty = 0;
        givens
            .into_iter()
            .all(|(cell, value)| self.narrow(cell, Bits::single(value)))
            && self.settle()
    }

    #[inline]
    fn narrow(&mut self, cell: usize, allowed: Bits<W>) -> bool {
        let (old, new) = (self.domains[cell], self.domains[cell] & allowed);
        if new != old {
            self.trail.push((cell, old));
            self.domains[cell] = new;
            self.dirty |= self.network.watchers[cell];
            if new.is_single() {
                self.newly_fixed.push(cell);
            }
        }
        !new.is_empty()
    }

    fn settle(&mut self) -> bool {
        let constraints = &self.network.problem.constraints;
        loop {
            if let Some(cell) = self.newly_fixed.pop() {
                if !self.exclude_from_peers(cell) {
                    return false;
                }
            } else if self.dirty != 0 {
                let first = self.dirty.trailing_zeros() as usize;
                self.dirty &= self.dirty - 1;
                if !constraints
                    .iter()
                    .skip(first)
                    .step_by(128)
                    .all(|constraint| self.revise(constraint))
                {
                    return false;
                }
            } else {
                return true;
            }
        }
    }

    fn exclude_from_peers(&mut self, cell: usize) -> bool {
        let (network, taken) = (self.network, self.domains[cell]);
        self.work += 10
            + 3 * network.peers[cell].len() as u64
            + 3 * (LONG_LINE * network.long_lines[cell].len()) as u64;
        let mut exclude = |other: usize| {
            (self.domains[other] & taken).is_empty()
                || self.narrow(other, self.domains[other].without(taken))
        };
        network.peers[cell].iter().all(|&other| exclude(other as usize))
            && network.long_lines[cell].iter().all(|&line| {
                match &network.problem.constraints[line as usize] {
                    Constraint::Distinct(cells) => {
                        cells.iter().all(|&other| other == cell || exclude(other))
                    }
                    _ => true,
                }
            })
    }

    fn revise(&mut self, constraint: &Constraint) -> bool {
        let values = &self.network.problem.values;
        match *constraint {
            Constraint::Distinct(ref cells) => {
                self.work += 8 + 2 * cells.len() as u64;
                self.place_hidden_singles(cells)
            }
            Constraint::Equation { ref terms, .. } if constraint.is_value_symmetric() => {
                let (a, b) = (terms[0].0, terms[1].0);
                self.narrow(a, self.domains[b]) && self.narrow(b, self.domains[a])
            }
            Constraint::Equation { ref terms, total } => {
                self.work += 8 + 10 * terms.len() as u64;
                let reaches = terms
                    .iter()
                    .map(|&(cell, factor)| values.reach(self.domains[cell], factor));
                let [least, most] = reaches
                    .fold([0, 0], |sum, reach| [sum[0] + reach[0], sum[1] + reach[1]]);
                terms.iter().all(|&(cell, factor)| {
                    let own = values.reach(self.domains[cell], factor);
                    self.narrow(
                        cell,
                        values.scaled_between(
                            factor,
                            total - (most - own[1]),
                            total - (least - own[0]),
                        ),
                    )
                })
            }
            Constraint::Order { low, high, strict } => {
                self.work += 10;
                let too_low =
                    Bits::below(self.domains[low].lowest() + usize::from(strict));
                self.narrow(high, self.domains[high].without(too_low))
                    && self.narrow(
                        low,
                        Bits::below(self.domains[high].highest() + usize::from(!strict)),
                    )
            }
        }
    }

    /// Where a line needs all the values open to it, a value with one place goes there.
    fn place_hidden_singles(&mut self, cells: &[usize]) -> bool {
        let [mut once, mut twice, mut fixed] = [Bits::EMPTY; 3];
        for &cell in cells {
            let domain = self.domains[cell];
            twice = twice | once & domain;
            once = once | domain;
            fixed = fixed
                | if domain.is_single() {
                    domain
                } else {
                    Bits::EMPTY
                };
        }
        let (open, hidden) = (once.len(), once.without(twice | fixed));
        if open != cells.len() || hidden.is_empty() {
            return open >= cells.len();
        }
        cells.iter().all(|&cell| {
            let here = self.domains[cell] & hidden;
            here.is_empty() || here.is_single() && self.narrow(cell, here)
        })
    }

    /// The open cell with the fewest values; the first, of equals.
    pub fn tightest_cell(domains: &[Bits<W>]) -> Option<usize> {
        let mut best = None;
        let mut fewest = usize::MAX;
        for (cell, domain) in
            domains.iter().enumerate().filter(|(_, domain)| !domain.is_single())
        {
            if domain.len() < fewest {
                (best, fewest) = (Some(cell), domain.len());
                if fewest == 2 {
                    break;
                }
            }
        }
        best
    }

    /// Searches below the present domains, and returns to them. False if the tally stopped it.
    pub fn search(&mut self, tally: &mut Tally) -> bool {
        self.search_by(&mut TightestFirst, tally)
    }

    /// As `search`, with other choices; also false if those give up.
    pub fn search_by(
        &mut self,
        choices: &mut impl Brancher<W>,
        tally: &mut Tally,
    ) -> bool {
        let start = self.mark();
        let mut open: Vec<(usize, Bits<W>, usize)> = Vec::new();
        let mut possible = true;
        let finished = loop {
            if possible {
                match choices.cell(&self.domains) {
                    Some(cell) => open.push((cell, self.domains[cell], self.mark())),
                    None if tally.take(
                        self.domains.iter().map(|domain| domain.lowest() as u16),
                    ) => {}
                    None => break false,
                }
            }
            while open.pop_if(|(_, untried, _)| untried.is_empty()).is_some() {}
            let Some((cell, untried, mark)) = open.last_mut() else {
                break true;
            };
            self.undo(*mark);
            let (before, value) = (self.work, choices.value(*untried));
            untried.toggle(value);
            possible = self.assign([(*cell, value)]);
            if !tally.spend(self.work - before + self.domains.len() as u64 / 2)
                || !possible && !choices.bears_failure(*cell)
            {
                break false;
            }
        };
        self.undo(start);
        finished
    }
}

/// How a search branches.
pub trait Brancher<const W: usize> {
    /// `None` when no cell is open.
    fn cell(&mut self, domains: &[Bits<W>]) -> Option<usize>;

    fn value(&mut self, untried: Bits<W>) -> usize {
        untried.lowest()
    }

    /// Told that a value for this cell led to a contradiction; false to give up.
    fn bears_failure(&mut self, _cell: usize) -> bool {
        true
    }
}

struct TightestFirst;

impl<const W: usize> Brancher<W> for TightestFirst {
    fn cell(&mut self, domains: &[Bits<W>]) -> Option<usize> {
        Propagator::tightest_cell(domains)
    }
}
