//! Reinforced belief propagation, for problems that have only lines.
//!
//! A *candidate* is a value for a cell. A *factor* is a set of candidates of which at
//! most one is chosen: those of a cell, or those of one value on a line. Factors and
//! candidates pass each other estimates of the odds that a candidate is chosen. Each
//! candidate's odds are fed back to it ever more strongly, until all are 0 or infinite.
//!
//! It proves nothing, but it completes hard Latin squares far sooner than any search.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Answer, Finder, FinderTurn, ProblemView};
use crate::base::control::Control;
use crate::base::sorting::Order;
use crate::search::hash::QuickRandom;
use crate::search::problem::Constraint;

/// Roughly nanoseconds to pass one message.
const WORK_FOR_A_MESSAGE: u64 = 5;
/// This many messages of belief propagation take about 100 MB.
const MOST_MESSAGES: u64 = 5_000_000;

/// A run draws its number of sweeps from this range. Its feedback is a power of the odds,
/// with an exponent that grows evenly over the sweeps to `LAST_FEEDBACK`.
const SWEEPS: Range<usize> = 400..1200;
const LAST_FEEDBACK: f64 = 0.45;
/// Exact belief propagation takes all of a candidate's own weight out of the message to
/// it, and then oscillates. A run takes out only a share, which it draws from this range.
const OWN_SHARE: Range<f64> = 0.7..0.9;
/// Each candidate starts with a bias of up to this much, which breaks ties.
const NOISE: f64 = 0.1;
/// Messages and fed-back odds stay between these and their inverses.
const LARGEST_MESSAGE: f64 = 1e4;
const LARGEST_FEEDBACK: f64 = 1e3;
const SWEEPS_BETWEEN_READINGS: usize = 10;

pub struct BeliefPropagation;

impl BeliefPropagation {
    pub fn applies_to(constraints: &[Constraint]) -> bool {
        constraints.iter().all(|it| matches!(it, Constraint::Distinct(_)))
    }
}

impl<const W: usize> Finder<W> for BeliefPropagation {
    fn allowance(&self, typical: u64) -> u64 {
        6 * typical
    }

    fn take_turn(&mut self, turn: FinderTurn<W>) -> Answer {
        let FinderTurn { start, allowance, random, control } = turn;
        search(ProblemView::of(start), allowance, random, control)
            .map_or(Answer::Undecided, Answer::Solution)
    }
}

fn search(
    view: ProblemView,
    allowance: u64,
    random: &mut QuickRandom,
    control: &Control,
) -> Option<Vec<u16>> {
    let open =
        |cell: usize| Some(view.domains.size(cell) as u64).filter(|&size| size > 1);
    let on_lines = view.constraints.iter().flat_map(Constraint::cells);
    let messages: u64 = on_lines.chain(0..view.cells).filter_map(open).sum();
    let work_for_a_run = WORK_FOR_A_MESSAGE * messages.max(1) * SWEEPS.end as u64;
    if messages > MOST_MESSAGES || allowance < work_for_a_run {
        return None;
    }

    let mut graph = FactorGraph::new(view);
    (0..allowance / work_for_a_run)
        .take_while(|_| !control.is_stopped())
        .find_map(|_| graph.run(random, control))
}

struct Factor {
    /// The factor's range in `FactorGraph::members` and `FactorGraph::messages`.
    members: Range<usize>,
    /// The weight of choosing none: 0 if one must be chosen, and otherwise 1.
    none: f64,
}

struct FactorGraph<'a> {
    view: ProblemView<'a>,
    /// For each cell, its candidates. A fixed cell has none.
    candidates_of: Vec<Range<usize>>,
    /// For each candidate, its value.
    values: Vec<u16>,
    factors: Vec<Factor>,
    /// The candidates of each factor in turn, and the factor's message to each.
    members: Vec<u32>,
    messages: Vec<f64>,
    /// For each candidate, its bias times all the messages to it.
    odds: Vec<f64>,
}

impl<'a> FactorGraph<'a> {
    fn new(view: ProblemView<'a>) -> Self {
        let mut graph = Self {
            view,
            candidates_of: Vec::new(),
            values: Vec::new(),
            factors: Vec::new(),
            members: Vec::new(),
            messages: Vec::new(),
            odds: Vec::new(),
        };
        for cell in 0..view.cells {
            let first = graph.values.len();
            if view.domains.only_value(cell).is_none() {
                graph.values.extend(view.domains.values_of(cell));
                graph.add_factor(first..graph.values.len(), true);
            }
            graph.candidates_of.push(first..graph.values.len());
        }

        for mut line in view.constraints.iter().map(Constraint::cells) {
            line.retain(|&cell| !graph.candidates_of[cell].is_empty());
            let mut candidates: Vec<usize> = line
                .iter()
                .flat_map(|&cell| graph.candidates_of[cell].clone())
                .collect();
            candidates.order_by_key(|&candidate| graph.values[candidate]);

            let of_values: Vec<&[usize]> = candidates
                .chunk_by(|&a, &b| graph.values[a] == graph.values[b])
                .collect();
            for of_value in &of_values {
                graph.add_factor(of_value.iter().copied(), of_values.len() == line.len());
            }
        }
        graph
    }

    fn add_factor(&mut self, candidates: impl Iterator<Item = usize>, needs_one: bool) {
        let first = self.members.len();
        self.members.extend(candidates.map(|candidate| candidate as u32));
        let none = if needs_one { 0.0 } else { 1.0 };
        self.factors.push(Factor { members: first..self.members.len(), none });
    }

    fn run(&mut self, random: &mut QuickRandom, control: &Control) -> Option<Vec<u16>> {
        let sweeps = SWEEPS.start + random.below(SWEEPS.len());
        let own_share =
            OWN_SHARE.start + random.fraction() * (OWN_SHARE.end - OWN_SHARE.start);
        self.odds = self.values.iter().map(|_| 1.0 + NOISE * random.fraction()).collect();
        self.messages = vec![1.0; self.members.len()];
        let mut feedbacks = vec![1.0; self.values.len()];

        for sweep in 1..=sweeps {
            self.pass_messages(own_share);
            let power = LAST_FEEDBACK * sweep as f64 / sweeps as f64;
            for (odds, feedback) in self.odds.iter_mut().zip(&mut feedbacks) {
                let new = roughly_raised(clamped(*odds, LARGEST_FEEDBACK), power);
                *odds *= new / std::mem::replace(feedback, new);
            }

            if control.is_stopped() {
                break;
            }
            if sweep % SWEEPS_BETWEEN_READINGS == 0
                && let Some(solution) = self.likeliest()
            {
                return Some(solution);
            }
        }
        None
    }

    fn pass_messages(&mut self, own_share: f64) {
        for factor in &self.factors {
            let members = &self.members[factor.members.clone()];
            let messages = &mut self.messages[factor.members.clone()];
            let mut total = factor.none;
            for (&candidate, message) in members.iter().zip(&*messages) {
                self.odds[candidate as usize] /= message;
                total += self.odds[candidate as usize];
            }
            for (&candidate, message) in members.iter().zip(messages) {
                let odds = &mut self.odds[candidate as usize];
                *message = clamped(1.0 / (total - own_share * *odds), LARGEST_MESSAGE);
                *odds *= *message;
            }
        }
    }

    /// Each cell's likeliest value, if those are a solution.
    fn likeliest(&self) -> Option<Vec<u16>> {
        let value_of = |(cell, candidates): (usize, &Range<usize>)| {
            let best = candidates.clone().max_by(|&a, &b| {
                self.odds[a].partial_cmp(&self.odds[b]).unwrap_or(Ordering::Equal)
            });
            best.map(|it| self.values[it])
                .or_else(|| self.view.domains.only_value(cell))
        };
        let values: Vec<u16> = self
            .candidates_of
            .iter()
            .enumerate()
            .map(value_of)
            .collect::<Option<_>>()?;
        let mut constraints = self.view.constraints.iter();
        constraints
            .all(|it| it.holds(|cell| values[cell].into()))
            .then_some(values)
    }
}

/// Clamps a number between `1 / largest` and `largest`. Odds that have overflowed may
/// give NaN, whose bits differ between machines, so NaN becomes `largest`.
fn clamped(number: f64, largest: f64) -> f64 {
    if number < largest {
        number.max(1.0 / largest)
    } else {
        largest
    }
}

/// Roughly `number` to the `power`, as the bits of a positive float are nearly its
/// logarithm. This is quick, and unlike `powf` it gives the same on every machine.
fn roughly_raised(number: f64, power: f64) -> f64 {
    let one = 1.0_f64.to_bits() as i64;
    let logarithm = number.to_bits() as i64 - one;
    f64::from_bits((one + (power * logarithm as f64) as i64) as u64)
}
