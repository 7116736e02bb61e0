//! The portfolio: several finders take turns at deciding whether there is a solution.
//!
//! Nothing tells in advance which finder will be quickest, so each round gives every
//! finder twice the work of the round before. Work is counted and never timed, and all is
//! done on one thread, so the answer is the same on every machine.

use super::finders::affine::Affine;
use super::finders::annealing::Annealing;
use super::finders::beliefs::BeliefPropagation;
use super::finders::clauses::ClauseLearning;
use super::finders::exhaustive::{
    IntegerInfeasibility, LowestFirst, PlannedSearch, Restarts,
};
use super::finders::{Answer, Finder, FinderTurn, ProblemView};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::grid::Shape;
use crate::search::engines::propagate::Propagator;
use crate::search::hash::QuickRandom;
use crate::search::symmetry::cycles::cyclic_symmetries;

/// The work that a typical finder may do in the first round.
const FIRST_ALLOWANCE: u64 = 50_000;
/// This cap keeps allowances far from overflow. A search takes weeks to reach it.
const LARGEST_ALLOWANCE: u64 = 1 << 50;

/// To show that there is no other solution may take this many times the work of finding one.
const PATIENCE: u64 = 16;

/// The work that a typical finder may do in each round.
pub fn allowances() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(FIRST_ALLOWANCE), |last| Some(2 * last))
        .take_while(|&allowance| allowance < LARGEST_ALLOWANCE)
}

pub struct Portfolio<'a, const W: usize> {
    finders: Vec<Box<dyn Finder<W> + 'a>>,
    /// The finder that last showed that there was no solution, and the typical allowance
    /// of that round. Successive questions are much alike, so that finder goes first.
    last_to_refute: Option<(usize, u64)>,
    /// The finder that gave the last answer of any kind, which `another` asks again.
    last_to_answer: Option<(usize, u64)>,
    random: QuickRandom,
    control: &'a Control,
    /// The work that the finders have been allowed so far.
    pub work: u64,
}

impl<'a, const W: usize> Portfolio<'a, W> {
    /// The finders that need to know nothing of a problem's geometry.
    pub fn new(
        root: &'a Propagator<'a, W>,
        random: QuickRandom,
        control: &'a Control,
    ) -> Self {
        let has_sums = root.problem().has_long_sums();
        let mut finders: Vec<Box<dyn Finder<W>>> = vec![
            Box::new(Restarts),
            Box::new(IntegerInfeasibility),
            Box::new(Annealing { has_sums }),
            Box::new(ClauseLearning::new(root, None, control)),
            Box::new(PlannedSearch),
            Box::new(LowestFirst),
        ];
        if BeliefPropagation::applies_to(&root.problem().constraints) {
            finders.push(Box::new(BeliefPropagation));
        }
        Self {
            finders,
            last_to_refute: None,
            last_to_answer: None,
            random,
            control,
            work: 0,
        }
    }

    /// Adds the finders that look for solutions with a regular structure.
    pub fn with_geometry(mut self, root: &'a Propagator<'a, W>, shape: Shape) -> Self {
        if let Some(affine) = Affine::new(shape, ProblemView::of(root)) {
            self.finders.insert(0, Box::new(affine));
        }
        for symmetry in cyclic_symmetries(root.problem(), shape) {
            let finder = ClauseLearning::new(root, Some(symmetry), self.control);
            self.finders.push(Box::new(finder));
        }
        self
    }

    /// A solution within the domains of `start`, however long it takes to find or rule out.
    pub fn solution(&mut self, start: &Propagator<W>) -> Result<Option<Vec<u16>>> {
        loop {
            match self.answer(start, u64::MAX)? {
                Answer::Solution(solution) => return Ok(Some(solution)),
                Answer::Empty => return Ok(None),
                Answer::Undecided => {}
            }
        }
    }

    /// Runs rounds until a finder decides. It gives up at the end of the round in which
    /// `work` passes `most_work`.
    pub fn answer(&mut self, start: &Propagator<W>, most_work: u64) -> Result<Answer> {
        if let Some((finder, typical)) = self.last_to_refute
            && let Some(answer) = self.give_turn(finder, start, typical)?
        {
            return Ok(answer);
        }

        for typical in allowances() {
            if self.work >= most_work {
                break;
            }
            match self.round(start, typical)? {
                Answer::Undecided => {}
                answer => return Ok(answer),
            }
        }
        Ok(Answer::Undecided)
    }

    /// Gives each finder a turn, until one decides.
    pub fn round(&mut self, start: &Propagator<W>, typical: u64) -> Result<Answer> {
        for finder in 0..self.finders.len() {
            if let Some(answer) = self.give_turn(finder, start, typical)? {
                self.last_to_answer = Some((finder, typical));
                if matches!(answer, Answer::Empty) {
                    self.last_to_refute = Some((finder, typical));
                }
                return Ok(answer);
            }
        }
        Ok(Answer::Undecided)
    }

    /// Asks the finder that has just given a solution for another, so that what it has learnt
    /// is not lost. The other finders know nothing of this, and would repeat the solution.
    pub fn another(&mut self, start: &Propagator<W>, solution: &[u16]) -> Result<Answer> {
        let Some((finder, typical)) = self.last_to_answer else {
            return Ok(Answer::Undecided);
        };
        if !self.finders[finder].forbid(solution) {
            return Ok(Answer::Undecided);
        }
        Ok(self
            .give_turn(finder, start, PATIENCE * typical)?
            .unwrap_or(Answer::Undecided))
    }

    /// `None` if the finder decides nothing.
    fn give_turn(
        &mut self,
        finder: usize,
        start: &Propagator<W>,
        typical: u64,
    ) -> Result<Option<Answer>> {
        let allowance = self.finders[finder].allowance(typical);
        let turn = FinderTurn {
            start,
            allowance,
            random: &mut self.random,
            control: self.control,
        };
        let answer = self.finders[finder].take_turn(turn);
        // A finder that was stopped may seem to have seen everything.
        self.control.check()?;
        self.work = self.work.saturating_add(allowance);
        Ok(Some(answer).filter(|answer| !matches!(answer, Answer::Undecided)))
    }

    /// What each finder says on its own, if anything, with the finder's name.
    #[cfg(test)]
    pub fn each_alone(&mut self, start: &Propagator<W>) -> Vec<(&'static str, Answer)> {
        let finders = 0..self.finders.len();
        let alone = |finder: usize| {
            let answer = self.give_turn(finder, start, 4_000_000).unwrap()?;
            Some((self.finders[finder].name(), answer))
        };
        finders.filter_map(alone).collect()
    }
}
