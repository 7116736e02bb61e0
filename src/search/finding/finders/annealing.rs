//! Simulated annealing: fills the grid at random, then repairs a cell or two at a time.
//!
//! Some lines that share no cell are made distinct at the start, and stay so, because
//! their cells only swap values. Each move is aimed at a constraint that does not hold,
//! and a move for the worse is taken now and then (the focused Metropolis algorithm).

use std::cmp::Reverse;

use super::penalties::Penalties;
use super::{Answer, Finder, FinderTurn, ProblemView};
use crate::base::control::Control;
use crate::base::sorting::Order;
use crate::search::hash::QuickRandom;
use crate::search::problem::Constraint;

/// Roughly nanoseconds for a move, apart from its constraints.
const WORK_FOR_A_MOVE: u64 = 60;
/// No one temperature suits every problem, so the search cycles through these. They are
/// in units of the usual gap between two numbers.
const TEMPERATURES: [f64; 6] = [1.2, 0.8, 0.55, 0.4, 0.3, 0.2];
const MOVES_AT_A_TEMPERATURE: usize = 20;

pub struct Annealing {
    /// Annealing gets more work if there are long sums, which the other finders do badly.
    pub has_sums: bool,
}

impl<const W: usize> Finder<W> for Annealing {
    fn allowance(&self, typical: u64) -> u64 {
        if self.has_sums {
            4 * typical
        } else {
            typical / 2
        }
    }

    fn take_turn(&mut self, turn: FinderTurn<W>) -> Answer {
        let FinderTurn { start, allowance, random, control } = turn;
        anneal(ProblemView::of(start), allowance, random, control)
            .map_or(Answer::Undecided, Answer::Solution)
    }
}

fn anneal(
    view: ProblemView,
    allowance: u64,
    random: &mut QuickRandom,
    control: &Control,
) -> Option<Vec<u16>> {
    if allowance < 10 * WORK_FOR_A_MOVE * view.cells as u64 {
        return None;
    }
    let mut annealer = Annealer::new(view, random)?;
    for temperature in TEMPERATURES.iter().cycle() {
        let temperature = temperature * annealer.penalties.unit as f64;
        for _ in 0..MOVES_AT_A_TEMPERATURE * view.cells {
            if annealer.penalties.broken.is_empty() {
                return Some(annealer.values);
            }
            if annealer.penalties.work > allowance || control.is_stopped() {
                return None;
            }
            annealer.try_move(temperature);
        }
    }
    None
}

struct Annealer<'a> {
    view: ProblemView<'a>,
    values: Vec<u16>,
    /// For each cell, its *kept* line, if any: a line that swaps keep distinct.
    kept_line: Vec<Option<usize>>,
    /// For each kept line and each value, the cell that holds it.
    holders: Vec<Vec<Option<usize>>>,
    penalties: Penalties<'a>,
    random: &'a mut QuickRandom,
}

impl<'a> Annealer<'a> {
    /// A random filling in which the kept lines are distinct. `None` if one is not.
    fn new(view: ProblemView<'a>, random: &'a mut QuickRandom) -> Option<Self> {
        let mut values = vec![0; view.cells];
        let mut kept_line = vec![None; view.cells];
        let mut holders = Vec::new();
        let mut is_kept = vec![false; view.constraints.len()];

        for (index, line) in crowded_lines(view) {
            if line.iter().any(|&cell| kept_line[cell].is_some()) {
                continue;
            }
            let holder_of = fill_distinctly(view, line, random)?;
            for (value, &holder) in holder_of.iter().enumerate() {
                if let Some(cell) = holder {
                    values[cell] = value as u16;
                    kept_line[cell] = Some(holders.len());
                }
            }
            holders.push(holder_of);
            is_kept[index] = true;
        }
        for cell in (0..view.cells).filter(|&cell| kept_line[cell].is_none()) {
            values[cell] = *random.among(&view.domains.values_of(cell));
        }

        let penalties = Penalties::new(view, &values, &is_kept);
        Some(Self {
            view,
            values,
            kept_line,
            holders,
            penalties,
            random,
        })
    }

    fn try_move(&mut self, temperature: f64) {
        self.penalties.work += WORK_FOR_A_MOVE;
        let (cell, new) = self.proposal();
        let old = usize::from(self.values[cell]);
        let line = self.kept_line[cell];
        let partner = line.and_then(|line| self.holders[line][new]);

        let domains = self.view.domains;
        let is_allowed = domains.allows(cell, new)
            && partner.is_none_or(|partner| domains.allows(partner, old));
        if new == old || !is_allowed {
            return;
        }

        let [old_number, new_number] = [old, new].map(|it| self.view.values.numbers[it]);
        let other = partner.unwrap_or(cell);
        let moved = 1 + usize::from(partner.is_some());
        let growth = self
            .penalties
            .change(&[(cell, new_number), (other, old_number)][..moved]);
        if !self.accepts(growth as f64 / temperature) {
            self.penalties
                .revert(&[(cell, old_number), (other, new_number)][..moved]);
            return;
        }

        self.penalties.keep();
        self.values[other] = old as u16;
        self.values[cell] = new as u16;
        if let Some(line) = line {
            self.holders[line][old] = partner;
            self.holders[line][new] = Some(cell);
        }
    }

    /// True with probability `exp(-loss)`. `libm` gives the same result on every machine.
    fn accepts(&mut self, loss: f64) -> bool {
        /// Beyond this loss, the probability is negligible.
        const HOPELESS: f64 = 20.0;
        loss <= 0.0 || (loss < HOPELESS && self.random.fraction() < libm::exp(-loss))
    }

    /// A cell of a constraint that does not hold, and a value for it.
    fn proposal(&mut self) -> (usize, usize) {
        let index = *self.random.among(&self.penalties.broken);
        let values = self.view.values;
        let cell = match &self.view.constraints[index] {
            Constraint::Equation { terms, .. } => {
                let &(cell, factor) = self.random.among(terms);
                let number = values.numbers[usize::from(self.values[cell])];
                let correction = -self.penalties.errors[index] / factor;
                let span = values.numbers[values.count() - 1] - values.numbers[0];
                let step = match self.random.below(8) {
                    0..4 if correction.abs() <= span => correction,
                    0..7 => {
                        (correction.clamp(-span, span) as f64 * self.random.fraction())
                            as i64
                    }
                    _ => return (cell, self.random.below(values.count())),
                };
                let step = if step == 0 { correction.signum() } else { step };
                return (cell, values.reached_by(number, step));
            }
            Constraint::Distinct(line) => *self.random.among(line),
            Constraint::Order { low, high, .. } => *self.random.among(&[*low, *high]),
            Constraint::General(general) => *self.random.among(&general.cells),
        };
        (cell, self.random.below(values.count()))
    }
}

/// The lines that need more than an eighth of the values, longest first, each with its
/// index among the constraints.
fn crowded_lines(view: ProblemView<'_>) -> Vec<(usize, &[usize])> {
    let mut lines = Vec::new();
    for (index, constraint) in view.constraints.iter().enumerate() {
        if let Constraint::Distinct(line) = constraint
            && 8 * line.len() > view.values.count()
        {
            lines.push((index, &line[..]));
        }
    }
    lines.order_by_key(|(_, line)| Reverse(line.len()));
    lines
}

/// For each value, the cell of the line that gets it. The cells with the fewest values
/// choose first.
fn fill_distinctly(
    view: ProblemView,
    line: &[usize],
    random: &mut QuickRandom,
) -> Option<Vec<Option<usize>>> {
    let mut cells = line.to_vec();
    cells.sort_by_cached_key(|&cell| view.domains.size(cell));

    let mut unused: Vec<usize> = (0..view.values.count()).collect();
    let mut holders = vec![None; unused.len()];
    for cell in cells {
        let first = random.below(unused.len());
        let mut places = (first..unused.len()).chain(0..first);
        let place = places.find(|&place| view.domains.allows(cell, unused[place]))?;
        holders[unused.swap_remove(place)] = Some(cell);
    }
    Some(holders)
}
