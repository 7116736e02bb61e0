//! Finds the first solution in reading order, where each cell prefers its values in an
//! order of its own.
//!
//! A *dive* gives each cell in turn the best value that leads to no evident
//! contradiction. If a dive fails, one of its choices was wrong. The portfolio finds out
//! which, that value is ruled out, and the next dive starts from there.

use super::matching::Matching;
use super::portfolio::Portfolio;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::search::engines::network::Network;
use crate::search::engines::propagate::Propagator;
use crate::search::hash::QuickRandom;
use crate::search::problem::Problem;

/// For each cell, all the values from best to worst. `None` stands for ascending order.
pub type ValueOrders<'a> = Option<&'a [Vec<u16>]>;

/// A cell with its value.
type Choice = (usize, usize);

enum Dive {
    Solution(Vec<u16>),
    /// No solution has all these choices.
    DeadEnd(Vec<Choice>),
}

pub fn least<const W: usize>(
    problem: Problem<W>,
    preferences: ValueOrders,
    control: &Control,
) -> Result<Option<Vec<u16>>> {
    let network = Network::new(problem);
    let Some(root) = Propagator::new(&network) else {
        return Ok(None);
    };
    let values = network.problem.values.count();
    // Only crowded lines get a matching: other lines seldom run out of values unnoticed.
    let crowded = network.problem.lines().filter(|line| 2 * line.len() > values);
    let mut search = LeastSearch {
        settled: root.clone(),
        matchings: crowded.map(|line| Matching::new(line, values)).collect(),
        portfolio: Portfolio::new(&root, QuickRandom::new(0), control),
        witness: None,
        preferences,
        control,
    };

    loop {
        match search.dive()? {
            Dive::Solution(solution) => return Ok(Some(solution)),
            Dive::DeadEnd(choices) if search.rule_out_wrong_choice(&choices)? => {}
            Dive::DeadEnd(_) => return Ok(None),
        }
    }
}

struct LeastSearch<'a, const W: usize> {
    /// The first solution is within these domains.
    settled: Propagator<'a, W>,
    matchings: Vec<Matching<'a>>,
    portfolio: Portfolio<'a, W>,
    /// Any solution within the settled domains.
    witness: Option<Vec<u16>>,
    preferences: ValueOrders<'a>,
    control: &'a Control,
}

impl<'a, const W: usize> LeastSearch<'a, W> {
    fn dive(&mut self) -> Result<Dive> {
        let mut propagator = self.settled.clone();
        let mut choices = Vec::new();
        for cell in 0..propagator.domains.len() {
            if propagator.domains[cell].is_single() {
                continue;
            }
            match self.assign_best(&mut propagator, cell)? {
                Some(value) => choices.push((cell, value)),
                None => return Ok(Dive::DeadEnd(choices)),
            }
            propagator.commit();
        }
        Ok(Dive::Solution(propagator.solution().collect()))
    }

    fn assign_best(
        &mut self,
        propagator: &mut Propagator<W>,
        cell: usize,
    ) -> Result<Option<usize>> {
        let domain = propagator.domains[cell];
        for rank in 0..propagator.problem().values.count() {
            let value = self.preferences.map_or(rank, |all| all[cell][rank].into());
            if !domain.contains(value) {
                continue;
            }
            self.control.check()?;
            if propagator.assign([(cell, value)])
                && self.matchings.iter_mut().all(|it| it.repair(&propagator.domains))
            {
                return Ok(Some(value));
            }
            propagator.undo(0);
        }
        Ok(None)
    }

    /// Settles the choices before the first wrong one, and forbids that one. False if
    /// there is no solution.
    fn rule_out_wrong_choice(&mut self, choices: &[Choice]) -> Result<bool> {
        if self.witness.is_none() {
            self.witness = self.portfolio.solution(&self.settled)?;
        }

        // Some solution has the first `right` choices, and none has the first `too_many`.
        let mut right = 0;
        let mut too_many = choices.len();
        // The wrong choice is most often a late one, so the steps back start small.
        let mut stride = 1;
        loop {
            let Some(witness) = &self.witness else {
                return Ok(false);
            };
            while let Some(&(cell, value)) = choices.get(right)
                && usize::from(witness[cell]) == value
            {
                self.settled.assign([(cell, value)]);
                self.settled.commit();
                right += 1;
            }
            if right + 1 >= too_many {
                let (cell, value) = choices[right];
                self.settled.forbid(cell, value);
                self.settled.commit();
                return Ok(true);
            }

            let tried = right.midpoint(too_many).max(too_many.saturating_sub(stride));
            match self.solution_with(&choices[right..tried])? {
                Some(solution) => self.witness = Some(solution),
                None => too_many = tried,
            }
            stride = stride.saturating_mul(2);
        }
    }

    fn solution_with(&mut self, choices: &[Choice]) -> Result<Option<Vec<u16>>> {
        let mut start = self.settled.clone();
        for &choice in choices {
            self.control.check()?;
            if !start.assign([choice]) {
                return Ok(None);
            }
            start.commit();
        }
        self.portfolio.solution(&start)
    }
}
