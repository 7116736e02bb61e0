//! What one condition rules out by itself (generalised arc consistency).
//!
//! A *support* of a value in a cell is a filling of the condition's cells that has that
//! value there, keeps to the domains, and meets the condition. The answer is exact, so it
//! does not depend on how the supports are sought.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::engines::network::Network;
use super::engines::propagate::Propagator;
use super::engines::tally::Tally;
use super::finding::portfolio::Portfolio;
use super::finding::probe::probe;
use super::hash::QuickRandom;
use super::problem::Problem;
use crate::base::bits::Bits;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::grid::Condition;

/// A set holds up to 256 values.
const WORDS: usize = 4;
type Domain = Bits<WORDS>;

/// After this much work on one support, the portfolio takes over from the probe.
const WORK_FOR_PROBING: u64 = 2_000_000;

pub struct Supports {
    /// The condition's cells, ascending. A *place* is an index into them.
    cells: Vec<usize>,
    /// The condition alone, with places for its cells.
    network: Network<WORDS>,
    memory: RefCell<Memory>,
}

/// Domains change little between two questions, so most earlier answers still hold.
#[derive(Default)]
struct Memory {
    /// Domains in which every value has a support.
    settled: Vec<Domain>,
    /// At `place * values + value`, the last support that was found.
    supports: Vec<Option<Rc<[u16]>>>,
    searches: u64,
}

impl Supports {
    /// `numbers` are the model's, of which there may be 256.
    pub fn new(condition: &Condition, numbers: &Arc<[i64]>) -> Self {
        let mut cells = condition.cells.clone();
        cells.sort_unstable();
        cells.dedup();
        let on_places = condition.renamed(&|cell| cells.partition_point(|&it| it < cell));
        let problem = Problem::of_conditions(numbers, cells.len(), &[on_places]);
        Self {
            cells,
            network: Network::new(problem),
            memory: RefCell::default(),
        }
    }

    /// The cell and its value, if the condition says only what one cell holds.
    pub fn as_given(&self) -> Option<(usize, usize)> {
        let [cell] = self.cells[..] else {
            return None;
        };
        let only = Propagator::new(&self.network)?.domains[0];
        only.is_single().then(|| (cell, only.lowest()))
    }

    /// Each cell and value in the domains that has no support.
    pub fn unsupported(
        &self,
        domain_of: &impl Fn(usize) -> Domain,
        control: &Control,
    ) -> Result<Vec<(usize, usize)>> {
        let domains = self.cells.iter().map(|&cell| domain_of(cell));
        let memory = &mut *self.memory.borrow_mut();
        if domains.clone().eq(memory.settled.iter().copied()) {
            return Ok(Vec::new());
        }

        let domains: Vec<Domain> = domains.collect();
        let mut supported = self.remembered(&domains, memory);
        if supported != domains {
            self.seek_the_rest(&domains, &mut supported, memory, control)?;
        }
        let mut unsupported = Vec::new();
        for ((&cell, domain), &kept) in self.cells.iter().zip(domains).zip(&supported) {
            unsupported.extend(domain.without(kept).iter().map(|value| (cell, value)));
        }
        memory.settled = supported;
        Ok(unsupported)
    }

    /// The values that have a support among those found before.
    fn remembered(&self, domains: &[Domain], memory: &mut Memory) -> Vec<Domain> {
        let values = self.network.problem.values.count();
        memory.supports.resize(domains.len() * values, None);
        let fits = |support: &[u16]| {
            support
                .iter()
                .zip(domains)
                .all(|(&value, domain)| domain.contains(value.into()))
        };
        let mut supported = vec![Bits::EMPTY; domains.len()];
        for (place, domain) in domains.iter().enumerate() {
            for value in domain.without(supported[place]).iter() {
                if let Some(support) = &memory.supports[place * values + value]
                    && fits(support)
                {
                    for (set, &value) in supported.iter_mut().zip(support.iter()) {
                        *set = *set | Bits::single(value.into());
                    }
                }
            }
        }
        supported
    }

    fn seek_the_rest(
        &self,
        domains: &[Domain],
        supported: &mut [Domain],
        memory: &mut Memory,
        control: &Control,
    ) -> Result<()> {
        let values = self.network.problem.values.count();
        let Some(mut start) = Propagator::within(&self.network, domains) else {
            return Ok(());
        };
        for place in 0..domains.len() {
            while let Some(value) = start.domains[place].without(supported[place]).pop() {
                memory.searches += 1;
                let support =
                    support_of(&mut start, (place, value), memory.searches, control)?;
                let Some(support) = support.map(Rc::<[u16]>::from) else {
                    if start.forbid(place, value) {
                        continue;
                    }
                    return Ok(());
                };
                for (place, value) in
                    support.iter().map(|&value| usize::from(value)).enumerate()
                {
                    if !supported[place].contains(value) {
                        supported[place].toggle(value);
                        memory.supports[place * values + value] = Some(support.clone());
                    }
                }
            }
        }
        Ok(())
    }
}

/// Values are tried in random order, so that few supports cover them all.
fn support_of(
    start: &mut Propagator<WORDS>,
    candidate: (usize, usize),
    seed: u64,
    control: &Control,
) -> Result<Option<Vec<u16>>> {
    control.check()?;
    let mark = start.mark();
    let mut support = None;
    if start.assign([candidate]) {
        let mut tally = Tally::new(1, &|work, _| work < WORK_FOR_PROBING);
        let has_seen_all = probe(start, Some(seed), &mut tally);
        if tally.found > 0 {
            support = tally.kept;
        } else if !has_seen_all {
            let mut root = start.clone();
            root.commit();
            support =
                Portfolio::new(&root, QuickRandom::new(seed), control).solution(&root)?;
        }
    }
    start.undo(mark);
    Ok(support)
}
