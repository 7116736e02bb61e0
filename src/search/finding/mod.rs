//! Finds a model's members, in order or any one of them, and says why there are none.

pub mod conflict;
pub mod finders;
pub mod least;
mod matching;
pub mod obstacle;
pub mod ordered;
pub mod portfolio;
pub mod probe;
pub mod wander;

use super::engines::network::Network;
use super::engines::propagate::Propagator;
use super::hash::QuickRandom;
use super::problem::Problem;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::grid::Shape;
use conflict::Emptiness;
use finders::Answer;
use portfolio::Portfolio;

/// Whichever solution the portfolio finds first. With a limit on its work, it may miss one.
pub fn find<const W: usize>(
    problem: Problem<W>,
    shape: Shape,
    seed: u64,
    most_work: u64,
    control: &Control,
) -> Result<Option<Vec<u16>>> {
    let network = Network::new(problem);
    let Some(root) = Propagator::new(&network) else {
        return Ok(None);
    };
    let portfolio = Portfolio::new(&root, QuickRandom::new(seed), control);
    let mut portfolio = portfolio.with_geometry(&root, shape);
    if most_work == u64::MAX {
        return portfolio.solution(&root);
    }
    Ok(match portfolio.answer(&root, most_work)? {
        Answer::Solution(solution) => Some(solution),
        Answer::Empty | Answer::Undecided => None,
    })
}

/// Tries to show that there is no solution, and gives up after about `most_work`.
pub fn test_emptiness<const W: usize>(
    problem: Problem<W>,
    shape: Shape,
    most_work: u64,
    control: &Control,
) -> Result<Emptiness> {
    let network = Network::new(problem);
    let Some(root) = Propagator::new(&network) else {
        return Ok(Emptiness { is_shown: true, work: 0 });
    };
    let mut portfolio =
        Portfolio::new(&root, QuickRandom::new(0), control).with_geometry(&root, shape);
    let is_shown = matches!(portfolio.answer(&root, most_work)?, Answer::Empty);
    Ok(Emptiness { is_shown, work: portfolio.work })
}

#[cfg(test)]
impl crate::grid::Model {
    /// The name and the answer of each finder that decides the model on its own. The
    /// answer is a member, or `None` if the finder says that there is none.
    pub(in crate::search) fn answers_of_each_finder(
        &self,
        seed: u64,
        control: &Control,
    ) -> Vec<(&'static str, Option<Vec<i64>>)> {
        let network = Network::new(Problem::<1>::new(self));
        let Some(root) = Propagator::new(&network) else {
            return Vec::new();
        };
        let portfolio = Portfolio::new(&root, QuickRandom::new(seed), control);
        let answers = portfolio.with_geometry(&root, self.shape).each_alone(&root);
        let as_member = |(name, answer)| match answer {
            Answer::Solution(solution) => (name, self.checked(Some(solution)).unwrap()),
            Answer::Empty | Answer::Undecided => (name, None),
        };
        answers.into_iter().map(as_member).collect()
    }
}
